#pragma once

#include <ranges>

#include "core/files.hpp"
#include "lutin/file_source.hpp"

namespace lutin::fuzz {

/// Splits one fuzz input into files at form feeds. They are named "0", "1" and so on, and any other path resolves to
/// the last. `image` returns one constant image.
class InputFiles : public FileSource {
 public:
  explicit InputFiles(std::string_view input) : input_(input) {}

  bool has(std::string_view path) override { return !path.contains('?'); }
  std::vector<std::byte> read(std::string_view path) override {
    std::string_view rest = input_;
    for (char name = '0'; rest.contains('\f') && !path.starts_with(name); ++name)
      rest.remove_prefix(rest.find('\f') + 1);
    return {std::from_range, detail::as_bytes(rest.substr(0, rest.find('\f')))};
  }
  Image image(std::string_view /*path*/) override {
    static const Image orange(ImageData({256, 256}, {255, 128, 0, 200}));
    return orange;
  }

 private:
  std::string_view input_;
};

}  // namespace lutin::fuzz

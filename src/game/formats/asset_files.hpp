#pragma once

#include "core/path_case.hpp"
#include "lutin/assets.hpp"
#include "lutin/file_source.hpp"

namespace lutin::detail {

/// Adapts Assets to FileSource, so that a reader shares the cached images and hot reload tracks its dependencies.
class AssetFiles : public FileSource {
 public:
  explicit AssetFiles(Assets& assets) : assets_(assets) {}

  bool has(std::string_view path) override { return assets_.has(path); }
  std::vector<std::byte> read(std::string_view path) override { return assets_.read(path); }
  Image image(std::string_view path) override { return assets_.image(path); }
  std::string describe(std::string_view path) override { return describe_path(assets_.path(""), path); }

 private:
  Assets& assets_;
};

}  // namespace lutin::detail

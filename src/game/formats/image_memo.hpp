#pragma once

#include <string>
#include <unordered_map>

#include "core/files.hpp"
#include "lutin/file_source.hpp"

namespace lutin::detail {

/// Memoizes `image`, so that a file is decoded once even if many tiles, layers, levels or pages reference it.
class ImageMemo : public FileSource {
 public:
  explicit ImageMemo(FileSource& files) : files_(files) {}

  bool has(std::string_view path) override { return files_.has(path); }
  std::vector<std::byte> read(std::string_view path) override { return files_.read(path); }
  std::string describe(std::string_view path) override { return files_.describe(path); }
  Image image(std::string_view path) override {
    Image& image = images_[normalize_path(path)];
    if (image.empty()) image = files_.image(path);
    return image;
  }

 private:
  FileSource& files_;
  std::unordered_map<std::string, Image> images_;
};

}  // namespace lutin::detail

#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

#include "ascii_image.hpp"
#include "core/files.hpp"
#include "lutin/animation.hpp"
#include "lutin/file_source.hpp"
#include "lutin/map.hpp"

namespace lutin::test {

inline testing::AssertionResult contains_text(const std::string& text, std::string_view part) {
  if (text.contains(part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" does not contain \"" << part << '"';
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t position = 0; (position = text.find(from, position)) != std::string::npos; position += to.size())
    text.replace(position, from.size(), to);
  return text;
}

inline std::string render_to_ascii(const Sprite& sprite, const ImageOptions& options = {}) {
  return render_to_ascii(sprite.size, [&](Canvas& canvas) { canvas.draw_image(sprite, {}, options); });
}

inline std::string render_to_ascii(const Map& map, const MapDrawOptions& options = {.parallax = false}) {
  return render_to_ascii(map.bounds().size(), [&](Canvas& canvas) {
    canvas.translate(-map.bounds().position());
    map.draw(canvas, options);
  });
}

/// A temporary directory that is deleted when the test ends. Its name has spaces and non-ASCII characters, as a user's
/// may.
class ScratchDirectory {
 public:
  ScratchDirectory() { detail::create_directories(path_); }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() { std::filesystem::remove_all(get_native_path("")); }

  [[nodiscard]] std::string operator/(std::string_view name) const { return detail::join_path(path_, name); }

  /// Each write gets a later modification time, regardless of the file system's timestamp resolution.
  void write(std::string_view name, std::span<const std::byte> bytes) {
    detail::create_directories(detail::get_parent_directory(*this / name));
    detail::write_file(*this / name, bytes);
    std::filesystem::last_write_time(get_native_path(name), time_ += std::chrono::seconds(2));
  }
  void write(std::string_view name, std::string_view text) { write(name, detail::as_bytes(text)); }
  void remove(std::string_view name) const { std::filesystem::remove(get_native_path(name)); }
  [[nodiscard]] std::filesystem::path get_native_path(std::string_view name) const {
    const std::string path = *this / name;
    return std::u8string(path.begin(), path.end());
  }

 private:
  std::string path_ = testing::TempDir() + "lutin Папка " + std::to_string(std::random_device()());
  std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace lutin::test

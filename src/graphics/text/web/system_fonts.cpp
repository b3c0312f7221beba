// A page has only the fonts that its game declares. cmake/web/site.cmake names each file after its family in lower
// case, as `is_keyword` requires.
#include "graphics/text/system_fonts.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/css.hpp"

namespace lutin::detail {
namespace {

const std::map<std::string, SharedFace>& declared_fonts() {
  static const auto fonts = [] {
    std::map<std::string, SharedFace> all;
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator("/fonts", none)) {
      const char* path = file.path().c_str();
      all[file.path().stem()] = std::make_shared<Face>(Blob(hb_blob_create_from_file(path)), 0, path);
    }
    return all;
  }();
  return fonts;
}

}  // namespace

SharedFace find_system_family(const Family& family, const FaceStyle& /*style*/) {
  for (const auto& [name, face] : declared_fonts()) {
    if (is_keyword(family.name, name)) return face;
  }
  return nullptr;
}

SharedFace find_system_fallback(Characters cluster, bool emoji, const FaceStyle& /*style*/, const char* /*language*/) {
  SharedFace best;
  for (const auto& entry : declared_fonts()) {
    const SharedFace& face = entry.second;
    const bool covers =
        std::ranges::all_of(cluster, [&](char32_t c) { return face->has_character(c) || is_default_ignorable(c); });
    if (covers && (!best || (face->has_color() == emoji && best->has_color() != emoji))) best = face;
  }
  return best;
}

}  // namespace lutin::detail

#include "graphics/text/font_set.hpp"

#include <algorithm>
#include <ranges>

#include "core/css.hpp"

namespace lutin::detail {
namespace {

bool is_same_family(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, to_lower, to_lower); }

}  // namespace

std::shared_ptr<const FontSet> FontSet::add_face(const std::shared_ptr<const FontSet>& fonts, std::string_view family,
                                                 const SharedFace& face) {
  const auto is_same = [&](const Entry& entry) { return entry.family == family && entry.identity.lock() == face; };
  if (fonts && std::ranges::any_of(fonts->entries_, is_same)) return fonts;
  const auto result = fonts ? std::make_shared<FontSet>(*fonts) : std::make_shared<FontSet>();
  std::erase_if(result->entries_, [](const Entry& entry) { return entry.identity.expired(); });
  for (Entry& entry : result->entries_) {
    if (entry.face && is_same_family(entry.family, family) && face->hides_face(*entry.face)) entry.face = nullptr;
  }
  result->entries_.push_back({std::string(family), face, face});
  return result;
}

std::vector<SharedFace> FontSet::find_faces(std::string_view family) const {
  std::vector<SharedFace> faces;
  for (const Entry& entry : std::views::reverse(entries_)) {
    if (entry.face && is_same_family(entry.family, family)) faces.push_back(entry.face);
  }
  return faces;
}

}  // namespace lutin::detail

#include "graphics/text/text_context.hpp"

#include <algorithm>
#include <utility>

namespace lutin::detail {
namespace {

constexpr std::size_t max_face_requests = 64;
constexpr std::size_t max_shapers = 64;

}  // namespace

std::shared_ptr<const FontRequest> TextContext::find_font(std::string_view css) {
  if (const auto* cached = css_requests_.find(css)) return *cached;
  std::optional<FontRequest> font = parse_font(css);
  return css_requests_.add(css, font ? std::make_shared<FontRequest>(std::move(*font)) : nullptr, sizeof(FontRequest));
}

std::shared_ptr<const FontRequest> TextContext::find_font(const std::shared_ptr<const FaceList>& faces, double size) {
  const SharedFace& face = faces->front();
  size = std::min(size, max_font_pixels);
  for (const FaceRequest& entry : face_requests_) {
    if (entry.request->face == face && entry.request->size == size) return entry.request;
  }
  std::erase_if(face_requests_, [](const FaceRequest& entry) { return entry.owner.expired(); });
  if (face_requests_.size() == max_face_requests) face_requests_.erase(face_requests_.begin());
  const FontRequest request{.face = face,
                            .families = {{face->family(), face->family() == "sans-serif"}},
                            .size = size,
                            .weight = static_cast<int>(face->style().weight),
                            .italic = face->style().italic};
  face_requests_.push_back({faces, std::make_shared<FontRequest>(request)});
  return face_requests_.back().request;
}

std::shared_ptr<const Language> TextContext::find_language(std::string_view tag) {
  if (tag == "inherit") return nullptr;
  if (const auto* cached = languages_.find(tag)) return *cached;
  return languages_.add(tag, std::make_shared<Language>(parse_language(tag)), sizeof(Language) + tag.size());
}

TextShaper& TextContext::get_shaper(const TextStyle& style, const std::shared_ptr<const FontSet>& added_fonts) {
  auto found = std::ranges::find_if(
      shapers_, [&](const auto& shaper) { return shaper->matches_style(style, added_fonts.get()); });
  if (found == shapers_.end()) {
    // An expired entry would keep its faces in memory.
    std::erase_if(shapers_, [](const auto& shaper) { return shaper->is_expired(); });
    if (shapers_.size() == max_shapers) shapers_.pop_back();
    found =
        shapers_.insert(shapers_.end(), std::make_unique<TextShaper>(scratch_, style.font, added_fonts, style.options));
  }
  std::rotate(shapers_.begin(), found, found + 1);
  return *shapers_.front();
}

}  // namespace lutin::detail

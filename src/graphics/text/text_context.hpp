// Text goes from a CSS font (FontRequest) through font fallback (FontStack) and shaping (TextShaper) to cached glyph
// masks and outlines (StrikeCache). Faces are immutable and shared between threads. All mutable state is in a
// TextContext, so a cache hit takes no lock and a steady frame allocates nothing.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "graphics/text/cache.hpp"
#include "graphics/text/glyph_draw_list.hpp"
#include "graphics/text/line_breaker.hpp"
#include "graphics/text/shaper.hpp"
#include "graphics/text/strike.hpp"

namespace lutin::detail {

/// Owns the caches and scratch buffers of text layout. It is not thread-safe. The shared pointers that it returns are
/// immutable, may outlive it, and are valid in any other context.
class TextContext {
 public:
  TextContext() = default;
  TextContext(const TextContext&) = delete;
  TextContext& operator=(const TextContext&) = delete;

  /// Returns the parsed `css` font, or null if it is invalid. An equal `css` gives the same object until it is evicted.
  [[nodiscard]] std::shared_ptr<const FontRequest> find_font(std::string_view css);
  /// Returns a request for the first of a Font's `faces` at `size`. Once `faces` is destroyed, the next cache miss
  /// evicts the entry.
  [[nodiscard]] std::shared_ptr<const FontRequest> find_font(const std::shared_ptr<const FaceList>& faces, double size);
  /// Returns null for "inherit". An equal `tag` gives the same object until it is evicted.
  [[nodiscard]] std::shared_ptr<const Language> find_language(std::string_view tag);
  /// Returns the shaper for `style` and `added_fonts`, which may be null. The next call may evict it.
  [[nodiscard]] TextShaper& get_shaper(const TextStyle& style, const std::shared_ptr<const FontSet>& added_fonts);

  [[nodiscard]] LineBreaker& line_breaker() { return line_breaker_; }
  [[nodiscard]] StrikeCache& strikes() { return strikes_; }
  [[nodiscard]] GlyphDrawList& draw_list() { return draw_list_; }

 private:
  struct FaceRequest {
    std::weak_ptr<const FaceList> owner;
    std::shared_ptr<const FontRequest> request;
  };

  TextCache<std::shared_ptr<const FontRequest>> css_requests_{256 << 10};
  std::vector<FaceRequest> face_requests_;  ///< Oldest first.
  TextCache<std::shared_ptr<const Language>> languages_{64 << 10};
  ShapingScratch scratch_;
  std::vector<std::unique_ptr<TextShaper>> shapers_;  ///< An LRU cache, with the most recently used first.
  LineBreaker line_breaker_;
  StrikeCache strikes_;
  GlyphDrawList draw_list_{strikes_};
};

}  // namespace lutin::detail

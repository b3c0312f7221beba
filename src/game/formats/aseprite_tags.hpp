#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "game/formats/document.hpp"
#include "lutin/sheet.hpp"

namespace lutin::detail {

/// Aseprite's tags and slice keys hold frame numbers of the source sprite. These differ from indices in the sheet if
/// the export omits frames, splits layers or tags, or combines sprites. This recovers the numbers from the frame names.
class AsepriteNumbering {
 public:
  /// `frames` must outlive this object. If their names hold no numbering, a frame number is an index.
  explicit AsepriteNumbering(std::span<const SheetFrame> frames);

  /// Whether each frame number is the index of the frame.
  [[nodiscard]] bool is_identity() const { return runs_.empty(); }
  /// Converts `from` and `to` of each tag to indices in `frames`, and removes tags whose frames were all omitted.
  /// Throws Error at `location` if the sprite of a tag is ambiguous.
  void resolve_tags(std::vector<Tag>& tags, const Node& location);
  /// The index of the first frame that a slice key with the frame number `number` applies to. Call after
  /// `resolve_tags`.
  [[nodiscard]] int resolve_slice_frame(int number, const Node& location) const;

 private:
  /// Consecutive frames whose names differ only in the number.
  struct Run {
    std::string_view prefix;
    std::string_view title;  ///< The prefix without the layer and the tag.
    int first_index = 0;
    std::vector<int> numbers;  ///< Increasing.

    /// The index of the first frame whose number is at least `number`.
    [[nodiscard]] int find_index(int number) const;
  };

  [[nodiscard]] bool uses_indices(std::span<const Tag> tags) const;
  [[nodiscard]] std::vector<const Run*> assign_sprites(std::span<const Tag> tags) const;

  int frame_count_;
  std::vector<Run> runs_;             ///< Empty if a frame number is an index.
  std::vector<std::size_t> sprites_;  ///< The index in `runs_` of the first run of each source sprite.
};

}  // namespace lutin::detail

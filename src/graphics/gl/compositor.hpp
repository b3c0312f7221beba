// Draws a display list. Its quads are uploaded unchanged as instances, and one shader handles every primitive type. A
// batch therefore ends only at a change of composite operation, or at a second texture outside the atlas.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "graphics/gl/record_table.hpp"

namespace lutin::detail::gl {

class Compositor {
 public:
  explicit Compositor(Gpu& gpu);
  ~Compositor();

  /// `regions` has the location of each image in `list`. The atlas must be bound.
  void draw(const DisplayList& list, std::span<const TextureRegion> regions, const Texture& target, Size size);

 private:
  /// The GL state that a brush requires of its draw call.
  struct BatchState {
    const Texture* texture = nullptr;
    Composite operation = Composite::source_over;
    int level = 0;  ///< The shader variant: LEVEL in quad.frag.

    /// Merges `other` into this state. Returns false if one draw call cannot satisfy both.
    bool try_merge(const BatchState& other);
  };

  void build_batch_states(const DisplayList& list, std::span<const TextureRegion> regions);
  [[nodiscard]] std::optional<BatchState> merge_batch_states(std::size_t first_brush) const;
  /// Draws one batch that starts at quad `first`, and returns the index after its last quad.
  std::size_t draw_next_batch(const DisplayList& list, std::size_t first);
  std::size_t draw_blend_mode_batch(const DisplayList& list, std::size_t first);
  void submit_batch(const BatchState& state, std::size_t first, std::size_t end);

  Gpu& gpu_;
  std::array<std::optional<Program>, 3> programs_;
  GLuint vertex_array_ = 0;
  GLuint instance_buffer_ = 0;
  RecordTable table_;
  Texture backdrop_;
  std::vector<BatchState> batch_states_;
  const Texture* target_ = nullptr;
  Size size_;
};

/// Clears the bound framebuffer to `color`.
void clear(const Api& gl, Pixel color);

}  // namespace lutin::detail::gl

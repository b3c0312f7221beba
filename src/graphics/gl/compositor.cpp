#include "graphics/gl/compositor.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace lutin::detail::gl {
namespace {

constexpr const char* vertex_shader =
#include "quad.vert.inc"
    ;
constexpr const char* fragment_shader =
#include "quad.frag.inc"
    ;

constexpr std::array level_defines = {"#define LEVEL 0\n", "#define LEVEL 1\n", "#define LEVEL 2\n"};

/// Whether fixed-function blending cannot express `operation`, so the shader blends with a copy of the backdrop.
bool needs_backdrop(Composite operation) {
  using enum Composite;
  switch (operation) {
    case multiply:
    case overlay:
    case darken:
    case lighten:
    case color_dodge:
    case color_burn:
    case hard_light:
    case soft_light:
    case difference:
    case exclusion:
    case hue:
    case saturation:
    case color:
    case luminosity: return true;
    default: return false;
  }
}

/// The source and destination factors for glBlendFunc.
std::pair<GLenum, GLenum> get_blend_factors(Composite operation) {
  switch (operation) {
    case Composite::source_over: return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    case Composite::source_in: return {GL_DST_ALPHA, GL_ZERO};
    case Composite::source_out: return {GL_ONE_MINUS_DST_ALPHA, GL_ZERO};
    case Composite::source_atop: return {GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
    case Composite::destination_over: return {GL_ONE_MINUS_DST_ALPHA, GL_ONE};
    case Composite::destination_in: return {GL_ZERO, GL_SRC_ALPHA};
    case Composite::destination_out: return {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA};
    case Composite::destination_atop: return {GL_ONE_MINUS_DST_ALPHA, GL_SRC_ALPHA};
    case Composite::lighter: return {GL_ONE, GL_ONE};
    case Composite::exclusive_or: return {GL_ONE_MINUS_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
    case Composite::screen: return {GL_ONE, GL_ONE_MINUS_SRC_COLOR};
    default: return {GL_ONE, GL_ZERO};
  }
}

}  // namespace

void clear(const Api& gl, Pixel color) {
  const auto [red, green, blue, alpha] = make_vector(color);
  gl.clear_color(red, green, blue, alpha);
  gl.clear(GL_COLOR_BUFFER_BIT);
}

bool Compositor::BatchState::try_merge(const BatchState& other) {
  if (operation != other.operation || (texture != other.texture && texture != nullptr && other.texture != nullptr))
    return false;
  if (other.texture != nullptr) texture = other.texture;
  level = std::max(level, other.level);
  return true;
}

Compositor::Compositor(Gpu& gpu) : gpu_(gpu) {
  const Api& gl = gpu.gl;
  gl.gen_buffers(1, &instance_buffer_);
  gl.gen_vertex_arrays(1, &vertex_array_);
  gl.bind_vertex_array(vertex_array_);
  for (GLuint attribute = 0; attribute < 4; ++attribute) {
    gl.enable_vertex_attrib_array(attribute);
    gl.vertex_attrib_divisor(attribute, 1);
  }
  programs_[0].emplace(gpu, level_defines[0], vertex_shader, fragment_shader);
}

Compositor::~Compositor() {
  gpu_.gl.delete_vertex_arrays(1, &vertex_array_);
  gpu_.gl.delete_buffers(1, &instance_buffer_);
}

void Compositor::draw(const DisplayList& list, std::span<const TextureRegion> regions, const Texture& target,
                      Size size) {
  const Api& gl = gpu_.gl;
  target_ = &target;
  size_ = size;
  target.bind_framebuffer();
  gl.viewport(0, 0, size.width, size.height);
  std::size_t first = 0;
  if (list.starts_with_clear(size) && list.brushes[list.quads[0].brush].source == Source::color) {
    clear(gl, list.quads[first++].color);
  }
  if (first == list.quads.size()) return;

  table_.upload(gpu_, list, regions);
  gl.bind_vertex_array(vertex_array_);
  gl.bind_buffer(GL_ARRAY_BUFFER, instance_buffer_);
  // Buffer orphaning: the GPU keeps reading the old storage, so the upload does not stall.
  const std::size_t bytes = list.quads.size() * sizeof(Quad);
  gl.buffer_data(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), list.quads.data(), GL_STREAM_DRAW);
  gpu_.usage.uploaded_bytes += bytes;

  build_batch_states(list, regions);
  // Most lists are a single batch, which the brushes show without visiting each quad.
  const bool skips_first_brush = first == 1 && list.quads[1].brush != 0;
  if (const auto state = merge_batch_states(skips_first_brush ? 1 : 0))
    return submit_batch(*state, first, list.quads.size());
  while (first < list.quads.size()) first = draw_next_batch(list, first);
}

void Compositor::build_batch_states(const DisplayList& list, std::span<const TextureRegion> regions) {
  batch_states_.clear();
  for (const Brush& brush : list.brushes) {
    const TextureRegion region = get_brush_region(list, brush, regions);
    const bool needs_level_1 = uses_shader(brush.source) || brush.primitive_type == PrimitiveType::triangle ||
                               list.clips[brush.clip].soft || region.storage == TextureStorage::tiles;
    batch_states_.push_back(
        {region.texture, brush.operation, needs_backdrop(brush.operation) ? 2 : static_cast<int>(needs_level_1)});
  }
}

std::optional<Compositor::BatchState> Compositor::merge_batch_states(std::size_t first_brush) const {
  BatchState merged = batch_states_[first_brush];
  if (needs_backdrop(merged.operation)) return std::nullopt;
  for (const BatchState& state : std::span(batch_states_).subspan(first_brush)) {
    if (!merged.try_merge(state)) return std::nullopt;
  }
  return merged;
}

std::size_t Compositor::draw_next_batch(const DisplayList& list, std::size_t first) {
  BatchState state = batch_states_[list.quads[first].brush];
  if (needs_backdrop(state.operation)) return draw_blend_mode_batch(list, first);
  std::size_t end = first + 1;
  while (end < list.quads.size() && state.try_merge(batch_states_[list.quads[end].brush])) ++end;
  submit_batch(state, first, end);
  return end;
}

/// Quads that do not overlap share one copy of the backdrop.
std::size_t Compositor::draw_blend_mode_batch(const DisplayList& list, std::size_t first) {
  BatchState state = batch_states_[list.quads[first].brush];
  std::array<IntRect, 128> boxes;
  IntRect merged;
  std::size_t count = 0;
  for (; count < boxes.size() && first + count < list.quads.size(); ++count) {
    const Quad& quad = list.quads[first + count];
    const IntRect box = boxes[count] = list.get_pixel_bounds(quad);
    const auto is_disjoint = [&](const IntRect& other) { return (box & other).empty(); };
    if (!std::all_of(boxes.begin(), boxes.begin() + count, is_disjoint) || !state.try_merge(batch_states_[quad.brush]))
      break;
    merged = merged | box;
  }
  if (merged.empty()) return first + count;
  const IntRect required_bounds = IntRect::from_size(backdrop_.size()) | IntRect::from_size(size_);
  if (required_bounds.size() != backdrop_.size()) backdrop_ = Texture(gpu_, required_bounds.size());
  backdrop_.bind(Unit::backdrop);
  backdrop_.copy(merged, *target_, merged.left, merged.top);
  submit_batch(state, first, first + count);
  return first + count;
}

void Compositor::submit_batch(const BatchState& state, std::size_t first, std::size_t end) {
  const Api& gl = gpu_.gl;
  std::optional<Program>& program = programs_[state.level];
  if (!program) program.emplace(gpu_, level_defines[state.level], vertex_shader, fragment_shader);
  program->use({{make_vector(2.0 / size_.width, 2.0 / size_.height, std::to_underlying(state.operation))}});
  // An earlier draw may have left the render target bound to this unit, which would be a feedback loop.
  gl.active_texture(GL_TEXTURE0 + static_cast<GLenum>(Unit::image));
  gl.bind_texture(GL_TEXTURE_2D, 0);
  if (state.texture != nullptr) state.texture->bind(state.texture->layers() > 0 ? Unit::tiles : Unit::image);
  const auto [source_factor, destination_factor] = get_blend_factors(state.operation);
  gl.enable(GL_BLEND);
  gl.blend_func(source_factor, destination_factor);

  // OpenGL ES 3.0 has no base instance, so the attribute offsets start at `first` instead.
  const auto get_offset = [&](std::size_t member) {
    return reinterpret_cast<const void*>(first * sizeof(Quad) + member);  // NOLINT(performance-no-int-to-ptr)
  };
  gl.vertex_attrib_pointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Quad), get_offset(offsetof(Quad, a)));
  gl.vertex_attrib_pointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Quad), get_offset(offsetof(Quad, x)));
  gl.vertex_attrib_pointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Quad), get_offset(offsetof(Quad, color)));
  gl.vertex_attrib_int_pointer(3, 1, GL_UNSIGNED_INT, sizeof(Quad), get_offset(offsetof(Quad, brush)));
  gl.draw_arrays_instanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(end - first));
  ++gpu_.usage.draw_calls;
}

}  // namespace lutin::detail::gl

#include "graphics/gl/record_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/workers.hpp"
#include "graphics/gl/shader_defines.hpp"

namespace lutin::detail::gl {
namespace {

constexpr int texture_width = 2048;
constexpr std::uint32_t records_per_brush = 3;

/// Clamps `get_integer` so that its square is finite, and returns its float bits.
std::uint32_t pack_word(double number) {
  constexpr double limit = 1e14;
  return std::bit_cast<std::uint32_t>(static_cast<float>(number > -limit ? std::min(number, limit) : -limit));
}

std::uint32_t pack_word(Color color) { return color.r | color.g << 8 | color.b << 16 | Pixel{color.a} << 24; }

std::uint32_t pack_word(int x, int y) { return static_cast<std::uint32_t>(x | y << 16); }

}  // namespace

TextureRegion get_brush_region(const DisplayList& list, const Brush& brush, std::span<const TextureRegion> regions) {
  if (brush.source == Source::image) return regions[brush.paint];
  if (brush.source == Source::pattern) return regions[list.shaders[brush.paint].image];
  return {};
}

void RecordTable::upload(Gpu& gpu, const DisplayList& list, std::span<const TextureRegion> regions) {
  // The brushes come first, so index 0 can mean "none" for every other record type.
  records_.resize(records_per_brush * list.brushes.size());
  add_shapes(list);
  add_clips(list);
  add_triangles(list);
  for (std::size_t i = 0; i < list.brushes.size(); ++i) set_brush(list, i, regions);
  upload_records(gpu);
}

std::uint32_t RecordTable::add_levels(const CoverageStore& store) {
  static_assert(sizeof(Record) == block_width, "a record is one row of a block");
  for (const auto& [added_store, first] : stores_) {
    if (added_store == &store) return first;
  }
  const std::uint32_t first = get_next_index();
  const std::span<const std::uint8_t> levels = store.levels();
  records_.resize(first + levels.size() / block_width);
  std::ranges::copy(levels, reinterpret_cast<std::uint8_t*>(records_.data() + first));
  return stores_.emplace_back(&store, first).second;
}

void RecordTable::add_shapes(const DisplayList& list) {
  coverage_.prepare(list);
  parallel_for(coverage_.job_count(), [&](std::size_t job, int worker) { coverage_.rasterize(list, job, worker); });
  shapes_.clear();
  stores_.clear();
  for (std::uint32_t shape = 0; shape < list.shapes.size(); ++shape) {
    const Coverage& coverage = coverage_.get_coverage(shape);
    const CoverageStore& store = coverage_.get_store(shape);
    const std::uint32_t levels = add_levels(store);
    const IntRect grid = coverage.grid.empty() ? IntRect() : coverage.grid;
    shapes_.push_back(get_next_index());
    records_.append() = std::bit_cast<Record>(std::array{grid.left, grid.top, grid.width(), grid.height()});
    for (int band = grid.top; band < grid.bottom; ++band) {
      for (const Block& block : std::span(store.blocks(coverage, band), grid.width())) {
        records_.append() = {block.touched, block.filled, levels + block.levels / block_width, 0};
      }
    }
  }
}

void RecordTable::add_clips(const DisplayList& list) {
  clips_ = get_next_index();
  for (const Clip& clip : list.clips) {
    const IntRect box = clip.box.empty() ? IntRect() : clip.box;
    records_.append() = {pack_word(box.left, box.top), pack_word(box.right, box.bottom),
                         clip.soft ? shapes_[clip.shape] : 0,
                         clip.soft && list.clips[clip.parent].soft ? clips_ + clip.parent : 0};
  }
}

void RecordTable::add_triangles(const DisplayList& list) {
  triangles_ = get_next_index();
  for (const auto& [u, v, colors] : list.triangles) {
    records_.append() = std::bit_cast<Record>(std::array{u[0], u[1], u[2], 0.0F});
    records_.append() = std::bit_cast<Record>(std::array{v[0], v[1], v[2], 0.0F});
    records_.append() = {colors[0], colors[1], colors[2], 0};
  }
}

std::uint32_t RecordTable::add_shader(const DisplayList& list, const Brush& brush) {
  const Shader& shader = list.shaders[brush.paint];
  Transform t = shader.to_paint;
  const double scale = brush.source == Source::radial ? shader.get_radial_scale() : 1;
  if (brush.source == Source::pattern) {
    const Vec2 size = list.images[shader.image]->size();
    if (shader.repeat_x) t.e = std::fmod(t.e, size.x);
    if (shader.repeat_y) t.f = std::fmod(t.f, size.y);
  }
  const auto scaled = [&](double number) { return pack_word(number * scale); };
  const Vec2 step = shader.center_step;
  const double square_term = (dot(step, step) - shader.radius_step * shader.radius_step) * scale;

  const std::uint32_t first = get_next_index();
  records_.append() = {scaled(t.a), scaled(t.b), scaled(t.c), scaled(t.d)};
  records_.append() = {scaled(t.e), scaled(t.f), scaled(square_term), 0};
  records_.append() = {first + 4, shader.stops.count, shader.repeat_x ? 1U : 0U, shader.repeat_y ? 1U : 0U};
  records_.append() = {scaled(step.x), scaled(step.y), scaled(shader.radius), scaled(shader.radius_step)};
  for (const Stop& stop : shader.stops.get_span(list.stops))
    records_.append() = {pack_word(stop.offset), pack_word(stop.color), 0, 0};
  return first;
}

void RecordTable::set_brush(const DisplayList& list, std::size_t index, std::span<const TextureRegion> regions) {
  const Brush& brush = list.brushes[index];
  const TextureRegion region = get_brush_region(list, brush, regions);
  IntRect texels = brush.texels();
  if (brush.source == Source::pattern)
    texels = IntRect::from_size(list.images[list.shaders[brush.paint].image]->size());
  texels = texels.moved(region.x, region.y);
  const std::uint32_t flags = static_cast<std::uint32_t>(brush.primitive_type) |
                              static_cast<std::uint32_t>(brush.source) << brush_source_shift |
                              static_cast<std::uint32_t>(region.storage) << brush_storage_shift |
                              (brush.smooth ? brush_smooth_flag : 0) | region.tile_columns << brush_tile_columns_shift;
  const std::uint32_t shader = uses_shader(brush.source) ? add_shader(list, brush) : 0;

  Record* records = &records_[records_per_brush * index];
  records[0] = {flags, clips_ + brush.clip,
                brush.primitive_type == PrimitiveType::shape ? shapes_[brush.shape] : triangles_, shader};
  records[1] = {pack_word(texels.left, texels.top), pack_word(texels.right, texels.bottom), brush.flash, 0};
  records[2] = std::bit_cast<Record>(std::array{brush.source_x - static_cast<float>(brush.left),
                                                brush.source_y - static_cast<float>(brush.top), brush.source_width,
                                                brush.source_height});
}

void RecordTable::upload_records(Gpu& gpu) {
  const int rows = static_cast<int>(records_.size() / texture_width);
  Texture& texture = textures_[next_texture_++ % textures_.size()];
  if (texture.size().height <= rows) {
    texture = Texture(gpu, {texture_width, static_cast<int>(std::bit_ceil(rows + 1U))}, Texture::Format::words);
  }
  texture.upload({0, 0, texture_width, rows}, records_.data(), texture_width);
  texture.upload({0, rows, static_cast<int>(records_.size() % texture_width), rows + 1},
                 records_.data() + std::size_t{texture_width} * rows, texture_width);
  texture.bind(Unit::table);
}

}  // namespace lutin::detail::gl

#include "graphics/display_list/list.hpp"

#include <algorithm>

#include "core/workers.hpp"

namespace lutin::detail {

void DisplayList::clear() {
  quads.clear();
  brushes.clear();
  triangles.clear();
  images.clear();
  shaders.clear();
  stops.clear();
  clips.clear();
  shapes.clear();
  masks.clear();
  verbs.clear();
  points.clear();
  dashes.clear();
}

bool DisplayList::starts_with_clear(Size size) const {
  const Quad& quad = quads[0];
  const Brush& brush = brushes[quad.brush];
  return brush.operation == Composite::copy && clips[brush.clip].box == IntRect::from_size(size) &&
         covers({quad.x, quad.y, quad.a, quad.d}, IntRect::from_size(size));
}

IntRect DisplayList::get_pixel_bounds(const Quad& quad) const {
  const Rect area = Transform{quad.a, quad.b, quad.c, quad.d, quad.x, quad.y}.bounds({0, 0, 1, 1});
  return clips[brushes[quad.brush].clip].box.intersect_rounded_out(area.inset(quad.is_axis_aligned() ? 0 : -0.5));
}

TileSet DisplayList::find_dirty_tiles(Size size) const {
  // With more quads, finding their tiles costs about as much as the copy that it might save.
  constexpr std::size_t min_pixels_per_quad = 512;
  TileSet dirty(size);
  if (!TileSet::is_tracked(size) ||
      quads.size() * min_pixels_per_quad > static_cast<std::size_t>(size.width) * size.height) {
    dirty.insert_all();
  }
  for (std::size_t i = 0; i < quads.size() && !dirty.is_full(); ++i) dirty.insert(get_pixel_bounds(quads[i]));
  return dirty;
}

void ShapeCoverage::prepare(const DisplayList& list) {
  coverages_.resize(list.shapes.size());
  if (coverages_.empty()) return;
  workers_.resize(max_workers);
  for (Worker& worker : workers_) worker.store.clear();
  // A few small shapes are rasterized in less time than it takes to wake a worker thread.
  std::size_t area = 0;
  order_.clear();
  for (std::uint64_t i = 0; i < list.shapes.size(); ++i) {
    const IntRect& bounds = list.shapes[i].bounds;
    area += static_cast<std::size_t>(bounds.width() + 64) * (bounds.height() + 64);
    order_.push_back(static_cast<std::uint64_t>(bounds.top + bounds.bottom) << 32 | i);
  }
  // Sorted from top to bottom, like bands, so that a shape is usually rasterized on the core that will paint it.
  std::ranges::sort(order_);
  constexpr std::size_t area_per_job = 300'000;
  shapes_per_job_ = std::max<std::size_t>(1, coverages_.size() * area_per_job / area);
}

std::size_t ShapeCoverage::job_count() const { return (coverages_.size() + shapes_per_job_ - 1) / shapes_per_job_; }

void ShapeCoverage::rasterize(const DisplayList& list, std::size_t job, int worker) {
  auto& [polygons, store] = workers_[worker];
  for (std::size_t order_index = job * shapes_per_job_;
       order_index < std::min((job + 1) * shapes_per_job_, order_.size()); ++order_index) {
    const auto i = static_cast<std::uint32_t>(order_[order_index]);
    const Shape& shape = list.shapes[i];
    if (shape.mask != nullptr) {
      coverages_[i] = *shape.mask;
      continue;
    }
    const Outline outline{shape.verbs.get_span(list.verbs), shape.points.get_span(list.points)};
    if (shape.stroked) {
      Pen pen = shape.pen;
      pen.dashes = shape.dashes.get_span(list.dashes);
      trace_stroke(outline, pen, shape.bounds, polygons);
    } else {
      trace_fill(outline, shape.bounds, polygons);
    }
    coverages_[i] = {store.add(polygons, shape.rule, shape.bounds), &store};
  }
}

}  // namespace lutin::detail

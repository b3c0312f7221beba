// Rendering has two parallel phases. The first rasterizes the shapes, builds the draw commands and bins them into
// bands. The second paints the bands.
#include "graphics/cpu/renderer.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "core/workers.hpp"
#include "graphics/cpu/band.hpp"
#include "graphics/cpu/draw_command.hpp"

namespace lutin::detail {
namespace {

/// The bits of one job fill whole cache lines of each bin, which avoids false sharing.
constexpr std::size_t quads_per_job = 1024;
constexpr std::size_t words_per_job = quads_per_job / 64;
/// Fewer pixels are painted in less time than it takes to wake a worker thread.
constexpr std::size_t min_parallel_pixels = 200'000;
/// The setup cost of a draw, in pixels.
constexpr std::size_t draw_overhead_pixels = 200;

/// Small draws are used as occluders only if the mean overdraw exceeds this.
constexpr std::size_t min_overdraw_for_culling = 5;
constexpr int min_large_occluder_area = 64 * 64;

std::atomic<bool> fast_paths_enabled = true;

class Renderer {
 public:
  void render(const DisplayList& list, Bitmap& target) {
    const std::size_t quad_jobs = (list.quads.size() + quads_per_job - 1) / quads_per_job;
    band_count_ = (target.size().height + block_height - 1) / block_height;
    bin_pitch_ = quad_jobs * words_per_job;
    bins_.resize(band_count_ * bin_pitch_);
    commands_.resize(list.quads.size());
    job_stats_.resize(quad_jobs);
    prepare_paints(list);
    shapes_.prepare(list);
    for (CommandBuilder& builder : std::span(builders_).first(get_worker_count())) builder.start();

    const std::size_t shape_jobs = shapes_.job_count();
    run_jobs(shape_jobs + quad_jobs, shape_jobs > 1 || quad_jobs > 4, [&](std::size_t job, int worker) {
      if (job < shape_jobs) {
        shapes_.rasterize(list, job, worker);
      } else {
        build_commands(list, job - shape_jobs, builders_[worker]);
      }
    });

    JobStats total;
    for (const JobStats& stats : job_stats_) total.add(stats);
    const std::size_t area = static_cast<std::size_t>(target.size().width) * target.size().height;
    const std::size_t occluders_end =
        total.pixels > min_overdraw_for_culling * area ? total.occluders_end : total.large_occluders_end;
    const bool reads_quads = total.blits < list.quads.size() - list.quads.size() / 8;
    const Scene scene{.list = list,
                      .commands = commands_.data(),
                      .images = images_.data(),
                      .segments = segments_.data(),
                      .shapes = shapes_,
                      .occluders_end = occluders_end,
                      .reads_quads = reads_quads,
                      .target = target};
    for (int worker = 0; worker < get_worker_count(); ++worker)
      scratch_[worker].reserve(list.quads.size(), target.size().width);
    // A fill takes a quarter of the time of a blend.
    run_jobs(band_count_,
             total.pixels - total.filled / 4 * 3 + draw_overhead_pixels * list.quads.size() >= min_parallel_pixels,
             [&](std::size_t band, int worker) {
               paint_band(scene, static_cast<int>(band), {&bins_[band * bin_pitch_], (list.quads.size() + 63) / 64},
                          scratch_[worker]);
             });
  }

 private:
  struct JobStats {
    std::size_t pixels = 0;
    std::size_t filled = 0;
    std::size_t blits = 0;
    std::size_t occluders_end = 0;
    std::size_t large_occluders_end = 0;

    void add(const JobStats& other) {
      pixels += other.pixels;
      filled += other.filled;
      blits += other.blits;
      occluders_end = std::max(occluders_end, other.occluders_end);
      large_occluders_end = std::max(large_occluders_end, other.large_occluders_end);
    }
  };

  template <class Body>
  static void run_jobs(std::size_t job_count, bool in_parallel, const Body& body) {
    if (in_parallel) return parallel_for(job_count, body);
    for (std::size_t job = 0; job < job_count; ++job) body(job, 0);
  }

  void prepare_paints(const DisplayList& list) {
    images_.clear();
    for (const auto& bitmap : list.images) {
      images_.append() = {bitmap->row(0), bitmap->stride(), bitmap->size(),
                          fast_paths_enabled ? bitmap->opacity_if_worthwhile() : nullptr};
    }
    segments_.resize(list.stops.size());
    for (std::size_t i = 0; i < list.stops.size(); ++i) {
      segments_[i] = make_gradient_segment(list.stops[i], list.stops[std::min(i + 1, list.stops.size() - 1)]);
    }
  }

  void build_commands(const DisplayList& list, std::size_t job, CommandBuilder& builder) {
    const std::size_t first = job * quads_per_job;
    const std::size_t count = std::min(quads_per_job, list.quads.size() - first);
    DrawCommand* const commands = commands_.data();
    builder.build_commands(list, images_.data(), {&list.quads[first], count}, commands + first);
    if (!fast_paths_enabled) {
      for (DrawCommand& command : std::span(commands + first, count)) {
        command.key.kernel = Kernel::generic;
        command.key.occludes = false;
      }
    }

    const std::size_t pitch = bin_pitch_;
    std::uint64_t* const bins = bins_.data();
    for (std::size_t band = 0; band < band_count_; ++band)
      std::fill_n(bins + band * pitch + job * words_per_job, words_per_job, 0);
    JobStats stats;
    for (std::size_t i = first; i < first + count; ++i) {
      const DrawCommand& command = commands[i];
      if (command.left == command.right) continue;
      const int area = (command.right - command.left) * (command.bottom - command.top);
      stats.pixels += area;
      stats.filled += command.key.kernel == Kernel::fill ? area : 0;
      stats.blits += command.key.kernel == Kernel::blit || command.key.kernel == Kernel::additive_blit ? 1 : 0;
      stats.occluders_end = command.key.occludes ? i + 1 : stats.occluders_end;
      if (command.key.occludes && area >= min_large_occluder_area) stats.large_occluders_end = i + 1;
      // Most draws overlap one or two bands, and this handles both cases without a branch.
      const std::uint64_t bit = std::uint64_t{1} << i % 64;
      std::uint64_t* word = bins + static_cast<std::size_t>(command.top) / block_height * pitch + i / 64;
      std::uint64_t* const last = bins + static_cast<std::size_t>(command.bottom - 1) / block_height * pitch + i / 64;
      *last |= bit;
      do {
        *word |= bit;
      } while ((word += pitch) < last);
    }
    job_stats_[job] = stats;
  }

  std::size_t band_count_ = 0;
  std::size_t bin_pitch_ = 0;
  Buffer<std::uint64_t> bins_;  ///< One bit per quad for each band.
  Buffer<DrawCommand> commands_;
  Buffer<JobStats> job_stats_;
  Buffer<ImageView> images_;
  Buffer<GradientSegment> segments_;
  ShapeCoverage shapes_;
  std::array<CommandBuilder, max_workers> builders_;
  std::array<BandScratch, max_workers> scratch_;
};

}  // namespace

void render_on_cpu(const DisplayList& list, Bitmap& target) {
  // Per thread rather than per canvas, so that many small canvases do not each retain scratch memory.
  thread_local Renderer renderer;
  renderer.render(list, target);
}

void set_cpu_fast_paths_enabled(bool enabled) { fast_paths_enabled = enabled; }

}  // namespace lutin::detail

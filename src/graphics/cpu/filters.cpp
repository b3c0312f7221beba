// Approximates a Gaussian blur by three box blurs per axis. A box blur is a running sum, whose cost is independent of
// its width. Each SIMD lane processes a separate line.
#include "graphics/cpu/filters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/buffer.hpp"
#include "core/workers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graphics/cpu/filters.cpp"
#include <hwy/foreach_target.h>

#include "graphics/image/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lutin::detail::HWY_NAMESPACE {
namespace {

/// The approximate size of a job, so that a small bitmap wakes no worker thread.
constexpr int pixels_per_job = 30'000;

/// Calls `body(first, end, worker)` for ranges of `count` lines, which start at multiples of 16.
template <class Body>
void parallel_for_lines(int count, int length, const Body& body) {
  const int lines = (pixels_per_job / std::max(length, 1) / 16 + 1) * 16;
  parallel_for((count + lines - 1) / lines, [&](std::size_t job, int worker) {
    const int first = static_cast<int>(job) * lines;
    body(first, std::min(first + lines, count), worker);
  });
}

/// Weight 1 within `radius`, and `edge_weight` for the next pixel on each side, so any deviation is matched exactly.
struct BoxKernel {
  int radius;
  float edge_weight;
  float total;

  explicit BoxKernel(double deviation) {
    const double variance = deviation * deviation / 3;
    const double r = std::floor(std::sqrt(3 * variance + 0.25) - 0.5);
    radius = static_cast<int>(r);
    edge_weight = static_cast<float>((2 * r + 1) * (r * (r + 1) - 3 * variance) / (6 * (variance - (r + 1) * (r + 1))));
    total = static_cast<float>(2 * r + 1) + 2 * edge_weight;
  }

  /// Each pass shortens a line by this much.
  [[nodiscard]] int span() const { return 2 * radius + 2; }

  /// Overwrites the first `count` of the `count + span()` vectors in `line` with their box sums.
  void apply(float* line, int count) const {
    const auto load_vector = [line](int i) { return Load(as_floats, line + i * lanes); };
    const int last = span();
    const Floats weight = splat(edge_weight);
    Floats sum = splat(0.0F);
    for (int i = 1; i < last; ++i) sum += load_vector(i);
    Floats trailing = load_vector(0);
    for (int i = 0; i < count; ++i) {
      const Floats leading = load_vector(i + last);
      Store(sum + (trailing + leading) * weight, as_floats, line + i * lanes);
      trailing = load_vector(i + 1);
      sum += leading - trailing;
    }
  }
};

/// Blurs `count` vectors of pixels that are `pitch` pixels apart.
void blur_lines(Pixel* pixels, std::ptrdiff_t pitch, int count, const BoxKernel& box, Pixel channels, float* line) {
  Pixels used_bits = splat(0U);
  for (int i = 0; i < count; ++i) {
    const Pixels masked = And(Load(as_pixels, pixels + i * pitch), splat(channels));
    Store(masked, as_pixels, pixels + i * pitch);
    used_bits = Or(used_bits, masked);
  }
  const int margin = 3 * box.span() / 2;
  const Floats weight = splat(1 / (box.total * box.total * box.total));
  for (int shift = 0; shift < 32; shift += 8) {
    const Pixels channel = splat(255U << shift);
    if (AllTrue(as_pixels, And(used_bits, channel) == splat(0U))) continue;
    std::fill_n(line, margin * lanes, 0.0F);
    for (int i = 0; i < count; ++i) {
      const Pixels level = ShiftRightSame(And(Load(as_pixels, pixels + i * pitch), channel), shift);
      Store(ConvertTo(as_floats, BitCast(as_ints, level)), as_floats, line + (margin + i) * lanes);
    }
    std::fill_n(line + (margin + count) * lanes, margin * lanes, 0.0F);
    for (int remaining_passes = 2; remaining_passes >= 0; --remaining_passes)
      box.apply(line, count + remaining_passes * box.span());
    for (int i = 0; i < count; ++i) {
      const Ints level = Min(Max(NearestInt(Load(as_floats, line + i * lanes) * weight), splat(0)), splat(255));
      const Pixels others = AndNot(channel, Load(as_pixels, pixels + i * pitch));
      Store(Or(others, ShiftLeftSame(BitCast(as_pixels, level), shift)), as_pixels, pixels + i * pitch);
    }
  }
}

struct BlurScratch {
  Buffer<float> line;
  Buffer<Pixel> transposed;
};

}  // namespace

void blur_bitmap(Bitmap& bitmap, Vec2 deviation, Pixel channels) {
  const int width = bitmap.size().width;
  const int height = bitmap.size().height;
  const BoxKernel horizontal(deviation.x);
  const BoxKernel vertical(deviation.y);
  thread_local std::array<BlurScratch, max_workers> all_scratch;
  BlurScratch* const scratch = all_scratch.data();
  for (int worker = 0; worker < get_worker_count(); ++worker) {
    scratch[worker].line.reserve(
        static_cast<std::size_t>(std::max(width + 3 * horizontal.span(), height + 3 * vertical.span())) * lanes);
    scratch[worker].transposed.reserve(static_cast<std::size_t>(width) * lanes);
  }

  parallel_for_lines(deviation.x > 0 ? height : 0, width, [&](int first, int end, int worker) {
    Pixel* const transposed = scratch[worker].transposed.data();
    for (int y = first; y < end; y += lanes) {
      for (int lane = 0; lane < lanes; ++lane) {
        const Pixel* row = bitmap.row(std::min(y + lane, end - 1));
        for (int x = 0; x < width; ++x) transposed[x * lanes + lane] = row[x];
      }
      blur_lines(transposed, lanes, width, horizontal, channels, scratch[worker].line.data());
      for (int lane = 0; lane < std::min(lanes, end - y); ++lane) {
        Pixel* row = bitmap.row(y + lane);
        for (int x = 0; x < width; ++x) row[x] = transposed[x * lanes + lane];
      }
    }
  });
  parallel_for_lines(deviation.y > 0 ? width : 0, height, [&](int first, int end, int worker) {
    for (int x = first; x < end; x += lanes)
      blur_lines(bitmap.row(0) + x, bitmap.stride(), height, vertical, channels, scratch[worker].line.data());
  });
}

void recolor_bitmap(Bitmap& bitmap, const ColorMatrix& matrix) {
  const int width = bitmap.size().width;
  parallel_for_lines(bitmap.size().height, width, [&](int first, int end, int /*worker*/) {
    for (int y = first; y < end; ++y) {
      Pixel* const row = bitmap.row(y);
      for (int x = 0; x < width; x += lanes) {
        const Planes p = straight_planes(Load(as_pixels, row + x));
        const auto apply_row = [&](const std::array<float, 5>& m) {
          return saturate(p.r * splat(m[0]) + p.g * splat(m[1]) + p.b * splat(m[2]) + p.a * splat(m[3]) + splat(m[4]));
        };
        const Floats alpha = apply_row(matrix[3]);
        Store(pack({apply_row(matrix[0]) * alpha, apply_row(matrix[1]) * alpha, apply_row(matrix[2]) * alpha, alpha}),
              as_pixels, row + x);
      }
    }
  });
}

}  // namespace lutin::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lutin::detail {

HWY_EXPORT(blur_bitmap);
HWY_EXPORT(recolor_bitmap);

void blur_bitmap(Bitmap& bitmap, Vec2 deviation, Pixel channels) {
  HWY_DYNAMIC_DISPATCH(blur_bitmap)(bitmap, deviation, channels);
}

void recolor_bitmap(Bitmap& bitmap, const ColorMatrix& matrix) { HWY_DYNAMIC_DISPATCH(recolor_bitmap)(bitmap, matrix); }

}  // namespace lutin::detail
#endif

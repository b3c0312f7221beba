#include "graphics/canvas/resize_history.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <utility>

namespace lutin::detail {
namespace {

/// The layers may take this many bytes, and three times the buffer's. Past that, the buffer becomes the base.
constexpr std::size_t max_layer_bytes = 64 << 20;
/// The sum of a filter's weights on one axis.
constexpr std::uint32_t unit_weight = 256;

bool is_transparent(const Bitmap& bitmap) {
  bitmap.fetch();
  for (int y = 0; y < bitmap.size().height; ++y) {
    if (std::any_of(bitmap.row(y), bitmap.row(y) + bitmap.size().width, [](Pixel pixel) { return pixel != 0; }))
      return false;
  }
  return true;
}

/// A weighted sum of pixels, with two channels in each word.
struct PixelSum {
  std::uint64_t red_blue = 0;
  std::uint64_t green_alpha = 0;

  void add(Pixel pixel, std::uint32_t weight) {
    constexpr std::uint64_t low_bytes = 0xff000000ff;
    const std::uint64_t spread = pixel | std::uint64_t{pixel >> 16} << 32;
    red_blue += (spread & low_bytes) * weight;
    green_alpha += (spread >> 8 & low_bytes) * weight;
  }

  /// The weights add up to `unit_weight` squared.
  [[nodiscard]] Pixel to_pixel() const {
    const auto pack = [](std::uint64_t pair) {
      pair += 0x800000008000;
      return static_cast<Pixel>((pair >> 16 & 0xff) | (pair >> 32 & 0xff0000));
    };
    return pack(red_blue) | pack(green_alpha) << 8;
  }
};

}  // namespace

/// Resamples the patches of one layer with a box filter. The box is at least one source pixel wide, which makes it
/// bilinear when it enlarges.
class ResizeHistory::PatchSampler {
 public:
  /// The filter of one target pixel on one axis.
  struct Taps {
    int target;
    int first;  ///< In the patch.
    int end;
    std::uint32_t tile_bits;     ///< The pixels of the tile that have a weight.
    std::uint32_t total_weight;  ///< Less than `unit_weight` if the box extends past the patch.
    std::array<std::uint16_t, patch_size> weights;
  };

  PatchSampler(Size source_size, Size target_size, bool smooth)
      : columns_(make_taps(source_size.width, target_size.width, smooth)),
        rows_(make_taps(source_size.height, target_size.height, smooth)) {}

  /// Calls `visit(column, row)` for each target pixel whose filter reads a changed pixel of `patch`.
  void for_each_pixel(const Patch& patch, const auto& visit) const {
    for (const Taps& row : rows_[patch.top / tile_size]) {
      std::uint32_t changed_columns = 0;
      for (int y = std::max(row.first - padding, 0); y < std::min(row.end - padding, tile_size); ++y)
        changed_columns |= patch.changed_pixels[y];
      if (changed_columns == 0) continue;
      for (const Taps& column : columns_[patch.left / tile_size]) {
        if ((column.tile_bits & changed_columns) != 0) visit(column, row);
      }
    }
  }

  void draw(const Patch& patch, Bitmap& target) const {
    for_each_pixel(patch, [&](const Taps& column, const Taps& row) {
      Pixel& pixel = target.row(row.target)[column.target];
      PixelSum sum;
      sum.add(pixel, unit_weight * unit_weight - column.total_weight * row.total_weight);
      for (int y = row.first; y < row.end; ++y) {
        for (int x = column.first; x < column.end; ++x)
          sum.add(patch.pixels[y][x], std::uint32_t{column.weights[x]} * row.weights[y]);
      }
      pixel = sum.to_pixel();
    });
  }

 private:
  /// For each tile on an axis, the target pixels that read it.
  using TapsByTile = std::vector<std::vector<Taps>>;

  static TapsByTile make_taps(int source_length, int target_length, bool smooth) {
    TapsByTile tiles((source_length + tile_size - 1) / tile_size);
    const double ratio = static_cast<double>(source_length) / target_length;
    const double radius = smooth ? std::max(ratio, 1.0) / 2 : 0.5;
    for (int target = 0; target < target_length; ++target) {
      const double center = smooth ? (target + 0.5) * ratio : std::floor((target + 0.5) * ratio) + 0.5;
      const double low = std::max(center - radius, 0.0);
      const double high = std::min<double>(center + radius, source_length);
      const auto get_weight_before = [&](int source) {
        return std::lround(std::clamp((source - low) / (high - low), 0.0, 1.0) * unit_weight);
      };
      for (int tile = static_cast<int>(low) / tile_size; tile * tile_size < high; ++tile) {
        Taps taps{.target = target, .first = patch_size};
        for (int i = 0; i < patch_size; ++i) {
          const int source = tile * tile_size - padding + i;
          taps.weights[i] = static_cast<std::uint16_t>(get_weight_before(source + 1) - get_weight_before(source));
          if (taps.weights[i] == 0) continue;
          taps.first = std::min(taps.first, i);
          taps.end = i + 1;
          taps.total_weight += taps.weights[i];
          if (i >= padding && i < padding + tile_size) taps.tile_bits |= 1U << (i - padding);
        }
        tiles[tile].push_back(taps);
      }
    }
    return tiles;
  }

  TapsByTile columns_;
  TapsByTile rows_;
};

void ResizeHistory::clear() {
  if (!base_.empty()) *this = {};
}

ResizeHistory::Layer ResizeHistory::find_changes(const Bitmap& before, const Bitmap& after) {
  Layer layer{after.size()};
  if (&before == &after) return layer;
  before.fetch();
  after.fetch();
  const IntRect bounds = IntRect::from_size(after.size());
  for (int top = 0; top < bounds.bottom; top += tile_size) {
    for (int left = 0; left < bounds.right; left += tile_size) {
      const IntRect tile = IntRect{left, top, left + tile_size, top + tile_size} & bounds;
      std::array<std::uint32_t, tile_size> changed_pixels{};
      for (int y = top; y < tile.bottom; ++y) {
        if (std::equal(after.row(y) + left, after.row(y) + tile.right, before.row(y) + left)) continue;
        for (int x = left; x < tile.right; ++x)
          changed_pixels[y - top] |= (after.row(y)[x] != before.row(y)[x] ? 1U : 0U) << (x - left);
      }
      if (changed_pixels == decltype(changed_pixels){}) continue;
      Patch& patch = layer.patches.emplace_back(Patch{.left = left, .top = top, .changed_pixels = changed_pixels});
      const IntRect padded = tile.inflated(padding) & bounds;
      for (int y = padded.top; y < padded.bottom; ++y)
        std::copy_n(after.row(y) + padded.left, padded.width(),
                    &patch.pixels[y - top + padding][padded.left - left + padding]);
    }
  }
  return layer;
}

void ResizeHistory::record_changes(const Image& buffer) {
  if (!baseline_.empty() && (has_layers() || !is_transparent(*base_.bitmap()))) {
    Layer layer = find_changes(*std::exchange(baseline_, {}).bitmap(), *buffer.bitmap());
    if (!layer.patches.empty()) layers_.push_back(std::move(layer));
    std::size_t byte_count = 0;
    for (const Layer& each : layers_) byte_count += each.patches.capacity() * sizeof(Patch);
    if (byte_count <= max_layer_bytes + 3 * sizeof(Pixel) * buffer.width() * buffer.height()) return;
  }
  clear();
  base_ = buffer;
}

void ResizeHistory::discard_hidden_patches(Size size, bool smooth) {
  using Taps = PatchSampler::Taps;
  std::vector<std::uint8_t> is_covered(static_cast<std::size_t>(size.width) * size.height);
  const auto get_flag = [&](const Taps& column, const Taps& row) -> std::uint8_t& {
    return is_covered[static_cast<std::size_t>(row.target) * size.width + column.target];
  };
  for (Layer& layer : std::views::reverse(layers_)) {
    const PatchSampler sampler(layer.resolution, size, smooth);
    std::erase_if(layer.patches, [&](const Patch& patch) {
      bool has_hidden_pixel = false;
      bool has_visible_pixel = false;
      sampler.for_each_pixel(patch, [&](const Taps& column, const Taps& row) {
        has_hidden_pixel |= get_flag(column, row) != 0;
        has_visible_pixel |= get_flag(column, row) == 0;
      });
      return has_hidden_pixel && !has_visible_pixel;
    });
    if (layer.patches.size() < layer.patches.capacity() / 4 * 3) layer.patches.shrink_to_fit();
    for (const Patch& patch : layer.patches)
      sampler.for_each_pixel(patch, [&](const Taps& column, const Taps& row) { get_flag(column, row) = 1; });
  }
  std::erase_if(layers_, [](const Layer& layer) { return layer.patches.empty(); });
}

Image ResizeHistory::composite_layers(const Image& resampled_base, bool smooth) {
  const Size size = resampled_base.size();
  // A patch that is hidden at a coarse resolution may show at a finer one, so visibility is tested at the finest.
  IntRect finest = IntRect::from_size(size) | IntRect::from_size(base_.size());
  for (const Layer& layer : layers_) finest = finest | IntRect::from_size(layer.resolution);
  discard_hidden_patches(finest.size(), smooth);
  const Bitmap& base = *resampled_base.bitmap();
  base.fetch();
  const auto result = std::make_shared<Bitmap>(size);
  std::copy_n(base.row(0), base.stride() * size.height, result->row(0));
  for (const Layer& layer : layers_) {
    const PatchSampler sampler(layer.resolution, size, smooth);
    for (const Patch& patch : layer.patches) sampler.draw(patch, *result);
  }
  return Image(result);
}

}  // namespace lutin::detail

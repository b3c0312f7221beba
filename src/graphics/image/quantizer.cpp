// Variance-based median cut. Pixels are counted in a histogram with six bits per channel. The cluster with the largest
// squared error is split repeatedly, at the mean of its highest-variance channel. There is no dithering, since it
// flickers between frames and compresses poorly.

#include "graphics/image/quantizer.hpp"

#include <algorithm>
#include <array>

namespace lutin::detail {
namespace {

using Bin = Quantizer::Bin;

constexpr std::size_t key_count = 1 << 18;
// Perceptual channel weights: the eye is most sensitive to green.
constexpr std::array<double, 3> weights = {3, 4, 2};

std::uint32_t get_bin_key(Pixel pixel) { return (pixel >> 2 & 0x3f) | (pixel >> 4 & 0xfc0) | (pixel >> 6 & 0x3f000); }

std::array<double, 3> get_channel_sums(const Bin& bin) {
  return {static_cast<double>(bin.red), static_cast<double>(bin.green), static_cast<double>(bin.blue)};
}

struct Cluster {
  std::span<Bin> bins;
  std::array<double, 3> mean{};
  std::size_t split_channel = 0;
  double error = 0;

  explicit Cluster(std::span<Bin> members) : bins(members) {
    std::array<double, 3> squares{};
    double count = 0;
    for (const Bin& bin : bins) {
      const std::array<double, 3> sums = get_channel_sums(bin);
      const double inverse_count = 1.0 / bin.count;
      count += bin.count;
      for (std::size_t c = 0; c < 3; ++c) {
        mean[c] += sums[c];
        squares[c] += sums[c] * sums[c] * inverse_count;
      }
    }
    for (std::size_t c = 0; c < 3; ++c) {
      squares[c] = (squares[c] - mean[c] * mean[c] / count) * weights[c];
      mean[c] /= count;
      if (bins.size() > 1) error += squares[c];
      if (squares[c] > squares[split_channel]) split_channel = c;
    }
  }

  /// Keeps the lower part, and returns the upper.
  Cluster split() {
    const auto middle = std::partition(bins.begin(), bins.end(), [&](const Bin& bin) {
      return get_channel_sums(bin)[split_channel] < mean[split_channel] * bin.count;
    });
    const std::size_t lower = std::clamp<std::size_t>(middle - bins.begin(), 1, bins.size() - 1);
    const Cluster upper(bins.subspan(lower));
    *this = Cluster(bins.first(lower));
    return upper;
  }

  [[nodiscard]] Pixel color() const {
    const auto level = [&](std::size_t c) { return static_cast<Pixel>(mean[c] * 2 + 1) / 2; };
    return opaque_black | level(0) | level(1) << 8 | level(2) << 16;
  }
};

}  // namespace

std::span<const Pixel> Quantizer::quantize(std::span<const Pixel> pixels, std::span<std::uint8_t> indices) {
  if (try_exact_palette(pixels, indices)) return palette_;
  build_histogram(pixels);
  choose_palette();
  const std::uint32_t* entries = entry_by_key_.data();
  std::transform(pixels.begin(), pixels.end(), indices.begin(),
                 [entries](Pixel pixel) { return static_cast<std::uint8_t>(entries[get_bin_key(pixel)] - 1); });
  for (const Bin& bin : bins_) entry_by_key_[bin.key] = 0;
  return palette_;
}

bool Quantizer::try_exact_palette(std::span<const Pixel> pixels, std::span<std::uint8_t> indices) {
  constexpr int table_bits = 11;
  std::array<Pixel, 1 << table_bits> colors{};
  std::array<std::uint8_t, colors.size()> entries{};
  palette_.clear();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Pixel color = pixels[i] | opaque_black;
    std::size_t slot = color * 0x9e3779b1U >> (32 - table_bits);
    while (colors[slot] != color && colors[slot] != 0) slot = (slot + 1) % colors.size();
    if (colors[slot] == 0) {
      if (palette_.size() == max_colors) return false;
      colors[slot] = color;
      entries[slot] = static_cast<std::uint8_t>(palette_.size());
      palette_.push_back(color);
    }
    indices[i] = entries[slot];
  }
  return true;
}

void Quantizer::build_histogram(std::span<const Pixel> pixels) {
  entry_by_key_.resize(key_count);
  bins_.clear();
  for (std::size_t i = 0; i < pixels.size();) {
    const Pixel pixel = pixels[i];
    std::uint64_t run = 0;
    for (; i < pixels.size() && pixels[i] == pixel; ++i) ++run;
    std::uint32_t& entry = entry_by_key_[get_bin_key(pixel)];
    if (entry == 0) {
      bins_.push_back({.key = get_bin_key(pixel)});
      entry = static_cast<std::uint32_t>(bins_.size());
    }
    Bin& bin = bins_[entry - 1];
    bin.red += (pixel & 255) * run;
    bin.green += (pixel >> 8 & 255) * run;
    bin.blue += (pixel >> 16 & 255) * run;
    bin.count += static_cast<std::uint32_t>(run);
  }
}

void Quantizer::choose_palette() {
  std::vector<Cluster> clusters{Cluster(bins_)};
  while (clusters.size() < max_colors) {
    const auto max_error_cluster = std::max_element(
        clusters.begin(), clusters.end(), [](const Cluster& a, const Cluster& b) { return a.error < b.error; });
    if (max_error_cluster->error <= 0) break;
    clusters.push_back(max_error_cluster->split());
  }
  palette_.clear();
  for (const Cluster& cluster : clusters) {
    palette_.push_back(cluster.color());
    for (const Bin& bin : cluster.bins) entry_by_key_[bin.key] = static_cast<std::uint32_t>(palette_.size());
  }
}

}  // namespace lutin::detail

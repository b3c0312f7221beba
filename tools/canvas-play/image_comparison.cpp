#include "image_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace play {
namespace {

using lutin::Color;
using lutin::ImageData;

constexpr double max_mean_difference = 1.5;
constexpr double outlier_threshold = 24;
constexpr double max_outlier_fraction = 0.006;

/// Returns the premultiplied `channel` at (`x`, `y`) after a 3 x 3 box blur.
double get_blurred_channel(const ImageData& image, int x, int y, std::uint8_t Color::* channel) {
  double sum = 0;
  for (int row = y - 1; row <= y + 1; ++row) {
    for (int column = x - 1; column <= x + 1; ++column) {
      const Color color = image.at(column, row);
      sum += channel == &Color::a ? color.a : color.*channel * color.a / 255.0;
    }
  }
  return sum / 9;
}

}  // namespace

std::string describe_mismatch(const ImageData& image, const ImageData& reference) {
  if (image.size() != reference.size())
    return fmt::format("size is {} x {}, expected {} x {}", image.width(), image.height(), reference.width(),
                       reference.height());
  double difference_sum = 0;
  double outlier_count = 0;
  double pixel_count = 0;
  for (int y = 1; y + 1 < image.height(); ++y) {
    for (int x = 1; x + 1 < image.width(); ++x) {
      double difference = 0;
      for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        difference = std::max(difference, std::abs(get_blurred_channel(image, x, y, channel) -
                                                   get_blurred_channel(reference, x, y, channel)));
      }
      difference_sum += difference;
      outlier_count += difference > outlier_threshold ? 1 : 0;
      pixel_count += 1;
    }
  }
  if (difference_sum <= max_mean_difference * pixel_count && outlier_count <= max_outlier_fraction * pixel_count)
    return {};
  return fmt::format("mean difference {:.2f}, {:.2f}% of pixels are outliers", difference_sum / pixel_count,
                     100 * outlier_count / pixel_count);
}

}  // namespace play

#include "game/formats/bmfont_pages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "graphics/image/codecs/codecs.hpp"

namespace lutin::detail {
namespace {

struct Channel {
  std::string_view attribute;
  std::uint8_t Color::* member;
};

/// In the order of the bits of "chnl".
constexpr std::array<Channel, 4> channels = {
    {{"blueChnl", &Color::b}, {"greenChnl", &Color::g}, {"redChnl", &Color::r}, {"alphaChnl", &Color::a}}};
constexpr int all_channels = 15;

}  // namespace

BmFontPages::BmFontPages(const Node& root)
    : common_(root.require("common")), has_outline_(root["info"]["outline"].number(1) > 0) {}

void BmFontPages::add_page(int id, const Node& file) { paths_[id] = file.resolve_file(); }

Image BmFontPages::get_image(const Node& glyph) {
  const auto page = paths_.find(glyph["page"].integer(0));
  if (page == paths_.end()) glyph.fail(fmt::format("the font has no page {}", glyph["page"].integer(0)));
  const std::string& path = page->second;
  const bool is_packed = common_["packed"].boolean();
  const int mask = is_packed && glyph["chnl"] ? glyph["chnl"].integer_in_range(0, all_channels) : all_channels;
  Image& image = images_[{path, mask}];
  if (!image.empty()) return image;

  if (!is_packed) {
    image = convert_page(path);
  } else if (std::has_single_bit(static_cast<unsigned>(mask))) {
    image = extract_channel(path, channels[std::countr_zero(static_cast<unsigned>(mask))].member,
                            read_content("alphaChnl"));
  } else if (mask == 0 || mask == all_channels) {
    image = common_.document().files().image(path);  // A color icon.
  } else {
    glyph.fail(fmt::format("\"chnl\" must be 1, 2, 4, 8 or 15 in a packed font, got {}", mask));
  }
  return image;
}

BmFontPages::Content BmFontPages::read_content(std::string_view attribute) const {
  const Node value = common_[attribute];
  return value ? static_cast<Content>(value.integer_in_range(0, static_cast<int>(Content::one))) : Content::glyph;
}

Color BmFontPages::decode_level(std::uint8_t level, Content content) const {
  if (content != Content::glyph_and_outline || !has_outline_) return {255, 255, 255, level};
  // The lower half of the range is the coverage of a black outline, and the upper half that of a white glyph over it.
  const int coverage = level % 128 * 255 / 127;
  return level < 128 ? Color(0, 0, 0, coverage) : Color(coverage, coverage, coverage);
}

ImageData BmFontPages::read_channels(const std::string& path) const {
  FileSource& files = common_.document().files();
  return decode_straight_image(files.read(path), files.describe(path));
}

Image BmFontPages::extract_channel(const std::string& path, std::uint8_t Color::* channel, Content content) const {
  ImageData data = read_channels(path);
  for (Color& pixel : data.pixels()) pixel = decode_level(pixel.*channel, content);
  return Image(data);
}

Image BmFontPages::convert_page(const std::string& path) const {
  Image image = common_.document().files().image(path);
  ImageData data = image.data();
  const Content alpha = read_content("alphaChnl");
  const auto has_coverage = [](Content content) { return content < Content::zero; };
  const bool is_opaque = std::ranges::all_of(data.pixels(), [](Color pixel) { return pixel.a == 255; });
  const bool is_transparent = std::ranges::all_of(data.pixels(), [](Color pixel) { return pixel.a == 0; });
  if (!is_opaque && !(is_transparent && alpha == Content::zero))
    return alpha == Content::glyph_and_outline ? extract_channel(path, &Color::a, alpha) : image;

  // The page has no usable alpha. An 8-bit page stores the alpha channel as its gray level.
  if (is_transparent) data = read_channels(path);
  if (std::ranges::all_of(data.pixels(), [](Color pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; })) {
    const bool is_mask = common_["alphaChnl"] || std::ranges::contains(data.pixels(), Color(0, 0, 0));
    return is_mask ? extract_channel(path, &Color::r, has_coverage(alpha) ? alpha : read_content("redChnl")) : image;
  }
  const auto colors = std::span(channels).first(3);
  const auto find_channel = [&](Content content) {
    return std::ranges::find(colors, content, [&](const Channel& channel) { return read_content(channel.attribute); });
  };
  const auto glyph = find_channel(Content::glyph);
  const auto outline = find_channel(Content::outline);
  const auto encoded = find_channel(Content::glyph_and_outline);
  const bool is_color_page = std::ranges::all_of(
      colors, [&](const Channel& channel) { return read_content(channel.attribute) == read_content("redChnl"); });
  if (is_color_page) {
    for (Color& pixel : data.pixels()) pixel.a = 255;
  } else if (glyph != colors.end() && outline != colors.end()) {
    for (Color& pixel : data.pixels()) {
      const std::uint8_t level = pixel.*glyph->member;
      pixel = {level, level, level, pixel.*outline->member};
    }
  } else if (const auto source = std::min({glyph, outline, encoded}); source != colors.end()) {
    return extract_channel(path, source->member, read_content(source->attribute));
  }
  return Image(data);
}

}  // namespace lutin::detail

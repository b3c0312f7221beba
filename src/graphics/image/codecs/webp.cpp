#include <webp/decode.h>
#include <webp/demux.h>

#include <cstring>

#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

void check(VP8StatusCode status) {
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) throw Error(truncated_file_message);
  if (status != VP8_STATUS_OK) throw Error("its data is damaged");
}

DecodedImage decode_still(Bytes bytes, WebPDecoderConfig& config) {
  auto bitmap = make_bitmap(config.input.width, config.input.height);
  const std::size_t stride = static_cast<std::size_t>(bitmap->stride()) * sizeof(Pixel);
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {row_bytes(*bitmap, 0), static_cast<int>(stride),
                          stride * static_cast<std::size_t>(config.input.height)};
  check(WebPDecode(bytes.data(), bytes.size(), &config));
  if (config.input.has_alpha != 0) premultiply_all(*bitmap);
  return {.frames = {{std::move(bitmap)}}};
}

DecodedImage decode_animation(Bytes bytes, Size size, Frames frame_selection) {
  check_image_size(size.width, size.height);
  const WebPData data{bytes.data(), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                   WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 || info.frame_count == 0) {
    throw Error("its frames are damaged or cut short");
  }
  const std::size_t count = frame_selection == Frames::all ? info.frame_count : 1;
  check_animation_size(size.width, size.height, count);

  DecodedImage result{.plays = static_cast<int>(info.loop_count)};
  const std::size_t row_size = static_cast<std::size_t>(size.width) * sizeof(Pixel);
  for (int start_ms = 0, end_ms = 0; result.frames.size() < count; start_ms = end_ms) {
    std::uint8_t* canvas = nullptr;
    if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_ms) == 0 || end_ms < start_ms) {
      throw Error("a frame is damaged");
    }
    auto bitmap = make_bitmap(size.width, size.height);
    for (int y = 0; y < size.height; ++y, canvas += row_size) std::memcpy(bitmap->row(y), canvas, row_size);
    premultiply_all(*bitmap);
    result.frames.push_back({std::move(bitmap), end_ms - start_ms});
  }
  return result;
}

}  // namespace

DecodedImage decode_webp(Bytes bytes, Frames frame_selection) {
  WebPDecoderConfig config;
  if (WebPInitDecoderConfig(&config) == 0) throw Error("libwebp is of the wrong version");
  check(WebPGetFeatures(bytes.data(), bytes.size(), &config.input));
  if (config.input.has_animation == 0) return decode_still(bytes, config);
  return decode_animation(bytes, {config.input.width, config.input.height}, frame_selection);
}

}  // namespace lutin::detail

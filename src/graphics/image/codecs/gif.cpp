// giflib parses the records and decompresses them. Frames are composited here, as in browsers.

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "graphics/image/codecs/codecs.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
// Some writers set this bit to mean DISPOSE_PREVIOUS.
constexpr int dispose_previous_alias = 4;

struct Pass {
  int first_row;
  int step;
};
constexpr std::array<Pass, 4> interlaced_passes = {{{0, 8}, {4, 8}, {2, 4}, {1, 2}}};
constexpr std::array<Pass, 1> single_pass = {{{0, 1}}};

class GifReader {
 public:
  explicit GifReader(Bytes bytes) : unread_(bytes) {
    int error = 0;
    gif_.reset(DGifOpen(this, read_callback, &error));
    if (!gif_) fail(error);
  }

  /// Validates the sizes of all frames without decompressing them.
  void validate_frames() {
    while (find_frame()) skip_pixels();
  }

  DecodedImage read(Frames frame_selection) {
    while ((frame_selection == Frames::all || result_.frames.empty()) && find_frame()) read_frame();
    if (result_.frames.empty()) throw Error(unread_.empty() ? truncated_file_message : "it has no frames");
    return std::move(result_);
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int read_callback(GifFileType* gif, GifByteType* to, int max_count) {
    Bytes& unread = static_cast<GifReader*>(gif->UserData)->unread_;
    const std::size_t count = std::min(unread.size(), static_cast<std::size_t>(max_count));
    std::memcpy(to, unread.data(), count);
    unread = unread.subspan(count);
    return static_cast<int>(count);
  }

  [[noreturn]] void fail(int code) const {
    const char* message = GifErrorString(code);
    if (unread_.empty()) throw Error(truncated_file_message);
    throw Error(message != nullptr ? message : "its data is damaged");
  }

  void check(int status) const {
    if (status == GIF_ERROR) fail(gif_->Error);
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;  // Its length, and then its bytes.
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (block == nullptr) return;
    if (code == GRAPHICS_EXT_FUNC_CODE && block[0] >= 4) DGifExtensionToGCB(4, block + 1, &control_);
    const std::string_view label = as_string_view({block + 1, block[0]});
    const bool loops = code == APPLICATION_EXT_FUNC_CODE && (label == "NETSCAPE2.0" || label == "ANIMEXTS1.0");
    while (block != nullptr) {
      check(DGifGetExtensionNext(gif_.get(), &block));
      if (loops && block != nullptr && block[0] >= 3 && block[1] == 1) {
        const int repeats = block[2] | block[3] << 8;
        result_.plays = repeats == 0 ? 0 : repeats + 1;
      }
    }
  }

  /// Reads up to the next frame's pixels. False if there are no more.
  bool find_frame() {
    // The trailer byte may be missing, or replaced by any other byte.
    while (!unread_.empty() && (unread_[0] == ',' || unread_[0] == '!')) {
      GifRecordType record{};
      check(DGifGetRecordType(gif_.get(), &record));
      if (record == EXTENSION_RECORD_TYPE) {
        read_extension();
        continue;
      }
      // DGifGetImageDesc would also copy a list of all the frames so far.
      check(DGifGetImageHeader(gif_.get()));
      const GifImageDesc& area = gif_->Image;
      if (++frame_count_ == 1) {
        size_ = {std::max(gif_->SWidth, area.Left + area.Width), std::max(gif_->SHeight, area.Top + area.Height)};
      }
      check_image_size(area.Width, area.Height);
      check_animation_size(size_.width, size_.height, frame_count_);
      return true;
    }
    return false;
  }

  void read_frame() {
    const GifImageDesc& area = gif_->Image;
    auto frame = start_frame();
    decode_frame_pixels(*frame);
    if (control_.DisposalMode != DISPOSE_PREVIOUS && control_.DisposalMode != dispose_previous_alias) {
      base_ = frame.get();
      cleared_ = control_.DisposalMode == DISPOSE_BACKGROUND ? area : GifImageDesc{};
    }
    result_.frames.push_back({std::move(frame), control_.DelayTime * 10});
    control_ = no_control;
  }

  /// Returns the image after the previous frame's disposal.
  [[nodiscard]] std::shared_ptr<Bitmap> start_frame() const {
    auto frame = make_bitmap(size_.width, size_.height);
    if (base_ == nullptr) return frame;
    for (int y = 0; y < size_.height; ++y) {
      std::copy_n(base_->row(y), size_.width, frame->row(y));
      if (y >= cleared_.Top && y < cleared_.Top + cleared_.Height && cleared_.Left < size_.width) {
        std::fill_n(frame->row(y) + cleared_.Left, std::min(cleared_.Width, size_.width - cleared_.Left), 0);
      }
    }
    return frame;
  }

  [[nodiscard]] std::array<Pixel, 256> palette() const {
    const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    std::array<Pixel, 256> colors{};
    colors.fill(premultiply({0, 0, 0}));
    for (int i = 0; map != nullptr && i < map->ColorCount; ++i) {
      colors[i] = premultiply({map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue});
    }
    if (control_.TransparentColor != NO_TRANSPARENT_COLOR) colors[control_.TransparentColor] = 0;
    return colors;
  }

  void decode_frame_pixels(Bitmap& frame) {
    const GifImageDesc& area = gif_->Image;
    if (area.Width == 0 || area.Height == 0) return skip_pixels();
    const std::array<Pixel, 256> colors = palette();
    const int visible = std::min(area.Width, size_.width - area.Left);
    std::vector<GifPixelType> line(static_cast<std::size_t>(area.Width));
    for (const Pass pass : area.Interlace ? std::span<const Pass>(interlaced_passes) : single_pass) {
      for (int y = area.Top + pass.first_row; y < area.Top + area.Height; y += pass.step) {
        check(DGifGetLine(gif_.get(), line.data(), area.Width));
        if (y >= size_.height || visible <= 0) continue;
        Pixel* row = frame.row(y) + area.Left;
        for (int x = 0; x < visible; ++x) row[x] = colors[line[x]] != 0 ? colors[line[x]] : row[x];
      }
    }
  }

  void skip_pixels() {
    GifByteType* block = nullptr;
    do {
      check(DGifGetCodeNext(gif_.get(), &block));
    } while (block != nullptr);
  }

  Bytes unread_;
  std::unique_ptr<GifFileType, Close> gif_;
  GraphicsControlBlock control_ = no_control;
  Size size_;
  std::size_t frame_count_ = 0;
  const Bitmap* base_ = nullptr;  // The background of the next frame.
  GifImageDesc cleared_{};        // The area of `base_` that disposal clears.
  DecodedImage result_{.plays = 1};
};

}  // namespace

DecodedImage decode_gif(Bytes bytes, Frames frame_selection) {
  if (frame_selection == Frames::all) GifReader(bytes).validate_frames();
  return GifReader(bytes).read(frame_selection);
}

}  // namespace lutin::detail

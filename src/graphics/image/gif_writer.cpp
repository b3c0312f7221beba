// Each frame stores only the pixels that differ from the previous frame, with a local palette. So a static background
// costs nothing after the first frame, does not flicker, and leaves the whole palette to moving content.

#include "graphics/image/gif_writer.hpp"

#include <cgif.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <string>
#include <utility>

#include "core/files.hpp"
#include "graphics/image/bitmap.hpp"
#include "graphics/image/quantizer.hpp"
#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

// In hundredths of a second.
constexpr std::int64_t min_delay = 2;
constexpr std::int64_t max_delay = 65535;

}  // namespace

class GifWriter::Stream {
 public:
  explicit Stream(std::string_view path) : path_(path), file_(path) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    if (!pending_.empty()) write_pending(min_delay);
    if (gif_ != nullptr) cgif_close(gif_);
  }

  void add(const Image& frame, double time) {
    if (gif_ == nullptr) {
      start(frame.size(), time);
    } else if (frame.size() != size_) {
      throw Error(fmt::format("{}: a frame of {} x {} cannot follow frames of {} x {}", path_, frame.width(),
                              frame.height(), size_.width, size_.height));
    } else if ((time - last_frame_time_) * 100 < min_delay - 1e-6) {
      dropped_frame_ = frame;
      return;
    }
    encode_frame(frame, time);
  }

  void finish(double time) {
    if (gif_ == nullptr) throw Error(fmt::format("{}: a GIF needs at least one frame", path_));
    if (!dropped_frame_.empty()) encode_frame(Image(dropped_frame_), last_frame_time_ + min_delay / 100.0);
    write_pending_until(time);
    check(cgif_close(std::exchange(gif_, nullptr)));
    file_.close();
  }

 private:
  void start(Size size, double time) {
    if (size.width == 0 || size.height == 0) throw Error(fmt::format("{}: a GIF's frames cannot be empty", path_));
    size_ = size;
    start_time_ = time;
    previous_pixels_.assign(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height), 0);
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width);
    config.height = static_cast<std::uint16_t>(size.height);
    config.pWriteFn = write;
    config.pContext = this;
    gif_ = cgif_newgif(&config);
    check(gif_ != nullptr ? CGIF_OK : CGIF_ERROR);
  }

  void encode_frame(const Image& frame, double time) {
    last_frame_time_ = time;
    dropped_frame_ = {};
    frame.bitmap()->fetch();
    find_changes(*frame.bitmap());
    if (colors_.empty()) return;
    if (!pending_.empty()) write_pending_until(time);

    indices_.resize(colors_.size());
    palette_.clear();
    for (const Pixel color : quantizer_.quantize(colors_, indices_)) {
      for (const int shift : {0, 8, 16}) palette_.push_back(static_cast<std::uint8_t>(color >> shift));
    }
    pending_.assign(previous_pixels_.size(), get_transparent_index());
    const std::uint8_t* index = indices_.data();
    for (const auto [first, count] : runs_) {
      std::copy_n(index, count, &pending_[first]);
      index += count;
    }
  }

  void find_changes(const Bitmap& frame) {
    colors_.clear();
    runs_.clear();
    const auto width = static_cast<std::size_t>(size_.width);
    for (int y = 0; y < size_.height; ++y) {
      const std::size_t row_start = static_cast<std::size_t>(y) * width;
      const Pixel* current = frame.row(y);
      Pixel* previous = &previous_pixels_[row_start];
      if (std::equal(current, current + width, previous)) continue;
      for (std::size_t x = 0; x < width; ++x) {
        const std::size_t first = x;
        for (; x < width && (current[x] | opaque_black) != previous[x]; ++x) previous[x] = current[x] | opaque_black;
        if (x == first) continue;
        runs_.push_back({row_start + first, x - first});
        colors_.insert(colors_.end(), previous + first, previous + x);
      }
    }
  }

  /// The transparent palette index, which marks an unchanged pixel.
  [[nodiscard]] std::uint8_t get_transparent_index() const { return static_cast<std::uint8_t>(palette_.size() / 3); }

  void write_pending_until(double time) {
    // Rounding end times instead of durations prevents drift.
    const std::int64_t end = std::llround((time - start_time_) * 100);
    check(write_pending(std::clamp(end - total_delay_, min_delay, max_delay)));
  }

  int write_pending(std::int64_t delay) {
    CGIF_FrameConfig frame{};
    frame.transIndex = get_transparent_index();
    frame.numLocalPaletteEntries = static_cast<std::uint16_t>(get_transparent_index() + 1);
    palette_.resize(palette_.size() + 3);
    frame.pLocalPalette = palette_.data();
    frame.pImageData = pending_.data();
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (total_delay_ > 0 ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0);
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.delay = static_cast<std::uint16_t>(delay);
    total_delay_ += delay;
    const int status = cgif_addframe(gif_, &frame);
    pending_.clear();
    return status;
  }

  static int write(void* context, const std::uint8_t* bytes, std::size_t count) {
    auto& stream = *static_cast<Stream*>(context);
    try {
      stream.file_.write(std::as_bytes(std::span(bytes, count)));
      return 0;
    } catch (...) {
      stream.failure_ = std::current_exception();
      return -1;
    }
  }

  void check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status != CGIF_OK) throw Error(fmt::format("{}: cannot write the GIF (cgif error {})", path_, status));
  }

  struct Run {
    std::size_t first;
    std::size_t count;
  };

  std::string path_;
  OutputFile file_;
  std::exception_ptr failure_;
  CGIF* gif_ = nullptr;
  Size size_;
  double start_time_ = 0;
  double last_frame_time_ = 0;
  std::int64_t total_delay_ = 0;  // The sum of the delays so far.
  Image dropped_frame_;           // The latest frame, if it was dropped. `finish` still writes it.
  std::vector<Pixel> previous_pixels_;

  // The changed pixels of the current frame
  std::vector<Run> runs_;
  std::vector<Pixel> colors_;
  std::vector<std::uint8_t> indices_;
  Quantizer quantizer_;

  // The frame whose delay is not yet known
  std::vector<std::uint8_t> pending_;
  std::vector<std::uint8_t> palette_;
};

GifWriter::GifWriter(std::string_view path) : stream_(std::make_unique<Stream>(path)) {}
GifWriter::~GifWriter() = default;
void GifWriter::add(const Image& frame, double time) { stream_->add(frame, time); }
void GifWriter::finish(double time) { stream_->finish(time); }

}  // namespace lutin::detail

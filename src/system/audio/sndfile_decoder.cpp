// WAV, FLAC, Vorbis and Opus, through libsndfile.

#include <sndfile.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <string>

#include "lutin/error.hpp"
#include "system/audio/decoders.hpp"

namespace lutin::detail {
namespace {

class SndfileDecoder final : public Decoder {
 public:
  explicit SndfileDecoder(std::string_view data) : data_(data) { open_file(); }

  std::size_t read(std::span<float> values) override {
    if (!file_) return 0;
    const sf_count_t count = sf_readf_float(file_.get(), values.data(), std::ssize(values) / info.channels);
    return static_cast<std::size_t>(std::max<sf_count_t>(count, 0));
  }

  bool seek(std::int64_t frame) override {
    if (frame > 0 && file_ && sf_seek(file_.get(), frame, SEEK_SET) == frame) return true;
    // Reopening restores the codec's initial state exactly, and works for a stream that cannot seek.
    open_file();
    return file_ && skip_frames(*this, info.channels, frame) == frame;
  }

  SF_INFO info{};
  int error_code = SF_ERR_NO_ERROR;

 private:
  static SndfileDecoder& get_decoder(void* context) { return *static_cast<SndfileDecoder*>(context); }

  static sf_count_t seek_data(sf_count_t offset, int whence, void* context) {
    SndfileDecoder& decoder = get_decoder(context);
    if (whence == SEEK_CUR) offset += decoder.offset_;
    if (whence == SEEK_END) offset += std::ssize(decoder.data_);
    if (offset < 0) return -1;
    decoder.offset_ = offset;
    return offset;
  }

  static sf_count_t read_data(void* destination, sf_count_t size, void* context) {
    SndfileDecoder& decoder = get_decoder(context);
    const sf_count_t count = std::min<sf_count_t>(size, std::ssize(decoder.data_) - decoder.offset_);
    if (count <= 0) return 0;
    std::memcpy(destination, decoder.data_.data() + decoder.offset_, static_cast<std::size_t>(count));
    decoder.offset_ += count;
    return count;
  }

  void open_file() {
    static SF_VIRTUAL_IO callbacks{
        .get_filelen = [](void* context) -> sf_count_t { return std::ssize(get_decoder(context).data_); },
        .seek = seek_data,
        .read = read_data,
        .tell = [](void* context) { return get_decoder(context).offset_; }};
    file_.reset();
    offset_ = 0;
    info = {};
    // libsndfile keeps the reason that an open failed in a global.
    static std::mutex open_mutex;
    const std::scoped_lock lock(open_mutex);
    file_.reset(sf_open_virtual(&callbacks, SFM_READ, &info, this));
    error_code = file_ ? SF_ERR_NO_ERROR : sf_error(nullptr);
  }

  std::string_view data_;
  sf_count_t offset_ = 0;
  std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
};

struct SndfileRecording final : Recording {
  [[nodiscard]] std::unique_ptr<Decoder> open() const override { return std::make_unique<SndfileDecoder>(data); }

  std::string data;
};

}  // namespace

std::unique_ptr<Recording> open_sndfile(std::string data) {
  auto recording = std::make_unique<SndfileRecording>();
  recording->data = std::move(data);
  SndfileDecoder decoder(recording->data);
  if (decoder.error_code == SF_ERR_UNRECOGNISED_FORMAT || recording->data.empty()) return nullptr;
  if (decoder.error_code != SF_ERR_NO_ERROR) throw Error(sf_error_number(decoder.error_code));
  if ((decoder.info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) throw Error("it has no complete MPEG frame");
  validate_sound_format(decoder.info.channels, decoder.info.samplerate);
  recording->channels = decoder.info.channels;
  recording->rate = decoder.info.samplerate;
  recording->frames = decoder.info.frames;
  // An encoder that wrote to a pipe could not store the length.
  if (recording->frames == SF_COUNT_MAX) recording->frames = skip_frames(decoder, recording->channels, SF_COUNT_MAX);
  if (recording->frames < 0) throw Error("its length is negative");
  return recording;
}

}  // namespace lutin::detail

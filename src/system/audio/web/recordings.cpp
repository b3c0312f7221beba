// A browser decodes only asynchronously, so the page has decoded every sound among the assets before the game starts.
// The duration and loop points come from the file's headers, as in a native build.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lutin/error.hpp"
#include "system/audio/container.hpp"
#include "system/audio/source.hpp"
#include "system/platform/web/page.hpp"

namespace lutin::detail {
namespace {

struct BrowserRecording final : Recording {
  [[nodiscard]] std::unique_ptr<Decoder> open() const override;

  Js buffer;  ///< An AudioBuffer.
};

class BrowserDecoder final : public Decoder {
 public:
  explicit BrowserDecoder(const BrowserRecording& recording) : recording_(recording) {}

  std::size_t read(std::span<float> values) override {
    const auto channels = static_cast<std::size_t>(recording_.channels);
    const std::size_t count =
        std::min(values.size() / channels, static_cast<std::size_t>(recording_.frames) - position_);
    get_page_object("sound").call<void>("read", recording_.buffer, position_,
                                        make_typed_array_view(values.first(count * channels)));
    position_ += count;
    return count;
  }
  bool seek(std::int64_t frame) override {
    position_ = static_cast<std::size_t>(frame);
    return true;
  }

 private:
  const BrowserRecording& recording_;
  std::size_t position_ = 0;
};

std::unique_ptr<Decoder> BrowserRecording::open() const { return std::make_unique<BrowserDecoder>(*this); }

std::shared_ptr<const Recording> find_decoded_recording(std::span<const std::byte> bytes) {
  const SoundFile file = parse_sound_file(bytes);
  if (file.is_tracker_module) throw Error("tracker modules do not play in a browser; convert it to Ogg or MP3");
  auto recording = std::make_shared<BrowserRecording>();
  recording->buffer = get_page_object("sound").call<Js>("find", make_typed_array_view(bytes));
  if (recording->buffer.isUndefined()) throw Error("it is not among the assets, or this browser cannot decode it");
  recording->channels = recording->buffer["numberOfChannels"].as<int>();
  recording->rate = recording->buffer["sampleRate"].as<int>();
  validate_sound_format(recording->channels, recording->rate);
  recording->duration = file.reconcile_duration(recording->buffer["duration"].as<double>());
  recording->frames = std::llround(recording->duration * recording->rate);
  recording->loop = file.loop;
  return recording;
}

}  // namespace

std::shared_ptr<const Recording> open_recording(std::span<const std::byte> bytes, std::string_view name) {
  try {
    return find_decoded_recording(bytes);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: cannot read this sound: {}", name, error.what()));
  }
}

}  // namespace lutin::detail

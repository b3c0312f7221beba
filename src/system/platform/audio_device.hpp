#pragma once

#include <cstdint>
#include <span>

namespace lutin::detail {

/// The default audio output device. If it is unplugged, `fill` is still called, and its output is discarded.
class AudioDevice {
 public:
  /// Called on the audio thread to fill `stereo` with interleaved left and right samples.
  using FillCallback = void (*)(void* context, std::span<float> stereo);

  AudioDevice(int rate, FillCallback fill, void* context);
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  /// False if there is no device.
  [[nodiscard]] bool is_open() const { return device_id_ != 0; }

 private:
  FillCallback fill_;
  void* context_;
  bool is_initialized_ = false;
  std::uint32_t device_id_ = 0;
};

}  // namespace lutin::detail

#include "system/platform/audio_device.hpp"

#include <emscripten/bind.h>

#include <array>
#include <bit>

#include "system/platform/web/page.hpp"

namespace lutin::detail {
namespace {

constexpr std::size_t buffer_frame_count = 2048;

Js render_buffer(std::uintptr_t fill, std::uintptr_t context) {
  static std::array<float, 2 * buffer_frame_count> stereo;
  std::bit_cast<AudioDevice::FillCallback>(fill)(std::bit_cast<void*>(context), stereo);
  return make_typed_array_view(std::span<float>(stereo));
}

EMSCRIPTEN_BINDINGS(audio_device) { emscripten::function("pullSound", render_buffer); }

}  // namespace

AudioDevice::AudioDevice(int rate, FillCallback fill, void* context)
    : fill_(fill), context_(context), is_initialized_(true) {
  const Js pull =
      Js::module_property("pullSound")
          .call<Js>("bind", Js::null(), std::bit_cast<std::uintptr_t>(fill_), std::bit_cast<std::uintptr_t>(context_));
  device_id_ = get_page_object("sound").call<std::uint32_t>("open", rate, buffer_frame_count, pull);
}

AudioDevice::~AudioDevice() {
  if (is_initialized_ && is_open()) get_page_object("sound").call<void>("close", device_id_);
}

}  // namespace lutin::detail

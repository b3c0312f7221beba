#include "system/platform/audio_device.hpp"

#include <SDL.h>

namespace lutin::detail {

AudioDevice::AudioDevice(int rate, FillCallback fill, void* context) : fill_(fill), context_(context) {
  // SDL's audio subsystem also initializes events, whose signal handler would intercept Ctrl-C in a windowless program.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  is_initialized_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  // ALSA prints many errors when it is asked to open a device that does not exist.
  if (!is_initialized_ || SDL_GetNumAudioDevices(0) == 0) return;
  const SDL_AudioSpec desired_spec{.freq = rate,
                                   .format = AUDIO_F32SYS,
                                   .channels = 2,
                                   .samples = 512,
                                   .callback =
                                       [](void* self, Uint8* bytes, int size) {
                                         const auto& audio_device = *static_cast<AudioDevice*>(self);
                                         audio_device.fill_(audio_device.context_,
                                                            {reinterpret_cast<float*>(bytes), size / sizeof(float)});
                                       },
                                   .userdata = this};
  device_id_ = SDL_OpenAudioDevice(nullptr, 0, &desired_spec, nullptr, 0);
  if (is_open()) SDL_PauseAudioDevice(device_id_, 0);
}

AudioDevice::~AudioDevice() {
  if (is_open()) SDL_CloseAudioDevice(device_id_);
  if (is_initialized_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

}  // namespace lutin::detail

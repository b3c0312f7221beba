#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lutin/audio.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"
#include "system/audio/source.hpp"

namespace lutin {

Sound::Sound(std::vector<float> samples, int channels, int rate) {
  detail::validate_sound_format(channels, rate);
  if (std::ssize(samples) % channels != 0)
    throw Error(fmt::format("Sound: samples.size() must be even for 2 channels, got {}", samples.size()));
  detail::sanitize_samples(samples);
  detail::Samples data{.values = std::move(samples), .channels = channels, .rate = rate};
  data.duration = static_cast<double>(data.frames()) / rate;
  samples_ = std::make_shared<detail::Samples>(std::move(data));
}

Sound Sound::tone(double seconds, double from_hertz, double to_hertz) {
  if (!(seconds >= 0 && seconds <= 600))
    throw Error(fmt::format("Sound::tone: seconds must be from 0 to 600, got {}", seconds));
  constexpr double attack = 0.002;  // In seconds. An instant attack would click.
  std::vector<float> samples(static_cast<std::size_t>(seconds * Audio::rate));
  for (int index = 0; float& sample : samples) {
    const double time = static_cast<double>(index++) / Audio::rate;
    const double cycles = time * std::lerp(from_hertz, to_hertz, time / seconds / 2);
    sample = static_cast<float>(0.4 * std::min(time / attack, 1.0) * (1 - time / seconds) * math::sin(tau * cycles));
  }
  return Sound(std::move(samples));
}

std::span<const float> Sound::samples() const { return samples_->values; }
int Sound::channels() const { return samples_->channels; }
int Sound::rate() const { return samples_->rate; }
double Sound::duration() const { return samples_->duration; }
double Music::duration() const { return recording_->duration; }

}  // namespace lutin

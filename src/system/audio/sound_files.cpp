#include <fmt/core.h>

#include <utility>

#include "core/path_case.hpp"
#include "lutin/assets.hpp"
#include "lutin/audio.hpp"
#include "lutin/error.hpp"
#include "system/audio/source.hpp"

namespace lutin {

Sound::Sound(const detail::Recording& recording, std::string_view name) {
  constexpr std::int64_t max_samples = std::int64_t{1} << 28;
  if (recording.frames > max_samples / recording.channels) {
    throw Error(fmt::format("{}: {} frames are past the limit of {} samples in a Sound; load it as Music", name,
                            recording.frames, max_samples));
  }
  detail::Samples samples{.values = std::vector<float>(static_cast<std::size_t>(recording.frames * recording.channels)),
                          .channels = recording.channels,
                          .rate = recording.rate,
                          .duration = recording.duration,
                          .loop = recording.loop};
  if (std::cmp_less(recording.open()->read(samples.values), recording.frames))
    throw Error(fmt::format("{}: cannot read this sound: it is corrupt or cut short", name));
  detail::sanitize_samples(samples.values);
  samples_ = std::make_shared<detail::Samples>(std::move(samples));
}

Sound Sound::decode(std::span<const std::byte> bytes, std::string_view name) {
  return {*detail::open_recording(bytes, name), name};
}
Music Music::decode(std::span<const std::byte> bytes, std::string_view name) {
  return Music(detail::open_recording(bytes, name));
}

Sound Sound::load(std::string_view path) {
  return {*detail::open_recording(detail::read_file_with_exact_case("", path), path), path};
}
Music Music::load(std::string_view path) {
  return Music(detail::open_recording(detail::read_file_with_exact_case("", path), path));
}

Sound AssetLoader<Sound>::load(Assets& assets, std::string_view name) {
  return {*detail::open_recording(assets.read(name), assets.path(name)), assets.path(name)};
}

void AssetLoader<Sound>::refresh(const Sound& existing, Sound& reloaded) {
  // Nothing else refers to the samples of `reloaded` yet, and they were not allocated as const.
  const_cast<detail::Samples&>(*reloaded.samples_).previous = existing.samples_;
}

Music AssetLoader<Music>::load(Assets& assets, std::string_view name) {
  return Music(detail::open_recording(assets.read(name), assets.path(name)));
}

Sound Assets::sound(std::string_view name) { return get<Sound>(name); }
Music Assets::music(std::string_view name) { return get<Music>(name); }

}  // namespace lutin

#include "system/audio/playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/workers.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace lutin::detail {
namespace {

/// The center leaves both sides at full gain, and the far side fades along a quarter of a sine.
Stereo compute_pan_gains(double pan) {
  const auto compute_gain = [](double distance) {
    return distance > 0 ? static_cast<float>(math::sin((1 - std::min(distance, 1.0)) * pi / 2)) : 1.0F;
  };
  return {compute_gain(pan), compute_gain(-pan)};
}

double compute_step(int rate, double pitch) {
  return std::clamp((std::isnan(pitch) ? 1 : pitch) * rate / Audio::rate, 1.0 / 1024, double{Mixer::max_step});
}

std::optional<LoopRange> get_loop(const PlayOptions& options, LoopPoints stored, int rate, std::int64_t frame_count) {
  if (!options.loop) return std::nullopt;
  return resolve_loop({options.loop_from, options.loop_to}, stored, rate, frame_count);
}

}  // namespace

float clamp_volume(double volume) { return volume > 0 ? static_cast<float>(std::min(volume, 1000.0)) : 0; }

void Playback::play(std::uint64_t id, GroupRoute route, const std::shared_ptr<const Samples>& samples,
                    const PlayOptions& options) {
  Slot* slot = acquire_slot(options.loop);
  if (slot == nullptr) return;
  slot->id = id;
  slot->rate = samples->rate;
  slot->samples.emplace(samples, get_loop(options, samples->loop, samples->rate, samples->frames()));
  submit(*slot, *slot->samples, route, options);
}

void Playback::play(std::uint64_t id, GroupRoute route, const std::shared_ptr<const Recording>& recording,
                    const PlayOptions& options) {
  constexpr std::int64_t prefill_frame_count = 8192;
  Slot* slot = acquire_slot(true);
  if (slot == nullptr) return;
  slot->id = id;
  slot->rate = recording->rate;
  slot->stream =
      std::make_shared<StreamSource>(recording, get_loop(options, recording->loop, recording->rate, recording->frames));
  slot->stream->fill(prefill_frame_count);
  streamer_.add(slot->stream);
  if (output_ == Audio::Output::speakers && has_threads) streamer_.start();
  submit(*slot, *slot->stream, route, options);
}

void Playback::set_volume(std::uint64_t id, double volume, double fade) {
  if (const Slot* slot = find_slot(id)) get_channel(*slot).volume.ramp_to(clamp_volume(volume), fade);
}

void Playback::set_pan(std::uint64_t id, double pan) {
  if (const Slot* slot = find_slot(id)) {
    const Stereo gains = compute_pan_gains(pan);
    get_channel(*slot).left.ramp_to(gains.left, 0);
    get_channel(*slot).right.ramp_to(gains.right, 0);
  }
}

void Playback::set_pitch(std::uint64_t id, double pitch) {
  if (const Slot* slot = find_slot(id)) get_channel(*slot).step = compute_step(slot->rate, pitch);
}

void Playback::stop(std::uint64_t id, double fade) {
  if (Slot* slot = find_slot(id)) stop(*slot, fade);
}

void Playback::stop_group(std::optional<int> group, double fade) {
  for (Slot& slot : slots_) {
    if (slot.id != 0 && (!group || get_channel(slot).route.contains(*group))) stop(slot, fade);
  }
}

void Playback::steal(std::uint64_t id) {
  Slot* slot = find_slot(id);
  if (slot != nullptr && !cancel_pending(*slot)) stop(*slot, 0);
}

void Playback::set_group_volume(int group, double volume, double fade) {
  ramp_fader(mixer_.groups[group].volume, clamp_volume(volume), fade);
}

void Playback::set_group_paused(int group, bool paused) { ramp_fader(mixer_.groups[group].gate, paused ? 0 : 1, 0); }

void Playback::set_master_volume(double volume, double fade) { ramp_fader(mixer_.master, clamp_volume(volume), fade); }

void Playback::render(std::span<float> stereo) {
  if (output_ != Audio::Output::manual) {
    throw Error(fmt::format("render: output must be Output::manual, got Output::{}",
                            output_ == Audio::Output::none ? "none" : "speakers"));
  }
  constexpr std::size_t batch_size = 2048;  // Less than a stream holds, at any pitch.
  for (std::size_t offset = 0; offset < stereo.size(); offset += batch_size) {
    streamer_.fill();
    mixer_.render(stereo.subspan(offset, std::min(batch_size, stereo.size() - offset)));
  }
}

Playback::Slot* Playback::find_slot(std::uint64_t id) {
  if (id == 0) return nullptr;
  const auto slot = std::ranges::find(slots_, id, &Slot::id);
  return slot != slots_.end() && get_channel(*slot).state != ChannelState::free ? &*slot : nullptr;
}

Playback::Slot* Playback::acquire_slot(bool is_persistent) {
  constexpr int reserved_count = 8;
  open_device();
  if (output_ == Audio::Output::none) return nullptr;
  Slot* free_slot = nullptr;
  Slot* stale_slot = nullptr;
  int free_count = 0;
  for (Slot& slot : slots_) {
    const Mixer::Channel& channel = get_channel(slot);
    const ChannelState state = channel.state;
    if (state == ChannelState::free) {
      slot.id = 0;
      slot.samples.reset();
      slot.stream.reset();
      if (free_count++ == 0) free_slot = &slot;
    } else if (state == ChannelState::pending &&
               (slot.id == 0 || (slot.samples && slot.samples->end() != VoiceSource::endless))) {
      if (stale_slot == nullptr || slot.id < stale_slot->id) stale_slot = &slot;
    }
  }
  if (free_count > (is_persistent ? 0 : reserved_count)) return free_slot;
  // Pending channels accumulate while the device is suspended. Reuse a stopped one, or else the oldest one-shot.
  return stale_slot != nullptr && cancel_pending(*stale_slot) ? stale_slot : nullptr;
}

bool Playback::cancel_pending(Slot& slot) {
  ChannelState expected = ChannelState::pending;
  if (!get_channel(slot).state.compare_exchange_strong(expected, ChannelState::free)) return false;
  slot.samples.reset();
  slot.stream.reset();
  return true;
}

void Playback::submit(Slot& slot, VoiceSource& source, GroupRoute route, const PlayOptions& options) {
  const Stereo pan_gains = compute_pan_gains(options.pan);
  Mixer::Channel& channel = get_channel(slot);
  channel.source = &source;
  channel.route = route;
  channel.step = compute_step(slot.rate, options.pitch);
  channel.position = 0;
  channel.fraction = 0;
  channel.gate.reset(1);
  channel.left.reset(pan_gains.left);
  channel.right.reset(pan_gains.right);
  channel.volume.reset(options.fade > 0 ? 0 : clamp_volume(options.volume));
  channel.volume.ramp_to(clamp_volume(options.volume), options.fade.value_or(0));
  channel.state = ChannelState::pending;
}

void Playback::stop(Slot& slot, double fade) {
  get_channel(slot).gate.ramp_to(0, fade);
  if (!(fade > 0)) slot.id = 0;
}

void Playback::ramp_fader(Fader& fader, float level, double fade) const {
  if (started_ || fade > 0) {
    fader.ramp_to(level, fade);
  } else {
    fader.reset(level);
  }
}

void Playback::open_device() {
  if (std::exchange(started_, true) || output_ != Audio::Output::speakers) return;
  const auto fill_buffer = [](void* context, std::span<float> stereo) {
    Playback& playback = *static_cast<Playback*>(context);
    if constexpr (!has_threads) playback.streamer_.fill();
    playback.mixer_.render(stereo);
  };
  device_.emplace(Audio::rate, fill_buffer, this);
  if (!device_->is_open()) output_ = Audio::Output::none;
}

}  // namespace lutin::detail

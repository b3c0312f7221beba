// Every gain is ramped linearly across a block, to avoid discontinuities. The mixer runs one block ahead of the output,
// which is the lookahead that lets the limiter reduce its gain before a peak.

#include "system/audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace lutin::detail {
namespace {

constexpr double blocks_per_second = static_cast<double>(Audio::rate) / mix_block_size;
constexpr double min_fade = 0.008;
/// The fraction of the limiter's gain reduction that is released per block: most of it in a third of a second.
constexpr float limiter_release = 0.008F;
constexpr double fixed_point_one = 0x1p32;

float ramp_gain(float from, float to, int frame) {
  return from + (to - from) * (static_cast<float>(frame) / mix_block_size);
}

/// Returns the highest gain, at most 1, at which `block` does not clip.
float compute_max_gain(std::span<const Stereo> block) {
  float peak = 1;
  for (const Stereo frame : block) peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
  return 1 / peak;
}

}  // namespace

void Fader::reset(float level) {
  active_command_ = {level, 1};
  command_ = active_command_;
  level_ = level;
  remaining_block_count_ = 0;
}

void Fader::ramp_to(float level, double seconds) {
  const double fade = seconds > min_fade ? std::min(seconds, max_fade) : min_fade;
  command_ = {level, static_cast<float>(std::round(fade * blocks_per_second))};
}

void Fader::step() {
  if (const FadeCommand command = command_; command != active_command_) {
    active_command_ = command;
    remaining_block_count_ = command.block_count;
  }
  if (remaining_block_count_ <= 1) {
    level_ = active_command_.level;
    remaining_block_count_ = 0;
  } else {
    level_ += (active_command_.level - level_) / remaining_block_count_--;
  }
}

void Mixer::render(std::span<float> stereo) {
  for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
    if (output_index_ == mix_block_size) advance_block();
    stereo[i] = output_block_[output_index_].left;
    stereo[i + 1] = output_block_[output_index_++].right;
  }
}

void Mixer::advance_block() {
  if (!is_primed_) {
    mix(lookahead_block_);
    limiter_gain_ = compute_max_gain(lookahead_block_);
    is_primed_ = true;
  }
  output_block_ = lookahead_block_;
  mix(lookahead_block_);
  const float from = limiter_gain_;
  limiter_gain_ = std::min({compute_max_gain(output_block_), compute_max_gain(lookahead_block_),
                            limiter_gain_ + (1.001F - limiter_gain_) * limiter_release});
  for (int i = 0; i < mix_block_size; ++i) {
    const float gain = ramp_gain(from, limiter_gain_, i);
    // Rounding can leave a limited peak one ulp above 1.
    output_block_[i] = {std::clamp(output_block_[i].left * gain, -1.0F, 1.0F),
                        std::clamp(output_block_[i].right * gain, -1.0F, 1.0F)};
  }
  output_index_ = 0;
}

void Mixer::mix(Block& sum) {
  std::array<Gain, Audio::max_groups> gains{};
  std::array<bool, Audio::max_groups> is_paused{};
  const float master_before = master.level();
  master.step();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    Group& group = groups[i];
    is_paused[i] = group.gate.level() == 0;
    gains[i].from = group.volume.level() * group.gate.level();
    group.volume.step();
    group.gate.step();
    gains[i].to = group.volume.level() * group.gate.level();
    is_paused[i] = is_paused[i] && group.gate.level() == 0;
  }
  sum = {};
  for (Channel& channel : channels) {
    ChannelState state = channel.state;
    if (state == ChannelState::pending && channel.state.compare_exchange_strong(state, ChannelState::active))
      state = ChannelState::active;
    if (state != ChannelState::active) continue;
    const auto [outer, inner] = channel.route;
    Gain gain = {master_before * gains[outer].from, master.level() * gains[outer].to};
    if (inner != outer) gain = {gain.from * gains[inner].from, gain.to * gains[inner].to};
    mix(channel, gain, is_paused[outer] || is_paused[inner], sum);
  }
  ++block_count;
}

void Mixer::mix(Channel& channel, Gain outer, bool is_paused, Block& sum) {
  const auto compute_gains = [&](float group) {
    const float level = group * channel.volume.level() * channel.gate.level();
    return Stereo{level * channel.left.level(), level * channel.right.level()};
  };
  const Stereo from = compute_gains(outer.from);
  for (Fader* fader : {&channel.volume, &channel.left, &channel.right, &channel.gate}) fader->step();
  const Stereo to = compute_gains(outer.to);

  const auto step = static_cast<std::uint64_t>(channel.step * fixed_point_one);
  const std::uint64_t end_phase = channel.fraction + step * mix_block_size;
  const auto first = static_cast<std::int64_t>(channel.position) - 1;
  if (!is_paused && channel.source->fetch(first, std::span(source_frames_).first((end_phase >> 32) + 4))) {
    std::uint64_t phase = channel.fraction;
    for (int i = 0; i < mix_block_size; ++i, phase += step) {
      const Stereo* taps = &source_frames_[phase >> 32];
      const float t = static_cast<float>(static_cast<std::uint32_t>(phase)) * 0x1p-32F;
      sum[i].left += interpolate_cubic(taps[0].left, taps[1].left, taps[2].left, taps[3].left, t) *
                     ramp_gain(from.left, to.left, i);
      sum[i].right += interpolate_cubic(taps[0].right, taps[1].right, taps[2].right, taps[3].right, t) *
                      ramp_gain(from.right, to.right, i);
    }
    channel.position += end_phase >> 32;
    channel.fraction = static_cast<std::uint32_t>(end_phase);
  }
  if (channel.gate.level() == 0 || static_cast<std::int64_t>(channel.position) > channel.source->end())
    channel.state = ChannelState::free;
}

}  // namespace lutin::detail

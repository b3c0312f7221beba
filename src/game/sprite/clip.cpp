#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <mutex>

#include "lutin/animation.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

/// Six ticks of 1/60 s sum to slightly less than 0.1 s, and must still reach the frame that starts at 0.1 s.
constexpr double time_epsilon = 1e-7;
constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

/// One period, unrolled: a ping-pong of frames 0 to 3 is 0 1 2 3 2 1.
struct Clip::Schedule {
  Sheet sheet;
  std::vector<int> frames;
  // The inputs, for rebuilding after a hot reload.
  const SheetData* version = &sheet.data();
  std::vector<int> source_frames = frames;
  std::optional<std::string> name;
  ClipOptions options;

  std::vector<double> end_times;
  double duration = infinity;
  int last_frame = 0;

  // Copies of a clip share this schedule between threads, so a reload adds a replacement and does not modify it.
  std::atomic<const Schedule*> latest = this;
  std::vector<std::shared_ptr<const Schedule>> replacements;
};

Clip::Clip(const Sheet& sheet, std::span<const int> frames, const ClipOptions& options) {
  if (frames.empty()) throw Error("Clip: frames must not be empty");
  if (options.frame_rate && !(*options.frame_rate >= 0)) {
    throw Error(fmt::format("Clip: options.frame_rate must be >= 0, got {}", *options.frame_rate));
  }
  const PlayOrder order = options.order.value_or(PlayOrder::forward);
  const bool is_pingpong = (order == PlayOrder::pingpong || order == PlayOrder::pingpong_reverse) && frames.size() > 1;

  // NOLINTNEXTLINE(modernize-make-shared): it cannot forward designated initializers.
  schedule_.reset(new Schedule{.sheet = sheet, .frames = {frames.begin(), frames.end()}, .options = options});
  Schedule& schedule = *schedule_;
  if (order == PlayOrder::reverse || order == PlayOrder::pingpong_reverse) std::ranges::reverse(schedule.frames);
  for (std::size_t index = frames.size() - 1; is_pingpong && index-- > 1;)
    schedule.frames.push_back(schedule.frames[index]);

  double time = 0;
  for (const int frame : schedule.frames) {
    if (frame < 0 || frame >= sheet.size()) {
      throw Error(fmt::format("Clip: frames must be in [0, {}), got {}", sheet.size(), frame));
    }
    time +=
        options.frame_rate ? 1 / *options.frame_rate : sheet.data().frames[static_cast<std::size_t>(frame)].duration;
    schedule.end_times.push_back(time);
  }

  // The first pass shows every frame. Each later pass of a ping-pong omits the frame at which it reverses.
  const int play_count = options.plays.value_or(0);
  const std::size_t pass_length = is_pingpong ? frames.size() - 1 : frames.size();
  const std::size_t last_step = frames.size() - 1 + static_cast<std::size_t>(std::max(play_count, 1) - 1) * pass_length;
  const std::size_t period_count = last_step / schedule.frames.size();
  schedule.last_frame = schedule.frames[last_step % schedule.frames.size()];
  if (play_count > 0 && time < infinity) {
    schedule.duration =
        static_cast<double>(period_count) * time + schedule.end_times[last_step % schedule.frames.size()];
  }
}

Clip& Clip::set_source(std::string_view name, const ClipOptions& options) {
  schedule_->name = name;
  schedule_->options = options;
  return *this;
}

const Clip::Schedule& Clip::get_schedule() const {
  const SheetData* version = &schedule_->sheet.data();
  if (const Schedule* latest = schedule_->latest; latest->version == version) [[likely]] {
    return *latest;
  }
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const Schedule& schedule = *schedule_->latest;
  if (schedule.version == version) return schedule;
  const auto rebuild_with_clamped_frames = [&] {
    std::vector<int> frames = schedule.source_frames;
    for (int& frame : frames) frame = std::min(frame, schedule.sheet.size() - 1);
    Clip clip(schedule.sheet, frames, schedule.options);
    clip.schedule_->name = schedule.name;
    return clip;
  };
  const auto rebuild_clip = [&] {
    if (!schedule.name) return rebuild_with_clamped_frames();
    try {
      return schedule.name->empty() ? schedule.sheet.clip(schedule.options)
                                    : schedule.sheet.clip(*schedule.name, schedule.options);
    } catch (const Error&) {
      return rebuild_with_clamped_frames();  // A renamed tag must not terminate the game.
    }
  };
  schedule_->latest = schedule_->replacements.emplace_back(rebuild_clip().schedule_).get();
  return *schedule_->latest;
}

const Sheet& Clip::sheet() const& { return schedule_->sheet; }
double Clip::duration() const { return get_schedule().duration; }
double Clip::period() const { return get_schedule().end_times.back(); }

int Clip::frame_at(double time) const {
  const Schedule& schedule = get_schedule();
  time = time > 0 ? time + time_epsilon : time_epsilon;
  if (time >= schedule.duration || period() == 0) return schedule.last_frame;
  const auto step =
      std::ranges::upper_bound(schedule.end_times, std::fmod(time, period())) - schedule.end_times.begin();
  return schedule.frames[static_cast<std::size_t>(step)];
}

bool operator==(const Clip& a, const Clip& b) {
  const Clip::Schedule& left = a.get_schedule();
  const Clip::Schedule& right = b.get_schedule();
  return &left == &right || (&left.sheet.data() == &right.sheet.data() && left.duration == right.duration &&
                             left.frames == right.frames && left.end_times == right.end_times);
}

void Animation::play(const Clip& clip) {
  if (clip == clip_) return;
  clip_ = clip;
  restart();
}

void Animation::step(double dt) {
  if (std::isnan(dt)) return;
  time_ += dt;
  const double period = clip_.period();
  if (clip_.duration() < infinity || period == 0 || period == infinity) {
    time_ = std::clamp(time_, 0.0, clip_.duration());
  } else {
    time_ -= period * std::floor(time_ / period);  // Wrapping preserves precision in a long run.
  }
}

bool Animation::finished() const { return time_ + time_epsilon >= clip_.duration(); }

}  // namespace lutin

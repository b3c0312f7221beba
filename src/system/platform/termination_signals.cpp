#include "system/platform/termination_signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include "system/platform/system.hpp"

namespace lutin::detail {
namespace {

#ifdef _WIN32
constexpr std::array signal_numbers = {SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array signal_numbers = {SIGINT, SIGTERM, SIGHUP};
#endif

/// `timeout`, a closing terminal and systemd each send two signals in quick succession, which count as one.
constexpr Nanoseconds duplicate_interval = 50 * one_millisecond;

std::atomic<bool> has_active_instance = false;
std::atomic<int> received_signal = 0;
std::atomic<Nanoseconds> first_signal_time = 0;

using SignalHandler = void (*)(int);

void handle_signal(int number) {
  const Nanoseconds now = get_monotonic_time();
  Nanoseconds first_time = 0;
  if (first_signal_time.compare_exchange_strong(first_time, now)) {
    received_signal = number;
  } else if (now - first_time > duplicate_interval) {
    std::signal(number, SIG_DFL);
    std::raise(number);
    return;
  }
  std::signal(number, handle_signal);  // Windows resets a handler before it calls it.
}

void replace_handler(int number, SignalHandler expected, SignalHandler replacement) {
#ifdef _WIN32
  const SignalHandler current = std::signal(number, SIG_GET);
#else
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  const SignalHandler current = action.sa_handler;
#endif
  if (current == expected) std::signal(number, replacement);
}

}  // namespace

TerminationSignals::TerminationSignals() : is_active_(!in_browser && !has_active_instance.exchange(true)) {
  if (!is_active_) return;
  received_signal = 0;
  first_signal_time = 0;
  for (const int number : signal_numbers) replace_handler(number, SIG_DFL, handle_signal);
}

TerminationSignals::~TerminationSignals() {
  if (!is_active_) return;
  for (const int number : signal_numbers) replace_handler(number, handle_signal, SIG_DFL);
  has_active_instance = false;
}

int TerminationSignals::get_received_signal() const { return is_active_ ? received_signal.load() : 0; }

}  // namespace lutin::detail

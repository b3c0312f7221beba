#pragma once

namespace lutin::detail {

/// While it exists, the first SIGINT, SIGTERM or SIGHUP is only recorded, for a graceful shutdown. A second one
/// terminates the process. It does not replace a signal's disposition unless that is the default, and is inactive if
/// another instance is active.
class TerminationSignals {
 public:
  TerminationSignals();
  TerminationSignals(const TerminationSignals&) = delete;
  TerminationSignals& operator=(const TerminationSignals&) = delete;
  ~TerminationSignals();

  /// The number of the signal that was received, or 0.
  [[nodiscard]] int get_received_signal() const;

 private:
  bool is_active_;
};

}  // namespace lutin::detail

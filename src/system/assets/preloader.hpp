#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "lutin/assets.hpp"

namespace lutin::detail {

/// Loads a list of assets on the worker threads, so that the caller can draw a progress screen.
class Preloader {
 public:
  Preloader(Assets& assets, std::vector<Preload> preloads);
  Preloader(const Preloader&) = delete;
  Preloader& operator=(const Preloader&) = delete;
  /// Cancels the loads that have not started.
  ~Preloader();

  [[nodiscard]] std::size_t total() const { return preloads_.size(); }
  [[nodiscard]] std::size_t done() const { return completed_count_; }
  /// Blocks until all loads finish. Throws Error, with a line for each asset that failed.
  void finish();

 private:
  struct Thread;  ///< <thread> is slow to compile, and most of the app includes this.

  void load(Assets& assets, std::size_t index);

  std::vector<Preload> preloads_;
  std::vector<std::string> failures_;
  std::atomic<std::size_t> completed_count_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::unique_ptr<Thread> thread_;
};

}  // namespace lutin::detail

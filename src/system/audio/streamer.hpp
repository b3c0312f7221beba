#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "system/audio/source.hpp"

namespace lutin::detail {

/// Decodes streams ahead on a background thread, so that music continues while a game loads or stalls.
class Streamer {
 public:
  Streamer() = default;
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  ~Streamer() {
    {
      const std::scoped_lock lock(mutex_);
      is_stopping_ = true;
    }
    condition_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  /// Registers `stream`, which is released once this is its only owner.
  void add(std::shared_ptr<StreamSource> stream) {
    const std::scoped_lock lock(mutex_);
    streams_.push_back(std::move(stream));
    condition_.notify_one();
  }

  void start() {
    if (thread_.joinable()) return;
    thread_ = std::thread([this] {
      std::unique_lock lock(mutex_);
      while (!is_stopping_) {
        lock.unlock();
        fill();
        lock.lock();
        if (!is_stopping_) condition_.wait_for(lock, std::chrono::milliseconds(40));
      }
    });
  }

  /// Refills every stream on the calling thread. It must not be called concurrently.
  void fill() {
    {
      const std::scoped_lock lock(mutex_);
      std::erase_if(streams_, [](const auto& stream) { return stream.use_count() == 1; });
      stream_snapshot_ = streams_;
    }
    for (const auto& stream : stream_snapshot_) stream->fill();
    stream_snapshot_.clear();
  }

 private:
  std::mutex mutex_;
  std::condition_variable condition_;
  std::vector<std::shared_ptr<StreamSource>> streams_;
  std::vector<std::shared_ptr<StreamSource>> stream_snapshot_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace lutin::detail

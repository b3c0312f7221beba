// A work-stealing thread pool. A frame dispatches several batches per millisecond, and waking a thread takes about 0.1
// ms. So a worker spins briefly after each batch before it blocks, and the caller never waits for a worker that has not
// joined the batch. Each worker starts on its own range of jobs, so that it processes the same pixels in every frame
// (cache affinity).
#include "core/workers.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "lutin/assert.hpp"

namespace lutin::detail {
namespace {

constexpr auto spin_timeout = std::chrono::microseconds(150);

std::atomic<int> worker_limit = 0;

/// Busy-waits until `is_done()`. Returns false after `spin_timeout`.
template <class Condition>
bool spin_until(Condition is_done) {
  const auto deadline = std::chrono::steady_clock::now() + spin_timeout;
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
  }
  return true;
}

/// A lock-free range of job indices. Its owner pops from the front, and idle workers steal from the back.
class alignas(64) JobRange {
 public:
  void assign(std::size_t first, std::size_t end) {
    LUTIN_ASSERT(first <= end && std::in_range<std::uint32_t>(end));
    bounds_.store({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end)}, std::memory_order_relaxed);
  }

  std::optional<std::size_t> pop_job(bool from_front) {
    Bounds bounds = bounds_.load(std::memory_order_relaxed);
    while (bounds.first < bounds.end) {
      const Bounds remaining = from_front ? Bounds{bounds.first + 1, bounds.end} : Bounds{bounds.first, bounds.end - 1};
      if (bounds_.compare_exchange_weak(bounds, remaining, std::memory_order_relaxed))
        return from_front ? bounds.first : remaining.end;
    }
    return std::nullopt;
  }

 private:
  struct alignas(8) Bounds {
    std::uint32_t first;
    std::uint32_t end;
  };
  std::atomic<Bounds> bounds_;
};

class ThreadPool {
 public:
  using JobFunction = void (*)(void*, std::size_t, int);

  ~ThreadPool() {
    notify_workers([&] { is_stopping_ = true; });
    for (std::thread& thread : threads_) thread.join();
  }

  /// Runs `count` jobs on `thread_count` threads. Returns false, without running any, if the pool is in use.
  bool try_run(std::size_t count, JobFunction run, void* context, int thread_count) {
    if (in_use_.exchange(true, std::memory_order_acquire)) return false;
    for (int worker = static_cast<int>(threads_.size()) + 1; worker < thread_count; ++worker) {
      threads_.emplace_back([this, worker] { run_worker(worker); });
    }
    job_function_ = run;
    context_ = context;
    for (int i = 0; i < thread_count; ++i)
      job_ranges_[i].assign(count * i / thread_count, count * (i + 1) / thread_count);
    batch_thread_count_ = thread_count;
    notify_workers([&] { generation_++; });
    process_jobs(0);
    generation_++;
    const auto is_batch_finished = [&] { return active_worker_count_ == 0; };
    if (!spin_until(is_batch_finished)) {
      std::unique_lock lock(mutex_);
      batch_finished_.wait(lock, is_batch_finished);
    }
    const std::exception_ptr exception = std::exchange(first_exception_, nullptr);
    in_use_.store(false, std::memory_order_release);
    if (exception) std::rethrow_exception(exception);
    return true;
  }

 private:
  template <class Update>
  void notify_workers(Update update_state) {
    {
      const std::lock_guard lock(mutex_);
      update_state();
    }
    batch_started_.notify_all();
  }

  void process_jobs(int worker) {
    try {
      const int thread_count = batch_thread_count_;
      for (int i = 0; i < thread_count; ++i) {
        JobRange& range = job_ranges_[(worker + i) % thread_count];
        while (const std::optional<std::size_t> job = range.pop_job(i == 0)) job_function_(context_, *job, worker);
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!first_exception_) first_exception_ = std::current_exception();
    }
  }

  void run_worker(int worker) {
    std::uint64_t last_generation = 0;
    const auto should_wake = [&] {
      const std::uint64_t generation = generation_;
      return is_stopping_ || (generation % 2 == 1 && generation != last_generation && worker < batch_thread_count_);
    };
    while (true) {
      if (!spin_until(should_wake)) {
        std::unique_lock lock(mutex_);
        batch_started_.wait(lock, should_wake);
      }
      if (is_stopping_) return;
      active_worker_count_++;
      last_generation = generation_;  // Read after the increment, so an open batch waits for this worker.
      if (last_generation % 2 == 1 && worker < batch_thread_count_) process_jobs(worker);
      if (--active_worker_count_ == 0) {
        const std::lock_guard lock(mutex_);
        batch_finished_.notify_one();
      }
    }
  }

  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable batch_started_;
  std::condition_variable batch_finished_;
  std::atomic<bool> in_use_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<std::uint64_t> generation_ = 0;  ///< Odd while workers may join the batch.
  std::atomic<int> batch_thread_count_ = 0;
  std::atomic<int> active_worker_count_ = 0;
  JobFunction job_function_ = nullptr;
  void* context_ = nullptr;
  std::exception_ptr first_exception_;
  std::array<JobRange, max_workers> job_ranges_;
};

}  // namespace

int get_worker_count() {
  static const int core_count = static_cast<int>(std::thread::hardware_concurrency());
  const int limit = worker_limit;
  return std::clamp(limit > 0 ? limit : core_count, 1, has_threads ? max_workers : 1);
}

void limit_workers(int count) { worker_limit = count; }

void run_jobs(std::size_t count, void (*run)(void*, std::size_t, int), void* context) {
  static ThreadPool pool;
  const int thread_count = static_cast<int>(std::min<std::size_t>(count, get_worker_count()));
  if (thread_count > 1 && pool.try_run(count, run, context, thread_count)) return;
  for (std::size_t job = 0; job < count; ++job) run(context, job, 0);
}

}  // namespace lutin::detail

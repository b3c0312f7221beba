#pragma once

#include <cstddef>
#include <type_traits>

namespace lutin::detail {

#ifdef __EMSCRIPTEN__
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// The maximum number of threads in one `parallel_for`.
inline constexpr int max_workers = 16;

/// Returns the number of threads that `parallel_for` uses, including the calling thread.
[[nodiscard]] int get_worker_count();
/// Limits that number to `count`; 0 means one thread per core.
void limit_workers(int count);

/// The type-erased implementation of `parallel_for`.
void run_jobs(std::size_t count, void (*run)(void* context, std::size_t job, int worker), void* context);

/// Calls `body(job, worker)` for each `job` in [0, `count`), and blocks until all have finished. Concurrent calls have
/// distinct `worker` indices, so `worker` can index scratch memory. If the thread pool is busy, the calling thread runs
/// every job, so calls may nest. The first exception is rethrown.
template <class Body>
void parallel_for(std::size_t count, Body&& body) {
  using Stored = std::remove_reference_t<Body>;
  run_jobs(
      count, [](void* context, std::size_t job, int worker) { (*static_cast<Stored*>(context))(job, worker); },
      const_cast<std::remove_const_t<Stored>*>(&body));
}

}  // namespace lutin::detail

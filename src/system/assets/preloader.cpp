#include "system/assets/preloader.hpp"

#include <thread>
#include <utility>

#include "core/workers.hpp"
#include "lutin/error.hpp"
#include "system/assets/load_failure.hpp"

namespace lutin::detail {

struct Preloader::Thread : std::thread {
  using thread::thread;
  ~Thread() { join(); }
};

Preloader::Preloader(Assets& assets, std::vector<Preload> preloads)
    : preloads_(std::move(preloads)), failures_(preloads_.size()) {
  if (preloads_.empty()) return;
  const auto load_all = [this, &assets] {
    parallel_for(preloads_.size(), [&](std::size_t index, int /*worker*/) { load(assets, index); });
  };
  if constexpr (has_threads) {
    thread_ = std::make_unique<Thread>(load_all);
  } else {
    load_all();
  }
}

Preloader::~Preloader() { cancelled_ = true; }

void Preloader::load(Assets& assets, std::size_t index) {
  if (cancelled_) return;
  try {
    assets.load(preloads_[index]);
  } catch (...) {
    failures_[index] = describe_load_failure(assets.path(preloads_[index].name));
  }
  ++completed_count_;
}

void Preloader::finish() {
  thread_.reset();
  std::string message;
  for (const std::string& failure : failures_) {
    if (!failure.empty()) message.append(message.empty() ? "" : "\n").append(failure);
  }
  if (!message.empty()) throw Error(message);
}

}  // namespace lutin::detail

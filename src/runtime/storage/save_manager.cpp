#include "runtime/storage/save_manager.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "lutin/error.hpp"
#include "runtime/storage/save_store.hpp"

namespace lutin::detail {
namespace {

constexpr int commits_between_retries = 60;

/// `std::exit` destroys static objects but no local ones, so this flushes the managers of the thread that calls it.
struct ManagerRegistry {
  std::mutex mutex;
  std::map<SaveManager*, std::thread::id> threads;

  ~ManagerRegistry() {
    const std::scoped_lock lock(mutex);
    for (const auto& [manager, thread] : threads) {
      if (thread == std::this_thread::get_id()) manager->flush();
    }
  }
};

ManagerRegistry& get_registry() {
  static ManagerRegistry registry;
  return registry;
}

}  // namespace

SaveManager::SaveManager(Config config) : config_(std::move(config)) {
  const std::scoped_lock lock(get_registry().mutex);
  get_registry().threads.emplace(this, std::this_thread::get_id());
}

SaveManager::~SaveManager() {
  flush();
  // A failure has been reported, so the destructor of Saves must not try again.
  for (auto& [key, open_save] : open_saves_) open_save.saves.store_.reset();
  const std::scoped_lock lock(get_registry().mutex);
  get_registry().threads.erase(this);
}

Saves SaveManager::make_saves(SaveData data, const SaveOwner& owner, const std::string& directory) {
  // The upgrade works on values in memory, so that nothing is written unless it completes.
  const bool upgrades = data.version < owner.version && owner.upgrade != nullptr;
  Saves saves(data);
  if (upgrades) {
    owner.upgrade(saves, data.version);
    saves.previous_values_ = find_changes(saves.all(), data.values);
    data.version = owner.version;
  }
  if (!directory.empty()) saves.store_ = std::make_unique<SaveStore>(directory, std::move(data));
  return saves;
}

Saves SaveManager::load_from_disk(const SaveLocation& location, const SaveOwner& owner, SaveData& stored_data) {
  const auto title_directory = has_save(location.directory)
                                   ? location.title_directories.end()
                                   : std::ranges::find_if(location.title_directories, has_save);
  const bool adopts = title_directory != location.title_directories.end();
  StoredSave stored = read_save(adopts ? *title_directory : location.directory, owner.version);
  stored_data = stored.data;
  Saves saves = make_saves(std::move(stored.data), owner, location.directory);
  if (adopts) saves.previous_values_.insert(saves.all().begin(), saves.all().end());
  saves.recovery_message_ = describe_recovery(stored);
  if (const std::string& message = saves.recovery_message_; !message.empty()) {
    config_.warn(message);
    player_message_ = message.substr(0, message.find('\n'));  // The rest is the parser's diagnostic.
  }
  if (saves.has_changes() || !saves.recovery_message_.empty()) {
    saves.store_->request_checkpoint();
    try {
      saves.write();
    } catch (const Error& error) {
      report_failure(error.what());
    }
  }
  return saves;
}

Saves& SaveManager::open(const SaveOwner* launched) {
  const SaveOwner& owner = launched != nullptr ? *launched : config_.first_owner;
  std::string key = launched != nullptr ? get_launched_game_key(*launched) : "";
  const auto is_in_replay = [&](const std::string& name) {
    return config_.recorded_saves != nullptr && config_.recorded_saves->contains(name);
  };
  if (launched != nullptr && !is_in_replay(key) && is_in_replay(get_title_key(owner.title)))
    key = get_title_key(owner.title);
  if (const auto found = open_saves_.find(key); found != open_saves_.end()) return found->second.saves;

  OpenSave open_save;
  SaveData initial_data{.version = owner.version};
  if (!config_.directory.empty() || config_.uses_user_directory)
    open_save.saves =
        load_from_disk(locate_save(config_.directory, config_.first_owner, launched), owner, initial_data);
  if (is_in_replay(key) || !open_save.saves.store_) {
    if (is_in_replay(key)) initial_data = config_.recorded_saves->at(key);
    // The directory receives what the run changes, and none of the values that the replay starts from.
    Saves recorded = make_saves(initial_data, owner, {});
    recorded.previous_values_.clear();
    end_transaction(open_save);
    recorded.store_ = std::move(open_save.saves.store_);
    open_save.saves = std::move(recorded);
    open_save.ignores_external_changes = true;
  }
  config_.on_open(key, initial_data);
  end_transaction(open_save);
  Saves& saves = open_saves_.emplace(key, std::move(open_save)).first->second.saves;
  saves.is_managed_ = true;
  return saves;
}

void SaveManager::end_transaction(OpenSave& open_save) {
  Saves& saves = open_save.saves;
  if (!saves.has_changes()) return;
  if (saves.store_) saves.store_->stage(saves.get_changes());
  saves.previous_values_.clear();
}

void SaveManager::commit() {
  for (auto& [key, open_save] : open_saves_) end_transaction(open_save);
  if (commits_until_retry_ > 0) --commits_until_retry_;
  if (commits_until_retry_ > 0) return;
  std::string failure;
  for (auto& [key, open_save] : open_saves_) {
    SaveStore* store = open_save.saves.store_.get();
    if (store == nullptr) continue;
    try {
      store->commit();
      store->poll();
      if (!store->error_message().empty()) failure = store->error_message();
    } catch (const Error& error) {
      failure = error.what();
      commits_until_retry_ = commits_between_retries;
    }
  }
  if (!failure.empty()) return report_failure(failure);
  is_failing_ = false;
}

void SaveManager::roll_back() {
  for (auto& [key, open_save] : open_saves_)
    apply_changes(open_save.saves.data_.values, std::exchange(open_save.saves.previous_values_, {}));
}

bool SaveManager::flush() {
  bool succeeded = true;
  for (auto& [key, open_save] : open_saves_) {
    try {
      end_transaction(open_save);
      open_save.saves.write();
    } catch (const std::exception& error) {
      succeeded = false;
      if (!std::exchange(open_save.has_failed_to_flush, true))
        config_.warn(fmt::format("cannot save: {}", error.what()));
    }
  }
  return succeeded;
}

SaveChanges SaveManager::take_external_changes(const Saves& saves) {
  for (auto& [key, open_save] : open_saves_) {
    if (&open_save.saves != &saves || open_save.ignores_external_changes) continue;
    end_transaction(open_save);
    return saves.store_->take_external_changes();
  }
  return {};
}

void SaveManager::apply_external_changes(Saves& saves, const SaveChanges& changes) {
  apply_changes(saves.data_.values, changes);
}

void SaveManager::report_failure(std::string_view cause) {
  // The message stays on the screen while the failure lasts, and is printed once.
  player_message_ = fmt::format("The game cannot save, and will keep trying.\n{}", cause);
  if (!std::exchange(is_failing_, true)) config_.warn(player_message_);
}

}  // namespace lutin::detail

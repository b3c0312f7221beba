#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/storage/save_location.hpp"

namespace lutin::detail {

using WarningHandler = std::function<void(std::string_view message)>;

/// Opens, upgrades and writes the saved values of each game in a run. Each tick is a transaction: its changes are
/// committed when it ends, or rolled back if it throws.
class SaveManager {
 public:
  struct Config {
    SaveOwner first_owner;             ///< The run's first game.
    std::string directory;             ///< From `--saves`.
    bool uses_user_directory = false;  ///< Without `directory`. If it is false, the values stay in memory.
    /// By game key, the values that a replay starts from. It may be null.
    const std::map<std::string, SaveData>* recorded_saves = nullptr;
    /// Receives the values that each game starts from, before any upgrade.
    std::function<void(const std::string& game_key, const SaveData& data)> on_open;
    WarningHandler warn;
  };

  explicit SaveManager(Config config);
  SaveManager(const SaveManager&) = delete;
  SaveManager& operator=(const SaveManager&) = delete;
  /// Calls `flush`.
  ~SaveManager();

  /// `launched` is null for the run's first game. Only the first call for a game reads its files.
  Saves& open(const SaveOwner* launched);

  /// Commits the pending changes. On failure it notifies the player, and a later call retries.
  void commit();
  /// Reverts the changes since the last call of `commit`.
  void roll_back();
  /// Writes all changes to the disk. If it cannot, it prints a warning and returns false.
  bool flush();

  /// Returns what other processes have changed in `saves` since the last call.
  [[nodiscard]] SaveChanges take_external_changes(const Saves& saves);
  /// Updates `saves` with values that are stored already, so that they are not written again.
  static void apply_external_changes(Saves& saves, const SaveChanges& changes);
  /// Returns a new message for the player, such as a failure to write, or else empty text.
  [[nodiscard]] std::string take_player_message() { return std::exchange(player_message_, {}); }

 private:
  struct OpenSave {
    Saves saves;
    bool has_failed_to_flush = false;
    bool ignores_external_changes = false;
  };

  /// Upgrades `data` if it is older than `owner.version`. An empty `directory` keeps the values in memory.
  [[nodiscard]] static Saves make_saves(SaveData data, const SaveOwner& owner, const std::string& directory);
  /// Also returns, in `stored_data`, the values before any upgrade.
  [[nodiscard]] Saves load_from_disk(const SaveLocation& location, const SaveOwner& owner, SaveData& stored_data);
  static void end_transaction(OpenSave& open_save);
  void report_failure(std::string_view cause);

  Config config_;
  std::string player_message_;
  std::map<std::string, OpenSave> open_saves_;  ///< By game key.
  bool is_failing_ = false;
  int commits_until_retry_ = 0;
};

}  // namespace lutin::detail

// Maps a game to the directory of its save.
#pragma once

#include <string>
#include <vector>

#include "lutin/saves.hpp"

namespace lutin::detail {

/// The settings of a game that concern its save.
struct SaveOwner {
  std::string id;
  std::string title;
  bool has_default_title = false;
  std::string type_name;
  int version = 1;
  void (*upgrade)(Saves& saves, int from) = nullptr;
};

struct SaveLocation {
  std::string directory;
  /// Where Lutin 0.1.0, which named the directory after the title, may have left the save.
  std::vector<std::string> title_directories;
};

/// Identifies a launched game within a run and its replay. It is never empty, and is a valid file name.
[[nodiscard]] std::string get_launched_game_key(const SaveOwner& owner);
/// The key of a launched game in a replay of Lutin 0.1.0, and its directory's name then.
[[nodiscard]] std::string get_title_key(std::string title);

/// `first_owner` is the run's first game, and `launched` is null to locate that game's own save. An empty `directory`
/// selects the user's data directory.
[[nodiscard]] SaveLocation locate_save(const std::string& directory, const SaveOwner& first_owner,
                                       const SaveOwner* launched);

}  // namespace lutin::detail

#include <algorithm>

#include "fuzz/targets.hpp"
#include "lutin/action.hpp"
#include "runtime/storage/json.hpp"

void lutin::fuzz::save(std::string_view input) {
  static_cast<void>(detail::journal_record_from_json(input));
  const detail::SaveData data = detail::saves_from_json(input, "save.json");
  Saves saves(data);
  require(std::ranges::equal(detail::saves_from_json(detail::to_json(data), "again").values, saves.all()));
  Actions(saves).add_steering();
}

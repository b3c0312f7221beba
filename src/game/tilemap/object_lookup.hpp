#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "lutin/map.hpp"

namespace lutin::detail {

/// Finds the objects of a map by id or name in amortized constant time. Thread-safe.
///
/// A game may modify objects through a reference from `Map::edit_layer` at any time, so an index entry is only a hint:
/// it is verified, and a miss falls back to a linear search. The index is rebuilt once those searches have cost more
/// than rebuilding would.
class ObjectLookup {
 public:
  /// Each returns null if there is no match. The position of the result includes `Map::get_object_offset`.
  [[nodiscard]] const MapObject* find_by_id(const Map& map, int id);
  [[nodiscard]] const MapObject* find_by_name(const Map& map, std::string_view name);
  /// Names are not unique, so after an edit a valid hint may not be the first match.
  void invalidate_names();

 private:
  /// A layer index and an object index.
  using Location = std::pair<std::size_t, std::size_t>;
  struct Index {
    std::unordered_map<std::size_t, Location> hints;  ///< By id, or by the hash of a name.
    std::size_t search_cost = 0;                      ///< The objects compared since the last rebuild.
    int revision = 0;
  };

  template <class Matches, class GetKeys>
  const MapObject* find(const Map& map, Index& index, std::size_t key, Matches matches, GetKeys get_keys);
  const MapObject* apply_offset(const Map& map, Location location);

  std::mutex mutex_;
  Index ids_;
  Index names_;
  std::map<Location, MapObject> moved_objects_;  ///< Copies of objects whose layer has moved.
};

}  // namespace lutin::detail

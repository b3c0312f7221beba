#include "lutin/pool_storage.hpp"

#include <algorithm>

namespace lutin::detail {

std::size_t PoolIndex::find_index(std::uint64_t serial) const {
  if (is_detached) return 0;
  return static_cast<std::size_t>(std::lower_bound(serials.begin(), serials.end() - 1, serial) - serials.begin());
}

}  // namespace lutin::detail

#include "lutin/draw_order.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace lutin {

void detail::sort_back_to_front(std::span<DrawSortKey> keys) {
  std::ranges::sort(keys, {}, [](const DrawSortKey& key) {
    return std::tuple(key.layer, std::isnan(key.y) ? 0 : key.y, key.item_index);
  });
}

}  // namespace lutin

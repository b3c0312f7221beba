#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "lutin/lifetime.hpp"

namespace lutin {

namespace detail {

struct DrawSortKey {
  int layer;
  double y;
  std::size_t item_index;
};

void sort_back_to_front(std::span<DrawSortKey> keys);

}  // namespace detail

/// A depth-sorted draw queue (y-sorting): back to front by layer, then by y, then in insertion order. `Item` is any
/// value that describes what to draw. The queue retains its capacity, so make it a `mutable` member.
///
///     struct Figure { Sprite sprite; Vec2 position; };
///     for (const Tree& tree : trees) order.add(tree.box.bottom(), {tree.sprite, tree.position});
///     order.add(hero.box().bottom(), {walk.sprite(), hero.at(frame)});
///     order.draw([&](const Figure& figure) { canvas.draw_image(figure.sprite, figure.position); });
template <class Item>
class DrawOrder {
 public:
  /// Queues `item`. A higher `layer`, and within a layer a higher `y`, is drawn later.
  void add(int layer, double y, Item item) {
    if (keys_.empty()) next_index_ = 0;  // It may have been moved from during `draw`.
    items_.push_back(std::move(item));
    keys_.push_back({.layer = layer, .y = y, .item_index = items_.size() - 1});
  }
  /// Queues `item` on layer 0.
  void add(double y, Item item) { add(0, y, std::move(item)); }

  /// Calls `draw_item` with each item in order, and removes them all, even if it throws. `draw_item` may add items,
  /// which come last, clear or replace the order, or call `draw`, which sorts and draws the remaining items.
  template <class Draw>
  void draw(Draw draw_item) {
    const auto observer = lifetime_.observe();
    if (next_index_ < keys_.size()) detail::sort_back_to_front(std::span(keys_).subspan(next_index_));
    try {
      while (next_index_ < keys_.size()) {
        draw_item(Item(std::move(items_[keys_[next_index_++].item_index])));
        if (observer.expired()) return;
      }
    } catch (...) {
      if (!observer.expired()) clear();
      throw;
    }
    clear();
  }

  /// Removes all items without drawing them.
  void clear() {
    items_.clear();
    keys_.clear();
    next_index_ = 0;
  }

 private:
  std::vector<Item> items_;
  std::vector<detail::DrawSortKey> keys_;
  std::size_t next_index_ = 0;  ///< The first element of `keys_` that has not been drawn.
  detail::Lifetime lifetime_;
};

}  // namespace lutin

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <lutin/draw_order.hpp>
#include <lutin/error.hpp>
#include <lutin/random.hpp>
#include <memory>
#include <string>
#include <tuple>

namespace lutin {
namespace {

/// On the heap, so that a sanitizer detects any use of a destroyed item.
using Item = std::shared_ptr<int>;

TEST(DrawOrder, SortsByLayerThenYThenInsertionOrder) {
  DrawOrder<char> order;
  std::string drawn;
  const std::tuple<int, double, char> items[] = {{1, -5, 'e'}, {0, 9, 'c'}, {0, 2, 'b'}, {0, 9, 'd'}, {-1, 99, 'a'}};
  for (const auto& [layer, y, letter] : items) order.add(layer, y, letter);
  const auto draw = [&](char letter) { drawn += letter; };
  order.draw(draw);
  order.draw(draw);
  EXPECT_EQ(drawn, "abcde");
}

TEST(DrawOrder, IsClearedWhenCallbackThrows) {
  DrawOrder<char> order;
  order.add(0, 'x');
  order.add(1, 'y');
  EXPECT_THROW(order.draw([](char /*letter*/) { throw Error("expected"); }), Error);
  std::string drawn;
  order.draw([&](char letter) { drawn += letter; });
  EXPECT_EQ(drawn, "");
}

/// The model is the queue of items left to draw, each of whose value is its y.
TEST(DrawOrderProperty, MatchesModelUnderRandomCallbacks) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    auto order = std::make_unique<DrawOrder<Item>>();
    std::vector<int> queue;
    const auto add = [&] {
      queue.push_back(static_cast<int>(random.bits() % 1000));
      order->add(queue.back(), std::make_shared<int>(queue.back()));
    };
    std::function<void()> draw;
    const auto draw_item = [&](const Item& item) {
      const int value = *item;
      ASSERT_FALSE(queue.empty()) << seed;
      EXPECT_EQ(value, queue.front()) << seed;
      queue.erase(queue.begin());
      const double choice = random.uniform(0, 1);
      if (choice < 0.1) queue.clear();
      if (choice < 0.02) throw Error("expected");
      if (choice < 0.04) {
        order = std::make_unique<DrawOrder<Item>>();
      } else if (choice < 0.06) {
        *order = {};
      } else if (choice < 0.1) {
        order->clear();
        add();
      } else if (choice < 0.2) {
        draw();
      } else if (choice < 0.5) {
        add();
      }
      EXPECT_EQ(*item, value);
    };
    draw = [&] {
      std::ranges::sort(queue);
      try {
        order->draw(draw_item);
      } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "expected");
      }
      EXPECT_TRUE(queue.empty()) << seed;
    };
    for (int frame = 0; frame < 3; ++frame) {
      for (int index = 0; index < 10; ++index) add();
      draw();
    }
  }
}

}  // namespace
}  // namespace lutin

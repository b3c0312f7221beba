// Callbacks that change their own menu.
#include <lutin/error.hpp>

#include "game/ui/menu_fixture.hpp"

namespace lutin::test {
namespace {

using MenuCallbacks = MenuFixture;

TEST_F(MenuCallbacks, CapturesOutliveReassignmentOfMenu) {
  auto capture = std::make_shared<int>();
  const std::weak_ptr<int> observer = capture;
  bool was_alive = false;
  menu->on_back = [&, capture = std::move(capture)] {
    *menu = make_menu();
    was_alive = !observer.expired();
  };
  tap(Key::escape);
  EXPECT_TRUE(was_alive);
  EXPECT_TRUE(observer.expired());
}

TEST_F(MenuCallbacks, MutableLambdaKeepsItsState) {
  int last_count = 0;
  menu->on_back = [&, count = 0]() mutable { last_count = ++count; };
  tap(Key::escape);
  tap(Key::escape);
  EXPECT_EQ(last_count, 2);
}

TEST_F(MenuCallbacks, SliderMayAddItems) {
  double level = 0.5;
  const auto set_level = [&](double value) {
    for (int index = 0; index < 100; ++index) menu->add("Added", nullptr);
    level = value;
  };
  menu->add_slider("Slider", [&] { return level; }, set_level);
  tap(Key::arrow_right);
  EXPECT_EQ(std::pair(level, menu->size()), std::pair(0.55, std::size_t{101}));
}

TEST_F(MenuCallbacks, ActionThatCallsUpdateRunsOnce) {
  int call_count = 0;
  menu->add("Item", [&] {
    ++call_count;
    update();
  });
  tap(Key::enter);
  EXPECT_EQ(call_count, 1);
}

/// The model is the number of items, and a generation that changes whenever all of them are removed.
struct MenuProperty : MenuFixture {
  std::size_t item_count = 0;
  int generation = 0;
  int call_count = 0;

  /// A callback that checks that it belongs to the current menu, and that its captures outlive its mutation.
  std::function<void()> make_callback(bool is_item) {
    return [this, is_item, own_generation = std::make_shared<int>(generation)] {
      const int before = *own_generation;
      EXPECT_TRUE(!is_item || before == generation);
      ++call_count;
      mutate();
      EXPECT_EQ(*own_generation, before);
    };
  }

  void add_item() {
    const auto callback = make_callback(true);
    const auto get_value = [callback] {
      callback();
      return "Value";
    };
    const auto get_level = [callback] {
      callback();
      return 0.5;
    };
    if (++item_count % 2 == 0) return menu->add("Button", callback, get_value);
    menu->add_slider("Slider", get_level, [callback](double /*level*/) { callback(); });
  }

  void mutate() {
    const double choice = random.uniform(0, 1);
    if (choice < 0.12) {
      item_count = 0;
      ++generation;
    }
    if (choice < 0.04) {
      menu->clear();
    } else if (choice < 0.08) {
      *menu = make_menu();
    } else if (choice < 0.12) {
      menu = std::make_unique<Menu>(make_menu());
    } else if (choice < 0.2) {
      menu->on_move = make_callback(false);
      menu->on_choose = make_callback(false);
      menu->on_back = make_callback(false);
    } else if (choice < 0.25) {
      throw Error("expected");
    } else if (choice < 0.3) {
      update();
    } else if (choice < 0.4 && item_count > 0) {
      menu->select(random.bits() % item_count);
    } else if (choice < 0.8) {
      add_item();
    }
  }

  void send_random_input() {
    const auto move = [this] { return move_to(random.uniform(0, 310), random.uniform(0, 200)); };
    switch (random.pick({0, 0, 1, 2, 3, 4})) {
      case 0: return tap(random.pick({Key::enter, Key::escape, Key::arrow_down, Key::arrow_up, Key::arrow_right}));
      case 1: return send({move(), random.pick({press, release}), move(), move()});
      case 2: return click(random.uniform(0, 300), random.uniform(0, 180));
      case 3: return turn_wheel(random.uniform(-3, 3));
      default: EXPECT_EQ(draw().width(), 300);
    }
  }
};

TEST_F(MenuProperty, MatchesModelUnderRandomCallbacks) {
  random = Random(1);
  for (int tick = 0; tick < 4000; ++tick) {
    if (item_count < 8) add_item();
    try {
      send_random_input();
    } catch (const Error& error) {
      ASSERT_STREQ(error.what(), "expected");
    }
    ASSERT_EQ(menu->size(), item_count) << tick;
    ASSERT_LE(menu->selected() + 1, std::max<std::size_t>(item_count, 1)) << tick;
  }
  EXPECT_GT(call_count, 2000);
}

}  // namespace
}  // namespace lutin::test

// Pools that are modified during iteration.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <lutin/error.hpp>
#include <lutin/pool.hpp>
#include <lutin/random.hpp>
#include <set>
#include <span>

namespace lutin {
namespace {

static_assert(std::ranges::contiguous_range<Pool<int>> && std::ranges::contiguous_range<const Pool<int>>);

/// On the heap, so that a sanitizer detects any use of a destroyed item.
using Item = std::shared_ptr<int>;

Pool<int> make_pool(std::initializer_list<int> values) {
  Pool<int> pool(20);
  for (const int value : values) pool.add(value);
  return pool;
}

std::vector<int> to_vector(const Pool<int>& pool) { return {pool.begin(), pool.end()}; }

TEST(PoolIteration, KeepsItemsAddedByPredicate) {
  Pool<int> pool = make_pool({8, 3});
  const auto split = [&](int value) { return value == 8 && pool.add(4) != nullptr && pool.add(4) != nullptr; };
  EXPECT_EQ(pool.remove_if(split), 1);
  EXPECT_EQ(to_vector(pool), (std::vector{3, 4, 4}));
}

TEST(PoolIteration, WorksWithStandardAlgorithms) {
  Pool<int> pool = make_pool({3, 1, 2});
  std::ranges::sort(pool);
  EXPECT_EQ(std::span<const int>(pool).back(), 3);
  std::sort(pool.begin(), pool.end(), std::greater());
  const int* found = std::ranges::find(pool, 2);
  EXPECT_TRUE(found == pool.begin() + 1 && found != pool.end());
  EXPECT_EQ(found - pool.begin(), 1);
  EXPECT_TRUE(std::as_const(pool).end() == pool.end());
  EXPECT_EQ(pool.begin()[2], 1);
}

TEST(PoolIteration, MovedFromPoolIsEmpty) {
  Pool<int> pool = make_pool({1});
  const Pool<int> moved = std::move(pool);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_TRUE(pool.add(2) == nullptr && pool.begin() == pool.end());
}

/// The model is a vector of values, and the set of those whose removal waits for the outermost `remove_if`.
class PoolFuzzer {
 public:
  explicit PoolFuzzer(std::uint64_t seed) : random_(seed) {}

  void mutate(int depth) {
    const double choice = random_.uniform(0, depth < 3 ? 1 : 0.6);
    if (choice < 0.55) {
      const bool has_capacity = model_->values.size() < capacity;
      EXPECT_EQ(pool_->add(std::make_shared<int>(next_value_)) != nullptr, has_capacity);
      if (has_capacity) model_->values.push_back(next_value_++);
    } else if (choice < 0.57) {
      pool_->clear();
      model_->removed.insert(model_->values.begin(), model_->values.end());
      model_->erase_removed();
    } else if (choice < 0.58) {
      *pool_ = Pool<Item>(capacity);
      model_ = std::make_shared<Model>();
    } else if (choice < 0.59) {
      pool_ = std::make_unique<Pool<Item>>(capacity);
      model_ = std::make_shared<Model>();
    } else if (choice >= 0.6 && choice < 0.8) {
      loop(depth);
    } else if (choice >= 0.8) {
      remove_if(depth);
    }
    EXPECT_TRUE(std::ranges::equal(*pool_, model_->values, {}, [](const Item& item) { return *item; }));
  }

 private:
  static constexpr std::size_t capacity = 12;

  struct Model {
    std::vector<int> values;
    std::set<int> removed;
    int removal_depth = 0;

    void erase_removed() {
      if (removal_depth == 0) std::erase_if(values, [this](int value) { return removed.contains(value); });
    }
  };

  void loop(int depth) {
    const std::shared_ptr<Model> model = model_;
    const int end_value = next_value_;
    int last_value = -1;
    const auto get_next_value = [&] {
      const auto next = std::ranges::upper_bound(model->values, last_value);
      return model == model_ && next != model->values.end() && *next < end_value ? *next : -1;
    };
    for (const Item& item : *pool_) {
      EXPECT_EQ(*item, get_next_value());
      last_value = *item;
      mutate(depth + 1);
    }
    EXPECT_EQ(get_next_value(), -1);
  }

  void remove_if(int depth) {
    const std::shared_ptr<Model> model = model_;
    const auto predicate = [&](const Item& item) {
      EXPECT_FALSE(model->removed.contains(*item));
      mutate(depth + 1);
      if (random_.uniform(0, 1) < 0.05) throw Error("expected");
      return random_.uniform(0, 1) < 0.3 && model->removed.insert(*item).second;
    };
    ++model->removal_depth;
    try {
      pool_->remove_if(predicate);
    } catch (const Error& error) {
      EXPECT_STREQ(error.what(), "expected");
    }
    --model->removal_depth;
    model->erase_removed();
  }

  Random random_;
  std::unique_ptr<Pool<Item>> pool_ = std::make_unique<Pool<Item>>(capacity);
  std::shared_ptr<Model> model_ = std::make_shared<Model>();
  int next_value_ = 0;
};

TEST(PoolProperty, MatchesModelUnderRandomCallbacks) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    PoolFuzzer fuzzer(seed);
    for (int operation = 0; operation < 40; ++operation) fuzzer.mutate(0);
    ASSERT_FALSE(HasFailure()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace lutin

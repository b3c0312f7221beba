// Broad phase: finds all overlapping pairs of moving AABBs of 8 to 32 pixels, which cover 20% of the world.

#include <fmt/core.h>

#include <cmath>

#include "harness.hpp"
#include "lutin/broad_phase.hpp"
#include "lutin/error.hpp"
#include "lutin/overlap.hpp"
#include "lutin/random.hpp"

#ifdef BENCH_BOX2D
#include <box2d/b2_dynamic_tree.h>
#endif

namespace bench {
namespace {

using namespace lutin;

#ifdef BENCH_BOX2D

struct MovingBoxes {
  MovingBoxes(std::size_t count, std::uint64_t seed) : side(std::sqrt(static_cast<double>(count) * 2000)) {
    Random random(seed);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 corner = random.point_in(Rect(0, 0, side, side));
      boxes.emplace_back(corner, random.point_in(Rect(8, 8, 24, 24)));
      velocities.push_back(random.point_in(Rect(-2, -2, 4, 4)));
    }
  }

  void move() {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (!Rect(0, 0, side, side).contains(boxes[i].position() + velocities[i])) velocities[i] = -velocities[i];
      boxes[i] = boxes[i].moved(velocities[i]);
    }
  }

  double side;
  std::vector<Rect> boxes;
  std::vector<Vec2> velocities;
};

/// Uses the dynamic tree as b2World does: in meters, with the pairs of fat AABBs cached between steps, so only a proxy
/// that has left its fat AABB is queried again.
class TreePairs {
 public:
  explicit TreePairs(const MovingBoxes& scene) : scene_(scene), moved_(scene.boxes.size(), 1) {
    for (const Rect& box : scene.boxes) proxies_.push_back(tree_.CreateProxy(to_meters(box), const_cast<Rect*>(&box)));
    update_candidates();
  }

  std::size_t count() {
    for (std::size_t i = 0; i < proxies_.size(); ++i) {
      moved_[i] = tree_.MoveProxy(proxies_[i], to_meters(scene_.boxes[i]), to_meters(scene_.velocities[i])) ? 1 : 0;
    }
    update_candidates();
    pairs_.clear();
    for (const BroadPhase::Pair pair : candidates_) {
      if (overlaps(scene_.boxes[pair.first], scene_.boxes[pair.second])) pairs_.push_back(pair);
    }
    return pairs_.size();
  }

  bool QueryCallback(int proxy) {  // NOLINT(readability-identifier-naming)
    const auto other = static_cast<std::uint32_t>(static_cast<Rect*>(tree_.GetUserData(proxy)) - scene_.boxes.data());
    if (moved_[other] == 0 || other > query_index_) candidates_.push_back({query_index_, other});
    return true;
  }

 private:
  static b2Vec2 to_meters(Vec2 v) { return {static_cast<float>(v.x / 32), static_cast<float>(v.y / 32)}; }
  static b2AABB to_meters(const Rect& box) {
    return {to_meters(box.position()), to_meters(box.position() + box.size())};
  }

  void update_candidates() {
    std::erase_if(candidates_, [&](BroadPhase::Pair pair) { return (moved_[pair.first] | moved_[pair.second]) != 0; });
    for (query_index_ = 0; query_index_ < proxies_.size(); ++query_index_) {
      if (moved_[query_index_] != 0) tree_.Query(this, tree_.GetFatAABB(proxies_[query_index_]));
    }
  }

  const MovingBoxes& scene_;
  b2DynamicTree tree_;
  std::vector<int> proxies_;
  std::vector<std::uint8_t> moved_;
  std::vector<BroadPhase::Pair> candidates_;
  std::vector<BroadPhase::Pair> pairs_;
  std::uint32_t query_index_ = 0;
};

void run_row(const Options& options, const std::string& name, std::size_t count) {
  MovingBoxes scene(count, options.seed);
  TreePairs tree(scene);
  BroadPhase ours;
  const auto count_lutin_pairs = [&] {
    ours.set(scene.boxes);
    return ours.pairs().size();
  };
  // Warm-up, until the boxes leave their fat AABBs at a steady rate.
  for (int i = 0; i < 16; ++i) {
    scene.move();
    if (tree.count() != count_lutin_pairs()) throw Error(name + ": Lutin and Box2D found different pairs");
  }
  // The tree's work is bursty, and almost zero in its fastest frame. Both implementations therefore report the mean
  // over batches of frames.
  const auto measure_mean = [&](const auto& step) {
    constexpr int batch_size = 16;
    const auto frames = [&] {
      for (int i = 0; i < batch_size; ++i) {
        scene.move();
        step();
      }
    };
    const double mean = time_frames(options, [] {}, frames).cpu / batch_size;
    return Timing{mean, mean};
  };
  const Timing theirs = measure_mean([&] { tree.count(); });
  report_row(options, {name, "box2d", measure_mean(count_lutin_pairs), theirs});
}

#else

void run_row(const Options& /*options*/, const std::string& name, std::size_t /*count*/) {
  print_note(name + " is skipped: Box2D was not found");
}

#endif

void run(const Options& options) {
  for (const std::size_t thousands : {1, 100}) {
    const std::string name = fmt::format("sim/overlaps-{}k", thousands);
    if (options.selects_workload(name)) run_row(options, name, thousands * 1000);
  }
}

const Suite suite(run);

}  // namespace
}  // namespace bench

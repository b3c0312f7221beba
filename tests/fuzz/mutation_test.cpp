// Runs each fuzz target on a small, deterministic set of mutations.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "fuzz/targets.hpp"
#include "lutin/random.hpp"

namespace lutin::fuzz {
namespace {

using Target = void (*)(std::string_view);

bool try_target(Target target, std::string_view input) {
  try {
    target(input);
    return true;
  } catch (const Error& error) {
    EXPECT_STRNE(error.what(), "");
    return false;
  }
}

std::string mutate(std::string text, Random& random) {
  constexpr std::array boundary_values = {"-", "0", "1e308", "2147483647", "0.0000001", "\""};
  const std::size_t position = random.index(text.size());
  switch (random.index(5)) {
    case 0: return text.erase(position);
    case 1: return text.erase(position, 1 + random.index(8));
    case 2: return text.insert(position, text.substr(random.index(text.size()), random.index(32)));
    case 3: return text.replace(position, 1, 1, static_cast<char>(text[position] ^ 1 << random.index(8)));
    default:
      return text.insert(std::min(text.find_first_of("0123456789", position), text.size()),
                         random.pick(boundary_values));
  }
}

/// Checks that `target` accepts each seed in `directory` whose name ends with `suffix`, and that each mutation
/// deterministically succeeds or throws Error.
void run_mutations(Target target, const std::string& directory, int round_count, std::string_view suffix = {}) {
  int seed_count = 0;
  for (const auto& file : std::filesystem::directory_iterator(directory)) {
    const std::string path = file.path().string();
    if (!path.ends_with(suffix) || path.ends_with(".py")) continue;
    const std::string seed(detail::as_text(detail::read_file(path)));
    EXPECT_NO_THROW(target(seed)) << path;
    Random random(seed.size());
    for (int round = 0; round < round_count; ++round) {
      const std::string input = mutate(seed, random);
      EXPECT_EQ(try_target(target, input), try_target(target, input)) << input;
    }
    ++seed_count;
  }
  EXPECT_GT(seed_count, 0);
}

TEST(Mutation, BitmapFont) { run_mutations(bitmap_font, "seeds/bitmap_font", 600); }
TEST(Mutation, Css) { run_mutations(css, "seeds/css", 300); }
TEST(Mutation, Effect) { run_mutations(effect, "seeds/effect", 120); }
TEST(Mutation, Image) { run_mutations(image, "../game/formats/files", 60); }
TEST(Mutation, Map) { run_mutations(map, "seeds/map", 600); }
TEST(Mutation, Replay) { run_mutations(replay, "../runtime/storage/stored/1", 300, "replay.txt"); }
TEST(Mutation, Save) { run_mutations(save, "../runtime/storage/stored/1", 600, "save.json"); }
TEST(Mutation, Sheet) { run_mutations(sheet, "seeds/sheet", 600); }
TEST(Mutation, SvgPath) { run_mutations(svg_path, "seeds/svg_path", 1200); }

}  // namespace
}  // namespace lutin::fuzz

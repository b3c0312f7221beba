#include <gtest/gtest.h>

#include "runtime/app/loop_fixture.hpp"
#include "system/assets/preloader.hpp"

namespace lutin::test {
namespace {

TEST(Assets, EquivalentPathsShareOneCacheEntry) {
  const TemporaryDirectory directory;
  Canvas(3, 2).save_png(directory.path("a.png"));
  Assets assets(directory.path());
  const Image image = assets.image("a.png");
  std::filesystem::remove(directory.path("a.png"));
  EXPECT_EQ(assets.image("./b/../a.png").bitmap(), image.bitmap());
  assets.forget("a.png");
  EXPECT_THROW(static_cast<void>(assets.image("a.png")), Error);
}

TEST(Assets, DirectoryIsRelativeToTheExecutable) {
  EXPECT_EQ(Assets("art").path("a.png"), detail::resolve_sibling_path(detail::get_executable_path(), "art/a.png"));
}

TEST(Preloader, ReportsEveryFailure) {
  const TemporaryDirectory directory;
  Canvas(3, 2).save_png(directory.path("good.png"));
  directory.write("cut.png", directory.read("good.png").substr(0, 40));
  Assets assets(directory.path());
  directory.write("good.txt", "no image");
  detail::Preloader preloader(assets, {"good.png", "good.txt", "cut.png", "gone.png", "gone.wav"});
  std::string message;
  try {
    preloader.finish();
  } catch (const Error& error) {
    message = error.what();
  }
  EXPECT_EQ(preloader.done(), 5);
  EXPECT_EQ(message.find("good."), std::string::npos);
  EXPECT_NE(message.find("gone.wav"), std::string::npos);
  EXPECT_NE(message.find("cut.png"), std::string::npos);
  EXPECT_NE(message.find("gone.png"), std::string::npos);
}

}  // namespace
}  // namespace lutin::test

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "game/formats/fixture.hpp"
#include "lutin/assets.hpp"
#include "lutin/audio.hpp"
#include "system/assets/file_versions.hpp"
#include "system/assets/preloader.hpp"

namespace lutin::test {

/// Each word of its file is a number to add, the name of another Sum to add, or a command to the loader.
struct Sum {
  int value = 0;
};

}  // namespace lutin::test

template <>
struct lutin::AssetLoader<lutin::test::Sum> {
  static test::Sum load(Assets& assets, std::string_view name) {
    test::Sum sum;
    std::istringstream words(assets.text(name));
    for (std::string word; words >> word;) {
      if (word == "throw") throw 42;
      if (word == "reload") {
        assets.reload();
      } else if (word == "forget") {
        assets.forget(name);
      } else {
        sum.value += word.ends_with(".sum") ? assets.get<test::Sum>(word).value : std::stoi(word);
      }
    }
    return sum;
  }
};

namespace lutin::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class AssetReload : public testing::Test {
 public:
  AssetReload() { assets.enable_reload(); }

  int get_sum(std::string_view name) { return assets.get<Sum>(name).value; }
  int reload_sum(std::string_view name) {
    EXPECT_THAT(assets.reload(), IsEmpty());
    return get_sum(name);
  }

  ScratchDirectory directory;
  Assets assets{directory / ""};
};

TEST_F(AssetReload, KeepsAssetIfLoaderThrowsAnyType) {
  directory.write("a.sum", "12");
  EXPECT_EQ(get_sum("a.sum"), 12);
  for (const char* text : {"not-a-number", "throw"}) {
    directory.write("a.sum", text);
    EXPECT_THAT(assets.reload(), ElementsAre(HasSubstr("a.sum: ")));
    EXPECT_EQ(reload_sum("a.sum"), 12);
  }
  directory.write("a.sum", "13");
  EXPECT_EQ(reload_sum("a.sum"), 13);
}

TEST_F(AssetReload, PreloaderReportsExceptionOfAnyType) {
  directory.write("a.sum", "throw");
  detail::Preloader preloader(assets, {Preload::of<Sum>("a.sum")});
  EXPECT_THAT([&] { preloader.finish(); }, testing::ThrowsMessage<Error>(HasSubstr("a.sum: the loader threw")));
}

TEST_F(AssetReload, LoaderGetsNewVersionOfNewDependency) {
  for (const char* name : {"a.sum", "z.sum"}) {
    directory.write(name, "1");
    EXPECT_EQ(get_sum(name), 1);
  }
  directory.write("a.sum", "z.sum new.sum");
  directory.write("z.sum", "20");
  directory.write("new.sum", "300");
  EXPECT_EQ(reload_sum("a.sum"), 320);
}

TEST_F(AssetReload, LoaderMayCallReloadAndForget) {
  directory.write("a.sum", "1");
  EXPECT_EQ(get_sum("a.sum"), 1);
  directory.write("a.sum", "reload forget 2");
  EXPECT_EQ(reload_sum("a.sum"), 2);
}

TEST_F(AssetReload, CircularDependencyNamesItsFiles) {
  directory.write("a.sum", "b.sum");
  directory.write("b.sum", "a.sum");
  EXPECT_THAT(get_error_message([&] { return get_sum("a.sum"); }),
              HasSubstr("a.sum -> " + directory / "b.sum" + " -> "));
}

TEST_F(AssetReload, SamplesOfReplacedSoundStayValid) {
  const auto write_wav = [&](char level) {
    using namespace std::string_literals;
    directory.write(
        "a.wav", "RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\2\0\0\0\0"s + level);
  };
  write_wav(0x40);
  const std::span<const float> samples = assets.sound("a.wav").samples();
  write_wav(0x20);
  EXPECT_THAT(assets.reload(), IsEmpty());
  EXPECT_THAT(assets.sound("a.wav").samples(), ElementsAre(0.25F));
  EXPECT_THAT(samples, ElementsAre(0.5F));
}

TEST_F(AssetReload, SeesWriteThroughHardLink) {
  directory.write("in/a.sum", "1");
  fs::create_hard_link(directory.get_native_path("in/a.sum"), directory.get_native_path("link"));
  EXPECT_EQ(get_sum("in/a.sum"), 1);
  directory.write("link", "2");
  EXPECT_EQ(reload_sum("in/a.sum"), 2);
}

#ifdef __linux__

/// Every write has the same size and timestamp, so only a notification can reveal it.
class ChangeNotification : public AssetReload {
 public:
  void write_digit(std::string_view name, char digit) {
    directory.write(name, std::string(1, digit));
    fs::last_write_time(directory.get_native_path(name), time_);
  }
  void rename(std::string_view from, std::string_view to) const {
    fs::rename(directory.get_native_path(from), directory.get_native_path(to));
  }
  void set_link(std::string_view name, const char* target) const {
    fs::create_symlink(target, directory.get_native_path("new-link"));
    rename("new-link", name);
  }

 private:
  fs::file_time_type time_ = fs::file_time_type::clock::now();
};

TEST_F(ChangeNotification, SeesEachWrite) {
  for (int digit = 1; digit < 5; ++digit) {
    write_digit("a.sum", static_cast<char>('0' + digit));
    EXPECT_EQ(reload_sum("a.sum"), digit);
  }
}

TEST_F(ChangeNotification, SeesEachSaveByRename) {
  for (int digit = 1; digit < 5; ++digit) {
    write_digit("draft", static_cast<char>('0' + digit));
    rename("draft", "a.sum");
    EXPECT_EQ(reload_sum("a.sum"), digit);
  }
}

TEST_F(ChangeNotification, FollowsRetargetedDirectoryLink) {
  write_digit("v1/deep/a.sum", '1');
  write_digit("v2/deep/a.sum", '2');
  set_link("current", "v1");
  EXPECT_EQ(get_sum("current/deep/a.sum"), 1);
  write_digit("v1/deep/a.sum", '3');
  EXPECT_EQ(reload_sum("current/deep/a.sum"), 3);
  set_link("current", "v2");
  EXPECT_EQ(reload_sum("current/deep/a.sum"), 2);
  write_digit("v2/deep/a.sum", '4');
  EXPECT_EQ(reload_sum("current/deep/a.sum"), 4);
}

TEST_F(ChangeNotification, FollowsFileThatBecomesLink) {
  write_digit("a.sum", '1');
  write_digit("elsewhere/b", '2');
  EXPECT_EQ(get_sum("a.sum"), 1);
  set_link("a.sum", "elsewhere/b");
  EXPECT_EQ(reload_sum("a.sum"), 2);
  write_digit("elsewhere/b", '3');
  EXPECT_EQ(reload_sum("a.sum"), 3);
}

TEST_F(ChangeNotification, FollowsReplacedDirectory) {
  write_digit("art/deep/a.sum", '1');
  EXPECT_EQ(get_sum("art/deep/a.sum"), 1);
  rename("art", "old");
  write_digit("art/deep/a.sum", '2');
  EXPECT_EQ(reload_sum("art/deep/a.sum"), 2);
  fs::remove_all(directory.get_native_path("art"));
  EXPECT_THAT(assets.reload(), testing::Not(IsEmpty()));
  write_digit("art/deep/a.sum", '3');
  EXPECT_EQ(reload_sum("art/deep/a.sum"), 3);
}

TEST_F(ChangeNotification, PollCountDoesNotGrowWithFileCount) {
  detail::FileVersions versions;
  const auto get_name = [](int index) { return std::to_string(index % 10) + "/" + std::to_string(index); };
  for (int index = 0; index < 10'000; ++index) {
    write_digit(get_name(index), '1');
    versions.track(directory / get_name(index));
  }
  const std::size_t count_before = versions.get_poll_count();
  EXPECT_THAT(versions.take_changed_paths(), IsEmpty());
  EXPECT_EQ(versions.get_poll_count() - count_before, detail::FileVersions::poll_batch_size);
  write_digit(get_name(7777), '2');
  EXPECT_THAT(versions.take_changed_paths(), ElementsAre(directory / get_name(7777)));

  // This overflows the notification queue, which holds 16,384 events by default.
  for (int index = 0; index < 10'000; ++index)
    std::ofstream(directory.get_native_path(get_name(index)), std::ios::app) << '2';
  EXPECT_EQ(versions.take_changed_paths().size(), 10'000);
}

#endif

}  // namespace
}  // namespace lutin::test

// `lutin new`: copies the starter game. A file with the suffix ".in" is a template: the suffix is removed, and its
// @PLACEHOLDERS@ are substituted.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>
#include <regex>

#include "commands.hpp"
#include "core/files.hpp"
#include "installation.hpp"
#include "lutin/error.hpp"

namespace lutin::command {
namespace {

namespace fs = std::filesystem;
using Substitutions = std::map<std::string, std::string>;

/// Returns a valid CMake target name for `title` that collides with nothing in the build directory.
std::string make_target_name(const std::string& title) {
  std::string name = std::regex_replace(title, std::regex("[^A-Za-z0-9_]+"), "-");
  name = std::regex_replace(name, std::regex("^-|-$"), "");
  const std::regex reserved_names(
      "all|assets|clean|depend|games|help|install|lib|licenses|lutin|package|preinstall|test|zip|"
      "(edit|rebuild)_cache|package_source|CMakeFiles|Makefile|Testing|ALL_BUILD|RUN_TESTS|ZERO_CHECK",
      std::regex::icase);
  if (name.empty()) return "game";
  return std::regex_match(name, reserved_names) ? name + "-game" : name;
}

std::string generate_id(std::string_view name) {
  std::random_device random;
  return fmt::format("{:.40}-{:08x}{:08x}", name, random(), random());
}

std::string escape_cpp_string(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    escaped += c < ' ' || c == '"' || c == '\\' ? fmt::format("\\{:03o}", c) : std::string(1, static_cast<char>(c));
  }
  return escaped;
}

/// Returns the HINTS clause of `find_package`. CMake searches the system prefixes by default.
std::string format_find_hints(const fs::path& prefix) {
  return prefix == "/usr" || prefix == "/usr/local" ? "" : fmt::format(" HINTS [=[{}]=]", prefix.generic_string());
}

std::string expand_template(std::string_view text, const Substitutions& substitutions) {
  std::string result;
  while (!text.empty()) {
    const auto match =
        std::ranges::find_if(substitutions, [&](const auto& entry) { return text.starts_with(entry.first); });
    result += match != substitutions.end() ? match->second : text.substr(0, 1);
    text.remove_prefix(match != substitutions.end() ? match->first.size() : 1);
  }
  return result;
}

}  // namespace

int run_new(const std::string& directory) {
  if (directory.empty()) throw Error("new: DIR must not be empty");
  const Installation installation = find_installation();
  const fs::path starter = installation.source / "cmake" / "starter";
  const std::string title = (fs::absolute(directory) / "").lexically_normal().parent_path().filename().string();
  const Substitutions substitutions = {{"@NAME@", make_target_name(title)},
                                       {"@ID@", generate_id(make_target_name(title))},
                                       {"@TITLE@", escape_cpp_string(title)},
                                       {"@VERSION@", LUTIN_VERSION},
                                       {"@HINTS@", format_find_hints(installation.prefix)}};

  // Check every path before writing any file.
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(starter)) {
    fs::path path = directory / entry.path().lexically_relative(starter);
    const bool is_template = path.extension() == ".in";
    if (is_template) path.replace_extension();
    if (exists(symlink_status(path)) && !(entry.is_directory() && is_directory(path))) {
      throw Error(path.string() + " is already there, so nothing was written");
    }
    if (entry.is_directory()) continue;
    const std::string content(detail::as_text(detail::read_file(entry.path().string())));
    files[path] = is_template ? expand_template(content, substitutions) : content;
  }
  for (const auto& [path, content] : files) {
    detail::create_directories(path.parent_path().string());
    detail::write_file(path.string(), detail::as_bytes(content));
  }
  fmt::print("Made {}. To play it, run these there:\n  cmake -B build && cmake --build build\n  build/{}\n", directory,
             substitutions.at("@NAME@"));
  return 0;
}

}  // namespace lutin::command

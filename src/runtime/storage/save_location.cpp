#include "runtime/storage/save_location.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/stable_hash.hpp"
#include "system/platform/system.hpp"

namespace lutin::detail {

extern const char* const default_game_id;

namespace {

constexpr std::size_t max_name_length = 80;

bool is_portable_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == '.';
}

/// A readable part of `text`, and a hash of all of `text` and `discriminator`.
std::string make_hashed_name(std::string_view text, std::string_view discriminator) {
  StableHash hash;
  hash.add_text(text);
  hash.add_text(discriminator);
  std::string name(text.substr(0, max_name_length));
  std::ranges::replace_if(name, [](char c) { return c == '.' || !is_portable_character(c); }, '_');
  return fmt::format("{}-{:016x}", name, hash.value());
}

/// Different values of `id` give different names. Stored saves depend on this mapping, so it must never change.
std::string make_directory_name(std::string_view id) {
  const bool is_portable = !id.empty() && id.size() <= max_name_length && !id.starts_with('.') && !id.ends_with('.') &&
                           std::ranges::all_of(id, is_portable_character);
  return is_portable ? std::string(id) : make_hashed_name(id, {});
}

std::string get_program_name() { return std::string(get_file_name(get_executable_path())); }

std::string get_first_game_id(const SaveOwner& owner) {
  if (!owner.id.empty()) return owner.id;
  return *default_game_id != '\0' ? default_game_id : get_program_name();
}

}  // namespace

std::string get_launched_game_key(const SaveOwner& owner) {
  return owner.id.empty() ? make_hashed_name(owner.title, owner.type_name) : make_directory_name(owner.id);
}

std::string get_title_key(std::string title) {
  const auto is_reserved = [](unsigned char c) { return c < ' ' || std::string_view(R"(/\:*?"<>|.)").contains(c); };
  std::ranges::replace_if(title, is_reserved, '_');
  return title.empty() ? "_" : title;
}

SaveLocation locate_save(const std::string& directory, const SaveOwner& first_owner, const SaveOwner* launched) {
  const SaveOwner& owner = launched != nullptr ? *launched : first_owner;
  const auto get_launched_directory = [&](std::string_view parent) {
    return join_path(join_path(parent, "launched"), get_launched_game_key(*launched));
  };
  if (!directory.empty()) {
    if (launched == nullptr) return {.directory = directory};
    return {get_launched_directory(directory), {join_path(directory, get_title_key(owner.title))}};
  }

  const std::string root = join_path(get_user_data_directory(), "lutin");
  const bool has_own_id = launched == nullptr || !owner.id.empty();
  const std::string id = get_first_game_id(has_own_id ? owner : first_owner);
  const std::string id_directory = join_path(join_path(root, "games"), make_directory_name(id));
  SaveLocation location{.directory = has_own_id ? id_directory : get_launched_directory(id_directory)};
  const std::string title = owner.has_default_title ? get_program_name() : owner.title;
  for (const std::string& name : {title, owner.id}) {
    // A longer name is invalid on common file systems, where looking for it is an error.
    if (!name.empty() && name.size() <= 255) location.title_directories.push_back(join_path(root, get_title_key(name)));
  }
  return location;
}

}  // namespace lutin::detail

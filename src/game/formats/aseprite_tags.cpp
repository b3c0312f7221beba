// The default frame name is "{title} ({layer}) #{tag} {frame}.{extension}", without the parts that do not vary.

#include "game/formats/aseprite_tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <unordered_map>

namespace lutin::detail {
namespace {

struct FrameName {
  std::string_view prefix;
  int number = 0;
  bool has_default_format = false;
};

FrameName parse_frame_name(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  const bool has_extension =
      dot != std::string_view::npos && name.find_first_not_of("0123456789", dot + 1) != std::string_view::npos;
  const std::string_view stem = has_extension ? name.substr(0, dot) : name;
  FrameName parsed{.prefix = stem.substr(0, stem.find_last_not_of("0123456789") + 1)};
  const std::string_view digits = stem.substr(parsed.prefix.size());
  const bool has_number =
      std::from_chars(digits.data(), digits.data() + digits.size(), parsed.number).ec == std::errc();
  if (has_number && parsed.prefix.ends_with(' ')) {
    parsed.prefix.remove_suffix(1);
    parsed.has_default_format = has_extension;
  } else if (name.ends_with(".aseprite") || name.ends_with(".ase")) {
    parsed = {.prefix = stem, .has_default_format = true};  // A sprite with one frame has no number.
  }
  return parsed;
}

}  // namespace

int AsepriteNumbering::Run::find_index(int number) const {
  return first_index + static_cast<int>(std::ranges::lower_bound(numbers, number) - numbers.begin());
}

AsepriteNumbering::AsepriteNumbering(std::span<const SheetFrame> frames)
    : frame_count_(static_cast<int>(frames.size())) {
  bool has_default_format = true;
  bool is_increasing = true;
  bool numbers_are_indices = true;
  for (int index = 0; const SheetFrame& frame : frames) {
    const FrameName name = parse_frame_name(frame.name);
    if (runs_.empty() || runs_.back().prefix != name.prefix) {
      const std::string_view title = name.prefix.substr(0, std::min(name.prefix.find(" ("), name.prefix.find(" #")));
      if (runs_.empty() || runs_.back().title != title) sprites_.push_back(runs_.size());
      runs_.push_back({.prefix = name.prefix, .title = title, .first_index = index});
    }
    std::vector<int>& numbers = runs_.back().numbers;
    is_increasing = is_increasing && (numbers.empty() || numbers.back() < name.number);
    has_default_format = has_default_format && name.has_default_format;
    numbers_are_indices = numbers_are_indices && name.number == index;
    ++index;
    numbers.push_back(name.number);
  }
  const bool is_numbered = has_default_format || (runs_.size() == 1 && runs_.front().numbers.front() == 0);
  // A single sprite keeps its numbers even if they are indices, since its last frames may have been omitted.
  const bool is_single_sprite = has_default_format && runs_.size() == 1 && !runs_.front().prefix.contains(" #");
  if (!is_numbered || !is_increasing || (numbers_are_indices && !is_single_sprite)) runs_.clear();
}

bool AsepriteNumbering::uses_indices(std::span<const Tag> tags) const {
  if (runs_.empty() || tags.empty()) return runs_.empty();
  const int last_number = std::ranges::max(tags, {}, &Tag::to).to;
  if (last_number != frame_count_ - 1) return false;
  // The tags end with the sheet: either the names count from 1, or one list of tags spans several sprites.
  if (runs_.size() == 1) return runs_.front().numbers.front() == 1 && runs_.front().numbers.back() == frame_count_;
  return std::ranges::all_of(
      runs_, [&](const Run& run) { return run.numbers.back() < last_number && !run.prefix.contains(" #"); });
}

/// The first run of the sprite of each tag, or null where that is ambiguous.
std::vector<const AsepriteNumbering::Run*> AsepriteNumbering::assign_sprites(std::span<const Tag> tags) const {
  std::vector<const Run*> assigned(tags.size(), &runs_.front());
  if (sprites_.size() == 1) return assigned;
  // Tags are listed sprite by sprite, each sorted by `from`, and with an enclosing tag before those inside it.
  std::size_t sprite = 0;
  for (std::size_t i = 1; i < tags.size(); ++i) {
    if (tags[i].from < tags[i - 1].from || (tags[i].from == tags[i - 1].from && tags[i].to >= tags[i - 1].to)) ++sprite;
    if (sprite < sprites_.size()) assigned[i] = &runs_[sprites_[sprite]];
  }
  if (sprite + 1 != sprites_.size()) std::ranges::fill(assigned, nullptr);
  return assigned;
}

void AsepriteNumbering::resolve_tags(std::vector<Tag>& tags, const Node& location) {
  if (uses_indices(tags)) {
    runs_.clear();
    return;
  }
  std::unordered_map<std::string_view, const Run*> runs_by_tag;
  std::unordered_map<std::string_view, const Run*> runs_by_title;
  for (const Run& run : runs_) {
    if (const std::size_t mark = run.prefix.rfind(" #"); mark != std::string_view::npos)
      runs_by_tag.try_emplace(run.prefix.substr(mark + 2), &run);
    runs_by_title.try_emplace(run.title, &run);
  }
  const std::vector<const Run*> assigned = assign_sprites(tags);
  std::set<std::string> names;
  for (std::size_t i = 0; Tag& tag : tags) {
    const Run* run = assigned[i++];
    const bool is_duplicate = !names.insert(tag.name).second;
    if (const auto split = runs_by_tag.find(tag.name); split != runs_by_tag.end() && !is_duplicate) {
      tag.from = split->second->first_index;
      tag.to = tag.from + static_cast<int>(split->second->numbers.size()) - 1;
      continue;
    }
    if (const auto titled = runs_by_title.find(std::string_view(tag.name).substr(0, tag.name.find('/')));
        titled != runs_by_title.end())
      run = titled->second;
    // With the name format "{tag} {tagframe}", the title is the tag, whose numbers are indices.
    if (run != nullptr && run->title == tag.name && run->first_index == tag.from &&
        tag.to - tag.from + 1 == std::ssize(run->numbers))
      continue;
    if (run == nullptr || run->prefix.contains(" #")) {
      location.fail(
          fmt::format("the frames of tag \"{}\" are ambiguous; export each sprite separately and without "
                      "--split-tags, or use --tagname-format \"{{title}}/{{tag}}\"",
                      tag.name));
    }
    tag.from = run->find_index(tag.from);
    tag.to = run->find_index(tag.to + 1) - 1;
    if (is_duplicate && sprites_.size() > 1) tag.name = fmt::format("{}/{}", run->title, tag.name);
  }
  std::erase_if(tags, [](const Tag& tag) { return tag.from > tag.to; });
}

int AsepriteNumbering::resolve_slice_frame(int number, const Node& location) const {
  if (runs_.empty() || number == 0) return number;
  if (sprites_.size() > 1 || runs_.front().prefix.contains(" #"))
    location.fail(
        fmt::format("the slice key at frame {} is ambiguous in a sheet of several sprites or split tags", number));
  return runs_.front().find_index(number);
}

}  // namespace lutin::detail

#include "lutin/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "core/not_found_error.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

/// `name` without its file extension. A numeric suffix such as ".2" is not an extension.
std::string_view get_stem(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return name;
  const bool is_numeric_suffix = name.find_first_not_of("0123456789", dot + 1) == std::string_view::npos;
  return is_numeric_suffix || name.find('/', dot) != std::string_view::npos ? name : name.substr(0, dot);
}

/// The digits that follow `prefix` in `name`, without leading zeros: "12" for "run" and "run_012.png".
std::optional<std::string_view> get_number_suffix(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return {};
  std::string_view rest = get_stem(name).substr(std::min(prefix.size(), get_stem(name).size()));
  rest.remove_prefix(std::min(rest.find_first_not_of(" _-./("), rest.size()));
  if (rest.ends_with(')')) rest.remove_suffix(1);
  if (rest.empty() || rest.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return rest.substr(std::min(rest.find_first_not_of('0'), rest.size()));
}

using SortedNames = std::multimap<std::string_view, int>;

std::vector<int> find_numbered_frames(const SortedNames& frames, std::string_view prefix) {
  // Shorter numbers are smaller, so they sort without being parsed.
  std::vector<std::tuple<std::size_t, std::string_view, int>> found;
  for (auto frame = frames.lower_bound(prefix); frame != frames.end() && frame->first.starts_with(prefix); ++frame) {
    if (const auto digits = get_number_suffix(prefix, frame->first))
      found.emplace_back(digits->size(), *digits, frame->second);
  }
  std::ranges::sort(found);
  std::vector<int> order;
  order.reserve(found.size());
  for (const auto& entry : found) order.push_back(std::get<int>(entry));
  return order;
}

template <class Named>
Error make_lookup_error(std::string_view kind, std::string_view name, const std::vector<Named>& candidates) {
  return detail::make_not_found_error("the sheet", kind, name, candidates, &Named::name);
}

SheetData make_sheet_data(const Image& image, std::span<const SheetRegion> regions) {
  SheetData data;
  data.frames.reserve(regions.size());
  for (const SheetRegion& region : regions)
    data.frames.push_back({.sprite = {.image = image, .source = region.source, .pivot = region.pivot}});
  return data;
}

/// Maps each name to the first element that has it.
template <class Named>
class NameTable {
 public:
  explicit NameTable(const std::vector<Named>& elements) {
    for (const Named& element : elements) add(element.name, element);
  }

  void add(std::string_view name, const Named& element) { elements_.try_emplace(name, &element); }
  [[nodiscard]] const Named* find(std::string_view name) const {
    const auto found = elements_.find(name);
    return found != elements_.end() ? found->second : nullptr;
  }

 private:
  std::unordered_map<std::string_view, const Named*> elements_;
};

}  // namespace

struct Sheet::NameIndex {
  explicit NameIndex(const SheetData& data)
      : frames(data.frames), slices(data.slices), tags(data.tags), sequences(data.sequences) {
    for (int index = 0; const SheetFrame& frame : data.frames) {
      frames.add(get_stem(frame.name), frame);
      if (!frame.name.empty()) sorted_frames.emplace(frame.name, index);
      ++index;
    }
  }

  NameTable<SheetFrame> frames;  ///< By full name, and then by stem.
  NameTable<Slice> slices;
  NameTable<Tag> tags;
  NameTable<FrameList> sequences;
  SortedNames sorted_frames;
};

std::optional<SliceKey> Slice::at(int frame) const {
  std::optional<SliceKey> latest;
  for (const SliceKey& key : keys) {
    if (key.frame <= frame && (!latest || key.frame >= latest->frame)) latest = key;
  }
  return latest;
}

Sheet::Sheet() : Sheet(SheetData{}) {}

Sheet::Sheet(SheetData contents)
    : shared_(std::make_shared<Shared>(Shared{std::make_shared<const SheetData>(std::move(contents))})) {
  for (int index = 0; const SheetFrame& frame : data().frames) {
    if (!std::isfinite(frame.duration) || frame.duration < 0) {
      throw Error(
          fmt::format("Sheet: the duration of frame {} must be finite and >= 0, got {}", index, frame.duration));
    }
    ++index;
  }
  for (const Tag& tag : data().tags) {
    if (tag.from < 0 || tag.from > tag.to || tag.to >= size()) {
      throw Error(fmt::format("tag \"{}\" runs from frame {} to {}, but the sheet has {} frames", tag.name, tag.from,
                              tag.to, size()));
    }
  }
  shared_->index = std::make_shared<const NameIndex>(data());
}

Sheet::Sheet(const Image& image, std::span<const SheetRegion> regions) : Sheet(make_sheet_data(image, regions)) {}

Sheet Sheet::grid(const Image& image, const SheetGrid& options) {
  const std::int64_t width = options.cell.width;
  const std::int64_t height = options.cell.height;
  std::vector<SheetRegion> regions;
  if (width > 0 && height > 0 && options.margin >= 0 && options.spacing >= 0) {
    for (std::int64_t y = options.margin; y + height <= image.height(); y += height + options.spacing) {
      for (std::int64_t x = options.margin; x + width <= image.width(); x += width + options.spacing) {
        regions.push_back({{x, y, width, height}, options.pivot});
      }
    }
  }
  if (regions.empty()) {
    throw Error(fmt::format("Sheet::grid: no {} x {} cell fits a {} x {} image with a margin of {} and a spacing of {}",
                            width, height, image.width(), image.height(), options.margin, options.spacing));
  }
  return {image, regions};
}

const Sprite& Sheet::operator[](int frame) const& {
  if (frame < 0 || frame >= size())
    throw Error(fmt::format("Sheet::operator[]: frame must be in [0, {}), got {}", size(), frame));
  return data().frames[static_cast<std::size_t>(frame)].sprite;
}

const Sprite& Sheet::operator[](std::string_view name) const& {
  if (const SheetFrame* frame = shared_->index->frames.find(name)) return frame->sprite;
  throw make_lookup_error("frame", name, data().frames);
}

const Slice& Sheet::slice(std::string_view name) const& {
  if (const Slice* found = shared_->index->slices.find(name)) return *found;
  throw make_lookup_error("slice", name, data().slices);
}

Clip Sheet::clip(std::string_view name, const ClipOptions& options) const {
  const SheetData& contents = data();
  if (const Tag* tag = shared_->index->tags.find(name)) {
    const ClipOptions tag_options{.frame_rate = options.frame_rate,
                                  .order = options.order.value_or(tag->order),
                                  .plays = options.plays.value_or(tag->plays)};
    return clip(tag->from, tag->to, tag_options).set_source(name, options);
  }
  const FrameList* sequence = shared_->index->sequences.find(name);
  const std::vector<int> frames =
      sequence != nullptr ? sequence->frames : find_numbered_frames(shared_->index->sorted_frames, name);
  if (frames.empty())
    throw contents.tags.empty() ? make_lookup_error("clip", name, contents.frames)
                                : make_lookup_error("clip", name, contents.tags);
  return Clip(*this, frames, options).set_source(name, options);
}

Clip Sheet::clip(int from, int to, const ClipOptions& options) const {
  if (from < 0 || from > to || to >= size()) {
    throw Error(fmt::format("Sheet::clip: requires 0 <= from <= to < {}, got from = {}, to = {}", size(), from, to));
  }
  std::vector<int> frames(static_cast<std::size_t>(to - from) + 1);
  std::iota(frames.begin(), frames.end(), from);
  return {*this, frames, options};
}

Clip Sheet::clip(const ClipOptions& options) const {
  return clip(0, size() - 1,
              {.frame_rate = options.frame_rate, .order = options.order, .plays = options.plays.value_or(data().plays)})
      .set_source("", options);
}

}  // namespace lutin

// Sprite sheets. Aseprite's JSON extends TexturePacker's, so one reader parses both.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "core/files.hpp"
#include "core/nesting.hpp"
#include "game/formats/aseprite_tags.hpp"
#include "game/formats/readers.hpp"
#include "graphics/image/bitmap.hpp"
#include "lutin/canvas.hpp"

namespace lutin::detail {
namespace {

/// Loads the image that `name` references. Exporters write paths that are valid only on the artist's computer, so the
/// fallbacks are the same file name in the document's directory, and then the PNG with the document's stem.
Image load_atlas_image(const Node& name) {
  const Document& document = name.document();
  const std::string image_path = name.string();
  const std::string stem(get_file_stem(document.path()));
  for (const std::string& candidate :
       {image_path, std::string(get_file_name(image_path)), stem + ".png", stem + ".PNG"}) {
    if (!candidate.empty() && document.files().has(document.resolve_path(candidate)))
      return document.files().image(document.resolve_path(candidate));
  }
  if (image_path.empty())
    name.fail(fmt::format("the sheet names no image, and there is no \"{}.png\" beside it", stem));
  return document.files().image(name.resolve_file());
}

void add_frame(SheetData& sheet, const Node& location, SheetFrame frame) {
  constexpr double tolerance = 2;  // Some packers count the padding of the last row and column.
  const Sprite& sprite = frame.sprite;
  const Rect& source = sprite.source;
  if (std::min({source.width, source.height, sprite.size.x, sprite.size.y}) < 0 ||
      std::max(sprite.size.x, sprite.size.y) > max_image_side) {
    location.fail(fmt::format("frame \"{}\" has a size outside the limits of 0 and {}", frame.name, max_image_side));
  }
  if (std::max({-source.x, -source.y, source.right() - sprite.image.width(), source.bottom() - sprite.image.height()}) >
      tolerance) {
    location.fail(fmt::format("frame \"{}\", of {} x {} at ({}, {}), is outside its image of {} x {}", frame.name,
                              source.width, source.height, source.x, source.y, sprite.image.width(),
                              sprite.image.height()));
  }
  if (frame.duration < 0) location.fail(fmt::format("frame \"{}\" has a negative duration", frame.name));
  sheet.frames.push_back(std::move(frame));
}

Vec2 swap_axes(Vec2 size) { return {size.y, size.x}; }
Vec2 read_size(const Node& node) { return {node["w"].number(), node["h"].number()}; }
Rect read_rect(const Node& node) { return {{node["x"].number(), node["y"].number()}, read_size(node)}; }

PlayOrder read_play_order(const Node& direction) {
  constexpr std::array names = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  const auto found = std::ranges::find(names, direction.string("forward"));
  if (found == names.end()) direction.fail(fmt::format("the tag direction \"{}\" is not supported", direction.text()));
  return static_cast<PlayOrder>(found - names.begin());
}

/// Aseprite's inner padding enlarges "frame" on every side, and leaves "spriteSourceSize" as it is.
void remove_inner_padding(const Node& frame, Sprite& sprite) {
  const Vec2 content = frame["spriteSourceSize"].pair("w", "h");
  const Vec2 padding = (read_size(frame["frame"]) - content) / 2;
  if (content.x > 0 && content.y > 0 && padding.x > 0 && padding.x == padding.y)
    sprite.source = sprite.source.inset(padding.x);
}

/// The bounding box of a polygon-packed frame overlaps its neighbors, so this copies its triangles to a new image.
void mask_polygon(const Node& frame, Sprite& sprite) {
  std::vector<Vec2> vertices;
  for (const Node vertex : frame.require("verticesUV").children()) vertices.push_back(vertex.pair());
  Canvas canvas(static_cast<int>(std::ceil(sprite.source.width)), static_cast<int>(std::ceil(sprite.source.height)));
  canvas.translate(-sprite.source.position());
  for (const Node triangle : frame["triangles"].children()) {
    std::vector<Vec2> corners;
    for (const Node index : triangle.children())
      corners.push_back(vertices[index.integer_in_range(0, static_cast<int>(vertices.size()) - 1)]);
    if (corners.size() != 3)
      triangle.fail(fmt::format("a polygon triangle must have 3 indices, got {}", corners.size()));
    if (cross(corners[1] - corners[0], corners[2] - corners[0]) < 0) std::swap(corners[1], corners[2]);
    canvas.move_to(corners[2].x, corners[2].y);
    for (const Vec2 corner : corners) canvas.line_to(corner.x, corner.y);
  }
  canvas.clip();
  canvas.draw_image(sprite.image, 0, 0);
  if (canvas.width() == 0 || canvas.height() == 0) return;
  sprite.image = canvas.snapshot();
  sprite.source = {{}, sprite.source.size()};
}

class JsonAtlasReader {
 public:
  SheetData read(const Document& document) {
    const Node::Children pages = document.root()["textures"].children();
    sheet_.scale = document.root()["meta"]["scale"].number(pages.empty() ? 1 : (*pages)["scale"].number(1));
    visited_paths_.insert(normalize_path(document.path()));
    read_pack(document.root(), 0);
    resolve_sequences();
    return std::move(sheet_);
  }

 private:
  void read_pack(const Node& root, std::size_t depth) {
    const Node meta = root["meta"];
    const int first_frame = get_frame_count();
    for (const Node page : root["textures"].children()) read_frames(page.require("frames"), page["image"]);
    if (!root["textures"]) read_frames(root.require("frames"), meta["image"]);
    const bool is_numbered = is_from_aseprite(root.document());
    AsepriteNumbering numbering(is_numbered ? std::span(sheet_.frames).subspan(first_frame) : std::span<SheetFrame>());
    read_tags(meta["frameTags"], first_frame, numbering);
    for (const Node slice : meta["slices"].children()) read_slice(slice, first_frame, numbering);

    for (const Node link : meta["related_multi_packs"].children()) {
      if (!visited_paths_.insert(normalize_path(link.document().resolve_path(link.text()))).second) continue;
      if (depth == max_nesting_depth)
        link.fail(fmt::format("packs are linked past the limit of {} deep", max_nesting_depth));
      read_pack(Document(link.document().files(), link.resolve_file()).root(), depth + 1);
    }
    if (root["animations"].kind() == NodeKind::object) read_sequences(root["animations"]);
  }

  static bool is_from_aseprite(const Document& document) {
    const std::string app = document.root()["meta"]["app"].string();
    return app.contains("aseprite") || app.contains("LibreSprite");
  }

  [[nodiscard]] int get_frame_count() const { return static_cast<int>(sheet_.frames.size()); }

  void read_frames(const Node& frames, const Node& image_name) {
    const Image image = load_atlas_image(image_name);
    const bool may_have_padding = is_from_aseprite(frames.document());
    for (const Node frame : frames.children()) {
      const Rect unrotated = read_rect(frame.require("frame"));
      const bool rotated = frame["rotated"].boolean();
      Sprite sprite{.image = image,
                    .source = {unrotated.position(), rotated ? swap_axes(unrotated.size()) : unrotated.size()},
                    .size = frame["sourceSize"] ? read_size(frame["sourceSize"]) : unrotated.size(),
                    .offset = frame["spriteSourceSize"].pair("x", "y"),
                    .rotated = rotated};
      if (may_have_padding) remove_inner_padding(frame, sprite);
      if (const Node pivot = frame["pivot"].or_else(frame["anchor"]))
        sprite.pivot = Transform::scaling(sprite.size) * pivot.pair("x", "y");
      const std::string name =
          frames.kind() == NodeKind::object ? std::string(frame.key()) : frame["filename"].string();
      add_frame(sheet_, frame,
                {.sprite = std::move(sprite), .name = name, .duration = frame["duration"].number(100) / 1000});
      if (frame["triangles"].children().empty()) continue;
      masked_pixel_count_ += unrotated.width * unrotated.height;
      if (masked_pixel_count_ > max_image_pixels)
        frame.fail(fmt::format("the polygon frames exceed the limit of {} pixels", max_image_pixels));
      mask_polygon(frame, sheet_.frames.back().sprite);
    }
  }

  void read_tags(const Node& list, int first_frame, AsepriteNumbering& numbering) {
    const auto check_range = [&](const Node& node, const Tag& tag, int frame_count) {
      if (tag.from >= 0 && tag.from <= tag.to && tag.to < frame_count) return;
      node.fail(fmt::format("tag \"{}\" runs from frame {} to {}, but the sheet has {} frames", tag.name, tag.from,
                            tag.to, get_frame_count() - first_frame));
    };
    std::vector<Tag> tags;
    for (const Node node : list.children()) {
      tags.push_back({.name = node["name"].string(),
                      .from = node["from"].integer(),
                      .to = node["to"].integer(),
                      .order = read_play_order(node["direction"]),
                      .plays = node["repeat"] ? node["repeat"].integer_in_range(0, 65535) : 0});
      check_range(node, tags.back(), numbering.is_identity() ? get_frame_count() - first_frame : Node::max_number);
    }
    numbering.resolve_tags(tags, list);
    for (Tag& tag : tags) {
      check_range(list, tag, get_frame_count() - first_frame);
      tag.from += first_frame;
      tag.to += first_frame;
      sheet_.tags.push_back(std::move(tag));
    }
  }

  void read_slice(const Node& node, int first_frame, const AsepriteNumbering& numbering) {
    Slice slice{.name = node["name"].string(), .data = node["data"].string()};
    for (const Node key : node["keys"].children()) {
      const int frame = numbering.resolve_slice_frame(key["frame"].integer(0), key);
      SliceKey& added = slice.keys.emplace_back(SliceKey{first_frame + frame, read_rect(key.require("bounds"))});
      if (key["center"]) added.center = read_rect(key["center"]);
      if (key["pivot"]) added.pivot = key["pivot"].pair("x", "y");
    }
    sheet_.slices.push_back(std::move(slice));
  }

  void read_sequences(const Node& lists) {
    for (const Node list : lists.children()) {
      if (list.kind() != NodeKind::array) continue;
      sheet_.sequences.push_back({.name = std::string(list.key())});
      std::vector<std::string>& names = sequence_names_.emplace_back();
      for (const Node name : list.children()) names.push_back(name.string());
    }
  }

  /// Runs after all linked packs are read. In a loose multipack a sequence may name frames of another file, and those
  /// are skipped.
  void resolve_sequences() {
    std::unordered_map<std::string_view, int> indices;
    for (int index = 0; const SheetFrame& frame : sheet_.frames) indices.try_emplace(frame.name, index++);
    for (std::size_t i = 0; i < sequence_names_.size(); ++i) {
      for (const std::string& name : sequence_names_[i]) {
        if (const auto found = indices.find(name); found != indices.end())
          sheet_.sequences[i].frames.push_back(found->second);
      }
    }
  }

  SheetData sheet_;
  std::set<std::string> visited_paths_;
  std::vector<std::vector<std::string>> sequence_names_;  ///< The frame names of each of `sheet_.sequences`.
  double masked_pixel_count_ = 0;
};

}  // namespace

SheetData read_json_atlas(const Document& document) { return JsonAtlasReader().read(document); }

SheetData read_sparrow(const Document& document) {
  const Node root = document.root();
  const Image image = load_atlas_image(root["imagePath"]);
  SheetData sheet{.scale = root["scale"].number(1)};
  // Adobe Animate gives a pivot only to the first frame of an animation, whose frames differ in their last digits.
  std::unordered_map<std::string, Vec2> pivots;
  for (const Node frame : root.children("SubTexture")) {
    const std::string name = frame["name"].string();
    Sprite sprite{.image = image,
                  .source = {frame.pair("x", "y"), {frame["width"].number(), frame["height"].number()}},
                  .rotated = frame["rotated"].boolean()};
    for (const std::string_view flip : {"flipX", "flipY"}) {
      if (frame[flip].boolean()) frame.fail(fmt::format("frame \"{}\" has \"{}\", which is not supported", name, flip));
    }
    if (sprite.rotated) sprite.size = swap_axes(sprite.size);
    if (const Vec2 untrimmed = frame.pair("frameWidth", "frameHeight"); untrimmed.x != 0 && untrimmed.y != 0) {
      sprite.size = untrimmed;
      sprite.offset = -frame.pair("frameX", "frameY");
    }
    const std::string animation = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (frame["pivotX"] || frame["pivotY"]) pivots[animation] = frame.pair("pivotX", "pivotY");
    if (const auto pivot = pivots.find(animation); pivot != pivots.end()) sprite.pivot = pivot->second;
    add_frame(sheet, frame, {std::move(sprite), name});
  }
  if (root["sprite"]) root["sprite"].fail("this is TexturePacker's generic XML; export as Sparrow or JSON");
  return sheet;
}

}  // namespace lutin::detail

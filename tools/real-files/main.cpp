// real-files DIRECTORY loads each file X in DIRECTORY that has expected results next to it, and compares. These are the
// images X[.LEVEL][.at-Nms][.with-objects].expected.png and the description X.expected.json.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include "game/formats/document.hpp"
#include "graphics/image/bitmap.hpp"
#include "lutin/asset_preview.hpp"
#include "lutin/error.hpp"
#include "lutin/math.hpp"

namespace {

using namespace lutin;
using command::AssetPreview;
using detail::Node;
using detail::NodeKind;

void expect(bool condition, const Node& expected) {
  if (!condition) expected.fail(fmt::format("\"{}\" differs", expected.key()));
}
void expect_equal(double value, const Node& expected, double fallback = 0) {
  const double expected_value = expected ? expected.unbounded_number() : fallback;
  if (std::abs(value - expected_value) > 1e-3)
    expected.fail(fmt::format("\"{}\" was read as {}", expected.key(), value));
}
void expect_equal(std::string_view text, const Node& expected) {
  if (text != expected.string()) expected.fail(fmt::format("\"{}\" was read as \"{}\"", expected.key(), text));
}

template <class Items, class Check>
void expect_list(const Items& items, const Node& expected_list, Check check) {
  auto item = items.begin();
  for (const Node expected : expected_list.children()) {
    expect(item != items.end(), expected_list);
    check(*item++, expected);
  }
  expect(item == items.end(), expected_list);
}

std::string to_hex(Color c) { return fmt::format("{:02x}{:02x}{:02x}", c.r, c.g, c.b); }

void expect_property(const Property& value, const Node& expected) {
  switch (value.kind()) {
    case Property::Kind::none: return expect(expected.string().empty(), expected);
    case Property::Kind::boolean: return expect(value.boolean() == expected.boolean(), expected);
    case Property::Kind::number: return expect_equal(value.number(), expected);
    case Property::Kind::text:
      return expect_equal(value.text(), expected.kind() == NodeKind::object ? expected["entityIid"] : expected);
    case Property::Kind::color:
      return expect(to_hex(value.color()) == to_hex("#" + expected.string().substr(expected.text().size() - 6)),
                    expected);
    case Property::Kind::point: return expect(value.point() == expected.pair("cx", "cy"), expected);
    default: expect_list(value.items(), expected, expect_property);
  }
}

void check_sheet(const SheetData& sheet, const Node& expected) {
  if (expected["frame_count"]) {
    expect(sheet.plays == (expected["plays"].kind() == NodeKind::text ? 0 : expected["plays"].integer()),
           expected["plays"]);
    return expect_list(sheet.frames, expected["delay_ms"], [](const SheetFrame& frame, const Node& delay) {
      expect(std::lround(frame.duration * 1000) == (delay.number() <= 10 ? 100 : delay.integer()), delay);
    });
  }
  expect_list(sheet.frames, expected["frames"], [](const SheetFrame& frame, const Node& node) {
    expect_equal(frame.name, node["name"]);
    expect(frame.sprite.size == node.pair("w", "h"), node["w"]);
    expect_equal(frame.duration * 1000, node["duration_ms"], 100);
  });
  expect_list(sheet.tags, expected["tags"], [](const Tag& tag, const Node& node) {
    expect_equal(tag.name, node["name"]);
    expect_equal(tag.from, node["from"]);
    expect_equal(tag.to, node["to"]);
    expect_equal(tag.plays, node["repeat"]);
    expect_equal(std::array{"forward", "reverse", "pingpong", "pingpong_reverse"}[static_cast<std::size_t>(tag.order)],
                 node["direction"]);
  });
  expect_list(sheet.slices, expected["slices"], [](const Slice& slice, const Node& node) {
    expect_equal(slice.name, node["name"]);
    expect_equal(slice.data, node["data"]);
    expect_list(slice.keys, node["keys"], [](const SliceKey& key, const Node& item) {
      expect_equal(key.frame, item["frame"]);
      expect(key.bounds == Rect(item["bounds"].pair("x", "y"), item["bounds"].pair("w", "h")), item["bounds"]);
    });
  });
  expect_list(sheet.sequences, expected["animations"], [&](const FrameList& sequence, const Node& node) {
    expect_list(sequence.frames, node,
                [&](int frame, const Node& name) { expect_equal(sheet.frames[frame].name, name); });
  });
}

template <class Visit>
void for_each_cell(const CellRange& cells, Visit visit) {
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) visit(Cell{x, y});
  }
}

std::size_t count_tiles(const MapLayer& layer) {
  std::size_t count = layer.tiles.extras().size();
  for_each_cell(layer.tiles.extent(), [&](Cell cell) { count += layer.tiles.plain.at(cell) != 0 ? 1 : 0; });
  return count;
}

/// The expected gids are relative to the description's own list of tilesets.
void check_gid(const Map& map, Tile tile, const Node& gid, const Node& tilesets) {
  if (!gid) return expect(!tile, gid);
  const Tile expected_value{gid.uint32()};
  Tile renumbered;
  for (const Node tileset : tilesets.children()) {
    const std::uint32_t first = tileset["firstgid"].uint32();
    if (first <= expected_value.id())
      renumbered = {expected_value.gid - first + map.tileset(tileset["name"].text()).first_id};
  }
  expect(tile == renumbered, gid);
}

void check_object(const Map& map, Vec2 offset, const MapObject& object, const Node& node) {
  const Grid& grid = map.data().grid;
  Vec2 position = node.pair("x", "y");
  if (grid.orientation == Orientation::isometric) {
    position = Vec2((position.x - position.y) * grid.cell.width / grid.cell.height +
                        map.data().cells.height() * grid.cell.width,
                    position.x + position.y) /
               2;
  }
  expect((object.position - offset - position).length() < 1e-3, node["x"]);
  expect_equal(object.id, node["id"]);
  expect_equal(object.name, node["name"]);
  if (node["type"] || object.type != map.info(object.tile).type) expect_equal(object.type, node["type"]);
  expect_equal(object.size.x, node["width"]);
  expect_equal(object.size.y, node["height"]);
  expect_equal(object.angle * 180 / pi, node["rotation"]);
  using Shape = MapObject::Shape;
  for (const auto& [marker, shape] : {std::pair{"ellipse", Shape::ellipse},
                                      {"point", Shape::point},
                                      {"polygon", Shape::polygon},
                                      {"polyline", Shape::polyline},
                                      {"text", Shape::text},
                                      {"gid", Shape::tile}}) {
    expect(static_cast<bool>(node[marker]) == (object.shape == shape), node[marker]);
  }
  expect_list(object.points, node["polygon"].or_else(node["polyline"]),
              [](Vec2 point, const Node& item) { expect((point - item.pair("x", "y")).length() < 1e-3, item); });
  if (object.text) {
    expect_equal(object.text->text, node["text"]["text"]);
    expect_equal(object.text->size, node["text"]["pixelsize"], 16);
  }
  for (const Node property : node["properties"].children())
    expect_property(object.properties[property["name"].text()], property["value"]);
  check_gid(map, object.tile, node["gid"], node.document().root()["tilesets"]);
}

void check_tiled(const Map& map, const Node& expected) {
  const MapData& data = map.data();
  expect_equal(
      std::array{"orthogonal", "isometric", "staggered", "hexagonal"}[static_cast<std::size_t>(data.grid.orientation)],
      expected["orientation"]);
  expect(data.infinite == expected["infinite"].boolean(), expected["infinite"]);
  expect(Vec2(data.grid.cell) == expected.pair("tile_width", "tile_height"), expected["tile_width"]);
  const Node bounds = expected["reference"]["tile_bounds"];
  expect(Rect(data.cells.left, data.cells.top, data.cells.width(), data.cells.height()) ==
             Rect(bounds.pair("x", "y"), bounds ? bounds.pair("w", "h") : expected.pair("width", "height")),
         expected["width"]);
  expect_list(map.layers(), expected["layers"], [&](const MapLayer& layer, const Node& node) {
    expect_equal(layer.path, node["path"]);
    expect_equal(std::array{"tilelayer", "objectgroup", "imagelayer", "group"}[static_cast<std::size_t>(layer.kind)],
                 node["type"]);
    expect(layer.look.visible == node["visible"].boolean(), node["visible"]);
    expect(to_hex(layer.look.tint) == to_hex(node["tintcolor"].string("white")), node["tintcolor"]);
    expect_equal(layer.look.alpha, node["opacity"]);
    expect_equal(layer.look.offset.x, node["offsetx"]);
    expect_equal(layer.look.offset.y, node["offsety"]);
    expect_equal(layer.look.parallax.x, node["parallaxx"], 1);
    expect_equal(layer.look.parallax.y, node["parallaxy"], 1);
    expect_equal(static_cast<double>(count_tiles(layer)), node["non_empty_cells"]);
    expect_list(layer.objects, node["objects"], [&](const MapObject& object, const Node& item) {
      check_object(map, map.look(layer).offset, object, item);
    });
  });
}

void check_ldtk_layer(const MapLayer& layer, const Node& node) {
  expect_equal(layer.name, node["identifier"]);
  expect_equal(layer.type, node["type"]);
  expect_equal(static_cast<double>(count_tiles(layer)), node["tiles"]);
  std::map<std::string, int, std::less<>> counts;
  for_each_cell(layer.values.extent(), [&](Cell cell) { ++counts[std::to_string(layer.values.at(cell))]; });
  counts.erase("0");
  for (const Node count : node["int_grid_counts"].children()) {
    if (count.key() != "0") expect_equal(counts[std::string(count.key())], count);
  }
  for (const auto& [value, count] : counts) expect_equal(count, node["int_grid_counts"][value]);
  expect_list(layer.objects, node["entities"], [&](const MapObject& entity, const Node& item) {
    expect_equal(entity.type, item["identifier"]);
    expect(entity.position - layer.look.offset == item["px"].pair(), item["px"]);
    expect(entity.size == item.pair("w", "h"), item["w"]);
    expect(entity.pivot == Transform::scaling(entity.size) * item["pivot"].pair(), item["pivot"]);
    expect(std::ranges::all_of(entity.properties.items(),
                               [&](const Property& field) { return !item["fields"].children(field.name()).empty(); }),
           item["fields"]);
    for (const Node field : item["fields"].children()) expect_property(entity.properties[field.key()], field);
  });
}

void check_description(const AssetPreview& preview, const Node& expected) {
  if (preview.sheet) return check_sheet(preview.sheet->data(), expected);
  if (preview.is_tiled_map) return check_tiled(preview.get_level({}), expected);
  expect_list(preview.world.levels, expected["levels"], [](const Map& level, const Node& node) {
    expect_equal(level.data().name, node["identifier"]);
    expect_equal(level.data().world, node["world"]);
    expect(level.bounds().size() == node.pair("w", "h"), node["w"]);
    expect(level.data().world_position == node.pair("world_x", "world_y"), node["world_x"]);
    const std::vector<MapLayer> top_first(level.layers().rbegin(), level.layers().rend());
    expect_list(top_first, node["layers"], check_ldtk_layer);
  });
}

/// Returns the fraction of premultiplied channel values that differ by at most `tolerance`.
double get_match_fraction(const Image& actual, const Image& expected, int tolerance) {
  std::size_t match_count = 0;
  for (int y = 0; y < actual.height(); ++y) {
    const auto* a = reinterpret_cast<const std::uint8_t*>(actual.bitmap()->row(y));
    const auto* b = reinterpret_cast<const std::uint8_t*>(expected.bitmap()->row(y));
    for (int i = 0; i < actual.width() * 4; ++i) match_count += std::abs(a[i] - b[i]) <= tolerance ? 1 : 0;
  }
  return static_cast<double>(match_count) / (4.0 * actual.width() * actual.height());
}

/// `variant` is the text between the file's name and ".expected.png".
void check_image(const AssetPreview& preview, const std::string& file, const std::string& variant) {
  // The editor draws shapes in its own style, which is not map data, so these images are only for visual inspection.
  if (variant == ".with-objects") return;
  const bool timed = variant.starts_with(".at-");
  const Map* level = preview.sheet ? nullptr : &preview.get_level(timed || variant.empty() ? "" : variant.substr(1));
  const Image actual = level != nullptr
                           ? preview.render_image(*level, timed ? std::stoi(variant.substr(4)) / 1000.0 : 0, false)
                           : command::ContactSheet(*preview.sheet).render_image();
  const Image expected = Image::load(file + variant + ".expected.png");
  if (actual.size() != expected.size()) {
    throw Error(fmt::format("the image{} is {} x {}, not {} x {}", variant, actual.width(), actual.height(),
                            expected.width(), expected.height()));
  }
  const bool lossy = file.ends_with(".jpg") || file.ends_with(".jpeg") || file.ends_with(".webp");
  const bool hexagonal = level != nullptr && level->data().grid.orientation == Orientation::hexagonal;
  const double match_fraction = get_match_fraction(actual, expected, lossy ? 8 : 3);
  if (match_fraction < (hexagonal ? 0.98 : 0.999))
    throw Error(fmt::format("only {:.2f}% of the image{} matches", match_fraction * 100, variant));
}

/// Returns the suffixes of the expected results, for each file that has any.
std::map<std::string, std::set<std::string>> find_cases(const char* directory) {
  std::map<std::string, std::set<std::string>> cases;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
    const std::string expected = entry.path().string();
    if (!expected.ends_with(".expected.png") && !expected.ends_with(".expected.json")) continue;
    std::filesystem::path file = entry.path();
    do {
      file.replace_extension();
    } while (file.has_extension() && !std::filesystem::is_regular_file(file));
    cases[file.string()].insert(expected.substr(file.string().size()));
  }
  return cases;
}

void check_case(const std::string& file, const std::set<std::string>& suffixes) {
  const AssetPreview preview = AssetPreview::open(file);
  FileSource disk;
  for (const std::string& suffix : suffixes) {
    if (suffix.ends_with(".json")) {
      check_description(preview, detail::Document(disk, file + suffix).root());
    } else {
      check_image(preview, file, suffix.substr(0, suffix.rfind(".expected")));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
    fmt::print(stderr, "usage: real-files DIRECTORY\n");
    return 2;
  }
  int passed = 0;
  int failed = 0;
  for (const auto& [file, suffixes] : find_cases(argv[1])) {
    try {
      check_case(file, suffixes);
      ++passed;
    } catch (const Error& error) {
      fmt::print("FAIL {}: {}\n", file, error.what());
      ++failed;
    }
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  return failed == 0 && passed > 0 ? 0 : 1;
}

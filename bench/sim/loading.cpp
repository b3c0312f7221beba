// Load-time scaling: each file is compared with one that is ten times as large.

#include <fmt/core.h>
#include <malloc.h>

#include <fstream>

#include "harness.hpp"
#include "lutin/audio.hpp"
#include "lutin/canvas.hpp"
#include "lutin/error.hpp"
#include "lutin/file_source.hpp"
#include "lutin/map.hpp"
#include "lutin/sheet.hpp"
#include "lutin/testing.hpp"
#include "tileset.hpp"

namespace bench {
namespace {

using namespace lutin;
using namespace std::string_literals;

template <class Item>
std::string join_items(int count, Item item) {
  std::string text = item(0);
  for (int i = 1; i < count; ++i) text.append(",").append(item(i));
  return text;
}

std::string make_gid_list(int count) {
  return join_items(count, [](int i) { return std::to_string(1 + i * 7 % 64); });
}

std::string make_tmx(int scale) {
  return fmt::format(R"(<map width="500" height="{0}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
    <layer width="500" height="{0}"><data encoding="csv">{1}</data></layer></map>)",
                     500 * scale, make_gid_list(250'000 * scale));
}

std::string make_tmj(int scale) {
  return fmt::format(R"({{"width": 500, "height": {0}, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png"}}],
    "layers": [{{"type": "tilelayer", "width": 500, "height": {0}, "data": [{1}]}}]}})",
                     500 * scale, make_gid_list(250'000 * scale));
}

std::string make_ldtk(int scale) {
  const auto tile = [](int i) {
    return fmt::format(R"({{"px": [{}, {}], "src": [16, 32], "f": 0}})", i % 100 * 16, i / 200 * 16);
  };
  return fmt::format(R"({{"defs": {{"layers": [{{"uid": 1}}],
    "tilesets": [{{"uid": 2, "relPath": "tiles.png", "tileGridSize": 16, "padding": 0, "spacing": 0}}]}},
    "levels": [{{"pxWid": 1600, "pxHei": {}, "layerInstances": [
      {{"layerDefUid": 1, "__gridSize": 16, "__tilesetDefUid": 2, "gridTiles": [{}]}}]}}]}})",
                     800 * scale, join_items(10'000 * scale, tile));
}

std::string make_atlas_json(int scale) {
  const auto frame = [](int i) {
    return fmt::format(R"("frame {}": {{"frame": {{"x": {}, "y": 0, "w": 16, "h": 16}}}})", i, i % 100);
  };
  return fmt::format(R"({{"frames": {{{}}}, "meta": {{"image": "tiles.png"}}}})", join_items(5000 * scale, frame));
}

double read_status_megabytes(std::string_view field) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != field) {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1024;
}

std::string make_png(int scale) {
  Canvas canvas(1024, 512 * scale);
  for (int i = 0; i < 32 * scale; ++i) canvas.draw_image(make_tileset_image(), Vec2(i % 8, i / 8) * 128);
  const std::vector<std::byte> bytes = canvas.snapshot().encode_png();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string make_gif(int scale) {
  std::string file = "GIF89a\x10\0\x10\0\x80\0\0\0\0\0\xff\xff\xff"s;
  for (int i = 0; i < 3000 * scale; ++i) file += ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
  return file + ';';
}

std::string make_wav(int scale) {
  const std::uint32_t size = 2'000'000 * scale;
  const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  return "RIFF" + word(36 + size) + "WAVEfmt " + word(16) + word(0x10001) + word(48000) + word(96000) + word(0x100002) +
         "data" + word(size) + std::string(size, 'a');
}

std::string make_replay(int scale) {
  std::string text;
  for (int i = 0; i < 40'000 * scale; ++i) text += fmt::format("{} move {} 7.5\n", i, i % 640);
  return text;
}

template <class Asset>
void load_file(const char* path, FileSource& files) {
  static_cast<void>(Asset::load(path, files));
}

template <class Asset>
void decode_file(const char* path, FileSource& files) {
  static_cast<void>(Asset::decode(files.read(path)));
}

void start_replay(const char* path, FileSource& files) {
  const std::vector<std::byte> bytes = files.read(path);
  const Outcome end = run_headless(program<Game>({.size = {8, 8}}), {"--ticks", "1"},
                                   {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (end.status != 0) throw Error(end.errors);
}

void time_loading(const Options& options, const std::string& name, std::string (*make_file)(int scale),
                  void (*load_asset)(const char* path, FileSource& files)) {
  if (!options.selects_workload(name)) return;
  MemoryFiles files;
  files.add("tiles.png", make_tileset_image().encode_png());
  files.add("small", make_file(1));
  files.add("large", make_file(10));
  const auto load = [&](const char* file) { return [&files, load_asset, file] { load_asset(file, files); }; };
  // A game loads a file once, into fresh pages. Without trimming, only the smaller load would reuse resident pages.
  const auto trim_heap = [] { malloc_trim(0); };
  report_row(options, time_alternating(options, name, "10x", trim_heap, load("small"), load("large")));

  const auto measure_peak_memory = [&](const char* file) {
    trim_heap();
    std::ofstream("/proc/self/clear_refs") << 5;  // Resets the peak.
    const double before = read_status_megabytes("VmRSS:");
    load(file)();
    return Timing{read_status_megabytes("VmHWM:") - before};
  };
  report_row(options, {name + "-memory", "10x", measure_peak_memory("small"), measure_peak_memory("large"), "MB"});
}

void run(const Options& options) {
  time_loading(options, "files/load-tmx", make_tmx, load_file<Map>);
  time_loading(options, "files/load-tmj", make_tmj, load_file<Map>);
  time_loading(options, "files/load-ldtk", make_ldtk, load_file<Map>);
  time_loading(options, "files/load-atlas", make_atlas_json, load_file<Sheet>);
  time_loading(options, "files/load-png", make_png, decode_file<Image>);
  time_loading(options, "files/load-gif", make_gif, load_file<Sheet>);
  time_loading(options, "files/load-wav", make_wav, decode_file<Sound>);
  time_loading(options, "files/load-replay", make_replay, start_replay);
}

const Suite suite(run);

}  // namespace
}  // namespace bench

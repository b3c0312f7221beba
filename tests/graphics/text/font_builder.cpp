#include "graphics/text/font_builder.hpp"

#include "core/files.hpp"

namespace lutin::test {
namespace {

using Tables = std::map<std::string, std::string>;

std::string encode_words(const std::vector<std::int64_t>& values) { return encode_integers(2, values); }

/// Returns `size` bytes that are zero except for the 16-bit `fields`, which are keyed by byte offset.
std::string make_table(std::size_t size, const std::map<std::size_t, std::int64_t>& fields) {
  std::string table(size, '\0');
  for (const auto& [offset, value] : fields) table.replace(offset, 2, encode_words({value}));
  return table;
}

Tables make_tables(const FontDescription& font) {
  const std::int64_t glyph_count = std::ssize(font.glyphs);
  Tables tables = font.extra_tables;
  tables["head"] = make_table(54, {{0, 1}, {12, 0x5f0f}, {14, 0x3cf5}, {18, 1000}});
  tables["hhea"] = make_table(36, {{0, 1}, {4, 750}, {6, -250}, {34, glyph_count + 1}});
  tables["maxp"] = make_table(32, {{0, 1}, {4, glyph_count + 1}, {6, 4}, {8, 1}});
  tables["OS/2"] = make_table(78, {{4, font.weight}, {6, 5}});
  // One subtable of format 6, for Unicode.
  tables["cmap"] = encode_words({0, 1, 0, 3, 0, 12, 6, 10 + 2 * glyph_count, 0, font.first_character, glyph_count});
  tables["name"] = encode_words({0, 1, 18, 3, 1, 0x409, 1, 2 * std::ssize(font.family), 0}) +
                   encode_words({font.family.begin(), font.family.end()});
  std::string& outlines = tables["glyf"];
  tables["hmtx"] = encode_words({0, 0});
  tables["loca"] = encode_words({0, 0});
  for (std::int64_t id = 1; id <= glyph_count; ++id) {
    const RectangleGlyph& glyph = font.glyphs[id - 1];
    if (glyph.width > 0) {
      constexpr int on_curve_and_repeated_3_times = 0x0903;
      outlines += encode_words({1, 0, 0, glyph.width, glyph.height, 3, 0, on_curve_and_repeated_3_times});
      outlines += encode_words({0, 0, glyph.width, 0}) + encode_words({0, glyph.height, 0, -glyph.height});
    }
    tables["cmap"] += encode_words({id});
    tables["hmtx"] += encode_words({glyph.advance, 0});
    tables["loca"] += encode_words({std::ssize(outlines) / 2});
  }
  return tables;
}

void append_font(const Tables& tables, std::string& file) {
  file += encode_words({1, 0, std::ssize(tables), 0, 0, 0});
  std::size_t record_offset = file.size();
  file.append(16 * tables.size(), '\0');
  for (const auto& [tag, table] : tables) {
    file.replace(record_offset, 16, tag + encode_integers(4, {0, std::ssize(file), std::ssize(table)}));
    record_offset += 16;
    file += table;
    file.resize((file.size() + 3) / 4 * 4);
  }
}

}  // namespace

std::string encode_integers(int byte_count, const std::vector<std::int64_t>& values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (int shift = 8 * (byte_count - 1); shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

std::string encode_font_file(const std::vector<FontDescription>& fonts) {
  const bool is_collection = fonts.size() > 1;
  std::string file;
  if (is_collection) file = "ttcf" + encode_words({1, 0, 0, std::ssize(fonts)}) + std::string(4 * fonts.size(), '\0');
  for (std::size_t index = 0; index < fonts.size(); ++index) {
    if (is_collection) file.replace(12 + 4 * index, 4, encode_integers(4, {std::ssize(file)}));
    append_font(make_tables(fonts[index]), file);
  }
  return file;
}

Font make_font(const std::vector<FontDescription>& fonts) {
  return Font::decode(detail::as_bytes(encode_font_file(fonts)), "test.ttf");
}

ImageData render_image(const std::function<void(Canvas&)>& draw) {
  Canvas canvas(200, 100);
  draw(canvas);
  return canvas.snapshot().data();
}

CoverageStats measure_coverage(const ImageData& image) {
  CoverageStats stats;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const int alpha = image.at(x, y).a;
      if (alpha == 0) continue;
      stats.area += alpha / 255.0;
      stats.centroid += Vec2(x, y) * (alpha / 255.0);
      stats.bounds = stats.bounds | detail::IntRect{x, y, x + 1, y + 1};
      if (alpha < 255) ++stats.partial_pixel_count;
    }
  }
  stats.centroid /= stats.area;
  return stats;
}

}  // namespace lutin::test

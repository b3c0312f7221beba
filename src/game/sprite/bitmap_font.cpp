#include "lutin/bitmap_font.hpp"

#include <algorithm>
#include <cmath>

#include "core/utf8.hpp"
#include "game/sprite/bitmap_glyphs.hpp"
#include "lutin/canvas.hpp"
#include "lutin/sheet.hpp"

namespace lutin {
namespace {

using detail::BitmapGlyphs;
using detail::decode_code_point;
using Glyph = BitmapGlyphs::Glyph;

/// Trims `cell` to its non-transparent columns. A blank cell is a space, of half the width rounded up.
Rect trim_cell(const ImageData& pixels, const Rect& cell) {
  double left = cell.right();
  double right = cell.x;
  for (int y = static_cast<int>(cell.y); y < cell.bottom(); ++y) {
    for (int x = static_cast<int>(cell.x); x < cell.right(); ++x) {
      if (pixels.at(x, y).a == 0) continue;
      left = std::min<double>(left, x);
      right = std::max<double>(right, x + 1);
    }
  }
  return left < right ? Rect(left, cell.y, right - left, cell.height)
                      : Rect(cell.x, cell.y, std::ceil(cell.width / 2), cell.height);
}

/// Calls `visit(glyph, pen)` for each character, and returns the line's width.
template <class Visit>
double lay_out_line(const BitmapGlyphs& font, std::string_view line, Visit visit) {
  double pen = 0;
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < line.size();) {
    const char32_t character = decode_code_point(line, offset);
    auto glyph = font.glyphs.find(character == '\t' ? ' ' : character);
    for (const char32_t fallback : {BitmapGlyphs::fallback_id, U'?'}) {
      if (glyph == font.glyphs.end() && character > ' ') glyph = font.glyphs.find(fallback);
    }
    if (glyph == font.glyphs.end()) continue;
    if (previous != 0) pen += font.gap;
    if (const auto kern = font.kerning.find(BitmapGlyphs::make_kerning_key(previous, character));
        kern != font.kerning.end())
      pen += kern->second;
    visit(glyph->second, pen);
    pen += glyph->second.advance;
    previous = character;
  }
  return pen;
}

double measure_width(const BitmapGlyphs& font, std::string_view line) {
  return lay_out_line(font, line, [](const Glyph& /*glyph*/, double /*pen*/) {});
}

double measure_height(const BitmapGlyphs& font, std::string_view text) {
  return font.line_height + static_cast<double>(std::ranges::count(text, '\n')) * (font.line_height + font.gap);
}

template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find('\n', start);
    visit(text.substr(start, end - start));
  }
}

}  // namespace

BitmapFont::BitmapFont(const Image& image, const FontGrid& grid) : glyphs_(std::make_shared<BitmapGlyphs>()) {
  const Sheet cells = Sheet::grid(image, {.cell = grid.cell});
  const ImageData pixels = grid.proportional ? image.data() : ImageData();
  glyphs_->line_height = grid.cell.height;
  glyphs_->gap = grid.gap;
  glyphs_->glyphs[' '].advance = grid.proportional ? grid.cell.width / 2 : grid.cell.width;
  const std::string_view line = grid.characters;
  int index = 0;
  for (std::size_t offset = 0; offset < line.size(); ++index) {
    const Rect source = grid.proportional ? trim_cell(pixels, cells[index].source) : cells[index].source;
    glyphs_->glyphs[decode_code_point(line, offset)] = {.image = image, .source = source, .advance = source.width};
  }
}

double BitmapFont::line_height() const { return glyphs_->line_height + glyphs_->gap; }

Vec2 BitmapFont::measure(std::string_view text) const {
  double width = 0;
  for_each_line(text, [&](std::string_view line) { width = std::max(width, measure_width(*glyphs_, line)); });
  return {width, measure_height(*glyphs_, text)};
}

void BitmapFont::draw(Canvas& canvas, std::string_view text, Vec2 position, const BitmapTextOptions& options) const {
  const BitmapGlyphs& font = *glyphs_;
  const ImageOptions image_options{.scale = {options.scale, options.scale}, .tint = options.color};
  double top = -std::floor(measure_height(font, text) * options.align.y);
  for_each_line(text, [&](std::string_view line) {
    const double left = options.align.x == 0 ? 0 : -std::floor(measure_width(font, line) * options.align.x);
    lay_out_line(font, line, [&](const Glyph& glyph, double pen) {
      if (!glyph.image.empty())
        canvas.draw_image(glyph.image, glyph.source, position + (Vec2(left + pen, top) + glyph.offset) * options.scale,
                          image_options);
    });
    top += line_height();
  });
}

}  // namespace lutin

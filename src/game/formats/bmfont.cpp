#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/files.hpp"
#include "game/formats/asset_files.hpp"
#include "game/formats/bmfont_pages.hpp"
#include "game/formats/document.hpp"
#include "game/formats/image_memo.hpp"
#include "game/sprite/bitmap_glyphs.hpp"
#include "lutin/bitmap_font.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using detail::BitmapGlyphs;
using detail::Node;

/// Returns the `item` elements. XML and JSON nest them in `list`, and the text format has them at the root.
Node::Children get_items(const Node& root, std::string_view list, std::string_view item) {
  if (root[list].kind() == detail::NodeKind::array) return root[list].children();
  return root.children(item).empty() ? root[list].children(item) : root.children(item);
}

/// Converts a character id of the Windows character set `charset` to Unicode. Other tools write Unicode ids under other
/// names.
char32_t read_code_point(const Node& id, std::string_view charset) {
  constexpr std::u32string_view windows_1252 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";  // From 0x80.
  constexpr std::array other_charsets = {"ARABIC",   "BALTIC", "CHINESEBIG5", "EASTEUROPE", "GB2312", "GREEK",
                                         "HANGUL",   "HEBREW", "JOHAB",       "MAC",        "OEM",    "RUSSIAN",
                                         "SHIFTJIS", "THAI",   "TURKISH",     "VIETNAMESE"};
  const int code = id.integer();
  if (code < 0x80) return static_cast<char32_t>(code);
  if (std::ranges::contains(other_charsets, charset))
    id.fail(fmt::format("character {} is in the charset \"{}\"; export the font as Unicode", code, charset));
  return charset == "ANSI" && code - 0x80 < std::ssize(windows_1252) ? windows_1252[code - 0x80]
                                                                     : static_cast<char32_t>(code);
}

std::shared_ptr<BitmapGlyphs> read_font(const Node& root) {
  auto font = std::make_shared<BitmapGlyphs>();
  font->line_height = root.require("common")["lineHeight"].number();
  if (const Node field = root["distanceField"])
    field.fail("\"distanceField\" fonts are not supported; export a bitmap font");

  detail::BmFontPages pages(root);
  for (int index = 0; const Node page : get_items(root, "pages", "page")) {
    const bool is_plain_path = page.kind() == detail::NodeKind::text;
    pages.add_page(is_plain_path ? index++ : page["id"].integer(), is_plain_path ? page : page["file"]);
  }
  const Node info = root["info"];
  const bool has_charset = info["charset"].kind() == detail::NodeKind::text && !info["unicode"].boolean(true);
  const std::string charset = has_charset ? info["charset"].string() : "";
  const auto read_character = [&](const Node& id) { return read_code_point(id, charset); };
  for (const Node node : get_items(root, "chars", "char")) {
    font->glyphs[read_character(node["id"])] = {
        pages.get_image(node),
        {node.pair("x", "y"), {node["width"].number(), node["height"].number()}},
        node.pair("xoffset", "yoffset"),
        node["xadvance"].number()};
  }
  for (const Node node : get_items(root, "kernings", "kerning")) {
    font->kerning[BitmapGlyphs::make_kerning_key(read_character(node["first"]), read_character(node["second"]))] =
        node["amount"].number();
  }
  if (font->glyphs.empty()) root.fail("the font has no characters");
  return font;
}

}  // namespace

BitmapFont BitmapFont::load(std::string_view path, FileSource& files) {
  std::vector<std::byte> bytes = files.read(path);
  if (detail::as_text(bytes).starts_with("BMF"))
    throw Error(files.describe(path) + ": this is a binary BMFont; export it as text or XML");
  detail::ImageMemo memo(files);
  return BitmapFont(read_font(detail::Document(memo, path, std::move(bytes)).root()));
}

BitmapFont BitmapFont::load(std::string_view path) {
  FileSource disk;
  return load(path, disk);
}

BitmapFont AssetLoader<BitmapFont>::load(Assets& assets, std::string_view name) {
  detail::AssetFiles files(assets);
  return BitmapFont::load(name, files);
}

void AssetLoader<BitmapFont>::refresh(const BitmapFont& held, BitmapFont& fresh) {
  *held.glyphs_ = std::move(*fresh.glyphs_);
  fresh = held;
}

}  // namespace lutin

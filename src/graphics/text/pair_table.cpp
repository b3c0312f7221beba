#include "graphics/text/pair_table.hpp"

#include <hb-aat.h>
#include <hb-ot.h>

#include <cstdlib>

namespace lutin::detail {
namespace {

constexpr hb_segment_properties_t latin_properties = {.direction = HB_DIRECTION_LTR, .script = HB_SCRIPT_LATIN};

void for_each_element(const hb_set_t* set, auto visit) {
  for (hb_codepoint_t item = HB_SET_VALUE_INVALID; hb_set_next(set, &item) != 0;) visit(item);
}

Set collect_latin_lookups(hb_face_t* face, hb_tag_t table) {
  const Owned<hb_shape_plan_t, hb_shape_plan_destroy> plan(
      hb_shape_plan_create_cached(face, &latin_properties, nullptr, 0, nullptr));
  Set lookups(hb_set_create());
  hb_ot_shape_plan_collect_lookups(plan.get(), table, lookups.get());
  return lookups;
}

/// The ASCII glyphs that a lookup may replace (`input`), refers to (`all`) and may produce (`output`).
struct LookupGlyphs {
  Set input{hb_set_create()};
  Set all{hb_set_create()};
  Set output{hb_set_create()};

  LookupGlyphs(hb_face_t* face, hb_tag_t table, unsigned lookup, const hb_set_t* ascii_glyphs) {
    hb_ot_layout_lookup_collect_glyphs(face, table, lookup, all.get(), input.get(), all.get(), output.get());
    hb_set_union(all.get(), input.get());
    for (const Set* set : {&input, &all, &output}) hb_set_intersect(set->get(), ascii_glyphs);
  }
};

/// Reduces `lookup_glyphs.input` to glyphs of which ASCII text must contain one to trigger the substitution `lookup`.
void narrow_input(hb_face_t* face, unsigned lookup, const hb_set_t* ascii_glyphs, LookupGlyphs& lookup_glyphs) {
  hb_set_t* input = lookup_glyphs.input.get();
  // A glyph closure does not reveal the substitution of one ASCII glyph by another.
  if (hb_set_is_empty(input) != 0 || hb_set_is_empty(lookup_glyphs.output.get()) == 0) return;
  const auto is_inactive_without = [&](hb_codepoint_t glyph) {
    const Set closure(hb_set_copy(ascii_glyphs));
    hb_set_del(closure.get(), glyph);
    const unsigned old_count = hb_set_get_population(closure.get());
    hb_ot_layout_lookup_substitute_closure(face, lookup, closure.get());
    return hb_set_get_population(closure.get()) == old_count;
  };
  if (is_inactive_without(HB_SET_VALUE_INVALID)) return hb_set_clear(input);
  // Often one glyph is required by every rule, such as "f" for the common ligatures.
  for (hb_codepoint_t glyph = HB_SET_VALUE_INVALID; hb_set_next(input, &glyph) != 0;) {
    if (!is_inactive_without(glyph)) continue;
    hb_set_clear(input);
    return hb_set_add(input, glyph);
  }
}

/// Whether `lookup` of the GPOS `table` only kerns pairs or attaches marks. HarfBuzz does not expose the lookup type.
bool is_pairwise(const Blob& table, unsigned lookup) {
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const unsigned char*>(hb_blob_get_data(table.get(), &size));
  const auto read_uint16 = [&](unsigned offset) -> unsigned {
    return offset + 1 < size ? bytes[offset] << 8 | bytes[offset + 1] : 0;
  };
  constexpr unsigned pair_adjustment = 2;
  constexpr unsigned mark_to_base = 4;
  constexpr unsigned mark_to_mark = 6;
  constexpr unsigned extension = 9;
  constexpr unsigned ignore_base_or_ligature_flags = 0x6;
  const unsigned list_offset = read_uint16(8);
  const unsigned lookup_offset = list_offset + read_uint16(list_offset + 2 + 2 * lookup);
  const unsigned type = read_uint16(lookup_offset) == extension
                            ? read_uint16(lookup_offset + read_uint16(lookup_offset + 6) + 2)
                            : read_uint16(lookup_offset);
  return (type == pair_adjustment && (read_uint16(lookup_offset + 2) & ignore_base_or_ligature_flags) == 0) ||
         (type >= mark_to_base && type <= mark_to_mark);
}

/// Whether `face` has AAT or Graphite tables. They are state machines, and cannot be analyzed by pairs.
bool has_state_machine_layout(hb_face_t* face) {
  return hb_aat_layout_has_substitution(face) != 0 || hb_aat_layout_has_positioning(face) != 0 ||
         hb_aat_layout_has_tracking(face) != 0 ||
         hb_blob_get_length(Blob(hb_face_reference_table(face, HB_TAG('S', 'i', 'l', 'f'))).get()) > 0;
}

}  // namespace

PairTable::PairTable(hb_font_t* font) : font_(font) {
  for (std::atomic<std::int16_t>& entry : kernings_) entry.store(unknown, std::memory_order_relaxed);
  hb_face_t* face = hb_font_get_face(font);
  if (has_state_machine_layout(face)) return;

  const Set ascii_glyphs(hb_set_create());
  for (char32_t character = ' '; character <= '~'; ++character) {
    hb_codepoint_t glyph = 0;
    if (hb_font_get_nominal_glyph(font, character, &glyph) == 0) continue;
    const hb_position_t advance = hb_font_get_glyph_h_advance(font, glyph);
    if (advance > INT16_MAX || hb_ot_layout_get_glyph_class(face, glyph) == HB_OT_LAYOUT_GLYPH_CLASS_MARK) continue;
    letters_[character] = {static_cast<std::uint16_t>(glyph), static_cast<std::int16_t>(advance)};
    hb_set_add(ascii_glyphs.get(), glyph);
  }
  mark_contextual(face, ascii_glyphs.get());
}

/// `measure_kerning` detects a rule of one or two glyphs. In a longer rule, an input glyph is adjacent to another glyph
/// of the rule, so all such pairs are marked as `needs_shaping`.
void PairTable::mark_contextual(hb_face_t* face, const hb_set_t* ascii_glyphs) {
  for_each_element(collect_latin_lookups(face, HB_OT_TAG_GSUB).get(), [&](unsigned lookup) {
    LookupGlyphs lookup_glyphs(face, HB_OT_TAG_GSUB, lookup, ascii_glyphs);
    narrow_input(face, lookup, ascii_glyphs, lookup_glyphs);
    mark_pairs(lookup_glyphs.input.get(), lookup_glyphs.all.get());
  });
  const Blob gpos_table(hb_face_reference_table(face, HB_OT_TAG_GPOS));
  for_each_element(collect_latin_lookups(face, HB_OT_TAG_GPOS).get(), [&](unsigned lookup) {
    if (is_pairwise(gpos_table, lookup)) return;
    const LookupGlyphs lookup_glyphs(face, HB_OT_TAG_GPOS, lookup, ascii_glyphs);
    mark_pairs(lookup_glyphs.input.get(), lookup_glyphs.all.get());
  });
}

void PairTable::mark_pairs(const hb_set_t* input_glyphs, const hb_set_t* context_glyphs) {
  for (char32_t input_character = 0; input_character < character_count; ++input_character) {
    if (hb_set_has(input_glyphs, letters_[input_character].glyph) == 0) continue;
    for (char32_t context_character = 0; context_character < character_count; ++context_character) {
      if (hb_set_has(context_glyphs, letters_[context_character].glyph) == 0) continue;
      kernings_[input_character * character_count + context_character].store(needs_shaping, std::memory_order_relaxed);
      kernings_[context_character * character_count + input_character].store(needs_shaping, std::memory_order_relaxed);
    }
  }
}

int PairTable::measure_kerning(char32_t first, char32_t second, const ShaperBuffer& buffer) const {
  if (letters_[second].glyph == 0) return needs_shaping;
  const std::array<hb_codepoint_t, 2> text = {first, second};
  hb_buffer_clear_contents(buffer.get());
  const unsigned length = first == start ? 1 : 2;
  hb_buffer_add_codepoints(buffer.get(), text.data() + 2 - length, static_cast<int>(length), 0, -1);
  hb_buffer_set_segment_properties(buffer.get(), &latin_properties);
  hb_shape(font_, buffer.get(), nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  if (count != length || positions[0].x_offset != 0 || positions[0].y_offset != 0) return needs_shaping;
  if (first == start) {
    return glyphs[0].codepoint == letters_[second].glyph && positions[0].x_advance == letters_[second].advance
               ? 0
               : needs_shaping;
  }
  // A legacy "kern" table splits the adjustment between the two glyphs.
  const int kerning = positions[0].x_advance + positions[1].x_offset - letters_[first].advance;
  const bool is_kerning_only = glyphs[0].codepoint == letters_[first].glyph &&
                               glyphs[1].codepoint == letters_[second].glyph && positions[1].y_offset == 0 &&
                               positions[1].x_advance - positions[1].x_offset == letters_[second].advance &&
                               std::abs(kerning) < needs_shaping;
  return is_kerning_only ? kerning : needs_shaping;
}

}  // namespace lutin::detail

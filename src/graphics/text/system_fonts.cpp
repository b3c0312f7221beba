#include "graphics/text/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

using Query = Owned<FcPattern, FcPatternDestroy>;
using SortedFonts = Owned<FcFontSet, FcFontSetDestroy>;

constexpr std::size_t max_cache_entries = 256;

const FcChar8* to_fc_string(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

/// Whether `match` has the family of `query`, or one that the configuration binds strongly as its alias.
bool is_requested_family(FcPattern* query, FcPattern* match) {
  FcValue requested;
  FcValueBinding binding{};
  for (int i = 0; FcPatternGetWithBinding(query, FC_FAMILY, i, &requested, &binding) == FcResultMatch; ++i) {
    FcChar8* name = nullptr;
    for (int j = 0; FcPatternGetString(match, FC_FAMILY, j, &name) == FcResultMatch; ++j) {
      if (binding != FcValueBindingWeak && FcStrCmpIgnoreCase(requested.u.s, name) == 0) return true;
    }
  }
  return false;
}

bool covers_cluster(FcPattern* font, Characters cluster) {
  FcCharSet* characters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         std::ranges::all_of(
             cluster, [&](char32_t c) { return FcCharSetHasChar(characters, c) != 0 || is_default_ignorable(c); });
}

class SystemFonts {
 public:
  SharedFace find_family(const Family& family, const FaceStyle& style) {
    const std::scoped_lock lock(mutex_);
    if (families_.size() == max_cache_entries) families_.clear();
    const auto [entry, is_new] =
        families_.try_emplace({family.name, family.generic, style.weight, style.width, style.italic});
    if (is_new) {
      const Query query = make_query(family.name.c_str(), style, nullptr);
      FcResult result{};
      const Query match(FcFontMatch(config_.get(), query.get(), &result));
      if (match && (family.generic || is_requested_family(query.get(), match.get())))
        entry->second = open_face(match.get());
    }
    return entry->second;
  }

  SharedFace find_fallback(Characters cluster, bool emoji, const FaceStyle& style, const char* language) {
    const std::scoped_lock lock(mutex_);
    if (sorted_fonts_.size() == max_cache_entries) sorted_fonts_.clear();
    const auto [entry, is_new] = sorted_fonts_.try_emplace(
        {language != nullptr ? language : "", emoji, style.weight, style.width, style.italic});
    SortedFonts& candidates = entry->second;
    if (is_new) {
      const Query query = make_query(emoji ? "emoji" : "sans-serif", style, emoji ? "und-zsye" : language);
      FcResult result{};
      candidates.reset(FcFontSort(config_.get(), query.get(), FcFalse, nullptr, &result));
    }
    if (!candidates) return nullptr;
    for (FcPattern* font : std::span(candidates->fonts, static_cast<std::size_t>(candidates->nfont))) {
      if (SharedFace face = covers_cluster(font, cluster) ? open_face(font) : nullptr) return face;
    }
    return nullptr;
  }

 private:
  Query make_query(const char* family, const FaceStyle& style, const char* language) const {
    Query query(FcPatternCreate());
    FcPatternAddString(query.get(), FC_FAMILY, to_fc_string(family));
    FcPatternAddDouble(query.get(), FC_WEIGHT, FcWeightFromOpenTypeDouble(style.weight));
    FcPatternAddDouble(query.get(), FC_WIDTH, style.width);
    FcPatternAddInteger(query.get(), FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    if (language != nullptr) FcPatternAddString(query.get(), FC_LANG, to_fc_string(language));
    FcConfigSubstitute(config_.get(), query.get(), FcMatchPattern);
    FcDefaultSubstitute(query.get());
    return query;
  }

  /// Returns null for an unusable `font`, such as a Type 1 or corrupt one. Fallback then tries the next candidate.
  SharedFace open_face(FcPattern* font) {
    FcChar8* file = nullptr;
    int index = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return nullptr;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    index &= 0xffff;  // The high bits select a named instance of a variable font, whose axes are set later.
    const char* path = reinterpret_cast<const char*>(file);
    if (const auto cached = faces_.find(std::tuple(std::string_view(path), index)); cached != faces_.end()) {
      return cached->second;
    }
    SharedFace& face = faces_[{path, index}];
    try {
      face = std::make_shared<Face>(Blob(hb_blob_create_from_file(path)), index, path);
    } catch (const Error&) {
      return nullptr;
    }
    return face;
  }

  std::mutex mutex_;
  Owned<FcConfig, FcConfigDestroy> config_{FcInitLoadConfigAndFonts()};
  std::map<std::tuple<std::string, int>, SharedFace, std::less<>> faces_;  ///< Their files are memory-mapped.
  std::map<std::tuple<std::string, bool, float, float, bool>, SharedFace> families_;
  std::map<std::tuple<std::string, bool, float, float, bool>, SortedFonts> sorted_fonts_;
};

SystemFonts& get_system_fonts() {
  static SystemFonts fonts;
  return fonts;
}

}  // namespace

SharedFace find_system_family(const Family& family, const FaceStyle& style) {
  // Browsers map serif to Times. Fontconfig's default is much wider.
  if (family.generic && family.name == "serif") {
    if (SharedFace times = get_system_fonts().find_family({"Times New Roman"}, style)) return times;
  }
  return get_system_fonts().find_family(family, style);
}

SharedFace find_system_fallback(Characters cluster, bool emoji, const FaceStyle& style, const char* language) {
  return get_system_fonts().find_fallback(cluster, emoji, style, language);
}

}  // namespace lutin::detail

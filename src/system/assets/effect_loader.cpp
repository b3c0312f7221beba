// A separate translation unit, so that only a game that loads an effect links the shader compiler.
#include "core/files.hpp"
#include "lutin/assets.hpp"
#include "lutin/effect.hpp"

namespace lutin {

Effect AssetLoader<Effect>::load(Assets& assets, std::string_view name) {
  return Effect(detail::as_text(assets.read(name)), assets.path(name));
}

Effect Assets::effect(std::string_view name) { return get<Effect>(name); }

}  // namespace lutin

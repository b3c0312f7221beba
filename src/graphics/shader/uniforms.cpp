#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "graphics/shader/effect_data.hpp"
#include "lutin/effect.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using namespace detail;

/// Calls `update(data, uniform)` under the effect's lock, unless a hot reload has removed the uniform `name`.
template <class Update>
void update_uniform(const Effect& effect, std::string_view name, const Update& update) {
  if (effect.empty()) throw Error(fmt::format("an empty effect has no uniform '{}'", name));
  EffectData& data = *effect.data();
  const std::scoped_lock lock(data.mutex);
  const EffectCode& code = *data.state.code;
  const auto user_uniforms = std::span(code.uniforms).subspan(2);
  const auto uniform = std::ranges::find(user_uniforms, name, &Uniform::name);
  if (uniform != user_uniforms.end()) return update(data, *uniform);
  if (std::ranges::contains(data.removed_uniforms, name)) return;
  std::string names;
  for (const Uniform& candidate : user_uniforms) names += (names.empty() ? "" : ", ") + candidate.name;
  throw Error(fmt::format("{}: there is no uniform '{}'. It has: {}", code.name, name, names.empty() ? "none" : names));
}

/// Throws Error, unless a hot reload changed the type of `uniform`, which then keeps its value.
void report_type_mismatch(const EffectData& data, const Uniform& uniform, std::string_view actual) {
  if (std::ranges::contains(data.removed_uniforms, uniform.name)) return;
  const std::string expected =
      uniform.scalar == Scalar::sampler ? "an image" : fmt::format("{} numbers", uniform.words());
  throw Error(
      fmt::format("{}: the uniform '{}' takes {}, not {}", data.state.code->name, uniform.name, expected, actual));
}

std::uint32_t to_word(double number, Scalar scalar) {
  if (scalar == Scalar::real) return std::bit_cast<std::uint32_t>(static_cast<float>(number));
  if (scalar == Scalar::boolean) return number != 0 ? ~0U : 0;
  return std::isnan(number)
             ? 0
             : static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number, -0x1p31, 0x1p32 - 1)));
}

void store_numbers(EffectData& data, const Uniform& uniform, std::span<const double> numbers) {
  const std::size_t element_size = uniform.words() / uniform.count;
  if (uniform.scalar == Scalar::sampler || numbers.size() > uniform.words() || numbers.size() % element_size != 0)
    return report_type_mismatch(data, uniform, std::to_string(numbers.size()));
  std::ranges::transform(numbers, &data.state.words[uniform.first],
                         [&](double x) { return to_word(x, uniform.scalar); });
}

}  // namespace

void Effect::set(std::string_view name, std::span<const double> numbers) const {
  update_uniform(*this, name, [&](EffectData& data, const Uniform& uniform) { store_numbers(data, uniform, numbers); });
}

void Effect::set(std::string_view name, Color color) const {
  const std::array channels = {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
  update_uniform(*this, name, [&](EffectData& data, const Uniform& uniform) {
    store_numbers(data, uniform, std::span(channels).first(uniform.rows == 3 ? 3 : 4));
  });
}

void Effect::set(std::string_view name, const Image& image) const {
  update_uniform(*this, name, [&](EffectData& data, const Uniform& uniform) {
    if (uniform.scalar != Scalar::sampler) return report_type_mismatch(data, uniform, "an image");
    data.state.images[uniform.first] = image;
  });
}

}  // namespace lutin

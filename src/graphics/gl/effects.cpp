#include "graphics/gl/effects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lutin/error.hpp"

namespace lutin::detail::gl {
namespace {

/// An input texture is evicted after this many effect runs without use.
constexpr std::uint64_t eviction_age = 64;

constexpr const char* vertex_shader = R"(
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
)";

}  // namespace

EffectRunner::LinkedProgram::LinkedProgram(Gpu& gpu, const std::shared_ptr<const EffectCode>& from)
    : code(from), program(gpu, vertex_shader, from->glsl), words_location(program.get_uniform_location("words")) {
  program.use();
  for (std::size_t unit = 0; unit < from->image_count; ++unit)
    gpu.gl.uniform1i(program.get_uniform_location(fmt::format("image{}", unit).c_str()), static_cast<GLint>(unit));
}

const EffectRunner::LinkedProgram& EffectRunner::get_program(const std::shared_ptr<const EffectCode>& code) {
  programs_.remove_if([](const LinkedProgram& entry) { return entry.code.expired(); });
  const auto cached =
      std::ranges::find_if(programs_, [&](const LinkedProgram& entry) { return entry.code.lock() == code; });
  try {
    return cached != programs_.end() ? *cached : programs_.emplace_back(gpu_, code);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", code->name, error.what()));
  }
}

const Texture& EffectRunner::get_input_texture(const Bitmap& bitmap, const Texture* source_texture) {
  const Size size = bitmap.size();
  if (std::max(size.width, size.height) > gpu_.max_side) {
    throw Error(fmt::format("an effect cannot sample an image of {} x {} pixels: the maximum texture size is {}",
                            size.width, size.height, gpu_.max_side));
  }
  auto input = std::ranges::find(inputs_, bitmap.serial(), &Input::serial);
  if (input == inputs_.end()) {
    input = std::ranges::find_if(inputs_,
                                 [&](const Input& in) { return in.texture.size() == size && in.last_used != clock_; });
    if (input == inputs_.end()) input = inputs_.insert(input, {Texture(gpu_, size)});
    const IntRect bounds = IntRect::from_size(size);
    if (source_texture != nullptr) {
      input->texture.copy(bounds, *source_texture);
    } else {
      input->texture.upload(bounds, bitmap.row(0), bitmap.stride());
    }
    input->serial = bitmap.serial();
  }
  input->last_used = clock_;
  inputs_.splice(inputs_.end(), inputs_, input);
  return input->texture;
}

void EffectRunner::run(const EffectCall& call, std::span<const Texture* const> source_textures, const Texture& target,
                       Size size) {
  const EffectState& effect = call.effect;
  ++clock_;
  inputs_.remove_if([&](const Input& input) { return clock_ - input.last_used > eviction_age; });
  // Updating a texture changes a unit's binding, so all are updated before any is bound.
  std::array<const Texture*, EffectCode::max_images> textures{};
  for (std::size_t i = 0; i < textures.size(); ++i) {
    if (!effect.images[i].empty()) textures[i] = &get_input_texture(*effect.images[i].bitmap(), source_textures[i]);
  }
  for (std::size_t i = 0; i < textures.size(); ++i) {
    if (textures[i] == nullptr) continue;
    textures[i]->bind(static_cast<Unit>(i));
    textures[i]->set_smooth(call.smooth);
  }
  const LinkedProgram& linked = get_program(effect.code);
  linked.program.use();
  gpu_.gl.uniform_uints[3](linked.words_location, static_cast<GLsizei>(effect.code->get_vector_count()),
                           effect.words.data());
  target.bind_framebuffer();
  passes_.draw_fullscreen(IntRect::from_size(size));
}

}  // namespace lutin::detail::gl

// Validates an effect's source with glslang, and compiles it for each renderer. Only a game that constructs an Effect
// links this file.
#include <fmt/core.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <mutex>
#include <regex>

#include "core/files.hpp"
#include "graphics/shader/effect_data.hpp"
#include "graphics/shader/lowering.hpp"
#include "graphics/shader/source_limits.hpp"
#include "graphics/shader/zero_initialization.hpp"
#include "lutin/effect.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using namespace detail;

constexpr std::size_t max_source_bytes = 64 << 10;

constexpr const char* preamble = R"(#version 300 es
precision highp float;
precision highp int;
in vec2 lutin_internal_uv;
out vec4 lutin_internal_result;
uniform sampler2D source;
uniform vec2 source_size;
vec4 lutin_internal_texture(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
vec4 lutin_internal_texture(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, 0.0); }
vec4 lutin_internal_texel(sampler2D image, ivec2 at, int level) {
  return texelFetch(image, clamp(at, ivec2(0), textureSize(image, 0) - 1), 0);
}
#define texture lutin_internal_texture
#define textureLod lutin_internal_texture
#define texelFetch lutin_internal_texel
#line 1
)";

constexpr const char* epilogue =
    "\nvoid main() { lutin_internal_result = effect(lutin_internal_texture(source, lutin_internal_uv), "
    "lutin_internal_uv); }\n";

/// Formats the first error of glslang's `log`, whose format is "ERROR: 0:LINE: CAUSE".
std::string format_compile_error(const std::string& log, std::string_view name, std::string_view glsl) {
  std::smatch match;
  if (!std::regex_search(log, match, std::regex(R"(ERROR: (?:\d+:(\d+): )?(?:'' : +)?([^\n]{0,300}))")))
    return fmt::format("{}: {}", name, log);
  std::string cause = match[2];
  cause.erase(cause.find_last_not_of(' ') + 1);
  if (cause == "memory exhausted") cause = "this is nested past the limit of the GLSL parser";
  // glslang quotes one byte of such a character, often a no-break space that was pasted.
  if (std::ranges::any_of(cause, [](unsigned char byte) { return byte >= 0x80; }) && cause.contains("unexpected token"))
    cause = "this line has a character that is not ASCII, which GLSL allows only in comments";
  if (!match[1].matched) return fmt::format("{}: {}", name, cause);
  const long last_line = std::ranges::count(glsl, '\n') + 1;
  const long line = std::stol(match[1]);
  if (line <= last_line) return fmt::format("{}:{}: {}", name, line, cause);
  if (cause.contains("'main'")) return fmt::format("{}: an effect must not define 'main'", name);
  if (cause.contains("syntax")) return fmt::format("{}:{}: the shader ends too soon", name, last_line);
  return fmt::format("{}: it must define vec4 effect(vec4 color, vec2 uv)", name);
}

std::vector<std::uint32_t> to_spirv(std::string_view glsl, std::string_view name) {
  // glslang's tables are shared, and live until the program ends.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  const std::string text = fmt::format("{}{}{}", preamble, glsl, epilogue);
  const char* const source_pointer = text.c_str();
  TBuiltInResource resources{};
  resources.maxDrawBuffers = resources.maxDualSourceDrawBuffersEXT = 1;
  resources.minProgramTexelOffset = -8;
  resources.maxProgramTexelOffset = 7;
  resources.limits = {true, true, true, true, true, true, true, true, true};  // Only GLSL ES 1.00 lacks any.
  glslang::TShader shader(EShLangFragment);
  shader.setStrings(&source_pointer, 1);
  if (!shader.parse(&resources, 300, false, EShMsgDefault))
    throw Error(format_compile_error(shader.getInfoLog(), name, glsl));
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(EShMsgDefault)) throw Error(format_compile_error(program.getInfoLog(), name, glsl));
  std::vector<std::uint32_t> words;
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &options);
  return words;
}

std::vector<std::uint32_t> to_zero_initialized_spirv(std::string_view glsl, std::string_view name) {
  try {
    return to_spirv(effect::add_zero_initializers(glsl), name);
  } catch (const Error&) {
    // Either `glsl` has an error, which is reported against the original source, or a macro was parsed as a type.
    return to_spirv(glsl, name);
  }
}

std::shared_ptr<const EffectCode> compile_effect(std::string_view text, std::string_view name) {
  if (text.size() > max_source_bytes)
    throw Error(fmt::format("{}: an effect is limited to {} bytes", name, max_source_bytes));
  if (text.contains('\0')) throw Error(fmt::format("{}: an effect must be UTF-8 text", name));
  // The preamble has the version directive.
  static const std::regex version(R"(#[ \t]{0,9}version[ \t][ \t\w]{0,40})");
  static const std::regex line_end("\r\n?");
  const std::string glsl = std::regex_replace(std::regex_replace(std::string(text), line_end, "\n"), version, "");
  effect::check_source_limits(glsl, name);
  const std::vector<std::uint32_t> words = to_zero_initialized_spirv(glsl, name);
  return std::make_shared<EffectCode>(effect::lower(effect::Module(words), std::string(name)));
}

bool has_same_declaration(const Uniform& a, const Uniform& b) {
  return a.name == b.name && a.scalar == b.scalar && a.rows == b.rows && a.columns == b.columns;
}

}  // namespace

Effect::Effect(std::string_view glsl, std::string_view name) : data_(std::make_shared<EffectData>()) {
  data_->state.code = compile_effect(as_text(as_bytes(glsl)), name);
}

Effect Effect::load(std::string_view path) { return Effect(as_text(read_file(path, max_source_bytes)), path); }

void AssetLoader<Effect>::refresh(const Effect& held, Effect& fresh) {
  EffectState new_state = fresh.data()->take_snapshot();
  fresh = held;
  EffectData& data = *held.data();
  const std::scoped_lock lock(data.mutex);
  EffectState& old_state = data.state;
  for (const Uniform& old_uniform : old_state.code->uniforms) {
    const auto& uniforms = new_state.code->uniforms;
    const auto new_uniform = std::ranges::find_if(
        uniforms, [&](const Uniform& candidate) { return has_same_declaration(old_uniform, candidate); });
    if (new_uniform == uniforms.end()) {
      if (!std::ranges::contains(data.removed_uniforms, old_uniform.name))
        data.removed_uniforms.push_back(old_uniform.name);
    } else if (old_uniform.scalar == Scalar::sampler) {
      new_state.images[new_uniform->first] = old_state.images[old_uniform.first];
    } else {
      std::copy_n(&old_state.words[old_uniform.first], std::min(old_uniform.words(), new_uniform->words()),
                  &new_state.words[new_uniform->first]);
    }
  }
  // The game cannot set a new sampler until it is rebuilt, so the sampler gets a placeholder image.
  for (const Uniform& uniform : new_state.code->uniforms) {
    if (uniform.scalar == Scalar::sampler && uniform.first > 0 && new_state.images[uniform.first].empty())
      new_state.images[uniform.first] = Image(ImageData({1, 1}));
  }
  old_state = std::move(new_state);
}

}  // namespace lutin

// The intermediate representation (IR) of an effect: bytecode for the CPU interpreter, and GLSL generated from the same
// graph, so that the renderers agree. Only compiler.cpp links glslang.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lutin/image.hpp"

namespace lutin::detail {

/// Each works on 32-bit words, one for each pixel. True is all ones.
enum class Op : std::uint8_t {
  // These read only `immediate`.
  constant,
  uniform,
  width,  ///< Of an image.
  height,
  u,
  v,
  // These read the word at index `immediate` + a.
  indexed_uniform,
  indexed_constant,  ///< From `Routine::constant_table`.
  // Floats
  add,
  subtract,
  multiply,
  multiply_add,
  divide,
  min,
  max,
  floor,
  round,
  sqrt,
  sin,
  cos,
  exp2,
  log2,
  less,
  less_equal,
  equal,
  to_int,
  // Integers
  int_add,
  int_subtract,
  int_multiply,
  int_divide,
  uint_divide,
  int_less,
  int_equal,
  shift_left,
  shift_right,
  shift_right_signed,
  to_float,
  // Bits
  bit_and,
  bit_or,
  bit_xor,
  select,
  // Pixels
  channel,  ///< From 0 to 1, and not premultiplied.
  sample,
  own_pixel,  ///< The sample of the source at this pixel's own (u, v).
  // Loops
  copy,
  assign,  ///< Copies b to a.
  repeat,  ///< Goes back to instruction `immediate`, if a is true for any pixel.
};

struct Instruction {
  Op op = Op::constant;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t immediate = 0;
  std::uint32_t out = 0;  ///< For `repeat`, its line in the shader.
};

struct Routine {
  static constexpr int max_unrolled_iterations = 64;  ///< Of one loop. The rest are executed by `repeat`.
  static constexpr int max_repeats = 65536;           ///< For one pixel, in all loops together.

  std::vector<Instruction> instructions;
  std::vector<std::uint32_t> constant_table;
  std::size_t body = 0;  ///< Those before this one give every pixel the same.
  std::size_t registers = 0;
  std::array<std::uint32_t, 4> result{};
};

enum class Scalar : std::uint8_t { real, integer, unsigned_integer, boolean, sampler };

struct Uniform {
  std::string name;
  Scalar scalar = Scalar::real;
  int rows = 1;
  int columns = 1;
  int count = 1;          ///< More than 1 in an array.
  std::size_t first = 0;  ///< Among the words, or for a sampler among the images.

  [[nodiscard]] std::size_t words() const { return static_cast<std::size_t>(rows) * columns * count; }
};

struct EffectCode {
  static constexpr std::size_t max_images = 8;
  static constexpr std::size_t max_words = 896;  ///< The 224 vectors that every OpenGL ES 3.0 driver has.

  std::string name;
  /// A generated fragment shader without a version directive. It reads `in vec2 uv`, `uniform uvec4 words[]` and
  /// `uniform sampler2D image0`, `image1` and so on, and writes a premultiplied color.
  std::string glsl;
  std::vector<Uniform> uniforms;  ///< `source` is image 0, and `source_size` is words 0 and 1.
  std::size_t image_count = 0;
  std::size_t word_count = 0;
  Routine routine;

  /// The length of `words` in `glsl`.
  [[nodiscard]] std::size_t get_vector_count() const { return (word_count + 3) / 4; }
};

/// An effect's code and uniform values. Copying it allocates nothing.
struct EffectState {
  std::shared_ptr<const EffectCode> code;
  std::array<std::uint32_t, EffectCode::max_words> words{};
  std::array<Image, EffectCode::max_images> images;
};

/// One use of an effect. It has an image for every sampler.
struct EffectCall {
  const EffectState& effect;
  bool smooth;
};

}  // namespace lutin::detail

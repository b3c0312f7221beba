// An effect that loads gives the same, defined result on the CPU, desktop OpenGL and OpenGL ES.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "graphics/canvas/fixture.hpp"
#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "graphics/shader/effect_data.hpp"
#include "lutin/error.hpp"
#include "system/platform/egl_context.hpp"

namespace lutin {
namespace {

using detail::GlDialect;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Size canvas_size = {16, 4};
using Row = std::array<int, canvas_size.width>;

template <GlDialect dialect>
Canvas make_gl_canvas() {
  static const detail::gl::Renderer renderer(detail::make_offscreen_context(dialect));
  return detail::make_canvas(renderer.make_surface(canvas_size));
}

/// `body` returns the red level, from 0 to 255, of the pixel in column `x`. The uniform `zero` defeats constant
/// folding.
Effect make_effect(const std::string& body, const std::string& declarations = "") {
  return Effect(declarations + "\nuniform float zero;\nfloat get_level(int x) {\n" + body + R"(
}
vec4 effect(vec4 color, vec2 uv) { return vec4(get_level(int(uv.x * source_size.x)) / 255.0, 0.0, 0.0, 1.0); })");
}

void expect_levels(const Effect& effect, const std::function<int(int x)>& get_expected) {
  Row expected{};
  for (int x = 0; x < canvas_size.width; ++x) expected[x] = get_expected(x);
  std::pair<const char*, Canvas> canvases[] = {{"cpu", Canvas(canvas_size)},
                                               {"desktop", make_gl_canvas<GlDialect::desktop>()},
                                               {"es", make_gl_canvas<GlDialect::es>()}};
  for (auto& [renderer_name, canvas] : canvases) {
    canvas.clear(Color(100, 0, 0));
    canvas.apply_effect(effect);
    const ImageData pixels = read_pixels(canvas);
    Row actual{};
    for (int x = 0; x < canvas_size.width; ++x) actual[x] = pixels.at(x, 1).r;
    EXPECT_EQ(actual, expected) << renderer_name;
  }
}

void expect_level(const Effect& effect, int expected) {
  expect_levels(effect, [&](int /*x*/) { return expected; });
}

std::string get_generated_glsl(const Effect& effect) { return effect.data()->take_snapshot().code->glsl; }

TEST(EffectPortability, AcceptsIdentifiersThatOtherDialectsReserve) {
  for (const std::string name : {"packed", "row_major", "noise2", "ftransform", "texture2D", "webgl_x", "_webgl_x",
                                 "lutin_uv", "lutin_straight", "lutin_effect", "words", "image0", "result", "F"}) {
    SCOPED_TRACE(name);
    const Effect with_uniform = make_effect("return " + name + ";", "uniform float " + name + ";");
    with_uniform.set(name, 40);
    expect_level(with_uniform, 40);
    expect_level(make_effect("return " + name + "(vec2(zero));", "float " + name + "(vec2 p) { return p.x + 50.0; }"),
                 50);
  }
}

TEST(EffectPortability, RejectsADefinitionOfMain) {
  EXPECT_THAT([] { make_effect("return 1.0;", "void main() {}"); }, ThrowsMessage<Error>(HasSubstr("'main'")));
}

TEST(EffectPortability, PredefinesTheMacrosOfGlslEs300) {
  expect_level(make_effect(R"(
#if defined(GL_ES) && __VERSION__ == 300 && GL_FRAGMENT_PRECISION_HIGH == 1 && !defined(GL_core_profile)
    return 10.0;
#else
    return 20.0;
#endif)"),
               10);
}

TEST(EffectPortability, IgnoresPrecisionQualifiers) {
  expect_levels(
      make_effect("lowp float sum = 50000.0 + float(x); return sum - zero - 50000.0;", "precision mediump float;"),
      [](int x) { return x; });
}

TEST(EffectPortability, ZeroesUninitializedVariables) {
  expect_levels(make_effect(R"(
    vec2 local; mat2 matrix; float array[2]; Pair pair;
    local += float(x); global += 1.0;
    return local.y + matrix[1][1] + array[1] + pair.second + global;)",
                            "float global; struct Pair { float first, second; };"),
                [](int x) { return x + 1; });
}

TEST(EffectPortability, ZeroesAVariableInEachIterationOfItsLoop) {
  expect_levels(make_effect(R"(
    float total;
    for (int i; i < x; ++i) {
      highp float one = 1.0, scalar, array[2];
      struct Pair { float first, second; };
      Pair pair;
      for (int j; j < 2; ++j) scalar += one;
      total += scalar + ++array[1] + ++pair.second;
    }
    return total;)"),
                [](int x) { return 4 * x; });
}

TEST(EffectPortability, ZeroesAnOutParameterInEachCall) {
  expect_levels(make_effect(R"(
    float total = 0.0, scalar = 9.0, array[2];
    for (int i = 0; i < x; ++i) { increment(scalar, array); total += scalar + array[1]; }
    return total;)",
                            "void increment(out highp float a, out float b[2]) { a += 1.0; b[1] += 2.0; }"),
                [](int x) { return 3 * x; });
}

TEST(EffectPortability, AcceptsAMacroThatLooksLikeAType) {
  expect_level(make_effect("float level; level += 7.0; RETURN level;", "#define RETURN return"), 7);
}

TEST(EffectPortability, PacksScalarUniformArraysUpToTheLimit) {
  std::vector<double> wave(893);
  for (std::size_t i = 0; i < wave.size(); ++i) wave[i] = static_cast<double>(i % 251);
  const Effect effect = make_effect("return wave[892 - x * 59];", "uniform float wave[893];");
  effect.set("wave", wave);
  expect_levels(effect, [](int x) { return (892 - x * 59) % 251; });
  EXPECT_THAT(get_generated_glsl(effect), HasSubstr("uniform uvec4 words[224];"));
  EXPECT_LT(effect.data()->take_snapshot().code->routine.instructions.size(), 50);
}

TEST(EffectPortability, IndexesAUniformArrayOfVectorsOnBothLevels) {
  std::vector<double> values(18);
  std::iota(values.begin(), values.end(), 0);
  const Effect effect = make_effect("return points[x / 3][x % 3] + 10.0 * points[x % 6].z;", "uniform vec3 points[6];");
  effect.set("points", values);
  expect_levels(effect, [](int x) { return x + 10 * (x % 6 * 3 + 2); });
}

TEST(EffectPortability, ClampsAnIndexThatIsOutOfRange) {
  const auto get_expected = [](int x) { return 10 * (std::clamp(x - 4, 0, 5) + 1); };
  const std::string values = "float[](10.0, 20.0, 30.0, 40.0, 50.0, 60.0)";
  expect_levels(make_effect("return table[x - 4];", "const float table[6] = " + values + ";"), get_expected);
  expect_levels(make_effect("float local[6] = " + values + "; local[0] += zero; return local[x - 4];"), get_expected);
  expect_levels(make_effect("return (vec2(10, 20) + zero)[x - 4];"), [](int x) { return x <= 4 ? 10 : 20; });
}

TEST(EffectPortability, DividesAnIntegerByZeroToZero) {
  expect_level(make_effect("return float(x / int(zero)) + float(uint(x) / uint(zero)) + 5.0;"), 5);
}

TEST(EffectPortability, TruncatesTheDivisionOfNegativeIntegers) {
  expect_levels(make_effect("return float(100 + (x - 8) % 3 + (x - 8) / -3 * 10);"),
                [](int x) { return 100 + (x - 8) % 3 + (x - 8) / -3 * 10; });
}

TEST(EffectPortability, MasksAShiftCount) {
  expect_levels(make_effect("return float(x << 33 + int(zero));"), [](int x) { return 2 * x; });
}

TEST(EffectPortability, DefinesPowForABaseThatIsNotPositive) {
  expect_levels(make_effect("return pow(-float(x), 2.0) + pow(-float(x), 1.5 + zero);"), [](int x) { return x * x; });
}

TEST(EffectPortability, DefinesSmoothstepWithReversedEdges) {
  expect_levels(make_effect("return 200.0 * smoothstep(8.0, 7.0, float(x));"), [](int x) { return x < 8 ? 200 : 0; });
}

TEST(EffectPortability, KeepsALongLoopRolledForTheDriver) {
  const Effect effect = make_effect(R"(
    float sum = 0.0;
    for (int i = 0; i < 30; ++i) {
      for (int j = 0; j < 30; ++j) sum += texture(source, vec2(i + x, j) / 30.0).r * weights[j % 5];
    }
    return sum * 255.0 / 900.0;)",
                                    "const float weights[5] = float[](0.0, 1.0, 2.0, 3.0, 4.0);");
  EXPECT_LT(get_generated_glsl(effect).size(), 8000);
  expect_level(effect, 200);
}

TEST(EffectPortability, SkipsAnUntakenBranchOnTheGpu) {
  const Effect effect = make_effect("if (x < 8) return 1.0; return texture(source, vec2(x) / 20.0).r * 255.0;");
  EXPECT_THAT(get_generated_glsl(effect), testing::ContainsRegex("if \\(v[0-9]+ != 0u\\) \\{[^}]*textureLod"));
  expect_levels(effect, [](int x) { return x < 8 ? 1 : 100; });
}

}  // namespace
}  // namespace lutin

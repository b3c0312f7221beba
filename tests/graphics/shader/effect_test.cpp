#include <gmock/gmock.h>

#include "core/simd.hpp"
#include "core/workers.hpp"
#include "graphics/canvas/fixture.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Effect make_effect(const std::string& body, const std::string& declarations = "") {
  return Effect(declarations + "\nvec4 effect(vec4 color, vec2 uv) {\n" + body + "\n}", "test.glsl");
}

Canvas shade_canvas(Canvas canvas, const Effect& effect) {
  canvas.apply_effect(effect);
  return canvas;
}

constexpr const char* helpers = R"(
struct Ray { vec2 from; float steps[3]; };
int calls = 0;
float first_past(float limit) {
  for (float x = 0.0; ; x += 0.125) { if (x > limit) return x; }
  return -1.0;
}
bool counted(bool value) { ++calls; return value; }
void swap(inout float a, inout float b, out float sum) { float t = a; a = b; b = t; sum = a + b; }
vec4 twice(sampler2D image, vec2 at) { return texture(image, at) + textureLod(image, at * 0.5, 0.0); }
)";

/// Effect bodies whose interpreter output is compared with the GL driver's.
constexpr const char* bodies[] = {
    "return vec4(sin(uv.x * 20.0), cos(uv.y * 20.0), tan(uv.x), 1.0) * 0.5 + 0.5;",
    "vec2 p = uv * 2.0 - 1.0; return vec4(atan(p.y, p.x) / 6.3 + 0.5, asin(p.x) / 3.2 + 0.5, acos(p.y) / 3.2, 1.0);",
    "return vec4(pow(uv.x, uv.y * 3.0), exp(-uv.x * 4.0), log(1.0 + uv.y) * inversesqrt(1.0 + uv.x), 1.0);",
    "return vec4(tanh(uv.x * 3.0), sinh(uv.y) / cosh(uv.x), asinh(uv.x) * acosh(1.0 + uv.y) + atanh(uv.x / 4.0), 1.0);",
    "vec2 p = uv * 8.0 - 4.0; return vec4(mod(p.x, 1.5) / 1.5, abs(trunc(p.y) + ceil(p.x) + round(p.y)) / 12.0, "
    "sign(p.x), 1.0);",
    "return vec4(smoothstep(0.2, 0.8, uv), mix(0.2, fract(uv.x * 4.0), step(0.5, uv.y)), clamp(uv.x * 2.0, 0.3, 0.9));",
    "vec3 n = normalize(vec3(uv - 0.5, 0.4)), i = vec3(0, 0.6, -0.8); return vec4(abs(reflect(i, n) + refract(i, n, "
    "0.7) +"
    " cross(n, i) * distance(n, i) + faceforward(n, i, n)) / 4.0, 1.0);",
    "mat3 m = mat3(2.0, uv, uv.y, 2.0, 0.3, 0.1, uv.x, 3.0); return vec4(abs(inverse(m) * vec3(1, uv) + vec3(uv, 1) *"
    " (transpose(m) * m) / 40.0), determinant(m) / 13.0);",
    "mat2x3 m = outerProduct(vec3(uv, 1), uv); return vec4(m * uv / 2.0 + transpose(m)[1].xyx * 0.2, 1.0);",
    "ivec2 p = ivec2(uv * source_size); return vec4((p.x ^ p.y) % 7, clamp(abs(p.x - 40) / 5, 1, 6), (p.y - 99 >> 3 & "
    "7) + sign(p.x - 9), 8) / 8.0;",
    "uvec2 p = uvec2(uv * source_size); uint h = (p.x * 2654435761u ^ p.y << 9) * 40503u; return vec4(float(h) / "
    "4294967296.0,"
    " float(h / 77777u % 5u) / 5.0, max(h, 1u << 31) == h, 1.0);",
    "if (uv.x < 0.3) return color.bgra; else if (uv.y < 0.5) color.g = 1.0; else color.rb = uv; return color;",
    "vec2 c = uv * 3.0 - vec2(2, 1.5), z = vec2(0); int n = 0; while (n < 6 && dot(z, z) < 4.0) { z = vec2(z.x * z.x - "
    "z.y * z.y,"
    " 2.0 * z.x * z.y) + c; ++n; } return vec4(float(n) / 6.0, first_past(uv.x), 0, 1);",
    "float s = 0.0; for (int i = 0; i < int(uv.x * 9.0); ++i) { if (i == 2) continue; int j = 0; do { s += 0.02; if (j "
    "> i) break; }"
    " while (float(++j) < uv.y * 7.0); } return vec4(s, 0, 0, 1);",
    "float a = 0.0, b = 1.0, sum = 0.0; for (int i = 0; i < 70 + int(uv.x * 4.0); ++i) swap(a, b, sum); return vec4(a, "
    "b, sum / 2.0, 1);",
    "float v = 0.0; switch (int(uv.x * 6.0)) { case 0: v += 0.1; case 1: v += 0.2; break; case 4: v += 0.3; default: v "
    "+= 0.4;"
    " case 2: v += 0.1; } return vec4(v, 0, 0, 1);",
    "Ray r = Ray(uv, float[](0.1, 0.5, 0.9)); int i = int(uv.x * 3.0); r.steps[2 - i] = uv.y; color[i] = 0.3; return "
    "vec4(r.steps[i],"
    " (color * 0.5)[int(uv.y * 3.0)], r.from.y, 1);",
    "bool b = uv.x > 0.5 && counted(uv.y > 0.5) || counted(false); return vec4(b, float(calls) / 2.0, any(lessThan(uv, "
    "vec2(0.25))), 1);",
    "if (length(uv - 0.5) > 0.4) discard; return twice(source, uv * 1.4 - 0.2) / 2.0;",
    "return texelFetch(source, textureSize(source, 0) - ivec2(uv * 80.0), 0);",
};

Canvas draw_test_image(Canvas canvas) {
  canvas.draw_image(make_image_from_pixels({2, 2}, {red, {0, 255, 0, 200}, blue, white}), 0, 0, canvas.width(),
                    canvas.height());
  return canvas;
}

TEST_P(Drawing, InterpreterMatchesTheGlDriver) {
  for (const char* body : bodies) {
    const Effect effect = make_effect(body, helpers);
    const Canvas actual = shade_canvas(draw_test_image(make_canvas({64, 32})), effect);
    EXPECT_TRUE(images_match(actual, shade_canvas(draw_test_image(Canvas(64, 32)), effect), 2)) << body;
    EXPECT_GT(sum_alpha(actual), 500) << body;
  }
}

TEST(Effects, AreDeterministicAcrossCpuConfigurations) {
  std::vector<std::string> all_bodies(std::begin(bodies), std::end(bodies));
  all_bodies.emplace_back(
      "float bad = sqrt(uv.x - 0.5) / floor(uv.y * 2.0); return vec4(min(bad, 0.5), sin(bad), float(int(bad)), 1) +"
      " texture(source, vec2(bad, -bad)) * 0.2;");
  for (const std::string& body : all_bodies) {
    const auto draw = [&] {
      return read_pixels(shade_canvas(draw_test_image(Canvas(203, 170)), make_effect(body, helpers)));
    };
    detail::limit_workers(1);
    const ImageData expected = draw();
    detail::limit_workers(3);
    for (const std::int64_t target : detail::get_simd_targets()) {
      detail::use_simd_target(target);
      EXPECT_TRUE(draw() == expected) << target << ": " << body;
    }
    detail::use_simd_target(0);
    detail::limit_workers(0);
  }
}

TEST_P(Drawing, EffectCapturesEachUniformTypeAtDrawTime) {
  const Effect effect =
      make_effect("return vec4(on ? tint * gain[pick.y] : texture(extra, turn * uv).rgb, float(level) / 255.0);",
                  "uniform bool on; uniform vec3 tint; uniform float gain[3]; uniform ivec2 pick;"
                  "uniform uint level; uniform mat2 turn; uniform sampler2D extra; uniform float unused;");
  Canvas canvas = make_canvas();
  canvas.set_effect(effect);
  EXPECT_THAT([&] { canvas.fill_rect(0, 0, 9, 9); }, ThrowsMessage<Error>(HasSubstr("extra has not been given")));
  effect.set("extra", make_image_from_pixels({2, 1}, {red, blue}));
  effect.set("on", true);
  effect.set("tint", Color(200, 100, 0));
  effect.set("gain", {0, 0.5});
  effect.set("pick", Vec2(0, 1));
  effect.set("level", 255);
  effect.set("unused", 1);
  canvas.fill_rect(0, 0, 50, 100);
  effect.set("on", false);
  effect.set("turn", {0, 0, 1, 0});
  canvas.fill_rect(50, 0, 50, 100);
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 50, 100), {100, 50, 0}));
  EXPECT_TRUE(has_color(canvas, Rect(50, 0, 50, 20), red));
  EXPECT_TRUE(has_color(canvas, Rect(50, 80, 50, 20), blue));

  EXPECT_THAT([&] { effect.set("tnit", 1); }, ThrowsMessage<Error>(HasSubstr("tint")));
  EXPECT_THAT([&] { effect.set("tint", 1); }, ThrowsMessage<Error>(HasSubstr("takes 3 numbers, not 1")));
  EXPECT_THAT([&] { effect.set("extra", 1); }, ThrowsMessage<Error>(HasSubstr("takes an image")));
}

TEST_P(Drawing, EffectSamplesOnlyTheSpriteInItsLocalSpace) {
  const Image sheet = make_image_from_pixels({3, 1}, {green, red, green});
  Canvas canvas = make_canvas();
  canvas.draw_image(make_image_from_pixels({1, 1}, {green}), 0, 0, 1, 1);
  canvas.save();
  canvas.set_effect(make_effect("return uv.x < 0.5 ? texture(source, uv * 40.0 - 10.0) : color.bgra;"));
  canvas.draw_image(sheet, {1, 0, 1, 1}, {50, 50}, {.pivot = Vec2(0.5, 0.5), .scale = {40, 40}, .flip_x = true});
  canvas.restore();
  EXPECT_TRUE(canvas.effect().empty());
  EXPECT_TRUE(has_color(canvas, Rect(50, 30, 20, 40), red));
  EXPECT_TRUE(has_color(canvas, Rect(30, 30, 20, 40), blue));
}

/// Fills a half-transparent yellow rectangle whose left half is offscreen. The effect inverts it where `uv.x` < 0.75.
Canvas draw_partly_inverted_rect(Canvas canvas) {
  canvas.set_effect(make_effect("return vec4(uv.x < 0.75 ? 1.0 - color.rgb : color.rgb, color.a);"));
  fill_rect(canvas, {-100, 0, 200, 50}, Color(255, 255, 0, 128));
  return canvas;
}

TEST_P(Drawing, EffectColorsAreNotPremultiplied) {
  const Canvas canvas = draw_partly_inverted_rect(make_canvas({100, 100}, white));
  EXPECT_TRUE(has_color(canvas, Rect(0, 0, 50, 50), {127, 127, 255}));
}

TEST_P(Drawing, EffectCoordinatesSpanTheOffscreenPartOfADraw) {
  const Canvas canvas = draw_partly_inverted_rect(make_canvas({100, 100}, white));
  EXPECT_TRUE(has_color(canvas, Rect(50, 0, 50, 50), {255, 255, 127}));
  EXPECT_TRUE(has_color(canvas, Rect(0, 50, 100, 50), white));
}

TEST(Effects, ErrorsNameTheSourceLine) {
  const auto expect_error = [](const std::string& body, const std::string& declarations, const char* message) {
    EXPECT_THAT([&] { (void)shade_canvas(Canvas(9, 9), make_effect(body, declarations)); },
                ThrowsMessage<Error>(HasSubstr(message)));
  };
  expect_error("return color\n+;", "", "test.glsl:4: syntax error");
  expect_error("return colour;", "", "test.glsl:3: 'colour' : undeclared");
  expect_error("return color; {", "", "ends too soon");
  expect_error("\nreturn dFdx(color);", "", "test.glsl:4: this line calls a function that effects do not support");
  expect_error("return textureOffset(source, uv, ivec2(1));", "", "test.glsl:3: this line calls");
  expect_error("return gl_FragCoord;", "", "gl_FragCoord");
  expect_error("return color;", "uniform samplerCube sky;", "'sky' must be a sampler2D");
  expect_error("while (true) color *= 0.5;\nreturn color;", "", "test.glsl:3: this loop never ends");
  expect_error("while (uv.x > 0.0) uv.y += 1.0;\nreturn uv.yyyy;", "", "test.glsl:3: this loop has not ended");
  expect_error("return f(color);", "vec4 f(vec4 c) { return f(c); }", "Recursion");
  expect_error("float a[1000000]; return vec4(a[int(uv.x)]);", "", "test.glsl");
  expect_error(
      "for (int i = 0; i < 60; ++i) for (int j = 0; j < 60; ++j) for (int k = 0; k < 60; ++k) color *= uv.x; return "
      "color;",
      "", "too long");
  EXPECT_THAT([] { Effect("vec4 main_effect() { return vec4(1); }"); },
              ThrowsMessage<Error>(HasSubstr("must define vec4 effect")));
  EXPECT_THAT([] { Effect(std::string(70'000, ' ')); }, ThrowsMessage<Error>(HasSubstr("limited")));
}

TEST_P(Drawing, EffectAcceptsEditorEncodingConventions) {
  const Effect effect(
      "\xef\xbb\xbf#version 300 es\r\nprecision mediump float;\r// Café\r\n"
      "vec4 effect(vec4 color, vec2 uv) { return color.bgra; } // no newline");
  EXPECT_TRUE(has_color(shade_canvas(make_canvas({9, 9}, red), effect), Rect(0, 0, 9, 9), blue));
}

}  // namespace
}  // namespace lutin

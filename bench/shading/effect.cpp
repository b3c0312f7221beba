// cpu/effect: the CRT shader of the examples on a full frame, compared with the same GLSL on Mesa's llvmpipe. The peer
// gets one texture and one triangle, and none of the copies or conversions that Lutin's own GL renderer makes.
#include <cstdlib>
#include <lutin/lutin.hpp>

#include "core/files.hpp"
#include "graphics/gl/passes.hpp"
#include "harness.hpp"
#include "system/platform/egl_context.hpp"

namespace bench {
namespace {

using namespace lutin;
namespace gl = detail::gl;

constexpr Size size = {1280, 720};

constexpr const char* vertex_shader = R"(
out vec2 vertex_uv;
void main() {
  vertex_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(vertex_uv * 2.0 - 1.0, 0.0, 1.0);
})";

void run(const Options& options) {
  if (!options.selects_workload("cpu/effect") || !options.selects_peer("llvmpipe")) return;
  const std::string glsl(detail::as_text(detail::read_file(BENCH_SOURCE_DIR "/../examples/assets/effects/crt.glsl")));
  Random random(options.seed);
  Canvas scene(size);
  scene.clear("#203050");
  for (int i = 0; i < 2000; ++i) {
    scene.set_fill_style(Color::hsl(random.uniform(0, 360), 0.7, 0.6));
    scene.fill_circle(random.point_in(scene.bounds()), 12);
  }
  const Image picture = scene.snapshot();
  double time = 0;

  const Effect effect(glsl);
  Canvas canvas(size);
  const auto prepare = [&] {
    time += 1.0 / 60;
    canvas.clear();
    canvas.draw_image(picture, 0, 0);
    canvas.flush();
  };
  const auto ours = [&] {
    effect.set("time", time);
    canvas.apply_effect(effect);
  };

  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  const auto context = detail::make_offscreen_context();
  context->make_current();
  detail::GpuUsage usage;
  gl::Gpu gpu(*context, usage);
  if (!std::string_view(gpu.gl.get_text(GL_RENDERER)).starts_with("llvmpipe"))
    return print_note("cpu/effect needs Mesa's llvmpipe");
  const gl::Texture source(gpu, size);
  const gl::Texture target(gpu, size);
  source.upload(detail::IntRect::from_size(size), picture.data().pixels().data(), size.width);
  source.bind(gl::Unit{});
  target.bind_framebuffer();
  const gl::PassRunner passes(gpu);
  const gl::Program program(gpu, vertex_shader,
                            "uniform sampler2D source; const vec2 source_size = vec2(1280, 720);\n" + glsl +
                                "in vec2 vertex_uv; out vec4 result; void main() { result = effect(texture(source, "
                                "vertex_uv), vertex_uv); }");
  program.use();
  const auto theirs = [&, location = program.get_uniform_location("time")] {
    const auto now = static_cast<float>(time);
    gpu.gl.uniform_floats[0](location, 1, &now);
    passes.draw_fullscreen(detail::IntRect::from_size(size));
    gpu.gl.finish();
  };

  const Row row = time_alternating(options, "cpu/effect", "llvmpipe", prepare, ours, theirs);
  ours();
  ImageData drawn(size);
  gpu.gl.read_pixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, drawn.pixels().data());
  if (check_pictures(options, row, canvas.snapshot().data(), drawn)) report_row(options, row);
}

const Suite suite(run);

}  // namespace
}  // namespace bench

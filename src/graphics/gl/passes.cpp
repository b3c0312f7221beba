#include "graphics/gl/passes.hpp"

#include <utility>

namespace lutin::detail::gl {
namespace {

constexpr const char* vertex_shader =
#include "pass.vert.inc"
    ;
constexpr const char* fragment_shader =
#include "pass.frag.inc"
    ;

const char* get_pass_define(Pass pass) {
  switch (pass) {
    case Pass::present: return "#define PRESENT\n";
    case Pass::overlay: return "#define OVERLAY\n";
    case Pass::downsample: return "#define DOWNSAMPLE\n";
    case Pass::recolor: return "#define RECOLOR\n";
    case Pass::shrink: return "#define SHRINK\n";
    case Pass::blur: return "#define BLUR\n";
  }
  std::unreachable();
}

}  // namespace

PassRunner::PassRunner(Gpu& gpu) : gpu_(gpu) { gpu.gl.gen_vertex_arrays(1, &no_attributes_); }

void PassRunner::run(Pass pass, const Texture& source, const IntRect& box,
                     std::initializer_list<Program::Vector> settings) {
  const Program& program =
      programs_.try_emplace(pass, gpu_, get_pass_define(pass), vertex_shader, fragment_shader).first->second;
  program.use(settings);
  source.bind(Unit::image);
  draw_fullscreen(box, pass == Pass::overlay);
}

void PassRunner::draw_fullscreen(const IntRect& box, bool blends) const {
  const Api& gl = gpu_.gl;
  gl.viewport(box.left, box.top, box.width(), box.height());
  if (blends) {
    gl.enable(GL_BLEND);
    gl.blend_func(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  } else {
    gl.disable(GL_BLEND);
  }
  gl.bind_vertex_array(no_attributes_);
  gl.draw_arrays(GL_TRIANGLES, 0, 3);
  ++gpu_.usage.draw_calls;
}

}  // namespace lutin::detail::gl

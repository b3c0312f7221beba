#include "graphics/gl/api.hpp"

#include <fmt/core.h>

#include "lutin/error.hpp"

namespace lutin::detail::gl {
namespace {

template <class Function>
void load_required(Context& context, const char* name, Function& function) {
  context.load(name, function);
  if (function == nullptr) throw Error(fmt::format("the OpenGL driver lacks the function {}", name));
}

/// glGetString returns null on a lost context.
const char* to_c_string(const GLubyte* bytes) { return bytes != nullptr ? reinterpret_cast<const char*>(bytes) : ""; }

}  // namespace

Api::Api(Context& context) {
#define LUTIN_GL_LOAD(member, function) load_required(context, #function, member);
  LUTIN_GL_FUNCTIONS(LUTIN_GL_LOAD)
#undef LUTIN_GL_LOAD
  if (get_version() < (is_es() ? 30 : 33)) {
    throw Error(fmt::format("OpenGL 3.3 or ES 3.0 is required, but the driver has {}", get_text(GL_VERSION)));
  }
  for (int i = 0; i < 4; ++i) {
    load_required(context, fmt::format("glUniform{}fv", i + 1).c_str(), uniform_floats[i]);
    load_required(context, fmt::format("glUniform{}uiv", i + 1).c_str(), uniform_uints[i]);
  }
  if (!is_es()) load_required(context, "glPolygonMode", polygon_mode);
  // A driver may advertise an extension without exporting its function.
  if (has_extension(is_es() ? "GL_EXT_robustness" : "GL_ARB_robustness"))
    context.load(is_es() ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB", get_reset_status);
  if (has_extension(is_es() ? "GL_EXT_clip_control" : "GL_ARB_clip_control"))
    context.load(is_es() ? "glClipControlEXT" : "glClipControl", clip_control);
}

const char* Api::get_text(GLenum name) const { return to_c_string(get_string(name)); }

int Api::get_integer(GLenum name) const {
  GLint value = 0;
  get_integerv(name, &value);
  return value;
}

bool Api::is_es() const { return std::string_view(get_text(GL_VERSION)).starts_with("OpenGL ES"); }

int Api::get_version() const { return 10 * get_integer(GL_MAJOR_VERSION) + get_integer(GL_MINOR_VERSION); }

bool Api::has_extension(std::string_view name) const {
  for (int i = get_integer(GL_NUM_EXTENSIONS); i-- > 0;) {
    if (to_c_string(get_stringi(GL_EXTENSIONS, i)) == name) return true;
  }
  return false;
}

void Api::disable_deletion() {
  delete_buffers = delete_framebuffers = delete_textures = delete_vertex_arrays = [](GLsizei, const GLuint*) {};
  delete_program = delete_shader = [](GLuint) {};
}

}  // namespace lutin::detail::gl

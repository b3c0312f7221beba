// EGL is loaded dynamically on first use, so that a game starts on a system without it.
#include "system/platform/egl_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <SDL_loadso.h>
#include <fmt/core.h>

#include <array>
#include <string_view>
#include <vector>

#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

[[noreturn]] void throw_egl_error(std::string_view cause) {
  throw Error(fmt::format("cannot start OpenGL without a window: {}. To draw without it, use --renderer cpu.", cause));
}

class Egl {
 public:
  Egl() {
    if (library_ == nullptr) throw_egl_error("that needs Linux, with libEGL.so.1");
    get_proc_address = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(SDL_LoadFunction(library_, "eglGetProcAddress"));
    load_function("eglBindAPI", bind_api);
    load_function("eglCreateContext", create_context);
    load_function("eglDestroyContext", destroy_context);
    load_function("eglGetCurrentContext", get_current_context);
    load_function("eglMakeCurrent", make_current);
    open_display();
  }

  PFNEGLGETPROCADDRESSPROC get_proc_address = nullptr;
  PFNEGLBINDAPIPROC bind_api = nullptr;
  PFNEGLCREATECONTEXTPROC create_context = nullptr;
  PFNEGLDESTROYCONTEXTPROC destroy_context = nullptr;
  PFNEGLGETCURRENTCONTEXTPROC get_current_context = nullptr;
  PFNEGLMAKECURRENTPROC make_current = nullptr;
  EGLDisplay display = EGL_NO_DISPLAY;

 private:
  template <class Function>
  void load_function(const char* name, Function& function) const {
    function = get_proc_address != nullptr ? reinterpret_cast<Function>(get_proc_address(name)) : nullptr;
    if (function == nullptr) throw_egl_error(fmt::format("no driver has {}", name));
  }

  /// Opens the first usable device. Drivers list GPUs before software renderers.
  void open_display() {
    PFNEGLQUERYDEVICESEXTPROC query_devices = nullptr;
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = nullptr;
    PFNEGLINITIALIZEPROC initialize = nullptr;
    load_function("eglQueryDevicesEXT", query_devices);
    load_function("eglGetPlatformDisplayEXT", get_display);
    load_function("eglInitialize", initialize);
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint device_count = 0;
    query_devices(devices.size(), devices.data(), &device_count);
    for (int i = 0; i < device_count; ++i) {
      display = get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
      if (initialize(display, nullptr, nullptr) == EGL_TRUE) return;
    }
    throw_egl_error("EGL finds no device");
  }

  void* library_ = SDL_LoadObject("libEGL.so.1");  ///< Never unloaded, since some drivers crash if they are.
};

const Egl& get_egl() {
  static const Egl instance;
  return instance;
}

EGLContext try_create_context(bool is_es, bool reset_notification) {
  std::vector<EGLint> attributes = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3};
  if (reset_notification) {
    attributes.push_back(is_es ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                               : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY);
    attributes.push_back(EGL_LOSE_CONTEXT_ON_RESET);
  }
  attributes.push_back(EGL_NONE);
  if (get_egl().bind_api(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) return EGL_NO_CONTEXT;
  return get_egl().create_context(get_egl().display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

EGLContext create_context(GlDialect dialect) {
  for (const bool is_es : {false, true}) {
    if (dialect == (is_es ? GlDialect::desktop : GlDialect::es)) continue;
    for (const bool reset_notification : {true, false}) {
      if (EGLContext context = try_create_context(is_es, reset_notification)) return context;
    }
  }
  throw_egl_error("the driver has neither OpenGL 3.3 nor OpenGL ES 3.0");
}

class EglContext final : public gl::Context {
 public:
  explicit EglContext(GlDialect dialect) : dialect_(dialect), context_(create_context(dialect)) {}
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;
  ~EglContext() override { destroy(); }

  bool make_current() override {
    return get_egl().get_current_context() == context_ ||
           get_egl().make_current(get_egl().display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
  }
  void* get_proc_address(const char* name) override {
    return reinterpret_cast<void*>(get_egl().get_proc_address(name));
  }
  void rebuild() override {
    EGLContext new_context = create_context(dialect_);
    destroy();
    context_ = new_context;
    make_current();
  }

 private:
  void destroy() const {
    if (get_egl().get_current_context() == context_)
      get_egl().make_current(get_egl().display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    get_egl().destroy_context(get_egl().display, context_);
  }

  GlDialect dialect_;
  EGLContext context_;
};

}  // namespace

std::unique_ptr<gl::Context> make_offscreen_context(GlDialect dialect) { return std::make_unique<EglContext>(dialect); }

}  // namespace lutin::detail

#include "system/platform/gl_presenter.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <string>
#include <utility>

#include "lutin/error.hpp"

namespace lutin::detail {
namespace {

/// Shares ownership of the window, since a canvas or an image may outlive the game.
class WindowContext final : public gl::Context {
 public:
  explicit WindowContext(std::shared_ptr<SDL_Window> window) : window_(std::move(window)), context_(create_context()) {}

  bool make_current() override { return SDL_GL_MakeCurrent(window_.get(), context_.get()) == 0; }
  void* get_proc_address(const char* name) override { return SDL_GL_GetProcAddress(name); }
  void rebuild() override { context_ = create_context(); }

 private:
  using ContextHandle = std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)>;

  [[nodiscard]] ContextHandle create_context() const {
    ContextHandle context(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext);
    if (!context) throw Error(SDL_GetError());
    return context;
  }

  std::shared_ptr<SDL_Window> window_;
  ContextHandle context_;
};

void set_context_attributes(bool is_es, bool reset_notification) {
  SDL_GL_ResetAttributes();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  if (reset_notification) SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
}

}  // namespace

std::unique_ptr<GlPresenter> GlPresenter::open(const WindowFactory& make_window) {
  std::string cause;
  for (const bool is_es : {false, true}) {
    for (const bool reset_notification : {true, false}) {
      try {
        set_context_attributes(is_es, reset_notification);
        const std::shared_ptr<SDL_Window> window = make_window(SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        if (!window) throw Error(SDL_GetError());
        return std::make_unique<GlPresenter>(window, std::make_unique<WindowContext>(window));
      } catch (const Error& error) {
        if (!is_es) cause = error.what();
      }
    }
  }
  throw Error(fmt::format("cannot start OpenGL 3.3 or ES 3.0: {}. To draw without it, use --renderer cpu.", cause));
}

GlPresenter::GlPresenter(std::shared_ptr<SDL_Window> window, std::unique_ptr<gl::Context> context)
    : window_(std::move(window)), renderer_(std::move(context)) {}

void GlPresenter::present(const Image& image, Color background) {
  has_presented = true;
  renderer_.present(image, background);
  SDL_GL_SwapWindow(window_.get());
}

bool GlPresenter::set_vsync(bool enabled) {
  const std::pair request(enabled, SDL_GL_GetCurrentContext());
  if (std::exchange(last_vsync_request_, request) != request)
    is_vsync_enabled_ = SDL_GL_SetSwapInterval(enabled ? 1 : 0) == 0 && enabled;
  return is_vsync_enabled_;
}

}  // namespace lutin::detail

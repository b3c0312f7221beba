#include "graphics/canvas/screen.hpp"
#include "graphics/gl/renderer.hpp"
#include "lutin/embed.hpp"
#include "lutin/error.hpp"

namespace lutin {
namespace {

class BorrowedContext final : public detail::gl::Context {
 public:
  explicit BorrowedContext(void* (*loader)(const char*)) : loader_(loader) {}

  bool make_current() override { return true; }
  void* get_proc_address(const char* name) override { return loader_(name); }
  void rebuild() override { throw Error("GlHost: cannot rebuild an OpenGL context that the application owns"); }
  [[nodiscard]] bool is_borrowed() const override { return true; }

 private:
  void* (*loader_)(const char*);
};

}  // namespace

GlHost::GlHost(void* (*get_proc_address)(const char*))
    : renderer_(std::make_shared<detail::gl::Renderer>(std::make_unique<BorrowedContext>(get_proc_address))) {}

Canvas GlHost::make_canvas(Size size) const { return detail::make_canvas(renderer_->make_surface(size)); }

void GlHost::draw_over(const Image& canvas) const {
  if (!canvas.empty()) renderer_->overlay(canvas);
}

}  // namespace lutin

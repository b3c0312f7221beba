#include "process/x_server.hpp"

#include <fcntl.h>

#include <csignal>

#include "process/fixture.hpp"

// After GoogleTest, which uses names that Xlib defines as macros.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace lutin::test {

struct XServer::Impl {
  TemporaryDirectory directory;
  ChildProcess server{[this] {
    const int descriptor = open(directory.path("display").c_str(), O_WRONLY | O_CREAT, 0600);
    return execute({"Xvfb", "-displayfd", std::to_string(descriptor), "-nolisten", "tcp", "-noreset", "-screen", "0",
                    "800x600x24"});
  }};
  std::string name;
  Display* display = nullptr;

  /// Waits for the game's window to be visible.
  [[nodiscard]] ::Window find_window() const {
    ::Window found = 0;
    wait_until([&] {
      ::Window root = 0;
      ::Window parent = 0;
      ::Window* children = nullptr;
      unsigned count = 0;
      XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
      for (const ::Window child : std::span(children, count)) {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display, child, &attributes);
        if (attributes.map_state == IsViewable) found = child;
      }
      XFree(children);
      return found != 0;
    });
    return found;
  }
};

XServer::XServer() : impl_(std::make_unique<Impl>()) {
  wait_until([&] { return impl_->directory.read("display").ends_with('\n'); });
  impl_->name = ":" + std::to_string(std::stoi(impl_->directory.read("display")));
  impl_->display = XOpenDisplay(impl_->name.c_str());
  if (impl_->display == nullptr) throw Error("cannot open the display " + impl_->name);
}

XServer::~XServer() {
  XCloseDisplay(impl_->display);
  impl_->server.send_signal(SIGTERM);  // It then removes its socket and lock file.
  impl_->server.wait();
}

const std::string& XServer::name() const { return impl_->name; }

void XServer::close_window() const {
  XEvent event{};
  event.xclient.type = ClientMessage;
  event.xclient.window = impl_->find_window();
  event.xclient.message_type = XInternAtom(impl_->display, "WM_PROTOCOLS", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(impl_->display, "WM_DELETE_WINDOW", False));
  XSendEvent(impl_->display, event.xclient.window, False, NoEventMask, &event);
  XSync(impl_->display, False);
}

void XServer::set_window_focus(bool has_focus) const {
  XSetInputFocus(impl_->display, has_focus ? impl_->find_window() : None, RevertToNone, CurrentTime);
  XSync(impl_->display, False);
}

void XServer::resize_window(Size size) const {
  XResizeWindow(impl_->display, impl_->find_window(), size.width, size.height);
  XSync(impl_->display, False);
}

ImageData XServer::read_window_pixels() const {
  const ::Window window = impl_->find_window();
  XWindowAttributes attributes{};
  XGetWindowAttributes(impl_->display, window, &attributes);
  XImage* image = XGetImage(impl_->display, window, 0, 0, attributes.width, attributes.height, AllPlanes, ZPixmap);
  ImageData pixels({attributes.width, attributes.height});
  for (int y = 0; y < attributes.height; ++y) {
    for (int x = 0; x < attributes.width; ++x) {
      const auto rgb = static_cast<int>(XGetPixel(image, x, y));
      pixels.at(x, y) = Color((rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255);
    }
  }
  XDestroyImage(image);
  return pixels;
}

}  // namespace lutin::test

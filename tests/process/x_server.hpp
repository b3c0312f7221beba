#pragma once

#include <memory>
#include <string>

#include "lutin/image.hpp"

namespace lutin::test {

/// An Xvfb server of the test's own, and a window manager's requests to the one game window on it.
class XServer {
 public:
  XServer();
  ~XServer();

  /// For the DISPLAY variable.
  [[nodiscard]] const std::string& name() const;
  /// Sends what a click on the close button sends.
  void close_window() const;
  void set_window_focus(bool has_focus) const;
  void resize_window(Size size) const;
  [[nodiscard]] ImageData read_window_pixels() const;

 private:
  struct Impl;  // Xlib's macros and global names stay out of the tests.
  std::unique_ptr<Impl> impl_;
};

}  // namespace lutin::test

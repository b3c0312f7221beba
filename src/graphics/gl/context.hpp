#pragma once

namespace lutin::detail::gl {

/// An OpenGL 3.3 or OpenGL ES 3.0 context, which the platform layer creates.
class Context {
 public:
  virtual ~Context() = default;

  /// Cheap if it is already current. Returns false while the context is current on another thread.
  virtual bool make_current() = 0;
  /// Returns the address of the OpenGL function `name`.
  [[nodiscard]] virtual void* get_proc_address(const char* name) = 0;
  /// Sets `function` to the OpenGL function `name`, or to null if the driver lacks it.
  template <class Function>
  void load(const char* name, Function& function) {
    function = reinterpret_cast<Function>(get_proc_address(name));
  }
  /// Whether the platform has reported a context loss since the context was created.
  [[nodiscard]] virtual bool was_lost() const { return false; }
  /// Replaces the context with a new one and makes that current. Throws Error on failure.
  virtual void rebuild() = 0;
  /// Whether the application also uses the context, so that its state must be saved and restored.
  [[nodiscard]] virtual bool is_borrowed() const { return false; }
};

}  // namespace lutin::detail::gl

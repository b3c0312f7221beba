// The C++ interface to the JavaScript modules in page/.
#pragma once

#include <emscripten/val.h>

#include <span>
#include <type_traits>

namespace lutin::detail {

using Js = emscripten::val;

/// Returns the page's JavaScript object `name`: "screen", "controls", "sound", "saves" or "run".
[[nodiscard]] inline Js get_page_object(const char* name) { return Js::module_property("page")[name]; }

/// Returns a typed array that aliases `items`. The next C++ allocation may grow the heap, which invalidates it.
template <class T>
[[nodiscard]] Js make_typed_array_view(std::span<T> items) {
  using Item = std::conditional_t<sizeof(T) == 1, const unsigned char, T>;
  return Js(emscripten::typed_memory_view(items.size(), reinterpret_cast<Item*>(items.data())));
}

/// Calls `callback` on each requestAnimationFrame until it returns false.
void call_each_frame(bool (*callback)(double milliseconds, void* context), void* context);

/// Registers callbacks for the events after which a page gets no more frames. `on_unload` returns true to make the
/// browser ask the player whether to leave.
void set_page_exit_callbacks(void (*on_hidden)(), bool (*on_unload)());

}  // namespace lutin::detail

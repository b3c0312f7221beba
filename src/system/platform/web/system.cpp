// The file system is in memory. Save files are also persisted in localStorage.
#include "system/platform/system.hpp"

#include <emscripten/html5.h>
#include <fmt/core.h>

#include "core/files.hpp"
#include "lutin/error.hpp"
#include "system/platform/directory_lock.hpp"
#include "system/platform/egl_context.hpp"
#include "system/platform/web/page.hpp"

namespace lutin::detail {

void call_each_frame(bool (*callback)(double, void*), void* context) {
  emscripten_request_animation_frame_loop(callback, context);
}

void set_page_exit_callbacks(void (*on_hidden)(), bool (*on_unload)()) {
  emscripten_set_visibilitychange_callback(reinterpret_cast<void*>(on_hidden), false,
                                           [](int, const EmscriptenVisibilityChangeEvent* event, void* callback) {
                                             if (event->hidden) reinterpret_cast<void (*)()>(callback)();
                                             return false;
                                           });
  emscripten_set_beforeunload_callback(reinterpret_cast<void*>(on_unload), [](int, const void*, void* callback) {
    return reinterpret_cast<bool (*)()>(callback)() ? "The game is still running." : nullptr;
  });
}

std::string get_executable_path() { return "/" + get_page_object("run")["name"].as<std::string>(); }

std::string get_user_data_directory() { return "/saves"; }

std::unique_ptr<gl::Context> make_offscreen_context(GlDialect /*dialect*/) {
  throw Error("in a browser, a headless run has only the CPU renderer");
}

/// Reloads the saves, since another tab may have written them.
DirectoryLock::DirectoryLock(std::string_view directory) : directory_(directory) {
  get_page_object("saves").call<void>("refresh");
}

DirectoryLock::~DirectoryLock() = default;

void DirectoryLock::replace(std::string_view name, std::string_view content, Durability /*durability*/) const {
  const std::string path = join_path(directory_, name);
  const auto error_message = get_page_object("saves").call<std::string>("store", path, std::string(content));
  if (!error_message.empty()) throw Error(fmt::format("{}: cannot write to localStorage: {}", path, error_message));
  write_file(path, as_bytes(content));
}

void DirectoryLock::append(std::string_view name, std::string_view content) const {
  const std::string path = join_path(directory_, name);
  std::string text = is_file(path) ? std::string(as_text(read_file(path))) : "";
  replace(name, text.append(content));
}

}  // namespace lutin::detail

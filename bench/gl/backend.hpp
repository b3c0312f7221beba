// A backend of the `gl/` workloads. Each is an executable that draws a workload with one library and reports its time.
#pragma once

#include <array>
#include <memory>

#include "cpu/scene.hpp"

namespace bench {

inline const std::array<Workload, 7> gl_workloads = {{
    {.name = "gl/sprites-100k", .kind = Kind::sprites, .count = 100'000, .size = 32},
    {.name = "gl/sprites-mixed", .kind = Kind::sprites, .count = 10'000, .size = 32, .images = 64},
    {.name = "gl/sprites-rotated", .kind = Kind::rotated_sprites, .count = 10'000, .size = 32, .subpixel = true},
    {.name = "gl/particles", .kind = Kind::dots, .count = 100'000, .size = 4, .subpixel = true},
    {.name = "gl/text", .kind = Kind::text, .count = 200, .size = 14},
    {.name = "gl/sprites-bulk", .kind = Kind::sprites, .count = 100'000, .size = 32},
    {.name = "gl/sprites-1m", .kind = Kind::sprites, .count = 1'000'000, .size = 32},
}};

/// Returns whether the sprites of `workload` are submitted as one array.
inline bool is_bulk(const Workload& workload) { return std::string_view(workload.name).ends_with("bulk"); }

/// Returns the particle texture that peers tint: a white disc with 1 px of padding.
lutin::ImageData make_disc_image(const Workload& workload);

class GlBackend {
 public:
  virtual ~GlBackend() = default;

  /// Clears, draws the scene and submits it.
  virtual void draw() = 0;
  [[nodiscard]] virtual lutin::ImageData read_pixels() = 0;
  /// Returns the address of the OpenGL function `name`.
  [[nodiscard]] virtual void* get_proc_address(const char* name) = 0;
  /// Returns optional statistics about the last frame.
  [[nodiscard]] virtual std::string get_details() const { return {}; }
};

/// Defined by each executable. Returns null if the library does not support the workload of `scene`.
std::unique_ptr<GlBackend> make_backend(const Scene& scene);

}  // namespace bench

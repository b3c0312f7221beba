// Internal canvas operations for the runtime.
#pragma once

#include "lutin/canvas.hpp"

namespace lutin::detail {

class Surface;

/// Sets the buffer's resolution to `pixels`, keeps the logical size, and resamples the content.
void set_resolution(Canvas& canvas, Size pixels);
/// If `pixel_art`, snaps images, rectangles and text to integer pixels, and disables smoothing by default.
void set_pixel_art(Canvas& canvas, bool pixel_art);
/// Resets the path, the state stack and all attributes, and keeps the pixels.
void reset_state(Canvas& canvas);
/// The canvas's buffer, at its full resolution. (`Canvas::snapshot` has the logical size.)
[[nodiscard]] Image get_buffer_image(const Canvas& canvas);
/// A canvas that draws on `surface`.
[[nodiscard]] Canvas make_canvas(std::unique_ptr<Surface> surface);
/// A transparent canvas on the same renderer, with the same default for image smoothing.
[[nodiscard]] Canvas make_sibling(const Canvas& canvas, Size size);

}  // namespace lutin::detail

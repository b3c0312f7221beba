// A page fetches these files separately from its code, so that they stay cached when the game changes.
#include <array>

#include "graphics/text/face.hpp"

namespace lutin::detail {

Blob default_face_file(int style) {
  constexpr std::array files = {"/default-face/Regular.ttf", "/default-face/Bold.ttf", "/default-face/Italic.ttf",
                                "/default-face/BoldItalic.ttf"};
  return Blob(hb_blob_create_from_file(files.at(style)));
}

}  // namespace lutin::detail

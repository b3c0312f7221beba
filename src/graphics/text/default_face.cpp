#include <array>
#include <string_view>

#include "graphics/text/face.hpp"

namespace lutin::detail {
namespace {

using namespace std::string_view_literals;

// The build generates these files.
constexpr std::string_view regular =
#include "Regular.ttf.inc"
    ""sv;
constexpr std::string_view bold =
#include "Bold.ttf.inc"
    ""sv;
constexpr std::string_view italic =
#include "Italic.ttf.inc"
    ""sv;
constexpr std::string_view bold_italic =
#include "BoldItalic.ttf.inc"
    ""sv;

}  // namespace

Blob default_face_file(int style) {
  const std::string_view file = std::array{regular, bold, italic, bold_italic}.at(style);
  return Blob(hb_blob_create(std::to_address(file.begin()), static_cast<unsigned>(file.size()), HB_MEMORY_MODE_READONLY,
                             nullptr, nullptr));
}

}  // namespace lutin::detail

// Every codec, with EXIF and the frames of animations.
#include "fuzz/targets.hpp"
#include "lutin/file_source.hpp"
#include "lutin/sheet.hpp"

void lutin::fuzz::image(std::string_view input) {
  MemoryFiles files;
  files.add("image", input);
  const Image first = files.image("image");
  require(first.width() > 0 && first.height() > 0);
  require(Sheet::load("image", files)[0].image.size() == first.size());
}

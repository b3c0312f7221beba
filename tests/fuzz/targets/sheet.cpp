// The atlases of Aseprite, TexturePacker and Sparrow.
#include "lutin/sheet.hpp"

#include "fuzz/input_files.hpp"
#include "fuzz/targets.hpp"
#include "lutin/canvas.hpp"

void lutin::fuzz::sheet(std::string_view input) {
  InputFiles files(input);
  const Sheet loaded = Sheet::load("0", files);
  Canvas canvas(32, 32);
  canvas.draw_image(loaded.clip().at(0.35), {4, 4});
  for (const Tag& tag : loaded.data().tags) canvas.draw_image(loaded.clip(tag.name).at(0.35), {4, 4});
  for (const Slice& slice : loaded.data().slices) static_cast<void>(slice.at(1));
  static_cast<void>(canvas.snapshot());
  static_cast<void>(loaded.clip("run"));
}

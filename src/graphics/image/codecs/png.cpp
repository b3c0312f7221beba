#include <fmt/core.h>
#include <png.h>

#include <cstring>

#include "core/file_replacement.hpp"
#include "graphics/image/codecs/codecs.hpp"
#include "graphics/image/codecs/jump.hpp"

namespace lutin {
namespace detail {
namespace {

class PngReader {
 public:
  explicit PngReader(Bytes file)
      : unread_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw Error("cannot initialize libpng");
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  std::shared_ptr<Bitmap> read() {
    jump_.run_guarded([&] { read_header(); });
    auto bitmap = make_bitmap(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    jump_.run_guarded([&] { read_rows(*bitmap); });
    png_uint_32 exif_size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &exif_size, &exif);
    return apply_exif_orientation(std::move(bitmap), {exif, exif_size});
  }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->jump_.fail(message);
  }

  static void read_callback(png_structp png, png_bytep to, std::size_t count) {
    Bytes& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) fail(png, truncated_file_message);
    std::memcpy(to, unread.data(), count);
    unread = unread.subspan(count);
  }

  void read_header() {
    png_set_read_fn(png_, this, read_callback);
    // Lutin's limits are lower, and their errors state them.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skip text, profiles and the like without inflating them.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("eXIf"), 1);
    png_read_info(png_, info_);
  }

  void read_rows(Bitmap& bitmap) {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < bitmap.size().height; ++y) png_read_row(png_, row_bytes(bitmap, y), nullptr);
    }
  }

  Bytes unread_;
  ErrorJump jump_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

std::shared_ptr<Bitmap> decode_straight_png(Bytes bytes) { return PngReader(bytes).read(); }

}  // namespace detail

std::vector<std::byte> Image::encode_png() const {
  if (width() == 0 || height() == 0) throw Error("encode_png: image must not be empty");
  const ImageData straight = data();
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(width()),
                .height = static_cast<png_uint_32>(height()),
                .format = PNG_FORMAT_RGBA,
                .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::byte> file(size);
  if (png_image_write_to_memory(&png, file.data(), &size, 0, straight.pixels().data(), 0, nullptr) == 0) {
    throw Error(fmt::format("cannot encode the PNG: {}", png.message));
  }
  file.resize(size);
  file.shrink_to_fit();
  return file;
}

void Image::save_png(std::string_view path) const { detail::replace_file(path, encode_png()); }

}  // namespace lutin

// clang-format off: jpeglib.h needs FILE, and jerror.h needs jpeglib.h.
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <fmt/core.h>

#include "graphics/image/codecs/codecs.hpp"
#include "graphics/image/codecs/jump.hpp"

namespace lutin::detail {
namespace {

// Each scan of a progressive file is a pass over the whole image. Typical files have about ten.
constexpr int max_scans = 500;
constexpr int exif_marker = JPEG_APP0 + 1;

/// Walks the markers, since libjpeg finds a scan only after it has decoded the previous ones.
int count_scans(Bytes bytes) {
  constexpr int first_with_length = 0xc0;
  constexpr int start_of_image = 0xd8;
  constexpr int start_of_scan = 0xda;
  const std::string_view text = as_string_view(bytes);
  int scans = 0;
  for (std::size_t offset = 0;
       (offset = text.find('\xff', offset)) != std::string_view::npos && offset + 3 < bytes.size();) {
    const int marker = bytes[++offset];
    if (marker == JPEG_EOI) break;
    if (marker == 0xff || marker < first_with_length || (marker >= JPEG_RST0 && marker <= start_of_image)) continue;
    if (marker == start_of_scan) ++scans;
    offset += 1 + read_big_endian(bytes, offset + 1, 2);
  }
  return scans;
}

class JpegReader {
 public:
  JpegReader() {
    info_.client_data = this;
    info_.err = jpeg_std_error(&errors_);
    errors_.error_exit = [](j_common_ptr info) { get_reader(info).fail(); };
    errors_.emit_message = [](j_common_ptr info, int level) {
      if (level < 0) get_reader(info).warn();
    };
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&info_); }

  std::shared_ptr<Bitmap> read(Bytes bytes) {
    jump_.run_guarded([&] {
      jpeg_create_decompress(&info_);
      jpeg_mem_src(&info_, bytes.data(), static_cast<unsigned long>(bytes.size()));
      jpeg_save_markers(&info_, exif_marker, 0xffff);
      jpeg_read_header(&info_, TRUE);
    });
    auto bitmap = make_bitmap(info_.image_width, info_.image_height);
    const bool is_cmyk = info_.out_color_space == JCS_CMYK;
    if (!is_cmyk) info_.out_color_space = JCS_EXT_RGBA;
    jump_.run_guarded([&] {
      jpeg_start_decompress(&info_);
      while (info_.output_scanline < info_.output_height) {
        JSAMPROW row = row_bytes(*bitmap, static_cast<int>(info_.output_scanline));
        jpeg_read_scanlines(&info_, &row, 1);
        if (is_cmyk) convert_cmyk_to_rgba(row);
      }
    });
    return apply_exif_orientation(std::move(bitmap), exif());
  }

 private:
  static JpegReader& get_reader(j_common_ptr info) { return *static_cast<JpegReader*>(info->client_data); }

  [[noreturn]] void fail() {
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), message.data());
    jump_.fail(reached_eof_ ? truncated_file_message : message.data());
  }

  /// libjpeg only warns when it substitutes missing pixels, so those warnings become errors. A file that lacks only its
  /// end marker is complete.
  void warn() {
    switch (errors_.msg_code) {
      case JWRN_JPEG_EOF:
        reached_eof_ = true;
        if (info_.progressive_mode != 0 || info_.comps_in_scan < info_.num_components) fail();
        break;
      case JWRN_HIT_MARKER:
      case JWRN_HUFF_BAD_CODE:
      case JWRN_MUST_RESYNC: fail();
      default: break;
    }
  }

  /// CMYK is stored inverted, as Photoshop writes it and browsers assume.
  void convert_cmyk_to_rgba(JSAMPROW pixel) const {
    for (JDIMENSION x = 0; x < info_.output_width; ++x, pixel += 4) {
      for (int i = 0; i < 3; ++i) pixel[i] = static_cast<JSAMPLE>(scale_level(pixel[i], pixel[3]));
      pixel[3] = 255;
    }
  }

  [[nodiscard]] Bytes exif() const {
    constexpr std::size_t label_size = 6;
    for (const auto* marker = info_.marker_list; marker != nullptr; marker = marker->next) {
      const Bytes data(marker->data, marker->data_length);
      if (data.size() > label_size && as_string_view(data).starts_with("Exif")) return data.subspan(label_size);
    }
    return {};
  }

  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  ErrorJump jump_;
  bool reached_eof_ = false;
};

}  // namespace

std::shared_ptr<Bitmap> decode_jpeg(Bytes bytes) {
  if (count_scans(bytes) > max_scans) throw Error(fmt::format("it is past the limit of {} scans", max_scans));
  return JpegReader().read(bytes);
}

}  // namespace lutin::detail

#include <array>
#include <csetjmp>
#include <cstdio>
#include <string>
#include <vector>

// jpeglib.h needs <cstdio> first, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
//
#include <jerror.h>

#include "io/bytes.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {
namespace {

class JpegReader {
 public:
  explicit JpegReader(const Source& source) : source_(source) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    // The library only warns of a cut or damaged file, and makes up the rest of the picture.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      const int code = jpeg->err->msg_code;
      if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
    };
    guarded([&] { jpeg_create_decompress(&jpeg_); });
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Picture read_header() {
    guarded([&] {
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(source_.bytes().data()), source_.bytes().size());
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
    require_readable_size(source_, jpeg_.image_height, jpeg_.image_width);
    Picture picture{"JPEG", static_cast<int>(jpeg_.image_height), static_cast<int>(jpeg_.image_width), {}};
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with({"Exif\0\0", 6})) picture.orientation = exif_orientation(data.substr(6));
    }
    return picture;
  }

  void decode(const TakeRun& take) {
    const Picture size = read_header();
    const bool inks = jpeg_.num_components == 4;
    jpeg_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    guarded([&] { jpeg_start_decompress(&jpeg_); });
    std::vector<Colour> colours(size.cols);
    auto* samples = reinterpret_cast<JSAMPLE*>(colours.data());
    for (int row = 0; row < size.rows; ++row) {
      const std::size_t before = jpeg_.src->bytes_in_buffer;
      guarded([&] { jpeg_read_scanlines(&jpeg_, &samples, 1); });
      source_.passed(before - jpeg_.src->bytes_in_buffer);
      for (Colour& c : std::span(colours).first(inks ? colours.size() : 0)) {
        const auto light = [&](int ink) { return static_cast<std::uint8_t>(ink * c.alpha / 255); };  // Stored inverted.
        c = {light(c.red), light(c.green), light(c.blue)};
      }
      take({colours, {row, 0}});
    }
  }

 private:
  // The library's errors end in a long jump, so `call` must have nothing to destroy.
  void guarded(auto call) {
    if (setjmp(escape_) != 0) {
      if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
      source_.fail(errors_.msg_code == JWRN_JPEG_EOF ? std::string(cut_short)
                                                     : std::string("it is damaged: ") + fault_.data());
    }
    call();
  }

  [[noreturn]] static void on_error(j_common_ptr jpeg) {
    auto& reader = *static_cast<JpegReader*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, reader.fault_.data());
    std::longjmp(reader.escape_, 1);
  }

  const Source& source_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::array<char, JMSG_LENGTH_MAX> fault_{};
  std::jmp_buf escape_{};
};

}  // namespace

Picture jpeg_picture(const Source& source) {
  Picture picture = JpegReader(source).read_header();
  picture.decode = [&source](const TakeRun& take) { JpegReader(source).decode(take); };
  return picture;
}

}  // namespace fewest::io

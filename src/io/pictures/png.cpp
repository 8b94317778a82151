#include <png.h>

#include <csetjmp>
#include <cstring>
#include <string>
#include <vector>

#include "io/bytes.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {
namespace {

class PngReader {
 public:
  explicit PngReader(const Source& source) : source_(source), rest_(source.bytes()) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Picture read_header() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (const std::string_view size = Bytes(source_).part(12, 12); size.starts_with("IHDR")) {
      const auto* const sides = reinterpret_cast<png_const_bytep>(size.data()) + 4;
      require_readable_size(source_, png_get_uint_32(sides + 4), png_get_uint_32(sides));
    }
    png_set_read_fn(png_, this, on_read);
    guarded([&] { png_read_info(png_, info_); });
    png_bytep exif = nullptr;
    png_uint_32 exif_bytes = 0;
    png_get_eXIf_1(png_, info_, &exif_bytes, &exif);
    return {"PNG",
            static_cast<int>(png_get_image_height(png_, info_)),
            static_cast<int>(png_get_image_width(png_, info_)),
            {},
            exif_orientation({reinterpret_cast<const char*>(exif), exif_bytes})};
  }

  // An interlaced picture comes as seven smaller ones.
  void decode(const TakeRun& take) {
    const Picture size = read_header();
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      png_read_update_info(png_, info_);
    });
    std::vector<Colour> colours(size.cols);
    const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); ++pass) {
      const grid::Cell first =
          interlaced ? grid::Cell{PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass)} : grid::Cell{};
      const grid::Cell step =
          interlaced ? grid::Cell{PNG_PASS_ROW_OFFSET(pass), PNG_PASS_COL_OFFSET(pass)} : grid::Cell{1, 1};
      const int count = (size.cols - first.col + step.col - 1) / step.col;
      for (int row = first.row; row < size.rows && count > 0; row += step.row) {
        guarded([&] { png_read_row(png_, reinterpret_cast<png_bytep>(colours.data()), nullptr); });
        take({std::span(colours).first(count), {row, first.col}, {0, step.col}});
      }
    }
    guarded([&] { png_read_end(png_, nullptr); });
  }

 private:
  // libpng reports an error by a long jump, so `call` must have nothing to destroy.
  void guarded(auto call) {
    if (setjmp(png_jmpbuf(png_)) != 0) source_.fail(ended_early_ ? std::string(cut_short) : "it is damaged: " + fault_);
    call();
  }

  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    auto& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
    reader.ended_early_ = count > reader.rest_.size();
    if (reader.ended_early_) png_error(png, "");
    std::memcpy(into, reader.rest_.data(), count);
    reader.rest_.remove_prefix(count);
    reader.source_.passed(count);
  }

  const Source& source_;
  std::string_view rest_;
  std::string fault_;
  bool ended_early_ = false;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Picture png_picture(const Source& source) {
  Picture picture = PngReader(source).read_header();
  picture.decode = [&source](const TakeRun& take) { PngReader(source).decode(take); };
  return picture;
}

}  // namespace fewest::io

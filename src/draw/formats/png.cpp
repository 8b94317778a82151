// PNG by libpng, a row at a time.
//
// libpng reports an error by a longjmp, which must skip no destructor, and no exception may pass through libpng. So it
// writes into a string, and each call to it is made from guarded().
#include <png.h>

#include <csetjmp>
#include <new>

#include "draw/formats/formats.hpp"
#include "draw/formats/markup.hpp"

namespace fewest::draw {
namespace {

// A larger picture is compressed for speed, at several times the rate.
constexpr std::size_t most_pixels_compressed_well = 4'000'000;
constexpr int fast_zlib_level = 3;

class PngEncoder {
 public:
  PngEncoder()
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  void write(Sink& sink, const Bitmap& bitmap) {
    assert(bitmap.width > 0 && bitmap.height > 0);
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([&] { write_header(bitmap); });
    for (int y = 0; y < bitmap.height; ++y) {
      if (!sink.meter().alive()) return;
      guarded([&] { png_write_row(png_, reinterpret_cast<png_const_bytep>(&bitmap.at(0, y))); });
      sink.write(std::exchange(pending_, {}));
    }
    guarded([&] { png_write_end(png_, nullptr); });
    sink.write(pending_);
  }

 private:
  // The size and the format are valid, so the only error left is a lack of memory.
  void guarded(const auto& call) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw std::bad_alloc();
    call();
  }

  void write_header(const Bitmap& bitmap) {
    png_set_write_fn(png_, &pending_, on_bytes, [](png_structp) {});
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(bitmap.width), static_cast<png_uint_32>(bitmap.height), 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    if (bitmap.pixels.size() > most_pixels_compressed_well) {
      png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
      png_set_compression_level(png_, fast_zlib_level);
    }
    png_write_info(png_, info_);
  }

  static void on_error(png_structp png, png_const_charp /*message*/) { png_longjmp(png, 1); }

  static void on_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    if (!try_append(*static_cast<std::string*>(png_get_io_ptr(png)), bytes, count)) png_error(png, "out of memory");
  }

  png_structp png_;
  png_infop info_;
  std::string pending_;
};

}  // namespace

void write_png(Sink& sink, const Bitmap& bitmap) { PngEncoder().write(sink, bitmap); }

std::string png_in_base64(const Bitmap& bitmap, Meter& meter) {
  std::string file;
  Sink sink(meter, [&](std::string_view bytes) { file += bytes; });
  write_png(sink, bitmap);
  sink.flush();
  return sink.stopped() ? "" : base64(file);
}

}  // namespace fewest::draw

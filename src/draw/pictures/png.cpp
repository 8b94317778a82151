#include <png.h>

#include <stdexcept>

#include "draw/pictures/formats.hpp"

namespace fewest::show {

std::string png_of(const Bitmap& bitmap) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(bitmap.width);
  image.height = static_cast<png_uint_32>(bitmap.height);
  image.format = PNG_FORMAT_RGB;
  if (bitmap.pixels.size() > 4'000'000) image.flags = PNG_IMAGE_FLAG_FAST;
  // If the first guess is too small, libpng says what it needs.
  std::string bytes(bitmap.pixels.size() / 2 + 1024, 0);
  for (png_alloc_size_t size = bytes.size();; bytes.resize(size)) {
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, bitmap.pixels.data(), 0, nullptr) != 0)
      return bytes.substr(0, size);
    if (size <= bytes.size()) throw std::runtime_error(fmt::format("cannot make a PNG: {}", image.message));
  }
}

}  // namespace fewest::show

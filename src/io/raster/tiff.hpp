// TIFF and GeoTIFF. All but is_tiff() need libtiff: in a build without it they fail, naming it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "io/image/picture.hpp"
#include "io/raster/georeference.hpp"

namespace fewest::io {

// The byte order, and then 42, or 43 for BigTIFF.
inline bool is_tiff(const Source& source) {
  using namespace std::string_view_literals;
  const std::string_view start = source.bytes().substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

// Nothing if the file and the options show that it is only a picture. `file` is empty unless the source is a named
// file.
std::optional<grid::Reading> read_tiff_raster(const Source& source, const std::filesystem::path& file,
                                              const grid::ReadOptions& options);

Picture tiff_picture(const Source& source);

// A band of doubles that is to be written.
struct RasterToWrite {
  int rows = 0;
  int cols = 0;
  GeoTags tags{};
  double no_data = 0;
  std::function<bool(int, std::span<double>)> fill_row{};  // It returns false to stop, and the file is then unfinished.
  bool is_whole = false;  // The numbers are stored as 32-bit integers, and not as doubles.
};

// The whole file, because libtiff goes back to its start when it has written the rest.
std::string geotiff_of(const RasterToWrite& raster);

}  // namespace fewest::io

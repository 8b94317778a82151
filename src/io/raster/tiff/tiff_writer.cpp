// Writing a GeoTIFF: one band of doubles, in strips, compressed with Deflate.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "io/raster/tiff.hpp"
#include "io/raster/tiff/tiff_handle.hpp"

namespace fewest::io {
namespace {

class GeoTiffWriter {
 public:
  explicit GeoTiffWriter(const RasterToWrite& raster)
      : raster_(raster), handle_(storage(), needs_big_tiff() ? "w8" : "w") {
    require(handle_.get() != nullptr);
  }

  std::string write() && {
    describe_band();
    add_geo_tags();
    std::vector<double> numbers(raster_.cols);
    std::vector<std::int32_t> wholes(raster_.cols);
    for (int row = 0; row < raster_.rows; ++row) {
      if (!raster_.fill_row(row, numbers)) return {};
      void* samples = numbers.data();
      if (raster_.is_whole) {
        std::ranges::transform(numbers, wholes.begin(),
                               [](double number) { return static_cast<std::int32_t>(number); });
        samples = wholes.data();
      }
      require(TIFFWriteScanline(handle_.get(), samples, row, 0) > 0);
    }
    require(TIFFWriteDirectory(handle_.get()) != 0);
    return std::move(file_);
  }

 private:
  // A classic TIFF ends at 4 GiB. This leaves room for numbers that do not compress.
  [[nodiscard]] bool needs_big_tiff() const {
    constexpr std::int64_t most_classic_cells = 500'000'000;
    return std::int64_t{raster_.rows} * raster_.cols > most_classic_cells;
  }

  TiffHandle::Storage storage() {
    return {.size = [this] { return file_.size(); },
            .read = [this](std::uint64_t at, char* into,
                           std::size_t count) { file_.copy(into, count, static_cast<std::size_t>(at)); },
            .write =
                [this](std::uint64_t at, const char* from, std::size_t count) {
                  const auto begin = static_cast<std::size_t>(at);
                  file_.resize(std::max(file_.size(), begin + count));
                  std::copy_n(from, count, &file_[begin]);
                }};
  }

  void describe_band() {
    constexpr int cells_in_a_strip = 32'768;  // 256 KiB, several times Deflate's window.
    constexpr int fastest = 1;                // Distances hardly shrink with more effort.
    set(TIFFTAG_IMAGEWIDTH, raster_.cols);
    set(TIFFTAG_IMAGELENGTH, raster_.rows);
    set(TIFFTAG_BITSPERSAMPLE, raster_.is_whole ? 32 : 64);
    set(TIFFTAG_SAMPLEFORMAT, raster_.is_whole ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP);
    set(TIFFTAG_SAMPLESPERPIXEL, 1);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_ROWSPERSTRIP, std::clamp(cells_in_a_strip / raster_.cols, 1, raster_.rows));
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_ZIPQUALITY, fastest);
  }

  void add_geo_tags() {
    const GeoTags& tags = raster_.tags;
    add_list(geo_tag::pixel_scale, TIFF_DOUBLE, tags.pixel_scale);
    add_list(geo_tag::tie_points, TIFF_DOUBLE, tags.tie_points);
    add_list(geo_tag::transformation, TIFF_DOUBLE, tags.transformation);
    add_list(geo_tag::keys, TIFF_SHORT, tags.keys);
    add_list(geo_tag::key_numbers, TIFF_DOUBLE, tags.key_numbers);
    add_text(geo_tag::key_texts, tags.key_texts);
    add_text(geo_tag::no_data, fmt::format("{}", raster_.no_data));
  }

  void add_list(std::uint32_t tag, TIFFDataType type, const auto& values) {
    if (values.empty()) return;
    declare(tag, type);
    set(tag, static_cast<std::uint32_t>(values.size()), values.data());
  }

  void add_text(std::uint32_t tag, const std::string& text) {
    if (text.empty()) return;
    declare(tag, TIFF_ASCII);
    set(tag, text.c_str());
  }

  // libtiff writes only the tags that it has been told of.
  void declare(std::uint32_t tag, TIFFDataType type) {
    static auto name = std::to_array("GeoTIFF");  // libtiff keeps the pointer, which it wants without const.
    const bool has_count = type != TIFF_ASCII;
    const short count = has_count ? TIFF_VARIABLE2 : TIFF_VARIABLE;
    const TIFFFieldInfo field{tag, count, count, type, FIELD_CUSTOM, /*field_oktochange=*/1, has_count, name.data()};
    require(TIFFMergeFieldInfo(handle_.get(), &field, 1) == 0);
  }

  void set(std::uint32_t tag, auto... values) { require(TIFFSetField(handle_.get(), tag, values...) != 0); }

  void require(bool succeeded) const {
    handle_.rethrow_if_interrupted();
    if (!succeeded) throw Error(ErrorCode::unwritable, "libtiff cannot write it: " + handle_.error());
  }

  const RasterToWrite& raster_;
  std::string file_;
  TiffHandle handle_;
};

}  // namespace

std::string geotiff_of(const RasterToWrite& raster) { return GeoTiffWriter(raster).write(); }

}  // namespace fewest::io

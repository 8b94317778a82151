// The first frame of a GIF.
#include <gif_lib.h>

#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "io/bytes.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {
namespace {

class GifReader {
 public:
  explicit GifReader(const Source& source) : source_(source), rest_(source.bytes()) {
    int fault = 0;
    gif_ = DGifOpen(this, on_read, &fault);
    if (gif_ == nullptr) fail(fault);
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  Picture read_header() {
    for (GifRecordType record{}; check(DGifGetRecordType(gif_, &record)), record != IMAGE_DESC_RECORD_TYPE;) {
      if (record == TERMINATE_RECORD_TYPE) source_.fail("it is empty: there is no picture in it");
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_, &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr && block[0] == 4 && (block[1] & 1) != 0)
        transparent_ = block[4];
      while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
    }
    check(DGifGetImageDesc(gif_));
    const GifImageDesc& frame = gif_->Image;
    const Picture picture{
        "GIF", std::max(gif_->SHeight, frame.Top + frame.Height), std::max(gif_->SWidth, frame.Left + frame.Width), {}};
    require_readable_size(source_, picture.rows, picture.cols);
    return picture;
  }

  void decode(const TakeRun& take) {
    const Picture size = read_header();
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* const map = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (map == nullptr || frame.Width == 0) source_.fail("it is damaged: it has no palette, or no pixels");
    std::array<Colour, 256> palette{};
    for (int i = 0; i < std::min(map->ColorCount, 256); ++i)
      palette[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue};
    if (transparent_ >= 0) palette[transparent_].alpha = 0;

    std::vector<Colour> colours(size.cols, Colour{.alpha = 0});
    for (int row = 0; row < size.rows; ++row)
      if (row < frame.Top || row >= frame.Top + frame.Height) take({colours, {row, 0}});
    std::vector<GifPixelType> indexes(frame.Width);
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int row = first; row < frame.Height; row += step) {
        check(DGifGetLine(gif_, indexes.data(), frame.Width));
        for (int col = 0; col < frame.Width; ++col) colours[frame.Left + col] = palette[indexes[col]];
        take({colours, {frame.Top + row, 0}});
      }
    }
  }

 private:
  void check(int outcome) const {
    if (outcome == GIF_ERROR) fail(gif_->Error);
  }

  [[noreturn]] void fail(int fault) const {
    const char* const cause = GifErrorString(fault);
    source_.fail(rest_.empty() ? std::string(cut_short)
                               : std::string("it is damaged: ") + (cause != nullptr ? cause : "unknown fault"));
  }

  static int on_read(GifFileType* gif, GifByteType* into, int wanted) {
    auto& reader = *static_cast<GifReader*>(gif->UserData);
    const std::size_t count = std::min<std::size_t>(wanted, reader.rest_.size());
    std::memcpy(into, reader.rest_.data(), count);
    reader.rest_.remove_prefix(count);
    reader.source_.passed(count);
    return static_cast<int>(count);
  }

  const Source& source_;
  std::string_view rest_;
  GifFileType* gif_ = nullptr;
  int transparent_ = -1;
};

}  // namespace

Picture gif_picture(const Source& source) {
  Picture picture = GifReader(source).read_header();
  picture.decode = [&source](const TakeRun& take) { GifReader(source).decode(take); };
  return picture;
}

}  // namespace fewest::io

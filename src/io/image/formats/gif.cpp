// The first frame of a GIF, through giflib. The rest of the GIF's screen is transparent.
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "io/binary_file.hpp"
#include "io/image/formats/decoders.hpp"
#include "io/image/formats/library_feed.hpp"

namespace fewest::io {
namespace {

struct RowPass {
  int first;
  int step;
};

constexpr std::array<RowPass, 4> interlaced_row_passes{{{0, 8}, {4, 8}, {2, 4}, {1, 2}}};
constexpr std::array<RowPass, 1> plain_row_passes{{{0, 1}}};

// For one pass through the file.
class GifReader {
 public:
  explicit GifReader(const Source& source) : source_(source), feed_(source) {
    int fault = 0;
    gif_ = DGifOpen(this, on_read, &fault);
    if (gif_ == nullptr) refuse(fault);
  }
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  Picture read_header() {
    for (;;) {
      GifRecordType record{};
      check(DGifGetRecordType(gif_, &record));
      if (record == IMAGE_DESC_RECORD_TYPE) break;
      if (record == TERMINATE_RECORD_TYPE) source_.fail(ErrorCode::malformed, "it is empty: there is no picture in it");
      read_extension();
    }
    check(DGifGetImageDesc(gif_));
    const GifImageDesc& frame = gif_->Image;
    Picture picture{"GIF", std::max(gif_->SHeight, frame.Top + frame.Height),
                    std::max(gif_->SWidth, frame.Left + frame.Width)};
    require_readable_size(source_, picture.rows, picture.cols);
    return picture;
  }

  void decode(const TakeRun& take) {
    const Picture header = read_header();
    const GifImageDesc& frame = gif_->Image;
    const Palette palette = read_palette();
    std::vector<Colour> colours(header.cols, Colour{.alpha = 0});
    for (int row = 0; row < header.rows; ++row)
      if (row < frame.Top || row >= frame.Top + frame.Height) take({colours, {row, 0}});

    std::vector<GifPixelType> indexes(frame.Width);
    using RowPasses = std::span<const RowPass>;
    for (const RowPass pass : frame.Interlace ? RowPasses(interlaced_row_passes) : RowPasses(plain_row_passes)) {
      for (int row = pass.first; row < frame.Height; row += pass.step) {
        check(DGifGetLine(gif_, indexes.data(), frame.Width));
        for (int col = 0; col < frame.Width; ++col) colours[frame.Left + col] = palette[indexes[col]];
        take({colours, {frame.Top + row, 0}});
      }
    }
  }

 private:
  using Palette = std::array<Colour, 256>;

  // Only one matters: the graphics control block, whose bytes are its length of 4, flags, a delay, and
  // the transparent colour. The lowest flag says whether there is such a colour.
  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_, &code, &block));
    const bool is_graphics_control = code == GRAPHICS_EXT_FUNC_CODE && block != nullptr && block[0] == 4;
    if (is_graphics_control && (block[1] & 1) != 0) transparent_index_ = block[4];
    while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
  }

  [[nodiscard]] Palette read_palette() const {
    const ColorMapObject* const map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    if (map == nullptr || gif_->Image.Width == 0) refuse_as_damaged(source_, "it has no palette, or no pixels");
    Palette palette{};
    for (int i = 0; i < map->ColorCount && i < std::ssize(palette); ++i)
      palette[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue};
    if (transparent_index_) palette[*transparent_index_].alpha = 0;
    return palette;
  }

  void check(int outcome) const {
    if (outcome == GIF_ERROR) refuse(gif_->Error);
  }

  [[noreturn]] void refuse(int fault) const {
    feed_.rethrow_if_stopped();
    if (feed_.bytes_left() == 0) refuse_as_cut_short(source_);
    const char* const cause = GifErrorString(fault);
    refuse_as_damaged(source_, cause != nullptr ? cause : "unknown fault");
  }

  static int on_read(GifFileType* gif, GifByteType* into, int wanted) {
    return static_cast<int>(static_cast<GifReader*>(gif->UserData)->feed_.read(into, static_cast<std::size_t>(wanted)));
  }

  const Source& source_;
  LibraryFeed feed_;
  GifFileType* gif_ = nullptr;
  std::optional<GifByteType> transparent_index_;
};

}  // namespace

Picture gif_picture(const Source& source) {
  Picture picture = GifReader(source).read_header();
  picture.decode = [&source](const TakeRun& take) { GifReader(source).decode(take); };
  return picture;
}

}  // namespace fewest::io

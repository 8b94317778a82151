#include "io/pictures/picture.hpp"

#include <utility>

#include "io/text.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

Picture made_upright(Picture stored) {
  const int turn = std::exchange(stored.orientation, 1);
  const bool transposes = turn >= 5;
  const bool flips_cols = turn == 2 || turn == 3 || turn == 6 || turn == 7;
  const bool flips_rows = turn == 3 || turn == 4 || turn == 7 || turn == 8;
  if (transposes) std::swap(stored.rows, stored.cols);
  const auto turned = [=, rows = stored.rows, cols = stored.cols](Cell cell) {
    if (transposes) std::swap(cell.row, cell.col);
    return Cell{flips_rows ? rows - 1 - cell.row : cell.row, flips_cols ? cols - 1 - cell.col : cell.col};
  };
  stored.decode = [turned, decode = stored.decode](const TakeRun& take) {
    decode([&](const PixelRun& run) {
      take({run.colours, turned(run.first), grid::operator-(turned(run.step), turned({}))});
    });
  };
  return stored;
}

std::optional<Picture> stored_picture(const Source& source) {
  const std::string_view start = source.bytes().substr(0, 64);
  if (start.starts_with("\x89PNG")) return png_picture(source);
  if (start.starts_with("\xFF\xD8\xFF")) return jpeg_picture(source);
  if (start.starts_with("GIF87a") || start.starts_with("GIF89a")) return gif_picture(source);
  if (start.starts_with("BM") && start.find('\0') != std::string_view::npos) return bmp_picture(source);
  if (start.size() > 3 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6' &&
      (is_space(start[2]) || start[2] == '#'))
    return netpbm_picture(source);
  const auto refuse_if = [&](bool found, std::string_view format) {
    if (found) source.fail(std::string(format) + " is not read: save the picture as PNG");
  };
  refuse_if(start.starts_with("RIFF") && start.find("WEBP") == 8, "WebP");
  refuse_if(start.starts_with("%PDF"), "PDF");
  refuse_if(start.find("ftyp") == 4, "HEIF or AVIF");
  refuse_if(start.starts_with({"II*\0", 4}) || start.starts_with({"MM\0*", 4}), "TIFF");
  refuse_if(start.find('<') < 4 && source.bytes().substr(0, 2048).find("<svg") != std::string_view::npos, "SVG");
  return std::nullopt;
}

}  // namespace

std::optional<Picture> picture_in(const Source& source, bool upright) {
  auto picture = stored_picture(source);
  if (picture && (picture->rows == 0 || picture->cols == 0)) source.fail("it is empty: the picture has no pixels");
  return picture && upright && picture->orientation != 1 ? made_upright(*std::move(picture)) : picture;
}

int exif_orientation(std::string_view tiff) {
  const auto number = [&](std::size_t at, std::size_t count) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < count && at + count <= tiff.size(); ++i)
      value = value << 8 | static_cast<unsigned char>(tiff[tiff[0] == 'M' ? at + i : at + count - 1 - i]);
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::size_t at = directory + 2 + entry * 12;
    if (number(at, 2) == 0x112 && number(at + 8, 2) >= 1 && number(at + 8, 2) <= 8)
      return static_cast<int>(number(at + 8, 2));
  }
  return 1;
}

}  // namespace fewest::io

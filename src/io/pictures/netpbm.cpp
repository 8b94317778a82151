// PBM, PGM and PPM, in text (P1 to P3) and in binary (P4 to P6).
#include <algorithm>
#include <vector>

#include "io/bytes.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {
namespace {

class Netpbm {
 public:
  explicit Netpbm(const Source& source)
      : source_(source), kind_(source.bytes()[1] - '0'), rest_(source.bytes().substr(2)) {
    const std::int64_t width = number(12);
    const std::int64_t height = number(12);
    require_readable_size(source, height, width);
    rows = static_cast<int>(height);
    cols = static_cast<int>(width);
    most_ = is_bitmap() ? 1 : number(12);
    if (most_ < 1 || most_ > 65535) source.fail("it is damaged: its greatest value must be from 1 to 65535");
    if (kind_ > 3)
      rest_.remove_prefix(std::min<std::size_t>(
          rest_.starts_with("\r\n") && rest_.size() == row_bytes() * rows + 2 ? 2 : 1, rest_.size()));
    if (rest_.size() < (kind_ > 3 ? row_bytes() : cols) * rows) source.fail(cut_short);
  }

  int rows = 0, cols = 0;

  // It reads on through the file, so each pass needs its own copy.
  void decode(const TakeRun& take) {
    std::vector<Colour> colours(cols);
    for (int row = 0; row < rows; ++row) {
      const std::size_t before = rest_.size();
      for (std::size_t col = 0; col < colours.size(); ++col) {
        const std::uint8_t first = sample(col);
        colours[col] = kind_ % 3 != 0 ? Colour{first, first, first} : Colour{first, sample(col), sample(col)};
      }
      if (kind_ == 4) rest_.remove_prefix(row_bytes());
      source_.passed(before - rest_.size());
      take({colours, {row, 0}});
    }
  }

 private:
  [[nodiscard]] bool is_bitmap() const { return kind_ % 3 == 1; }
  [[nodiscard]] std::size_t row_bytes() const {
    return is_bitmap() ? (static_cast<std::size_t>(cols) + 7) / 8
                       : static_cast<std::size_t>(cols) * (kind_ == 6 ? 3 : 1) * (most_ > 255 ? 2 : 1);
  }

  std::int64_t number(std::size_t most_digits) {
    while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == '#'))
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    if (rest_.empty()) source_.fail(cut_short);
    if (!is_digit(rest_[0])) source_.fail("it is damaged: a number was expected");
    std::int64_t value = 0;
    for (; most_digits > 0 && !rest_.empty() && is_digit(rest_[0]); --most_digits, rest_.remove_prefix(1))
      value = value * 10 + (rest_[0] - '0');
    return value;
  }

  std::uint8_t sample(std::size_t col) {
    if (is_bitmap()) return (kind_ == 1 ? number(1) : rest_[col / 8] >> (7 - col % 8) & 1) != 0 ? 0 : 255;
    std::int64_t value = kind_ <= 3 ? number(12) : 0;
    for (int byte = 0; kind_ > 3 && byte < (most_ > 255 ? 2 : 1); ++byte, rest_.remove_prefix(1))
      value = value << 8 | static_cast<unsigned char>(rest_[0]);
    if (value > most_) source_.fail("it is damaged: a value is above the greatest that its header allows");
    return static_cast<std::uint8_t>(most_ == 255 ? value : (value * 255 + most_ / 2) / most_);
  }

  const Source& source_;
  int kind_;
  std::string_view rest_;
  std::int64_t most_ = 1;
};

}  // namespace

Picture netpbm_picture(const Source& source) {
  const Netpbm file(source);
  return {"Netpbm", file.rows, file.cols, [file](const TakeRun& take) { Netpbm(file).decode(take); }};
}

}  // namespace fewest::io

// Windows and OS/2 bitmaps: 1 to 32 bits a pixel, with a palette, bit fields or run lengths.
#include <fmt/core.h>

#include <array>
#include <bit>
#include <vector>

#include "io/bytes.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {
namespace {

enum Compression : std::uint32_t { plain = 0, runs_of_8 = 1, runs_of_4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

class Bitmap {
 public:
  explicit Bitmap(const Source& source) : source_(source), bytes_(source), data_at_(bytes_.little(10, 4)) {
    const std::uint32_t header = bytes_.little(14, 4);
    const bool old = header == 12;
    const std::int64_t width = static_cast<std::int32_t>(bytes_.little(18, old ? 2 : 4));
    const std::int64_t height = static_cast<std::int32_t>(old ? bytes_.little(20, 2) : bytes_.little(22, 4));
    require_readable_size(source, std::abs(height), width);
    rows = static_cast<int>(std::abs(height));
    cols = static_cast<int>(width);
    top_down_ = height < 0;
    depth_ = bytes_.little(old ? 24 : 28, 2);
    compression_ = header < 20 ? plain : bytes_.little(30, 4);
    const bool masked = compression_ == bit_fields || compression_ == alpha_bit_fields;
    const bool known = compression_ == plain
                           ? depth_ == 24 || (std::has_single_bit(depth_) && depth_ <= 32)
                           : (masked && (depth_ == 16 || depth_ == 32)) || (compression_ == runs_of_8 && depth_ == 8) ||
                                 (compression_ == runs_of_4 && depth_ == 4);
    if (!known)
      source.fail(fmt::format("it is damaged, or of a rare kind ({} bits a pixel, compression {}): save it as PNG",
                              depth_, compression_));

    if (depth_ == 16) masks_ = {0x7C00, 0x3E0, 0x1F, 0};
    for (std::size_t i = 0; masked && i < (header >= 56 || compression_ == alpha_bit_fields ? 4U : 3U); ++i)
      masks_[i] = bytes_.little(54 + 4 * i, 4);
    const std::uint32_t listed = header < 36 ? 0 : bytes_.little(46, 4);
    for (std::uint32_t i = 0; depth_ <= 8 && i < std::min(listed == 0 ? 256 : listed, 1U << depth_); ++i)
      palette_[i] = colour_of(bytes_.little(14 + std::uint64_t{header} + i * (old ? 3 : 4), 3));
    if (!has_runs() && rows > 0) static_cast<void>(bytes_.part(data_at_, row_bytes() * (rows - 1) + used_bytes()));
  }

  int rows = 0, cols = 0;

  void decode(const TakeRun& take) const {
    std::vector<Colour> colours(cols, palette_[0]);
    const auto give = [&](int line) { take({colours, {top_down_ ? line : rows - 1 - line, 0}}); };
    if (has_runs()) return decode_runs(colours, give);
    for (int line = 0; line < rows; ++line) {
      const std::string_view data = bytes_.part(data_at_ + line * row_bytes(), used_bytes());
      for (std::size_t col = 0; col < colours.size(); ++col) {
        std::uint32_t value = 0;
        for (std::size_t byte = std::max(depth_ / 8, 1U); byte-- > 0;)
          value = value << 8 | static_cast<unsigned char>(data[col * depth_ / 8 + byte]);
        colours[col] =
            depth_ > 8 ? colour_of(value) : palette_[value >> (8 - depth_ - col * depth_ % 8) & ((1U << depth_) - 1)];
      }
      source_.passed(data.size());
      give(line);
    }
  }

 private:
  [[nodiscard]] bool has_runs() const { return compression_ == runs_of_8 || compression_ == runs_of_4; }
  [[nodiscard]] std::uint64_t used_bytes() const { return (static_cast<std::uint64_t>(cols) * depth_ + 7) / 8; }
  [[nodiscard]] std::uint64_t row_bytes() const { return (used_bytes() + 3) / 4 * 4; }

  [[nodiscard]] Colour colour_of(std::uint32_t value) const {
    const auto channel = [&](std::uint32_t mask) {
      if (mask == 0) return std::uint8_t{255};
      const std::uint32_t most = mask >> std::countr_zero(mask);
      const std::uint64_t level = (value & mask) >> std::countr_zero(mask);
      return static_cast<std::uint8_t>(most == 255 ? level : level * 255 / most);
    };
    return {channel(masks_[0]), channel(masks_[1]), channel(masks_[2]), channel(masks_[3])};
  }

  // Pairs of a count and a value. A count of 0 is an escape: the line's end, the picture's, a skip, or raw pixels.
  void decode_runs(std::vector<Colour>& colours, auto give) const {
    int line = 0;
    std::size_t col = 0;
    const auto put = [&](std::uint32_t byte, std::uint32_t i) {
      if (col < colours.size()) colours[col++] = palette_[depth_ == 8 ? byte : byte >> (i % 2 == 0 ? 4 : 0) & 15];
    };
    const auto go_down = [&](std::int64_t lines) {
      for (; lines > 0 && line < rows; --lines, std::ranges::fill(colours, palette_[0])) give(line++);
    };
    for (std::uint64_t at = data_at_; line < rows; at += 2, source_.passed(2)) {
      const std::uint32_t count = bytes_.little(at, 1);
      const std::uint32_t value = bytes_.little(at + 1, 1);
      for (std::uint32_t i = 0; i < count; ++i) put(value, i);
      if (count > 0) continue;
      if (value < 2) {
        go_down(value == 0 ? 1 : rows);
        col = 0;
      } else if (value == 2) {
        at += 2;
        col += bytes_.little(at, 1);
        go_down(bytes_.little(at + 1, 1));
      } else {
        for (std::uint32_t i = 0; i < value; ++i) put(bytes_.little(at + 2 + i * depth_ / 8, 1), i);
        at += (value * depth_ + 15) / 16 * 2;
      }
    }
  }

  const Source& source_;
  Bytes bytes_;
  std::uint64_t data_at_;
  bool top_down_ = false;
  std::uint32_t depth_ = 0, compression_ = plain;
  std::array<std::uint32_t, 4> masks_{0xFF'0000, 0xFF00, 0xFF, 0};
  std::array<Colour, 256> palette_{};
};

}  // namespace

Picture bmp_picture(const Source& source) {
  const Bitmap bitmap(source);
  return {"BMP", bitmap.rows, bitmap.cols, [bitmap](const TakeRun& take) { bitmap.decode(take); }};
}

}  // namespace fewest::io

// Windows and OS/2 bitmaps: 1 to 32 bits a pixel, with a palette, bit fields or run lengths.
//
// A file header of 14 bytes is followed by an information header, whose size tells its version, and then
// by the palette. The rows are stored from the bottom up unless the height is negative.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "io/binary_file.hpp"
#include "io/image/formats/decoders.hpp"

namespace fewest::io {
namespace {

// Offsets from the start of the file.
namespace bmp_field {
constexpr std::uint64_t pixels_offset = 10;
constexpr std::uint64_t header_size = 14;  // The information header begins here.
constexpr std::uint64_t width = 18;
constexpr std::uint64_t height = 22;
constexpr std::uint64_t depth = 28;
constexpr std::uint64_t compression = 30;
constexpr std::uint64_t palette_size = 46;
constexpr std::uint64_t masks = 54;
constexpr std::uint64_t alpha_mask = 66;

// OS/2's first header has sides of two bytes.
constexpr std::uint64_t os2_height = 20;
constexpr std::uint64_t os2_depth = 24;
}  // namespace bmp_field

enum class Compression : std::uint32_t { none = 0, runs_of_8 = 1, runs_of_4 = 2, bit_fields = 3, alpha_bit_fields = 6 };

bool allows_depth(Compression compression, std::uint32_t depth) {
  switch (compression) {
    case Compression::none: return depth == 24 || (std::has_single_bit(depth) && depth <= 32);
    case Compression::runs_of_8: return depth == 8;
    case Compression::runs_of_4: return depth == 4;
    case Compression::bit_fields:
    case Compression::alpha_bit_fields: return depth == 16 || depth == 32;
  }
  return false;
}

// The bits of a pixel that hold each channel. The defaults are for 24 and 32 bits, and for a palette's entries.
struct ChannelMasks {
  std::uint32_t red = 0xFF'0000;
  std::uint32_t green = 0xFF00;
  std::uint32_t blue = 0xFF;
  std::uint32_t alpha = 0;

  [[nodiscard]] Colour colour_of(std::uint32_t pixel) const {
    const auto channel = [&](std::uint32_t mask) {
      if (mask == 0) return Colour::full;
      const std::uint32_t greatest = mask >> std::countr_zero(mask);
      const std::uint64_t level = (pixel & mask) >> std::countr_zero(mask);
      return static_cast<std::uint8_t>(greatest == Colour::full ? level : level * Colour::full / greatest);
    };
    return {channel(red), channel(green), channel(blue), channel(alpha)};
  }
};

struct BmpHeader {
  int rows = 0;
  int cols = 0;
  bool is_top_down = false;
  std::uint32_t depth = 0;  // Bits a pixel.
  Compression compression = Compression::none;
  std::uint64_t pixels_at = 0;
  ChannelMasks masks;
  std::array<Colour, 256> palette{};

  [[nodiscard]] bool has_palette() const { return depth <= 8; }
  [[nodiscard]] bool has_runs() const {
    return compression == Compression::runs_of_8 || compression == Compression::runs_of_4;
  }
  [[nodiscard]] std::uint64_t row_bytes() const { return (static_cast<std::uint64_t>(cols) * depth + 7) / 8; }
  [[nodiscard]] std::uint64_t padded_row_bytes() const { return (row_bytes() + 3) / 4 * 4; }
  [[nodiscard]] int row_of_line(int line) const { return is_top_down ? line : rows - 1 - line; }

  // The colour of the nth pixel of a row or a run, from the byte that holds it. The first is in the top bits.
  [[nodiscard]] Colour indexed_colour(std::uint32_t byte, std::size_t nth) const {
    const std::size_t shift = 8 - depth - nth * depth % 8;
    return palette[(byte >> shift) & ((1U << depth) - 1)];
  }
};

BmpHeader bmp_header_of(const Source& source) {
  constexpr std::uint32_t os2_header_size = 12;
  constexpr ChannelMasks five_bits_each{0x7C00, 0x3E0, 0x1F, 0};
  const BinaryFile file(source);
  BmpHeader header;
  header.pixels_at = file.little(bmp_field::pixels_offset, 4);
  const std::uint32_t size = file.little(bmp_field::header_size, 4);
  const std::uint64_t header_end = bmp_field::header_size + size;
  const bool is_os2 = size == os2_header_size;
  const auto has_field = [&](std::uint64_t at) { return at + 4 <= header_end; };

  const std::int64_t width = static_cast<std::int32_t>(file.little(bmp_field::width, is_os2 ? 2 : 4));
  const std::int64_t height =
      static_cast<std::int32_t>(is_os2 ? file.little(bmp_field::os2_height, 2) : file.little(bmp_field::height, 4));
  require_readable_size(source, std::abs(height), width);
  header.rows = static_cast<int>(std::abs(height));
  header.cols = static_cast<int>(width);
  header.is_top_down = height < 0;
  header.depth = file.little(is_os2 ? bmp_field::os2_depth : bmp_field::depth, 2);
  const std::uint32_t compression = has_field(bmp_field::compression) ? file.little(bmp_field::compression, 4) : 0;
  header.compression = static_cast<Compression>(compression);
  if (!allows_depth(header.compression, header.depth))
    source.fail(ErrorCode::unsupported,
                fmt::format("it is damaged, or of a rare kind ({} bits a pixel, compression {}): save it as PNG",
                            header.depth, compression));

  if (header.compression == Compression::bit_fields || header.compression == Compression::alpha_bit_fields) {
    const bool has_alpha = has_field(bmp_field::alpha_mask) || header.compression == Compression::alpha_bit_fields;
    header.masks = {file.little(bmp_field::masks, 4), file.little(bmp_field::masks + 4, 4),
                    file.little(bmp_field::masks + 8, 4), has_alpha ? file.little(bmp_field::alpha_mask, 4) : 0};
  } else if (header.depth == 16) {
    header.masks = five_bits_each;
  }
  const std::uint32_t listed_colours = has_field(bmp_field::palette_size) ? file.little(bmp_field::palette_size, 4) : 0;
  if (header.has_palette()) {
    const std::uint32_t possible_colours = 1U << header.depth;
    const std::uint32_t colours = listed_colours == 0 ? possible_colours : std::min(listed_colours, possible_colours);
    const std::uint64_t entry_bytes = is_os2 ? 3 : 4;
    for (std::uint32_t i = 0; i < colours; ++i)
      header.palette[i] = header.masks.colour_of(file.little(header_end + i * entry_bytes, 3));
  }
  if (!header.has_runs() && header.rows > 0)
    file.require(header.pixels_at, header.padded_row_bytes() * (header.rows - 1) + header.row_bytes());
  return header;
}

void decode_plain_rows(const Source& source, const BmpHeader& header, const TakeRun& take) {
  const BinaryFile file(source);
  const std::size_t pixel_bytes = std::max(header.depth / 8, 1U);
  std::vector<Colour> colours(header.cols);
  for (int line = 0; line < header.rows; ++line) {
    const std::string_view row = file.part(header.pixels_at + line * header.padded_row_bytes(), header.row_bytes());
    for (std::size_t col = 0; col < colours.size(); ++col) {
      const auto value =
          static_cast<std::uint32_t>(number_in({&row[col * header.depth / 8], pixel_bytes}, ByteOrder::little));
      colours[col] = header.has_palette() ? header.indexed_colour(value, col) : header.masks.colour_of(value);
    }
    source.passed(row.size());
    take({colours, {header.row_of_line(line), 0}});
  }
}

// The data is pairs of a count and a value. A count of 0 makes the value an escape. Pixels that are
// skipped have the palette's first colour.
class RunDecoder {
 public:
  RunDecoder(const Source& source, const BmpHeader& header, const TakeRun& take)
      : source_(source),
        file_(source),
        header_(header),
        take_(take),
        colours_(header.cols, header.palette[0]),
        at_(header.pixels_at) {}

  void decode() {
    while (line_ < header_.rows) {
      const std::uint32_t count = take_byte();
      const std::uint32_t value = take_byte();
      for (std::uint32_t i = 0; i < count; ++i) put(value, i);
      if (count == 0) obey_escape(value);
      source_.passed(2);
    }
  }

 private:
  enum Escape : std::uint32_t { end_of_line = 0, end_of_picture = 1, skip = 2 };  // Any other counts raw pixels.

  std::uint32_t take_byte() { return file_.little(at_++, 1); }

  void obey_escape(std::uint32_t escape) {
    if (escape == end_of_line || escape == end_of_picture) {
      finish_lines(escape == end_of_line ? 1 : header_.rows);
      col_ = 0;
    } else if (escape == skip) {
      col_ += take_byte();
      finish_lines(static_cast<int>(take_byte()));
    } else {
      for (std::uint32_t i = 0; i < escape; ++i) put(file_.little(at_ + i * header_.depth / 8, 1), i);
      const std::uint32_t padded_bytes = (escape * header_.depth + 15) / 16 * 2;
      at_ += padded_bytes;
    }
  }

  void put(std::uint32_t byte, std::uint32_t nth) {
    if (col_ < colours_.size()) colours_[col_++] = header_.indexed_colour(byte, nth);
  }

  void finish_lines(int count) {
    for (; count > 0 && line_ < header_.rows; --count) {
      take_({colours_, {header_.row_of_line(line_++), 0}});
      std::ranges::fill(colours_, header_.palette[0]);
    }
  }

  const Source& source_;
  BinaryFile file_;
  const BmpHeader& header_;
  const TakeRun& take_;
  std::vector<Colour> colours_;
  std::uint64_t at_;
  int line_ = 0;
  std::size_t col_ = 0;
};

}  // namespace

Picture bmp_picture(const Source& source) {
  const BmpHeader header = bmp_header_of(source);
  const auto decode = [&source, header](const TakeRun& take) {
    if (header.has_runs()) return RunDecoder(source, header, take).decode();
    decode_plain_rows(source, header, take);
  };
  return {"BMP", header.rows, header.cols, decode};
}

}  // namespace fewest::io

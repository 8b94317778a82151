#include <array>

#include "draw/markup.hpp"
#include "draw/pictures/formats.hpp"

namespace fewest::show {
namespace {

// A small image is written as squares, which stay sharp in every viewer.
constexpr std::size_t most_pixels_as_squares = 40'000;

std::string hex(Colour colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue); }

struct SvgWriter {
  Output& out;

  void operator()(const Box& box) const {
    out.print(R"(<rect x="{:.6g}" y="{:.6g}" width="{:.6g}" height="{:.6g}" rx="{:.3g}" fill="{}"/>)", box.x, box.y,
              box.width, box.height, box.radius, hex(box.colour));
  }

  void operator()(const Line& line) const {
    out.print(R"(<path fill="none" stroke="{}" stroke-width="{:.3g}" d="M)", hex(line.colour), line.width);
    for (const Point point : line.points) out.print(" {:.6g} {:.6g}", point.x, point.y);
    out.write(R"(h0"/>)");
  }

  void operator()(const Text& text) const {
    constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
    out.print(R"(<text x="{:.6g}" y="{:.6g}" font-size="{:.3g}" text-anchor="{}" fill="{}">{}</text>)", text.at.x,
              text.at.y + 0.33 * text.size, 0.92 * text.size, anchors[static_cast<std::size_t>(text.align)],
              hex(text.colour), escaped(text.words));
  }

  void operator()(const Image& image) const {
    const Bitmap& bitmap = *image.bitmap;
    out.print(R"svg(<g transform="translate({} {}) scale({})" shape-rendering="crispEdges">)svg", image.x, image.y,
              image.scale);
    if (bitmap.pixels.size() <= most_pixels_as_squares) {
      for (int y = 0; y < bitmap.height; ++y) write_row(bitmap, y);
    } else {
      out.print(R"(<image width="{}" height="{}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>)",
                bitmap.width, bitmap.height, base64(png_of(bitmap)));
    }
    out.write("</g>");
  }

  void write_row(const Bitmap& bitmap, int y) const {
    for (int x = 0, end = 0; x < bitmap.width; x = end) {
      while (end < bitmap.width && bitmap.at(end, y) == bitmap.at(x, y)) ++end;
      if (bitmap.at(x, y) != colour::paper)
        out.print(R"(<rect x="{}" y="{}" width="{}" height="1" fill="{}"/>)", x, y, end - x, hex(bitmap.at(x, y)));
    }
  }
};

}  // namespace

void write_svg(Output& out, const Drawing& drawing) {
  out.print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
            R"(font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">)"
            "\n<title>{2}</title>\n"
            R"(<rect width="{0}" height="{1}" fill="white"/>)",
            drawing.width, drawing.height, escaped(drawing.title));
  for (const auto& shape : drawing.shapes) {
    out.write("\n");
    std::visit(SvgWriter{out}, shape);
  }
  out.write("\n</svg>\n");
}

}  // namespace fewest::show

// SVG, with an element for each shape. Text stays text, in the viewer's own fonts.
#include <array>

#include "draw/canvas/font.hpp"
#include "draw/formats/formats.hpp"
#include "draw/formats/markup.hpp"

namespace fewest::draw {
namespace {

// A small image is written as squares, which stay sharp in every viewer.
constexpr std::size_t most_pixels_as_squares = 40'000;

std::string hex(Colour colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue); }

struct SvgWriter {
  Sink& sink;

  void operator()(const Box& box) const {
    sink.print(R"(<rect x="{:.6g}" y="{:.6g}" width="{:.6g}" height="{:.6g}" rx="{:.3g}" fill="{}"/>)", box.x, box.y,
               box.width, box.height, box.radius, hex(box.colour));
  }

  void operator()(const Line& line) const {
    sink.print(R"(<path fill="none" stroke="{}" stroke-width="{:.3g}" d="M)", hex(line.colour), line.width);
    for (const Point point : line.points) {
      if (sink.stopped()) return;
      sink.print(" {:.6g} {:.6g}", point.x, point.y);
    }
    sink.write(R"(h0"/>)");  // A last segment of no length, without which a line of one point would not show.
  }

  void operator()(const Text& text) const {
    constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
    sink.print(R"(<text x="{:.6g}" y="{:.6g}" font-size="{:.3g}" text-anchor="{}" fill="{}">{}</text>)", text.at.x,
               text.at.y + digit_height * text.size / 2, text.size, anchors[static_cast<std::size_t>(text.align)],
               hex(text.colour), escaped(text.words));
  }

  void operator()(const Image& image) const {
    const Bitmap& bitmap = *image.bitmap;
    sink.print(R"svg(<g transform="translate({} {}) scale({})" shape-rendering="crispEdges">)svg", image.x, image.y,
               image.scale);
    if (bitmap.pixels.size() <= most_pixels_as_squares) {
      for (int y = 0; y < bitmap.height; ++y) write_row(bitmap, y);
    } else {
      sink.print(R"(<image width="{}" height="{}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>)",
                 bitmap.width, bitmap.height, png_in_base64(bitmap, sink.meter()));
    }
    sink.write("</g>");
  }

  // Each run of one colour is a rectangle.
  void write_row(const Bitmap& bitmap, int y) const {
    for (int x = 0, end = 0; x < bitmap.width; x = end) {
      while (end < bitmap.width && bitmap.at(end, y) == bitmap.at(x, y)) ++end;
      if (bitmap.at(x, y) != colour::paper)
        sink.print(R"(<rect x="{}" y="{}" width="{}" height="1" fill="{}"/>)", x, y, end - x, hex(bitmap.at(x, y)));
    }
  }
};

}  // namespace

void write_svg(Sink& sink, const Drawing& drawing) {
  sink.print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
             R"(font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">)"
             "\n<title>{2}</title>\n"
             R"(<rect width="{0}" height="{1}" fill="white"/>)",
             drawing.width, drawing.height, escaped(drawing.title));
  for (const auto& shape : drawing.shapes) {
    if (sink.stopped()) return;
    sink.write("\n");
    std::visit(SvgWriter{sink}, shape);
  }
  sink.write("\n</svg>\n");
}

}  // namespace fewest::draw

// An answer that is ready to be drawn, and the formats that it can be drawn in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::draw {

/// Each function that makes a Figure says which of these it has.
enum class Format : std::uint8_t {
  png,
  svg,
  gif,      ///< An animation.
  html,     ///< A page to step through a search. It is one file, and works offline.
  trace,    ///< A search's events, for the Posthoc viewer.
  csv,      ///< A field's numbers, or a table of costs. A cell without one is empty.
  npy,      ///< The same as a NumPy array. A cell without one is infinite, or -1 among whole numbers.
  geotiff,  ///< A field's numbers, with the georeferencing of the map's file. A cell without one is no-data.
  geojson,  ///< A route in the coordinates of a raster or a ROS map.
};

/// What the name of such a file ends in, after a dot: "png", "trace.json".
std::string_view extension_of(Format format);

/// The format that a file's name ends in, in either case.
std::optional<Format> format_of(const std::filesystem::path& file);

/// Words that go with a figure. Any text is safe here: it never becomes markup.
struct Labels {
  std::string title{};    ///< Of a page or an SVG file.
  std::string caption{};  ///< What a page says of the outcome. Without one, it gives the length and the work done.
};

namespace detail {
struct FigureData;
}

/// Nothing is drawn until it is saved or rendered, which may be done many times and from several threads.
///
/// Drawing obeys Options::max_time and cancel, and reports progress. The other budgets do not apply, because a
/// picture's size is bounded. The Status is `complete`, or else says why drawing stopped.
class Figure {
 public:
  /// Writes a file in the format that its name ends in. The file appears whole or not at all. A link is followed, a
  /// file that is replaced keeps its permissions, and a pipe is written into. Throws Error if the figure has no such
  /// format, or if the file cannot be written.
  [[nodiscard]] Status save(const std::filesystem::path& file, const Options& options = {}) const;

  /// Makes `bytes` the content of such a file, or empty if drawing stops. Throws Error if there is no such format.
  [[nodiscard]] Status render(Format format, std::string& bytes, const Options& options = {}) const;

 private:
  friend struct detail::FigureData;
  Figure() = default;

  std::shared_ptr<const detail::FigureData> data_;
};

}  // namespace fewest::draw

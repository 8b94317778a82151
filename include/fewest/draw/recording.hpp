// Keeps a search's events, for the formats that show them.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <fewest/draw/figure.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/search/events.hpp>
#include <fewest/search/method.hpp>
#include <fewest/tiles/board.hpp>

namespace fewest::draw {

namespace detail {
struct RecordingData;
}

/// An observer for one search: give it to Router::observe() or Solver::observe(), and afterwards to of_route() or
/// of_solution(). Copies share what they record. Events from another problem throw Error.
///
/// HTML and trace need each event, at 40 bytes, and are cut short after 3 million events or 4 million tiles of boards.
/// A map's GIF shows the whole search, in at most 17 MB.
class Recording {
 public:
  /// The rules and the method are those that the Router or Solver was made with. It keeps only what the formats need.
  explicit Recording(const grid::Map& map, const grid::Rules& rules = {}, Method method = {},
                     const std::vector<Format>& formats = {Format::gif, Format::html, Format::trace});
  explicit Recording(tiles::Shape shape, Method method = {});

  void operator()(EventKind kind, const event::Visit<grid::Cell>& visit) const;
  void operator()(EventKind kind, const event::Visit<tiles::Board>& visit) const;

  [[nodiscard]] std::size_t size() const;  ///< The events that it holds.
  [[nodiscard]] bool is_cut() const;       ///< The search went on past the last of them.

  /// Passes on a puzzle's events again, in order.
  void replay(const EventObserver<tiles::Board>& observer) const;

 private:
  friend struct detail::RecordingData;
  std::shared_ptr<detail::RecordingData> data_;
};

}  // namespace fewest::draw

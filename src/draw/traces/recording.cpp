#include <fewest/draw/recording.hpp>

#include <algorithm>
#include <span>

#include <fewest/search/error.hpp>

#include "draw/traces/recording_data.hpp"

namespace fewest::draw {
namespace {

[[noreturn]] void refuse_event() { throw Error(ErrorCode::mismatch, "the recording is for another problem"); }

}  // namespace

Recording::Recording(const grid::Map& map, const grid::Rules& rules, Method method, const std::vector<Format>& formats)
    : data_(
          std::make_shared<detail::RecordingData>(detail::RecordingData{true, map.rows(), map.cols(), method, rules})) {
  const auto wants = [&](Format format) { return std::ranges::find(formats, format) != formats.end(); };
  if (wants(Format::gif)) data_->spread.emplace(map);
  if (wants(Format::html) || wants(Format::trace))
    data_->trace = std::make_shared<Trace>(map.rows(), map.cols(), Trace::Detail::full);
}

Recording::Recording(tiles::Shape shape, Method method)
    : data_(std::make_shared<detail::RecordingData>(detail::RecordingData{false, shape.rows, shape.cols, method})) {
  data_->trace = std::make_shared<Trace>(shape.rows, shape.cols, Trace::Detail::full);
}

void Recording::operator()(EventKind kind, const event::Visit<grid::Cell>& visit) const {
  const grid::Cell cell = visit.state;
  const bool is_inside = cell.row >= 0 && cell.row < data_->rows && cell.col >= 0 && cell.col < data_->cols;
  if (!data_->is_of_a_map || !is_inside) refuse_event();
  if (data_->trace) data_->trace->add(kind, visit);
  if (data_->spread) data_->spread->add(kind, cell);
}

void Recording::operator()(EventKind kind, const event::Visit<tiles::Board>& visit) const {
  if (!data_->is_for(visit.state.shape())) refuse_event();
  data_->trace->add(kind, visit);
}

std::size_t Recording::size() const { return data_->trace ? data_->trace->events().size() : 0; }

bool Recording::is_cut() const { return data_->trace && data_->trace->is_cut(); }

void Recording::replay(const EventObserver<tiles::Board>& observer) const {
  if (data_->is_of_a_map) refuse_event();
  const tiles::Shape shape{data_->rows, data_->cols};
  const auto cells = static_cast<std::size_t>(shape.cells());
  for (const Trace::Event& event : data_->trace->events()) {
    const auto tiles = std::span(data_->trace->boards()).subspan(event.state * cells, cells);
    const tiles::Board board(shape, {tiles.begin(), tiles.end()});
    observer(event.kind, {board, event.id, event.predecessor, event.g, event.h, event.probes, event.backward});
  }
}

}  // namespace fewest::draw

#include "grid/navigator.hpp"

namespace fewest::grid {

Router::Router(const Map& map, const Rules& rules) : navigator_(std::make_unique<detail::Navigator>(map, rules)) {}
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

Route Router::route(const Ends& from, const Ends& to, const Options& options) {
  return navigator_->route(from, to, options, false);
}

Route Router::nearest(const Ends& from, const Ends& to, const Options& options) {
  return navigator_->route(from, to, options, true);
}

void Router::field(const Ends& from, Field& field, const Options& options, double max_distance) {
  navigator_->field(from, false, field, options, max_distance);
}

void Router::field_to(const Ends& to, Field& field, const Options& options, double max_distance) {
  navigator_->field(to, true, field, options, max_distance);
}

void Router::expect(std::uint64_t queries) { navigator_->expect(std::max<std::uint64_t>(queries, 1)); }

}  // namespace fewest::grid

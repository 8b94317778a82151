#include "cli/input/any_angle_flag.hpp"

#include <string>

#include "support/choices.hpp"

namespace fewest::cli {

void check_any_angle_flag(const Arguments& arguments, Console& console) {
  if (!arguments.any_angle) return;
  const auto without = [](const char* option) { return Remedy{.option = option, .leave_out = true}; };
  const auto refuse_if = [&](bool clashes, const std::string& cause, const Remedy& remedy) {
    if (clashes) throw Error(ErrorCode::unsupported, "an any-angle route " + cause, {remedy, without("any_angle")});
  };
  const Print print = arguments.print;
  refuse_if(print == Print::length, "has no steps to count", {"print", "cost", "for its length"});
  refuse_if(print == Print::moves || print == Print::textbook, "has no steps to list",
            {"print", "path", "for its waypoints"});
  refuse_if(arguments.all, "has no cells to count", without("all"));
  refuse_if(arguments.watch, "has no steps to watch", without("watch"));
  support::require_no_method_at_any_angle(arguments.method);

  const auto warn_if = [&](bool is_given, const char* option) {
    if (is_given)
      console.warn({ErrorCode::unsupported, "a rule for steps changes no any-angle route", {without(option)}});
  };
  warn_if(arguments.diagonals.has_value(), "diagonals");
  warn_if(arguments.diagonal_cost.has_value(), "diagonal_cost");
  warn_if(arguments.step_cost.has_value(), "step_cost");
}

}  // namespace fewest::cli

// The flags, in the groups that commands take them in. CLI11 is slow to compile, so only
// arguments.cpp includes this.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <string>

#include <fewest/io.hpp>
#include <fewest/search/error.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/arguments/values.hpp"
#include "support/choices.hpp"

namespace fewest::cli {

// CLI11 would split a word in brackets, such as a board, at its commas. A character after it prevents that, and a NUL
// is one that no argument can hold.
inline std::string guarded(std::string word) {
  if (word.starts_with('[') && word.ends_with(']')) word += '\0';
  return word;
}

inline std::string unguarded(std::string word) {
  if (word.ends_with('\0')) word.pop_back();
  return word;
}

// Each public function adds flags to a command. A choice lists its names in the order of its enumerators, and a flag
// goes under the heading that was set last.
class Flags {
 public:
  Flags(CLI::App& command, Arguments& arguments) : command_(command), to_(arguments) {}

  Flags& words(const std::string& name, const std::string& help) {
    command_.add_option("arguments", to_.words, help)->type_name(name)->transform(unguarded);
    return *this;
  }

  Flags& json() {
    group_ = "Output";
    return flag("--json", to_.json, "One JSON object a line");
  }

  Flags& print(std::span<const std::string_view> names) {
    return choice("--print", names, "What to print; the summary is for people",
                  [&to = to_](std::size_t i) { to.print = static_cast<Print>(i); });
  }

  Flags& output(const std::string& help) { return list("-o,--output", "FILE", to_.outputs, help); }

  Flags& watch() { return flag("--watch", to_.watch, "Animate the search in the terminal"); }

  Flags& method() {
    group_ = "Search";
    choice("--algorithm", support::algorithm_names, "auto is the fastest exact method",
           [&to = to_](std::size_t i) { to.method.algorithm = static_cast<Algorithm>(i); });
    return choice("--visited", support::visited_names, "How repeats are detected",
                  [&to = to_](std::size_t i) { to.method.visited = static_cast<VisitedSet>(i); });
  }

  Flags& budgets() {
    group_ = "Search";
    whole("--threads", "N", 1, most_threads, "Default: the cores available",
          [&to = to_](double n) { to.threads = static_cast<unsigned>(n); });
    number("--max-time", "SECONDS", 0, unlimited,
           "Stop after this long, for each problem; reading and each -o get 5 or more",
           [&to = to_](double s) { to.max_time = s; });
    whole("--max-nodes", "N", 0, most_nodes, "Stop after this many expansions",
          [&to = to_](double n) { to.max_nodes = static_cast<std::uint64_t>(n); });
    return value("--max-memory", "SIZE", "Such as 512M or 4G; default: most of what is free",
                 [&to = to_](const std::string& text) { to.max_memory = parse_bytes(text); });
  }

  Flags& starts() {
    group_ = "Ends";
    return list("--from", "ROW,COL", to_.from, "A start, or a mark's letter; may be repeated");
  }

  Flags& goals() { return list("--to", "ROW,COL", to_.to, "A goal, or a mark's letter; may be repeated"); }

  Flags& points() {
    value("--points", "FILE", "More starts, one on each line",
          [&to = to_](const std::string& text) { to.points = text; });
    return flag("--as-goals", to_.as_goals, "The points are goals");
  }

  Flags& snap() { return flag("--snap", to_.snap, "Move an end that is blocked to the nearest usable cell"); }

  Flags& coordinates() {
    group_ = "Ends";
    flag("--xy", to_.xy, "Cells are x,y in flags and printed text");
    return flag("--world", to_.world, "They are x,y in the coordinates of a ROS map or a raster");
  }

  Flags& rules() {
    group_ = "Rules";
    choice("--diagonals", support::diagonals_names, "A diagonal step needs both side cells open, one, or neither",
           [&to = to_](std::size_t i) { to.diagonals = static_cast<grid::Diagonals>(i); });
    number("--diagonal-cost", "X", 1, 2, "From 1 to 2; default the square root of 2",
           [&to = to_](double x) { to.diagonal_cost = x; });
    number("--radius", "R", 0, unlimited, "Keep farther than this from every blocked cell",
           [&to = to_](double r) { to.radius = r; });
    value("--inflate", "R,W", "Keep clear of walls: within R of one, weights rise to W times",
          [&to = to_](const std::string& text) { to.inflate = parse_inflation(text); });
    flag("--weights", to_.reading.weights, "Numbers are the cost of entering a cell");
    return choice("--step-cost", support::step_cost_names,
                  "A step's weight: the cell entered (default), or the mean of its two cells",
                  [&to = to_](std::size_t i) { to.step_cost = static_cast<grid::StepCost>(i); });
  }

  Flags& any_angle() {
    return flag("--any-angle", to_.any_angle,
                "Go straight in any direction; places may have decimals, such as 2.5,3.5");
  }

  Flags& nearest() { return flag("--nearest", to_.nearest, "If the goal cannot be reached, go as near as possible"); }

  Flags& all_routes() { return flag("--all", to_.all, "Also count and shade the cells on any shortest route"); }

  Flags& field_values() {
    choice("--write", support::field_value_names,
           "For each cell: its distance, its nearest end's number, or its next step",
           [&to = to_](std::size_t i) { to.write = static_cast<FieldValues>(i); });
    // It is for every -o. A second one would look as if it were for only the next.
    command_.get_option("--write")->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    return *this;
  }

  Flags& indexing() {
    choice("--prepare", support::prepare_names,
           "When to build an index: once the queries would have repaid it, never, or in the first",
           [&to = to_](std::size_t i) { to.prepare = static_cast<grid::Prepare>(i); });
    return value("--index", "FILE", "Use the index that fewest prepare saved for this map and these rules",
                 [&to = to_](const std::string& text) { to.index = text; });
  }

  Flags& recipe() {
    whole("--seed", "N", 0, greatest_seed, "The same seed gives the same result; default random",
          [&to = to_](double n) { to.seed = static_cast<std::uint64_t>(n); });
    group_ = "Maze";
    choice("--kind", support::map_kind_names, "Default perfect",
           [&to = to_](std::size_t i) { to.kind = static_cast<grid::MapKind>(i); });
    return number("--density", "X", 0, 1, "The share of dead ends opened, doors shut or cells blocked",
                  [&to = to_](double x) { to.density = x; });
  }

  Flags& max_distance() {
    return number("--max-distance", "D", 0, unlimited, "Leave out cells farther than this",
                  [&to = to_](double d) { to.max_distance = d; });
  }

  Flags& reader() {
    group_ = "Reading";
    choice("--unknown", support::unknown_names, "The unmapped cells of a ROS map",
           [&to = to_](std::size_t i) { to.reading.unknown_is_open = i == 1; });
    value("--wall", "CELLS", "These characters, values or ranges are walls; in a picture, dark or light",
          [&to = to_](const std::string& text) { to.reading.wall = text; });
    value("--open", "CELLS", "These are open", [&to = to_](const std::string& text) { to.reading.open = text; });
    list("--layer", "NAME", to_.reading.layers,
         "A layer of a Tiled map whose tiles are walls, or a TIFF's band; may be repeated");
    value("--encoding", "NAME", "The text's encoding, such as GBK or Shift_JIS",
          [&to = to_](const std::string& text) { to.reading.encoding = text; });
    return value("--format", "NAME", "Read it as this; chars takes each character as a cell",
                 [&to = to_](const std::string& text) { to.reading.format = text; });
  }

  Flags& goal() {
    group_ = "Puzzle";
    return value("--goal", "NAME|BOARD", "last (default), first, spiral, row, fringe, or a board with ? for any tile",
                 [&to = to_](const std::string& text) { to.goal = text; });
  }

  Flags& size() {
    return value("--size", "RxC", "Rows x columns, for a flat list that is not square",
                 [&to = to_](const std::string& text) { to.size = io::parse_size(text); });
  }

  Flags& scramble() {
    return value("--scramble", "MOVES", "The board is the goal after these moves, in --notation; it needs --size",
                 [&to = to_](const std::string& text) { to.scramble = text; });
  }

  Flags& count() {
    return whole("--count", "N", 1, most_boards, "This many boards, one on each line",
                 [&to = to_](double n) { to.count = static_cast<std::uint64_t>(n); });
  }

  Flags& metric() {
    return choice("--metric", support::metric_names, "A move is one tile (default), or any run of tiles in a line",
                  [&to = to_](std::size_t i) { to.metric = static_cast<tiles::Metric>(i); });
  }

  Flags& notation() {
    return choice("--notation", support::notation_names,
                  "Where the blank goes (default), where the tiles go (R2U2LD), or which slide",
                  [&to = to_](std::size_t i) { to.notation = static_cast<tiles::Notation>(i); });
  }

  Flags& aims() {
    flag("--all", to_.all, "Every shortest solution");
    return flag("--quick", to_.quick, "A short solution at once, for any size");
  }

  Flags& census() {
    whole("--depth", "N", 0, greatest_depth, "Count only this far, on a board of any size",
          [&to = to_](double n) { to.depth = static_cast<int>(n); });
    value("--checkpoint", "DIR", "Resume from this folder, and save in it",
          [&to = to_](const std::string& text) { to.checkpoint = text; });
    return number("--checkpoint-every", "SECONDS", 0, unlimited, "Default 300; 0 saves after each depth",
                  [&to = to_](double s) { to.checkpoint_every = s; });
  }

  Flags& batch() { return flag("--batch", to_.batch, "The input has several problems: solve each"); }

 private:
  static constexpr double unlimited = std::numeric_limits<double>::infinity();
  static constexpr double most_threads = 4096;
  static constexpr double most_nodes = 1e19;       // It fits in 64 bits.
  static constexpr double greatest_seed = 0x1p53;  // A double, and so JSON, holds every whole number up to this.
  static constexpr double most_boards = 1e12;
  static constexpr double greatest_depth = 1e6;

  Flags& flag(const std::string& name, bool& target, const std::string& help) {
    command_.add_flag(name, target, help)->group(group_);
    return *this;
  }

  Flags& list(const std::string& name, const std::string& kind, std::vector<std::string>& target,
              const std::string& help) {
    command_.add_option(name, target, help)
        ->type_name(kind)
        ->allow_extra_args(false)
        ->transform(unguarded)
        ->group(group_);
    return *this;
  }

  Flags& value(const std::string& name, const std::string& kind, const std::string& help,
               const std::function<void(const std::string&)>& take) {
    const auto named = [name, take](const std::string& text) {
      try {
        take(unguarded(text));
      } catch (const Error& fault) {
        throw in_flag(name, fault);
      }
    };
    command_.add_option_function<std::string>(name, named, help)->type_name(kind)->take_last()->group(group_);
    return *this;
  }

  Flags& number(const std::string& name, const std::string& kind, double low, double high, const std::string& help,
                const std::function<void(double)>& take) {
    return value(name, kind, help, [=](const std::string& text) { take(parse_number(text, low, high)); });
  }

  Flags& whole(const std::string& name, const std::string& kind, double low, double high, const std::string& help,
               const std::function<void(double)>& take) {
    return number(name, kind, low, high, help, [=](double parsed) {
      if (parsed != std::floor(parsed)) throw Error(fmt::format("{} is not a whole number", parsed));
      take(parsed);
    });
  }

  Flags& choice(const std::string& name, std::span<const std::string_view> names, const std::string& help,
                const std::function<void(std::size_t)>& take) {
    return value(name, fmt::format("{}", fmt::join(names, "|")), help,
                 [=](const std::string& text) { take(support::choose(text, names)); });
  }

  CLI::App& command_;
  Arguments& to_;
  std::string group_ = "Options";
};

}  // namespace fewest::cli

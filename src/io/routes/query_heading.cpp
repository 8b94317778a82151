#include "io/routes/query_heading.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <string>
#include <utility>

#include "io/name_words.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

struct AxisWord {
  std::string_view word;
  AxisNames names;
  std::size_t position;  // 0 for a row or x, and 1 for a column or y.
};

// A longer word comes before any that it begins with.
constexpr std::array<AxisWord, 17> axis_words{{{"row", AxisNames::row_col, 0},
                                               {"r", AxisNames::row_col, 0},
                                               {"i", AxisNames::row_col, 0},
                                               {"column", AxisNames::row_col, 1},
                                               {"col", AxisNames::row_col, 1},
                                               {"c", AxisNames::row_col, 1},
                                               {"j", AxisNames::row_col, 1},
                                               {"x", AxisNames::xy, 0},
                                               {"easting", AxisNames::xy, 0},
                                               {"longitude", AxisNames::xy, 0},
                                               {"long", AxisNames::xy, 0},
                                               {"lon", AxisNames::xy, 0},
                                               {"lng", AxisNames::xy, 0},
                                               {"y", AxisNames::xy, 1},
                                               {"northing", AxisNames::xy, 1},
                                               {"latitude", AxisNames::xy, 1},
                                               {"lat", AxisNames::xy, 1}}};

// In the order in which a query has them.
enum class QueryEnd : std::uint8_t { start, unsaid, goal };

QueryEnd end_called(std::string_view word) {
  static const QueryWords starts = text::words_of("start from source src origin orig begin init initial s o a");
  static const QueryWords goals = text::words_of("goal to end target destination dest dst finish final g e t d b");
  if (std::ranges::find(starts, word) != starts.end()) return QueryEnd::start;
  return std::ranges::find(goals, word) != goals.end() ? QueryEnd::goal : QueryEnd::unsaid;
}

struct ColumnName {
  const AxisWord* axis = nullptr;
  std::string label{};  // The rest of the name, which both numbers of a place share: "start", "1" or nothing.
  QueryEnd end = QueryEnd::unsaid;
};

// An axis and an end with nothing between them, as in "sx", "xg" and "startrow".
std::optional<ColumnName> joined_name(std::string_view word) {
  if (word == "id" || word == "is") return std::nullopt;  // These are not the i of a destination or of a start.
  for (const AxisWord& axis : axis_words) {
    std::string_view rest;
    if (word.starts_with(axis.word)) rest = word.substr(axis.word.size());
    if (word.ends_with(axis.word)) rest = word.substr(0, word.size() - axis.word.size());
    if (const QueryEnd end = end_called(rest); end != QueryEnd::unsaid)
      return ColumnName{&axis, std::string(rest), end};
  }
  return std::nullopt;
}

ColumnName column_name(std::string_view written) {
  ColumnName name;
  for (const std::string& word : words_of_name(written)) {
    const auto axis = std::ranges::find(axis_words, word, &AxisWord::word);
    ColumnName part{.label = word, .end = end_called(word)};
    if (name.axis == nullptr && axis != axis_words.end()) {
      part = {.axis = &*axis};
    } else if (name.axis == nullptr && part.end == QueryEnd::unsaid) {
      part = joined_name(word).value_or(part);
    }
    if (part.axis != nullptr) name.axis = part.axis;
    if (name.end == QueryEnd::unsaid) name.end = part.end;
    name.label += part.label;
  }
  return name;
}

// The two columns of one place.
struct NamedPlace {
  AxisNames names = AxisNames::none;
  std::string label{};
  QueryEnd end = QueryEnd::unsaid;
  std::array<std::optional<std::size_t>, 2> columns{};

  [[nodiscard]] bool is_whole() const { return columns[0] && columns[1]; }
};

void add_to_places(std::vector<NamedPlace>& places, const ColumnName& name, std::size_t column) {
  const auto lacks_it = [&](const NamedPlace& place) {
    return place.names == name.axis->names && place.label == name.label && !place.columns[name.axis->position];
  };
  auto place = std::ranges::find_if(places, lacks_it);
  if (place == places.end()) place = places.insert(place, {name.axis->names, name.label, name.end});
  place->columns[name.axis->position] = column;
}

// Two places named alike are the start and the goal. They go by their words, then their numbers, and then their order.
std::vector<NamedPlace> start_and_goal_among(std::vector<NamedPlace> places) {
  std::erase_if(places, [](const NamedPlace& place) { return !place.is_whole(); });
  const auto is_unsaid = [](const NamedPlace& place) { return place.end == QueryEnd::unsaid; };
  if (places.size() > 2) std::erase_if(places, is_unsaid);
  if (places.size() != 2 || places[0].names != places[1].names) return {};
  if (places[0].end == places[1].end && !is_unsaid(places[0])) return {};
  const auto first_number = text::to_integer(places[0].label);
  const auto second_number = text::to_integer(places[1].label);
  if (places[0].end > places[1].end || (first_number && second_number && first_number > second_number))
    std::swap(places[0], places[1]);
  return places;
}

// The only place whose axes are named. There is none if another column could be one of its two, as in "i,row,col".
std::vector<NamedPlace> point_among(const std::vector<NamedPlace>& places) {
  const auto is_point = [](const NamedPlace& place) { return place.is_whole() && place.names != AxisNames::none; };
  const auto point = std::ranges::find_if(places, is_point);
  if (point == places.end()) return {};
  const auto could_be_meant = [&](const NamedPlace& place) {
    return is_point(place) || (place.names == point->names && place.label == point->label);
  };
  if (std::ranges::count_if(places, could_be_meant) > 1) return {};
  return {*point};
}

std::optional<QueryColumns> columns_of_places(std::vector<NamedPlace> places, LineHolds holds, char delimiter,
                                              std::size_t count) {
  places = holds == LineHolds::query ? start_and_goal_among(std::move(places)) : point_among(places);
  if (places.empty()) return std::nullopt;
  QueryColumns columns{.delimiter = delimiter, .count = count, .names = places[0].names};
  for (const NamedPlace& place : places)
    for (const std::optional<std::size_t>& column : place.columns) columns.of_numbers.push_back(column.value_or(0));
  return columns;
}

// Cuts at each delimiter that is outside quotes, and keeps the empty fields.
QueryWords delimited_fields(std::string_view line, char delimiter) {
  QueryWords fields;
  bool is_quoted = false;
  std::size_t begin = 0;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') is_quoted = !is_quoted;
    if (at < line.size() && (line[at] != delimiter || is_quoted)) continue;
    std::string_view field = text::trim(line.substr(begin, at - begin));
    if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
    fields.push_back(text::trim(field));
    begin = at + 1;
  }
  return fields;
}

// A table's heading, in which a name may have spaces, and a column may have no name.
std::optional<QueryColumns> columns_of_fields(std::string_view line, LineHolds holds, char delimiter) {
  QueryWords fields = delimited_fields(line, delimiter);
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  std::vector<NamedPlace> places;
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (text::contains(fields[column], '(') != text::contains(fields[column], ')')) return std::nullopt;
    if (const ColumnName name = column_name(fields[column]); name.axis != nullptr) add_to_places(places, name, column);
  }
  return columns_of_places(std::move(places), holds, delimiter, fields.size());
}

// A heading that is written like the queries. An end that stands alone is two columns, as in "id from to", unless
// it only introduces the axes that follow it, as in "start (x, y)" and "start x start y".
std::optional<QueryColumns> columns_of_words(std::span<const ColumnName> names, LineHolds holds) {
  constexpr std::size_t most_other_words = 2;  // Beside "from" and "to". With more, it is a sentence.
  std::vector<NamedPlace> places;
  std::size_t count = 0;
  const ColumnName* introduction = nullptr;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ColumnName name = names[i];
    if (name.axis != nullptr) {
      if (introduction != nullptr && name.label.empty()) name = {name.axis, introduction->label, introduction->end};
      add_to_places(places, name, count++);
    } else if (name.end == QueryEnd::unsaid || name.label.size() == 1) {
      introduction = nullptr;
      ++count;
    } else if (i + 1 < names.size() && names[i + 1].axis != nullptr) {
      introduction = &names[i];
    } else {
      places.push_back({AxisNames::none, name.label, name.end, {count, count + 1}});
      count += 2;
    }
  }
  auto columns = columns_of_places(std::move(places), holds, '\0', count);
  if (columns && columns->names == AxisNames::none && count > columns->of_numbers.size() + most_other_words)
    return std::nullopt;
  return columns;
}

}  // namespace

QueryWords query_words(std::string_view line) {
  QueryWords words = text::words_of(line, " \t,;()[]\">");
  std::erase(words, "-");  // What is left of an arrow.
  return words;
}

std::optional<QueryWords> QueryColumns::numbers_in(std::string_view line) const {
  QueryWords fields = delimiter == '\0' ? query_words(line) : delimited_fields(line, delimiter);
  while (fields.size() > count && fields.back().empty()) fields.pop_back();
  if (fields.size() != count) return std::nullopt;
  QueryWords numbers;
  for (const std::size_t column : of_numbers) numbers.push_back(fields[column]);
  return numbers;
}

QueryWords QueryColumns::in_order(const QueryWords& written) const {
  assert(written.size() == of_numbers.size());
  QueryWords numbers;
  for (const std::size_t column : of_numbers) {
    const auto earlier = std::ranges::count_if(of_numbers, [&](std::size_t other) { return other < column; });
    numbers.push_back(written[static_cast<std::size_t>(earlier)]);
  }
  return numbers;
}

QueryHeading query_heading_in(std::string_view line, LineHolds holds) {
  constexpr std::size_t longest_heading = 4096;  // Pairing the names takes time in the square of their number.
  if (line.size() > longest_heading) return {};
  for (const char delimiter : {'\t', ';', ','})
    if (const auto columns = columns_of_fields(line, holds, delimiter)) return {columns};

  std::vector<ColumnName> names;
  for (const std::string_view word : query_words(line)) names.push_back(column_name(word));
  if (const auto columns = columns_of_words(names, holds)) return {columns};
  std::erase_if(names, [](const ColumnName& name) { return name.axis == nullptr; });
  if (names.size() < 2) return {};
  const AxisWord& first = *names.front().axis;
  return {.partial_names = first.names, .begins_across = (first.names == AxisNames::xy) == (first.position == 0)};
}

}  // namespace fewest::io

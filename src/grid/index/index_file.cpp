#include "grid/index/index_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <system_error>
#include <vector>

#include <fewest/search/error.hpp>

#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/shared_meter.hpp"
#include "support/store.hpp"

namespace fewest::grid {
namespace {

constexpr std::uint32_t index_version = 1;
constexpr std::string_view index_label = "index";

// The payload is a list of arrays. Each follows a block that holds its size in bytes, and is padded to whole
// blocks, so that it can be used where it was read.
struct alignas(64) FileBlock {
  std::array<std::uint64_t, 8> words;
};

constexpr std::uint64_t padded(std::uint64_t bytes) {
  return (bytes + sizeof(FileBlock) - 1) / sizeof(FileBlock) * sizeof(FileBlock);
}

// In place of a diagonal rule, in an index for any-angle routes.
constexpr std::uint16_t any_angle_code = 4;

// The first array has one of these.
struct Heading {
  std::int32_t rows, cols;
  std::uint64_t content;
  double diagonal_cost, radius;
  std::uint16_t diagonals, step_cost, kind, tables;
};
static_assert(sizeof(Heading) == 40 && sizeof(Arc) == 16 && sizeof(Shortcut) == 16 && sizeof(HubEntry) == 8 &&
              sizeof(HubLabels::Extent) == 8 && sizeof(HubLabels::TreeNode) == 12 && sizeof(Border) == 128);
static_assert(sizeof(Corner) == 8 && sizeof(CornerGraph::Node) == 24 && sizeof(CornerGraph::Edge) == 16 &&
              sizeof(CornerLabels::Entry) == 16 && sizeof(CornerLabels::TreeNode) == 12);

// The arrays must outlive it.
class ArrayWriter {
 public:
  template <class... Arrays>
  void add(const Arrays&... arrays) {
    (add_bytes(std::as_bytes(std::span(arrays))), ...);
  }

  [[nodiscard]] const std::vector<std::span<const std::byte>>& parts() const { return parts_; }

 private:
  void add_bytes(std::span<const std::byte> bytes) {
    static constexpr std::array<std::byte, sizeof(FileBlock)> zeros{};
    parts_.push_back(std::as_bytes(std::span(&sizes_.emplace_back(FileBlock{{bytes.size()}}), 1)));
    parts_.push_back(bytes);
    parts_.push_back(std::span(zeros).first(static_cast<std::size_t>(padded(bytes.size())) - bytes.size()));
  }

  std::deque<FileBlock> sizes_;
  std::vector<std::span<const std::byte>> parts_;
};

void require_fit(bool fits) {
  if (!fits) throw support::Damaged("its parts do not fit together");
}

class ArrayReader {
 public:
  explicit ArrayReader(std::span<const std::byte> payload) : rest_(payload) {}

  template <class T>
  std::span<const T> next() {
    require_fit(rest_.size() >= sizeof(FileBlock));
    const std::uint64_t bytes = reinterpret_cast<const FileBlock*>(rest_.data())->words[0];
    rest_ = rest_.subspan(sizeof(FileBlock));
    require_fit(bytes <= rest_.size() && padded(bytes) <= rest_.size() && bytes % sizeof(T) == 0);
    const std::span array(reinterpret_cast<const T*>(rest_.data()), static_cast<std::size_t>(bytes / sizeof(T)));
    rest_ = rest_.subspan(static_cast<std::size_t>(padded(bytes)));
    return array;
  }

  template <class T>
  std::span<const T> next(std::size_t count) {
    const std::span<const T> array = next<T>();
    require_fit(array.size() == count);
    return array;
  }

 private:
  std::span<const std::byte> rest_;
};

// A grid's rows, without the frame above and below them.
std::span<const std::uint64_t> rows_of(const BitGrid& grid) {
  return {grid.words(0).data(), grid.rows * grid.row_words()};
}

BitGrid read_grid(ArrayReader& arrays, const Layout& layout) {
  const auto words = arrays.next<std::uint64_t>(static_cast<std::size_t>(layout.rows) * (layout.stride / 64));
  BitGrid grid(layout.rows, layout.cols);
  std::ranges::copy(words, grid.words(0).data());
  return grid;
}

std::shared_ptr<const SubgoalGraph> read_graph(ArrayReader& arrays, const Signature& signature, Meter& meter) {
  const BitGrid open = read_grid(arrays, signature.layout);
  BitGrid passable = read_grid(arrays, signature.layout);  // The subgoals, at first.
  std::ranges::transform(open.words(), passable.words(), passable.words().begin(),
                         [](std::uint64_t cells, std::uint64_t subgoals) { return cells & ~subgoals; });
  auto graph = SubgoalGraph::build(open, passable, signature.rules, meter);
  return graph ? std::make_shared<const SubgoalGraph>(*std::move(graph)) : nullptr;
}

HubLabels read_labels(ArrayReader& arrays, HubLabels labels) {
  labels.extents = arrays.next<HubLabels::Extent>(labels.subgoals->open().cells());
  labels.entries = arrays.next<HubEntry>();
  labels.first_nodes = arrays.next<std::uint32_t>(labels.entries.size());
  labels.trees = arrays.next<HubLabels::TreeNode>();
  return labels;
}

Hierarchy read_hierarchy(ArrayReader& arrays, Hierarchy hierarchy) {
  const auto copy = []<class T>(std::span<const T> array) { return std::vector<T>(array.begin(), array.end()); };
  const std::size_t nodes = hierarchy.subgoals->cells().size();
  hierarchy.node_of = copy(arrays.next<std::uint32_t>(nodes));
  hierarchy.cell_of = copy(arrays.next<Cell>(nodes));
  hierarchy.first_arc = copy(arrays.next<std::uint32_t>(nodes + 1));
  hierarchy.arcs = copy(arrays.next<Arc>(hierarchy.first_arc.back()));
  hierarchy.shortcuts = copy(arrays.next<Shortcut>());
  return hierarchy;
}

AngleIndex read_angles(ArrayReader& arrays, const Layout& layout, IndexKind kind, std::shared_ptr<const void> memory) {
  AngleIndex index{read_grid(arrays, layout)};
  if (kind == IndexKind::corner_graph) {
    const auto nodes = arrays.next<CornerGraph::Node>();
    index.graph.emplace(nodes, arrays.next<CornerGraph::Edge>());
    return index;
  }
  CornerLabels& labels = index.labels.emplace(CornerLabels{.memory = std::move(memory)});
  labels.corners = arrays.next<Corner>();
  for (const Corner corner : labels.corners) labels.numbers.add(corner);
  labels.first_entries = arrays.next<std::uint32_t>(2 * labels.corners.size());
  labels.entries = arrays.next<CornerLabels::Entry>();
  labels.nodes = arrays.next<std::uint32_t>(labels.entries.size());
  labels.trees = arrays.next<CornerLabels::TreeNode>();
  return index;
}

void add_angles(ArrayWriter& arrays, const AngleIndex& index) {
  arrays.add(rows_of(index.open));
  if (const auto& graph = index.graph) arrays.add(graph->nodes(), graph->edges());
  if (const auto& labels = index.labels)
    arrays.add(labels->corners, labels->first_entries, labels->entries, labels->nodes, labels->trees);
}

Signature signature_in(const Heading& heading) {
  const auto is_side = [](int cells) { return cells >= 0 && cells <= Map::max_side; };
  require_fit(is_side(heading.rows) && is_side(heading.cols) && heading.diagonal_cost >= 1 &&
              heading.diagonal_cost <= 2 && heading.diagonals <= any_angle_code &&
              heading.step_cost <= static_cast<int>(StepCost::mean) &&
              heading.kind <= static_cast<int>(IndexKind::corner_graph) && heading.tables <= LandmarkTables::most);
  const bool is_any_angle = heading.diagonals == any_angle_code;
  require_fit(heading.kind == 0 || is_any_angle == (heading.kind >= static_cast<int>(IndexKind::corner_labels)));
  return {Layout(heading.rows, heading.cols),
          {.diagonals = is_any_angle ? Diagonals::none : static_cast<Diagonals>(heading.diagonals),
           .diagonal_cost = heading.diagonal_cost,
           .radius = heading.radius,
           .step_cost = static_cast<StepCost>(heading.step_cost)},
          heading.content,
          is_any_angle};
}

std::optional<IndexData> read_stored(const support::StoredFile& file, Meter& meter) {
  require_fit(file.payload_bytes() > 0);
  if (!meter.charge(file.payload_bytes())) return std::nullopt;
  const auto memory = std::make_shared<platform::ZeroArray<std::byte>>(file.payload_bytes(), platform::Paging::huge);
  support::SharedMeter shared(meter);
  if (!file.read(memory->bytes(), platform::thread_count(meter.options()),
                 [&](double fraction) { return shared.alive(fraction); }))
    return std::nullopt;

  ArrayReader arrays(memory->bytes());
  const Heading heading = arrays.next<Heading>(1)[0];
  IndexData index{signature_in(heading), {}};
  const auto kind = static_cast<IndexKind>(heading.kind);
  if (kind == IndexKind::labels || kind == IndexKind::hierarchy) {
    const auto graph = read_graph(arrays, index.signature, meter);
    if (!graph) return std::nullopt;
    if (kind == IndexKind::labels) {
      index.parts.hubs.labels = std::make_shared<HubLabels>(read_labels(arrays, {graph, memory}));
    } else {
      index.parts.hubs.hierarchy = std::make_shared<Hierarchy>(read_hierarchy(arrays, {graph}));
    }
  }
  if (kind == IndexKind::corner_labels || kind == IndexKind::corner_graph)
    index.parts.angles = std::make_shared<AngleIndex>(read_angles(arrays, index.signature.layout, kind, memory));
  const std::size_t borders = Tiling(index.signature.layout).borders();
  for (int table = 0; table < heading.tables; ++table)
    index.parts.landmarks.tables.emplace_back(memory, arrays.next<Border>(borders).data());
  return index;
}

[[noreturn]] void fail(ErrorCode code, const std::filesystem::path& path, std::string cause) {
  throw Error(Diagnostic{.code = code, .cause = std::move(cause), .file = path.string()});
}

}  // namespace

void write_index(const std::filesystem::path& path, const IndexData& index, Meter& meter) {
  const auto& [layout, rules, content, is_any_angle] = index.signature;
  const auto& [hubs, landmarks, angles] = index.parts;
  const std::array heading{Heading{layout.rows, layout.cols, content, rules.diagonal_cost, rules.radius,
                                   is_any_angle ? any_angle_code : static_cast<std::uint16_t>(rules.diagonals),
                                   static_cast<std::uint16_t>(rules.step_cost),
                                   static_cast<std::uint16_t>(index.parts.kind()),
                                   static_cast<std::uint16_t>(landmarks.tables.size())}};
  ArrayWriter arrays;
  arrays.add(heading);
  if (hubs) arrays.add(rows_of(hubs.graph().open()), rows_of(hubs.graph().subgoals()));
  if (const auto& labels = hubs.labels)
    arrays.add(labels->extents, labels->entries, labels->first_nodes, labels->trees);
  if (const auto& ranked = hubs.hierarchy)
    arrays.add(ranked->node_of, ranked->cell_of, ranked->first_arc, ranked->arcs, ranked->shortcuts);
  if (angles) add_angles(arrays, *angles);
  for (const auto& table : landmarks.tables) arrays.add(std::span(table.get(), Tiling(layout).borders()));
  try {
    support::save(path, {index_version, index_label}, arrays.parts(), [&](double fraction) {
      meter.progress.fraction = fraction;
      return meter.alive();
    });
  } catch (const std::system_error& fault) {
    fail(ErrorCode::unwritable, path, fault.code().message());
  }
}

std::optional<IndexData> read_index(const std::filesystem::path& path, Meter& meter) {
  try {
    const support::StoredFile file(path);
    if (file.label() != index_label) throw support::Damaged("it holds something else");
    if (file.version() != index_version) {
      fail(ErrorCode::unsupported, path,
           fmt::format("the index has format version {}, and this release reads only {}", file.version(),
                       index_version));
    }
    return read_stored(file, meter);
  } catch (const support::Damaged& fault) {
    fail(ErrorCode::damaged, path, fmt::format("it is not a whole index: {}", fault.what()));
  } catch (const std::system_error& fault) {
    fail(ErrorCode::unreadable, path, fault.code().message());
  }
}

}  // namespace fewest::grid

// The public Index.
#include <fewest/grid/index.hpp>
#include <fewest/search/error.hpp>

#include "grid/any_angle/angle_finder.hpp"
#include "grid/index/index_file.hpp"
#include "grid/map_handle.hpp"
#include "grid/router/shared_cache.hpp"

namespace fewest::grid {
namespace {

// `make(meter)` gives the index's data, or nothing if the meter stopped. All its time is set-up.
void fill(Index& index, std::shared_ptr<const IndexData>& data, const Options& options, std::string_view phase,
          auto make) {
  Meter meter(options);
  meter.run(index, [&] {
    const support::SetupTimer setup(meter, phase);
    std::optional<IndexData> made = meter.alive() ? make(meter) : std::nullopt;
    if (!made) return;
    data = std::make_shared<const IndexData>(*std::move(made));
    index.status = Status::complete;
  });
}

}  // namespace

Index Index::build(const Map& map, const Rules& rules, const Options& options) {
  const auto handle = MapHandle::of(map);
  const auto cache = SharedCache::of(handle->data(), rules);
  Index index;
  fill(index, index.data_, options, "preparing", [&](Meter& meter) -> std::optional<IndexData> {
    IndexParts parts = LiveIndex::build(*cache, {}, meter);
    if (meter.stopped()) return std::nullopt;
    return IndexData{Signature::of(handle->data(), rules), std::move(parts)};
  });
  return index;
}

Index Index::build_any_angle(const Map& map, const Rules& rules, const Options& options) {
  const auto handle = MapHandle::of(map);
  const Rules kept = rules_for_any_angle(handle->data(), rules);
  const auto cache = SharedCache::of(handle->data(), kept);
  Index index;
  fill(index, index.data_, options, "preparing", [&](Meter& meter) -> std::optional<IndexData> {
    const auto view = cache->view(meter);
    auto angles = view ? AngleIndexer::build(view->open, meter) : nullptr;
    if (meter.stopped()) return std::nullopt;
    return IndexData{Signature::for_any_angle(handle->data(), kept), {.angles = std::move(angles)}};
  });
  return index;
}

Index Index::load(const std::filesystem::path& path, const Options& options) {
  Index index;
  fill(index, index.data_, options, "loading the index", [&](Meter& meter) { return read_index(path, meter); });
  return index;
}

Status Index::save(const std::filesystem::path& path, const Options& options) const {
  if (!data_) throw Error("an index that is not complete cannot be saved");
  Meter meter(options);
  meter.progress.phase = "writing the index";
  write_index(path, *data_, meter);
  return meter.stopped().value_or(Status::complete);
}

std::string_view Index::kind() const { return name_of(data_ ? data_->parts.kind() : IndexKind::none); }
std::size_t Index::bytes() const { return data_ ? data_->bytes() : 0; }

}  // namespace fewest::grid

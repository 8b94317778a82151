#include <fewest/draw/figure.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>
#include <system_error>
#include <vector>

#include <fewest/search/error.hpp>

#include "draw/figure_data.hpp"
#include "draw/formats/formats.hpp"
#include "platform/files.hpp"
#include "support/words.hpp"

namespace fewest::draw {
namespace {

// In the order of Format.
constexpr auto extensions =
    std::to_array<std::string_view>({"png", "svg", "gif", "html", "trace.json", "csv", "npy", "tif", "geojson"});

[[noreturn]] void refuse_format(const detail::FigureData& figure, const std::string& file) {
  std::vector<std::string_view> offered;
  offered.reserve(figure.writers.size());
  for (const auto& [format, writer] : figure.writers) offered.push_back(extension_of(format));
  const std::string cause = fmt::format("{} is drawn only as .{}", figure.subject, fmt::join(offered, " or ."));
  throw Error(Diagnostic{.code = ErrorCode::unsupported, .cause = cause, .file = file});
}

}  // namespace

std::string_view extension_of(Format format) { return extensions.at(static_cast<std::size_t>(format)); }

std::optional<Format> format_of(const std::filesystem::path& file) {
  const std::string name = support::lower_case(file.filename().string());
  for (std::size_t format = 0; format < extensions.size(); ++format)
    if (name.ends_with(fmt::format(".{}", extensions[format]))) return static_cast<Format>(format);
  return name.ends_with(".tiff") ? std::optional(Format::geotiff) : std::nullopt;
}

void detail::FigureData::add_still(const std::function<Drawing(Meter&)>& lay_out) {
  writers[Format::svg] = [lay_out](Sink& sink) { write_svg(sink, lay_out(sink.meter())); };
  writers[Format::png] = [lay_out](Sink& sink) { write_png(sink, rasterise(lay_out(sink.meter()), sink.meter())); };
}

Status detail::FigureData::write(Format format, const Options& options,
                                 const std::function<void(std::string_view)>& take) const {
  const auto writer = writers.find(format);
  if (writer == writers.end()) refuse_format(*this, "");
  Meter meter(options);
  meter.progress.phase = "drawing";
  try {
    Sink sink(meter, take);
    if (meter.alive()) writer->second(sink);
    sink.flush();
  } catch (const std::bad_alloc&) {  // The system has refused memory.
    meter.stop(Status::memory_limit);
  }
  return meter.stopped().value_or(Status::complete);
}

Figure detail::FigureData::make(FigureData data) {
  Figure figure;
  figure.data_ = std::make_shared<const FigureData>(std::move(data));
  return figure;
}

Status Figure::save(const std::filesystem::path& file, const Options& options) const {
  const std::optional<Format> format = format_of(file);
  if (!format || !data_->writers.contains(*format)) refuse_format(*data_, file.string());
  try {
    // A pipe may keep the writer waiting, and that wait has the same budgets as the drawing.
    Meter waiting(options);
    waiting.progress.phase = "waiting for the reader of a pipe";
    platform::NewFile target(file, [&] { return waiting.alive(); });
    const Status status = data_->write(*format, options, [&](std::string_view bytes) { target.write(bytes); });
    if (status == Status::complete) target.commit();
    return waiting.stopped().value_or(status);
  } catch (const std::system_error& fault) {
    const std::string cause = "it cannot be written: " + fault.code().message();
    throw Error(Diagnostic{.code = ErrorCode::unwritable, .cause = cause, .file = file.string()});
  }
}

Status Figure::render(Format format, std::string& bytes, const Options& options) const {
  bytes.clear();
  const Status status = data_->write(format, options, [&](std::string_view more) { bytes += more; });
  if (status != Status::complete) bytes = std::string();
  return status;
}

}  // namespace fewest::draw

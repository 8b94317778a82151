#include "tiles/census/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fewest/search/error.hpp>

#include "support/shared_meter.hpp"

namespace fewest::tiles {
namespace {

constexpr std::uint32_t checkpoint_format_version = 1;
constexpr std::string_view piece_extension = ".fewest-piece";

// A record's words are the generation, the number of counts, the counts, and then the farthest boards.
constexpr std::size_t record_header_words = 2;

std::string piece_name(std::uint64_t generation, std::size_t piece) {
  return fmt::format("{}-{}{}", generation, piece, piece_extension);
}

[[noreturn]] void refuse_checkpoint(ErrorCode code, const std::filesystem::path& path, const std::string& why) {
  throw Error(Diagnostic{.code = code,
                         .cause = why + ". Nothing was changed",
                         .remedies = {{"checkpoint", "DIR", "with another folder, or empty this one"}},
                         .file = path.string()});
}

// Opens one of a checkpoint's files for `read(file)`, and turns any damage that is found into an Error.
void read_checkpoint_file(const std::filesystem::path& path, auto read) {
  try {
    read(support::StoredFile(path));
  } catch (const support::Damaged& fault) {
    refuse_checkpoint(ErrorCode::damaged, path, fmt::format("the checkpoint is damaged: {}", fault.what()));
  } catch (const std::system_error& fault) {
    if (fault.code() != std::errc::no_such_file_or_directory) throw;
    refuse_checkpoint(ErrorCode::damaged, path, "the checkpoint is damaged: this file is missing");
  }
}

void require_label(const support::StoredFile& file, const std::filesystem::path& path, const std::string& label) {
  if (file.version() == checkpoint_format_version && file.label() == label) return;
  std::ignore = file.read({}, 1);  // Damage can look like either fault, so the checksum is tried first.
  if (file.version() != checkpoint_format_version)
    refuse_checkpoint(ErrorCode::unsupported, path, fmt::format("its format version, {}, is unknown", file.version()));
  refuse_checkpoint(ErrorCode::mismatch, path,
                    fmt::format("the checkpoint is for another problem ({:.200})", file.label()));
}

void save_checkpoint_file(const std::filesystem::path& path, const std::string& label, std::span<const std::byte> bytes,
                          const support::KeepGoing& keep_going = {}) {
  support::save(path, {.version = checkpoint_format_version, .label = label, .durable = true}, bytes, keep_going);
}

// How far a rank has come through its share of the pieces.
double fraction_of(platform::WorkQueue::Range share, std::size_t piece, double fraction_of_piece) {
  return (static_cast<double>(piece - share.first) + fraction_of_piece) / static_cast<double>(share.last - share.first);
}

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path folder, const Board& goal, Metric metric, platform::Communicator& ranks)
    : folder_(std::move(folder)), goal_(goal), metric_(metric), ranks_(ranks) {
  platform::Words words;
  ranks_.each([&] {
    if (ranks_.rank() == 0) words = lock_and_read_record();
  });
  ranks_.broadcast(words);
  if (words.empty()) return;
  if (ranks_.any(method_ == CensusMethod::frontier)) method_ = CensusMethod::frontier;  // Only rank 0 saw the label.
  const auto counts = words.begin() + record_header_words;
  const auto farthest = counts + static_cast<std::ptrdiff_t>(words[1]);
  generation_ = words[0];
  record_ = {{counts, farthest}, {farthest, words.end()}};
}

std::string Checkpoint::record_label(CensusMethod method) const {
  return fmt::format("{}x{} {} by {} to the goal {}", goal_.shape().rows, goal_.shape().cols,
                     metric_ == Metric::single_tile ? "stm" : "mtm", method_name(method),
                     fmt::join(goal_.tiles(), " "));
}

std::string Checkpoint::piece_label(CensusMethod method, const std::string& name) const {
  return fmt::format("{}; {}", record_label(method), name);
}

// There are no words if the folder has no record.
platform::Words Checkpoint::lock_and_read_record() {
  if (!lock_.emplace(folder_).lock())
    throw Error(Diagnostic{.code = ErrorCode::in_use, .cause = "another census is using it", .file = folder_.string()});
  if (!std::filesystem::exists(record_path())) {
    const platform::NewFile trial(
        record_path());  // A folder that cannot be written should fail before the work is done.
    return {};
  }
  platform::Words words;
  read_checkpoint_file(record_path(), [&](const support::StoredFile& file) {
    if (file.label() == record_label(CensusMethod::frontier)) method_ = CensusMethod::frontier;
    require_label(file, record_path(), record_label(method_));
    const auto stored_words = static_cast<std::size_t>(file.payload_bytes() / sizeof(std::uint64_t));
    words.resize(std::max(stored_words, record_header_words + 1));  // Reading then refuses a file that is shorter.
    std::ignore = file.read(std::as_writable_bytes(std::span(words)), 1);
    if (words[1] == 0 || words[1] > words.size() - record_header_words) throw support::Damaged("it has the wrong size");
  });
  return words;
}

bool Checkpoint::load(LayerCounter& counter, detail::Meter& meter) const {
  const int depth = static_cast<int>(record_.counts.size()) - 1;
  const platform::WorkQueue::Range share = ranks_.share_of(counter.piece_count());
  support::SharedMeter shared(meter);
  ranks_.each([&] {
    for (std::size_t piece = share.first; piece < share.last && meter.alive(); ++piece) {
      const std::string name = piece_name(generation_, piece);
      const auto keep_going = [&](double fraction) { return shared.alive(fraction_of(share, piece, fraction)); };
      read_checkpoint_file(folder_ / name, [&](const support::StoredFile& file) {
        require_label(file, folder_ / name, piece_label(method_, name));
        std::ignore = counter.load(piece, file, depth, keep_going);  // It fails only if the meter has stopped.
      });
    }
  });
  return !ranks_.any(meter.stopped().has_value());
}

void Checkpoint::save(const CensusRecord& record, CensusMethod method, LayerCounter& counter, detail::Meter& meter) {
  ranks_.each([&] { remove_other_generations(); });  // A save that was killed may have left some.
  try {
    const bool is_finished = !record.farthest.empty();
    if (!is_finished) ranks_.each([&] { save_pieces(method, counter, meter); });
    ranks_.each([&] { save_record(record, method); });
  } catch (const std::runtime_error& fault) {
    remove_other_generations();
    throw std::runtime_error(fmt::format("{}{}", fault.what(), generation_ > 0 ? "; the last checkpoint is kept" : ""));
  }
  ++generation_;
  record_ = record;
  method_ = method;
  remove_other_generations();
}

void Checkpoint::save_pieces(CensusMethod method, LayerCounter& counter, detail::Meter& meter) const {
  const platform::WorkQueue::Range share = ranks_.share_of(counter.piece_count());
  for (std::size_t piece = share.first; piece < share.last; ++piece) {
    const auto report_progress = [&](double fraction) {
      meter.progress.fraction = fraction_of(share, piece, fraction);
      std::ignore = meter.alive();
      return true;
    };
    const std::string name = piece_name(generation_ + 1, piece);
    save_checkpoint_file(folder_ / name, piece_label(method, name), counter.bytes_of(piece), report_progress);
  }
}

// The pieces' names must be on the disk before the record that names them, and the record's before the old pieces go.
void Checkpoint::save_record(const CensusRecord& record, CensusMethod method) const {
  if (!lock_) return;
  platform::Words words{generation_ + 1, record.counts.size()};
  words.insert(words.end(), record.counts.begin(), record.counts.end());
  words.insert(words.end(), record.farthest.begin(), record.farthest.end());
  lock_->sync();
  save_checkpoint_file(record_path(), record_label(method), std::as_bytes(std::span(words)));
  lock_->sync();
}

void Checkpoint::remove_other_generations() const {
  if (!lock_) return;
  support::sweep_abandoned(folder_);
  const std::string current = fmt::format("{}-", generation_);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
    if (entry.path().extension() == piece_extension && !entry.path().filename().string().starts_with(current))
      std::filesystem::remove(entry.path(), ignored);
}

}  // namespace fewest::tiles

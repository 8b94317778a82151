#include "support/store.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <system_error>
#include <vector>

#include "platform/threads.hpp"

namespace fewest::support {
namespace {

static_assert(std::endian::native == std::endian::little, "stored files are little-endian");

constexpr std::array<char, 8> signature{'f', 'e', 'w', 'e', 's', 't', '\r', '\n'};

// Pieces are summed apart, so that threads can share the work and each is summed while in cache.
constexpr std::size_t piece_bytes = std::size_t{256} << 10;

constexpr std::size_t pieces_per_job = 16;

struct Header {
  std::array<char, 8> signature;
  std::uint32_t version;
  std::uint32_t label_bytes;
  std::uint64_t payload_bytes;
};

template <class T>
std::span<std::byte> bytes_of(T& value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

std::uint64_t sum_of(std::span<const std::byte> piece) { return XXH3_64bits(piece.data(), piece.size()); }

std::uint64_t checksum(std::uint32_t version, std::string_view label, const std::vector<std::uint64_t>& piece_sums) {
  const std::uint64_t seed = XXH3_64bits_withSeed(label.data(), label.size(), version);
  return XXH3_64bits_withSeed(piece_sums.data(), piece_sums.size() * sizeof(std::uint64_t), seed);
}

double fraction(std::size_t part, std::size_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

std::uint64_t digest(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

bool save(const std::filesystem::path& path, const Saving& how, std::span<const std::span<const std::byte>> parts,
          const KeepGoing& keep_going) {
  std::size_t payload_bytes = 0;
  for (const auto& part : parts) payload_bytes += part.size();
  platform::NewFile file(path);
  Header header{signature, how.version, static_cast<std::uint32_t>(how.label.size()), payload_bytes};
  file.write(bytes_of(header));
  file.write(how.label);

  std::vector<std::uint64_t> sums;
  std::vector<std::byte> piece;
  std::size_t written = 0;
  for (std::span<const std::byte> rest : parts) {
    while (!rest.empty()) {
      const auto taken = rest.first(std::min(piece_bytes - piece.size(), rest.size()));
      piece.insert(piece.end(), taken.begin(), taken.end());
      rest = rest.subspan(taken.size());
      if (piece.size() < std::min(piece_bytes, payload_bytes - written)) continue;
      if (keep_going && !keep_going(fraction(written, payload_bytes))) return false;
      sums.push_back(sum_of(piece));
      file.write(piece);
      written += piece.size();
      piece.clear();
    }
  }
  std::uint64_t total = checksum(how.version, how.label, sums);
  file.write(bytes_of(total));
  if (how.durable) file.sync();
  file.commit();
  return true;
}

void sweep_abandoned(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
    if (platform::NewFile::is_abandoned(entry.path())) std::filesystem::remove(entry.path(), ignored);
}

StoredFile::StoredFile(const std::filesystem::path& path) : file_(path) {
  Header header{};
  if (!file_.read_at(0, bytes_of(header))) throw Damaged("it is cut short");
  if (header.signature != signature) throw Damaged("it does not begin as fewest's files do");
  const std::uint64_t size = file_.size().value_or(0);
  const std::uint64_t frame = std::uint64_t{sizeof header} + header.label_bytes + sizeof(std::uint64_t);
  if (size < frame || size - frame < header.payload_bytes) throw Damaged("it is cut short");
  if (size - frame > header.payload_bytes) throw Damaged("it is longer than its header says");
  version_ = header.version;
  payload_bytes_ = header.payload_bytes;
  label_.resize(header.label_bytes);
  if (!file_.read_at(sizeof header, std::as_writable_bytes(std::span(label_)))) throw Damaged("it is cut short");
}

bool StoredFile::read(std::span<std::byte> into, unsigned threads, const KeepGoing& keep_going) const {
  if (!into.empty() && into.size() != payload_bytes_) throw Damaged("it has the wrong size");
  const std::uint64_t payload_at = sizeof(Header) + label_.size();
  std::vector<std::uint64_t> sums(static_cast<std::size_t>((payload_bytes_ + piece_bytes - 1) / piece_bytes));
  const bool whole =
      platform::parallel_for(threads, sums.size(), pieces_per_job, [&](std::size_t first, std::size_t last) {
        std::vector<std::byte> scratch(into.empty() ? piece_bytes : 0);
        for (std::size_t i = first; i < last; ++i) {
          const std::uint64_t at = std::uint64_t{i} * piece_bytes;
          const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(piece_bytes, payload_bytes_ - at));
          const auto piece = into.empty() ? std::span(scratch).first(size) : into.subspan(i * piece_bytes, size);
          if (!file_.read_at(payload_at + at, piece)) throw Damaged("it is cut short");
          sums[i] = sum_of(piece);
        }
        return !keep_going || keep_going(fraction(last, sums.size()));
      });
  if (!whole) return false;
  std::uint64_t stored = 0;
  if (!file_.read_at(payload_at + payload_bytes_, bytes_of(stored)) || stored != checksum(version_, label_, sums))
    throw Damaged("its checksum is wrong");
  return true;
}

}  // namespace fewest::support

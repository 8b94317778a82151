#include "support/store.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <system_error>
#include <vector>

#include "platform/memory.hpp"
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

// Writes whole huge pages, each at its own place in the file. Linux then caches the file in huge pages, and random
// reads of a mapping of it miss the TLB as seldom as those of ordinary memory.
class HugePageWriter {
 public:
  explicit HugePageWriter(platform::NewFile& file) : file_(file) {}

  void write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      const auto taken = bytes.first(std::min(platform::huge_page_bytes - page_.size(), bytes.size()));
      page_.insert(page_.end(), taken.begin(), taken.end());
      bytes = bytes.subspan(taken.size());
      if (page_.size() == platform::huge_page_bytes) flush();
    }
  }

  void flush() {
    file_.write(page_);
    page_.clear();
  }

 private:
  platform::NewFile& file_;
  std::vector<std::byte> page_;
};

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
  HugePageWriter writer(file);
  writer.write(bytes_of(header));
  writer.write(std::as_bytes(std::span(how.label)));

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
      writer.write(piece);
      written += piece.size();
      piece.clear();
    }
  }
  std::uint64_t total = checksum(how.version, how.label, sums);
  writer.write(bytes_of(total));
  writer.flush();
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

std::uint64_t StoredFile::payload_at() const { return sizeof(Header) + label_.size(); }

bool StoredFile::check(unsigned threads, const KeepGoing& keep_going, auto piece_at) const {
  std::vector<std::uint64_t> sums(static_cast<std::size_t>((payload_bytes_ + piece_bytes - 1) / piece_bytes));
  const bool whole =
      platform::parallel_for(threads, sums.size(), pieces_per_job, [&](std::size_t first, std::size_t last) {
        std::vector<std::byte> scratch;
        for (std::size_t i = first; i < last; ++i) {
          const std::uint64_t at = std::uint64_t{i} * piece_bytes;
          const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(piece_bytes, payload_bytes_ - at));
          sums[i] = sum_of(piece_at(at, size, scratch));
        }
        return !keep_going || keep_going(fraction(last, sums.size()));
      });
  if (!whole) return false;
  std::uint64_t stored = 0;
  if (!file_.read_at(payload_at() + payload_bytes_, bytes_of(stored)) || stored != checksum(version_, label_, sums))
    throw Damaged("its checksum is wrong");
  return true;
}

bool StoredFile::read(std::span<std::byte> into, unsigned threads, const KeepGoing& keep_going) const {
  if (!into.empty() && into.size() != payload_bytes_) throw Damaged("it has the wrong size");
  return check(threads, keep_going, [&](std::uint64_t at, std::size_t size, std::vector<std::byte>& scratch) {
    if (into.empty()) scratch.resize(size);
    const auto piece = into.empty() ? std::span(scratch) : into.subspan(static_cast<std::size_t>(at), size);
    if (!file_.read_at(payload_at() + at, piece)) throw Damaged("it is cut short");
    return piece;
  });
}

MappedPayload::MappedPayload(const std::filesystem::path& path)
    : file_(path), stamp_(file_.file_.stamp()), mapping_(file_.file_) {
  if (mapping_.bytes().empty()) throw std::system_error(std::make_error_code(std::errc::not_supported), "mmap");
  if (mapping_.bytes().size() < file_.payload_at() + file_.payload_bytes()) throw Damaged("it is cut short");
  mapping_.prefer_huge_pages();
}

std::span<const std::byte> MappedPayload::bytes() const {
  return std::as_bytes(std::span(mapping_.bytes()))
      .subspan(static_cast<std::size_t>(file_.payload_at()), static_cast<std::size_t>(file_.payload_bytes()));
}

bool MappedPayload::check(unsigned threads, const KeepGoing& keep_going) const {
  return file_.check(threads, keep_going, [&](std::uint64_t at, std::size_t size, std::vector<std::byte>& /*scratch*/) {
    if (!mapping_.fetch(static_cast<std::size_t>(file_.payload_at() + at), size))
      throw Damaged("part of it cannot be read");
    return bytes().subspan(static_cast<std::size_t>(at), size);
  });
}

}  // namespace fewest::support

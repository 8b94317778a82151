// The page as one file. Its data is deflated as it is written, and goes in as base 64.
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cassert>
#include <new>

#include "draw/embedded.hpp"
#include "draw/formats/markup.hpp"
#include "draw/page/page.hpp"

namespace fewest::draw {
namespace {

class Deflater {
 public:
  Deflater() {
    constexpr int level = 4;  // The higher ones take far longer, and gain little on columns of numbers.
    if (deflateInit(&stream_, level) != Z_OK) throw std::bad_alloc();
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  void add(std::string_view bytes, int flush = Z_NO_FLUSH) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    std::array<char, 1 << 14> buffer{};
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream_.avail_out = static_cast<uInt>(buffer.size());
      [[maybe_unused]] const int outcome = deflate(&stream_, flush);
      assert(outcome != Z_STREAM_ERROR);
      file_.append(buffer.data(), buffer.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
  }

  std::string finish() {
    add({}, Z_FINISH);
    return std::move(file_);
  }

 private:
  z_stream stream_{};
  std::string file_;
};

std::string packed_data(const Page& page, const std::string& title, Meter& meter) {
  Deflater deflater;
  Sink data(meter, [&](std::string_view bytes) { deflater.add(bytes); });
  write_page_data(data, page, title);
  data.flush();
  return data.stopped() ? "" : base64(deflater.finish());
}

}  // namespace

void write_html(Sink& sink, const Page& page, const std::string& title) {
  std::string_view rest = embedded_page();
  const auto write_up_to = [&](std::string_view mark) {
    const std::size_t at = rest.find(mark);
    assert(at != std::string_view::npos);
    sink.write(rest.substr(0, at));
    rest.remove_prefix(at + mark.size());
  };
  write_up_to("{{title}}");
  sink.write(escaped(title));
  write_up_to("{{data}}");
  sink.write(packed_data(page, title, sink.meter()));
  sink.write(rest);
}

}  // namespace fewest::draw

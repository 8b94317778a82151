// The package reads only strings, which arrive as UTF-8. This takes the place of the C library's iconv there, whose
// tables would be an eighth of the package.
#include <iconv.h>

#include <cstddef>

extern "C" {
iconv_t iconv_open(const char* /*to*/, const char* /*from*/) {
  return reinterpret_cast<iconv_t>(-1);  // NOLINT(performance-no-int-to-ptr): POSIX's word for an unknown encoding.
}
std::size_t iconv(iconv_t /*converter*/, char** /*in*/, std::size_t* /*in_left*/, char** /*out*/,
                  std::size_t* /*out_left*/) {
  return static_cast<std::size_t>(-1);
}
int iconv_close(iconv_t /*converter*/) { return 0; }
}

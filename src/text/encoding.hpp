// Text as people save it: in any common encoding, with any line ends, and with full-width forms.
#pragma once

#include "text/source.hpp"

namespace fewest::text {

// Makes the source plain: UTF-8 without a byte order mark, with a newline at the end of each line, and
// with ASCII in place of the letters, digits and punctuation that look like it. ASCII text is not
// copied. Fails if the source is not text.
void make_plain(Source& source);

}  // namespace fewest::text

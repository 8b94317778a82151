#pragma once

#include <string>
#include <string_view>

namespace fewest::io {

/// A user's text, such as a file's name, made safe to show on a terminal. Control characters, line
/// breaks, marks that reorder text and bytes that are not UTF-8 become escapes such as `\x1b` or
/// `\u202e`. The result is valid UTF-8, and a second call leaves it as it is.
///
/// A reader's Error::what(), Diagnostic::cause and warnings are safe already. Diagnostic::file and
/// Input::name() are data, and are not.
std::string printable(std::string_view text);

}  // namespace fewest::io

// Errors and warnings as data, so that a program can act on one without reading its words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fewest {

/// What kind of trouble a Diagnostic reports. Later releases may add codes.
enum class ErrorCode : std::uint8_t {
  invalid_argument,  ///< A value is out of range, or makes no sense.
  unreadable,        ///< A file cannot be opened or read.
  unwritable,        ///< A file cannot be written.
  malformed,         ///< The input breaks the rules of its format.
  ambiguous,         ///< The input can be understood in more than one way.
  too_large,         ///< The input or the job is past a limit.
  outside_map,       ///< A cell is not on the map.
  missing_ends,      ///< Neither the caller nor the file says where to start or where to go.
  unsupported,       ///< The options do not go together, or do not apply to this input or this build.
  damaged,           ///< A stored file is not what its writer wrote.
  mismatch,          ///< A file was made for another problem.
  in_use,            ///< Another process holds a folder.
  no_answer,         ///< The problem has no solution, and this says why that may be.
};

/// The enumerator's name.
constexpr std::string_view to_string(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument: return "invalid_argument";
    case ErrorCode::unreadable: return "unreadable";
    case ErrorCode::unwritable: return "unwritable";
    case ErrorCode::malformed: return "malformed";
    case ErrorCode::ambiguous: return "ambiguous";
    case ErrorCode::too_large: return "too_large";
    case ErrorCode::outside_map: return "outside_map";
    case ErrorCode::missing_ends: return "missing_ends";
    case ErrorCode::unsupported: return "unsupported";
    case ErrorCode::damaged: return "damaged";
    case ErrorCode::mismatch: return "mismatch";
    case ErrorCode::in_use: return "in_use";
    case ErrorCode::no_answer: return "no_answer";
  }
  return {};
}

/// A change to one option that would settle a Diagnostic.
struct Remedy {
  std::string option;      ///< Its name in snake_case, which every front end shares: "wall", "size", "from".
  std::string value{};     ///< The value to give it, or its form, such as "RxC". Empty for a switch, or for any.
  std::string purpose{};   ///< Words for a person that follow the option: "if 0 is the wall".
  bool leave_out = false;  ///< The option was given, and should not be.

  bool operator==(const Remedy&) const = default;
};

/// An error, a warning or a piece of advice.
struct Diagnostic {
  ErrorCode code = ErrorCode::invalid_argument;
  std::string cause{};             ///< Words for a person, without the place or the remedies.
  std::vector<Remedy> remedies{};  ///< The options that may settle it, the likeliest first.
  std::string file{};              ///< The input's name; empty if it has none.
  std::size_t line = 0;            ///< Counted from 1; 0 if no one line is at fault.

  bool operator==(const Diagnostic&) const = default;
};

/// How a front end writes a remedy's option and value, such as "--wall 0" or "wall=0".
using SpellOption = std::function<std::string(const Remedy&)>;

/// The whole message: "maze.txt, line 3: the cause: give the option wall = 0 if 0 is the wall".
inline std::string to_string(const Diagnostic& diagnostic, const SpellOption& spell = {}) {
  std::string text = diagnostic.file;
  if (diagnostic.line > 0) text += (text.empty() ? "line " : ", line ") + std::to_string(diagnostic.line);
  text += (text.empty() ? "" : ": ") + diagnostic.cause;
  const char* separator = ": ";
  for (const Remedy& remedy : diagnostic.remedies) {
    text += std::exchange(separator, "; or ");
    text += remedy.leave_out ? "leave out " : "give ";
    text += spell ? spell(remedy) : "the option " + remedy.option + (remedy.value.empty() ? "" : " = " + remedy.value);
    if (!remedy.purpose.empty()) text += " " + remedy.purpose;
  }
  return text;
}

/// Bad input. The message names the file and line, where there are any, and the cause.
/// "No way through" and "out of budget" are outcomes, not errors: see Status.
class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic diagnostic)
      : std::runtime_error(to_string(diagnostic)), diagnostic_(std::make_shared<Diagnostic>(std::move(diagnostic))) {}
  Error(ErrorCode code, std::string cause, std::vector<Remedy> remedies = {})
      : Error(Diagnostic{code, std::move(cause), std::move(remedies)}) {}
  explicit Error(const std::string& cause) : Error(ErrorCode::invalid_argument, cause) {}
  explicit Error(const char* cause) : Error(ErrorCode::invalid_argument, cause) {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;  // Shared, because copying an exception must not throw.
};

}  // namespace fewest

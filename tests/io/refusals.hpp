// Looking at errors and warnings as data.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include <fewest/search/error.hpp>

namespace fewest::test {

// The Diagnostic of the Error that `call` must throw.
Diagnostic refusal_of(const auto& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.diagnostic();
  }
  ADD_FAILURE() << "it was not refused";
  return {};
}

// All but the words: "ambiguous maze.txt:3 wall=0 -weights", where a minus is an option to leave out.
inline std::string data_of(const Diagnostic& diagnostic) {
  std::string text(to_string(diagnostic.code));
  if (!diagnostic.file.empty() || diagnostic.line > 0) text += " " + diagnostic.file;
  if (diagnostic.line > 0) text += ":" + std::to_string(diagnostic.line);
  for (const Remedy& remedy : diagnostic.remedies)
    text += (remedy.leave_out ? " -" : " ") + remedy.option + (remedy.value.empty() ? "" : "=" + remedy.value);
  EXPECT_EQ(diagnostic.cause.find(" --"), std::string::npos) << "it names a flag: " << diagnostic.cause;
  return text;
}

std::string refusal_data(const auto& call) { return data_of(refusal_of(call)); }

}  // namespace fewest::test

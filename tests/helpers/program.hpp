// Runs the built program through a shell, as a user would.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "helpers/folder.hpp"

namespace fewest::test {

inline constexpr bool sanitized = FEWEST_SANITIZED;

struct Outcome {
  int code;
  std::string out, err;

  std::vector<nlohmann::json> records() const {
    std::vector<nlohmann::json> all;
    std::istringstream lines(out);
    for (std::string line; std::getline(lines, line);) all.push_back(nlohmann::json::parse(line));
    return all;
  }

  nlohmann::json record() const { return records().at(0); }
  bool says(std::string_view words) const { return (out + err).find(words) != std::string::npos; }
};

// The shell starts in an empty folder that has `examples`, with its own cache and fewest on its path.
class Program : public testing::Test {
 protected:
  Program() { std::filesystem::create_directory_symlink(FEWEST_SOURCE_DIR "/examples", folder.path / "examples"); }

  Outcome run(const std::string& script, std::string_view input = "") const {
    streams_.write("script", "cd '" + folder.path.string() +
                                 "'\nexport PATH='" FEWEST_BINARY_DIR "':$PATH FEWEST_CACHE=$PWD/cache LC_ALL=C\n" +
                                 script);
    streams_.write("in", input);
    const int status = std::system(("cd '" + streams_.path.string() + "' && bash script <in >out 2>err").c_str());
    return {WEXITSTATUS(status), content_of(streams_.path / "out"), content_of(streams_.path / "err")};
  }

  // The first record of a command, which must end with the given exit code.
  nlohmann::json ask(const std::string& arguments, int code = 0, std::string_view input = "") const {
    const Outcome outcome = run("fewest " + arguments + " --json", input);
    EXPECT_EQ(outcome.code, code) << arguments << ": " << outcome.err;
    return outcome.record();
  }

  void expect_refusal(const std::string& arguments, std::string_view words, std::string_view input = "") const {
    const nlohmann::json record = ask(arguments, 2, input);
    EXPECT_EQ(record["status"], "bad_input") << arguments;
    EXPECT_NE(record.value("message", "").find(words), std::string::npos) << arguments << ": " << record;
  }

  Folder folder;

 private:
  Folder streams_;
};

}  // namespace fewest::test

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <string>

#include "support/random.hpp"
#include "text/encoding.hpp"
#include "text/lines.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"

namespace fewest::text {
namespace {

using namespace std::string_literals;

std::string made_plain(std::string_view bytes) {
  const Options unlimited;
  Budget budget(unlimited);
  Source source({.bytes = bytes}, "", budget);
  make_plain(source);
  return std::string(source.bytes());
}

std::string times(std::size_t count, std::string_view part) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

TEST(Text, PrintableEscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1B[2J\n\t\x7F"), R"(a\x1b[2J\x0a\x09\x7f)");
  EXPECT_EQ(printable("\xC2\x9B"), R"(\u009b)");
  EXPECT_EQ(printable(to_utf8(0x202E) + "gnp" + to_utf8(0x2066)), R"(\u202egnp\u2066)");
  EXPECT_EQ(printable("迷宫 é 🧱 C:\\maps"), "迷宫 é 🧱 C:\\maps");
  // A stray byte, a lead without its rest, an overlong escape, a surrogate, and a code past the last.
  EXPECT_EQ(printable("\x9B \xE2x \xC0\x9B \xED\xA0\x80 \xF4\x90\x80\x80"),
            R"(\x9b \xe2x \xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80)");
  EXPECT_EQ(quote("\x1B" + std::string(30, 'a')), "'\\x1b" + std::string(23, 'a') + "...'");
}

TEST(Text, PrintableLeavesItsOwnResultAlone) {
  support::Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes(6, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random.below(256));
    const std::string shown = printable(bytes);
    ASSERT_EQ(printable(shown), shown);
    for (const char32_t c : characters_of(shown)) ASSERT_TRUE(c >= ' ' && (c < 0x7F || c > 0x9F)) << shown;
  }
}

TEST(Text, NumbersAreReadWhole) {
  EXPECT_EQ(to_number("+1,5e1"), 15.0);
  EXPECT_EQ(to_integer("-12"), -12);
  for (const char* text : {"", "+", "1x", " 1", "0x10", "1e", "1e999"}) EXPECT_FALSE(to_number(text)) << text;
  EXPECT_FALSE(to_integer("1.0"));
}

TEST(Text, TheFallbackForNumbersHasTheSyntaxOfFromChars) {
  struct Case {
    std::string_view text;
    std::size_t length;
    std::optional<double> value;
  };
  const std::vector<Case> cases{
      {"1.25e+2,", 7, 125},  {"-.5", 3, -0.5},  {"7.e", 2, 7},         {"0x1p3", 1, 0},  {"0.1", 3, 0.1},
      {"5e-324", 6, 5e-324}, {"1e-999", 6, {}}, {"0e999", 5, 0},       {"1e999", 5, {}}, {"+1", 0, {}},
      {"-", 0, {}},          {".", 0, {}},      {"INFO", 3, HUGE_VAL}, {"--1", 0, {}},   {"-Infinity", 9, -HUGE_VAL}};
  for (const auto read : {leading_number, leading_number_by_strtod}) {
    for (const Case& want : cases) {
      EXPECT_EQ(read(want.text).length, want.length) << want.text;
      EXPECT_EQ(read(want.text).value, want.value) << want.text;
    }
    EXPECT_TRUE(std::isnan(read("NaN(a_1)x").value.value_or(0)));
    EXPECT_EQ(read("NaN(a_1)x").length, 8U);
  }
}

TEST(Text, LookAlikesAndLatin1BecomePlain) {
  EXPECT_EQ(made_plain("\xEF\xBB\xBF１，−２\r“x”\r"), "1,-2\n\"x\"\n");
  EXPECT_EQ(made_plain("caf\xE9"), "café");
}

// The long texts are cut into pieces in the middle of a character.
TEST(Text, OtherEncodingsAreConvertedOrRefusedForWantOfIconv) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\xFF\xFE"s + times(20'000, "\x3E\xD8\xF1\xDD"), times(20'000, "🧱")},
      {"x" + times(40'000, "\xA1\xF6"), "x" + times(40'000, "■")},
      {times(20, "\xDB"), times(20, "█")}};
  for (const auto& [bytes, want] : cases) {
    try {
      EXPECT_TRUE(made_plain(bytes) == want);
    } catch (const Error& error) {
      EXPECT_FALSE(FEWEST_HAS_ICONV) << error.what();
      EXPECT_EQ(error.diagnostic().code, ErrorCode::unsupported);
      EXPECT_NE(error.diagnostic().cause.find("iconv"), std::string::npos);
    }
  }
}

TEST(Text, DecodingAndSplittingObeyADeadlineAndACancel) {
  const std::atomic<bool> cancelled = true;
  std::vector<std::string> texts{times(50'000, "0 1\n"), times(50'000, "０\n"), times(50'000, "\xE9 \r")};
  if (FEWEST_HAS_ICONV) texts.push_back(times(50'000, "0\0\n\0"s));
  for (const Options& options : {Options{.max_time = 0}, Options{.cancel = &cancelled}}) {
    for (const std::string& text : texts) {
      Budget budget(options);
      Source source({.bytes = text}, "", budget);
      EXPECT_THROW(lines_of(source), Stopped);
      EXPECT_THROW(make_plain(source), Stopped);
    }
  }
}

}  // namespace
}  // namespace fewest::text

// The tokens of an array as it is written in C, Python, JSON, MATLAB and their kin.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/text.hpp"

namespace fewest::io {

class LiteralScanner {
 public:
  enum class Kind : std::uint8_t { open, close, comma, semicolon, number, word, string, other, end };

  struct Token {
    Kind kind;
    std::string_view text;  // Of a string, without its quotes.
  };

  explicit LiteralScanner(std::string_view text) : rest_(text) {}

  std::size_t line = 1;
  [[nodiscard]] const char* position() const { return rest_.data(); }

  Token next() {
    skip_space_and_comments();
    if (rest_.empty()) return {Kind::end, rest_};
    const char c = rest_[0];
    const char after = rest_.size() > 1 ? rest_[1] : '\n';
    if (c == ',') return take(Kind::comma, 1);
    if (is_digit(c) || ((c == '-' || c == '.') && is_digit(after))) return take(Kind::number, length_of_name());
    if (c == '[' || c == '{' || c == '(') return take(Kind::open, 1);
    if (c == ']' || c == '}' || c == ')') return take(Kind::close, 1);
    if (c == ';') return take(Kind::semicolon, 1);
    if (is_letter(c) || c == '_') return take(Kind::word, length_of_name());
    if (rest_.starts_with("...")) return take(Kind::word, 3);
    if (c == '"' || c == '\'') {
      const std::size_t end = rest_.find_first_of(c == '"' ? "\"\n" : "'\n", 1);
      if (end != std::string_view::npos && rest_[end] == c)
        return {Kind::string, take(Kind::string, end + 1).text.substr(1, end - 1)};
    }
    return take(after == ',' || after == ']' ? Kind::word : Kind::other, 1);  // As in [#, ., #].
  }

 private:
  Token take(Kind kind, std::size_t length) {
    const Token token{kind, rest_.substr(0, length)};
    rest_.remove_prefix(token.text.size());
    return token;
  }

  [[nodiscard]] std::size_t length_of_name() const {
    std::size_t length = 1;
    for (; length < rest_.size(); ++length) {
      const char c = rest_[length];
      const bool exponent_sign = (c == '+' || c == '-') && (rest_[length - 1] | 32) == 'e' && !is_letter(rest_[0]);
      if (!is_digit(c) && !is_letter(c) && c != '_' && c != '.' && !exponent_sign) break;
    }
    return length;
  }

  void skip_space_and_comments() {
    for (;;) {
      while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == '\\'))
        line += take(Kind::other, 1).text == "\n" ? 1 : 0;
      const bool remark = (rest_.starts_with('#') || rest_.starts_with('%')) && !rest_.substr(1).starts_with(',') &&
                          !rest_.substr(1).starts_with(']');
      if (remark || rest_.starts_with("//")) {
        take(Kind::other, rest_.find('\n'));
      } else if (const std::size_t end = rest_.starts_with("/*") ? rest_.find("*/", 2) : 0; end != 0) {
        for (const char c : take(Kind::other, end == std::string_view::npos ? end : end + 2).text)
          line += c == '\n' ? 1 : 0;
      } else {
        return;
      }
    }
  }

  std::string_view rest_;
};

}  // namespace fewest::io

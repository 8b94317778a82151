// The one way in from JavaScript. src/engine.js is the other half.
//
// A call has a name, and perhaps a subject, which is an object that the engine keeps under a number. What goes in and
// what comes out both have three parts: numbers, bytes and JSON. The calls that a game makes thousands of times a
// frame use only the numbers, and so never touch the JSON library.
#pragma once

#include <any>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/search/error.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

#include "support/choices.hpp"

namespace fewest::js {

using Json = nlohmann::json;

struct Reply {
  std::vector<double> numbers;
  std::string bytes;
  Json json;

  // Makes the bytes an array of so many elements, to be filled in.
  template <class T>
  T* array_of(std::size_t size) {
    constexpr std::size_t least_on_the_heap = 64;  // A shorter string lies inside its object, where it is not aligned.
    bytes.reserve(least_on_the_heap);
    bytes.resize(size * sizeof(T));
    return reinterpret_cast<T*>(bytes.data());
  }
};

struct Call {
  int subject;
  std::span<const double> numbers;
  std::string_view bytes;  // They are aligned for any number.
  const Json& json;
  const Options& options;
  Reply& reply;

  // Throws Error if it is given, but as something else.
  template <class T>
  [[nodiscard]] T option(const char* name, const T& otherwise) const {
    try {
      return json.value(name, otherwise);
    } catch (const Json::exception&) {
      throw Error(std::string(name) + " cannot be " + json[name].dump());
    }
  }
  [[nodiscard]] std::string text(const char* name) const { return option(name, std::string()); }
};

struct Offer {
  std::string_view name;
  void (*answer)(const Call&);
};

// Each file offers its calls by initialising a constant with this.
bool offer(std::initializer_list<Offer> calls);

// Keeps a shared pointer until JavaScript asks for it to be freed, and returns its number.
int keep(std::any pointer);
const std::any& kept(int number);

template <class T>
const std::shared_ptr<T>& kept_as(int number) {
  return std::any_cast<const std::shared_ptr<T>&>(kept(number));
}

Json json_of(const Stats& stats);
Json json_of(const Diagnostic& diagnostic);
Json json_of(std::span<const Diagnostic> diagnostics);

// A string as it is, and any other value as JSON has it.
std::string word_of(const Json& value);

// The place among `names` of the word that the call has under `option`, or 0 if it has none. Throws Error.
template <class Enum>
Enum choice(std::span<const std::string_view> names, const Call& call, const char* option) {
  return call.json.contains(option) ? support::choice<Enum>(names, option, word_of(call.json[option])) : Enum{};
}

}  // namespace fewest::js

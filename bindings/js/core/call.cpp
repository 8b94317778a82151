#include "core/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <new>
#include <stdexcept>

#include <fewest/io/printable.hpp>
#include <fewest/system.hpp>

#include "support/choices.hpp"

// JavaScript's. It gets a report as JSON, and returns whether to go on.
extern "C" bool fewest_report(const char* json, std::size_t size);

namespace fewest::js {
namespace {

// A larger buffer is given back after its call.
constexpr std::size_t most_bytes_kept = 1 << 16;

std::vector<Offer>& offered() {
  static std::vector<Offer> all;
  return all;
}

std::vector<std::any> objects;
std::vector<int> free_numbers;

std::vector<double> request;  // The numbers, then the bytes, then the JSON.
Reply reply;
std::string reply_text;

// Where JavaScript finds the reply: the address and the size of its numbers, its bytes and its JSON.
std::array<std::uintptr_t, 6> reply_parts;

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// How a remedy is written among a call's options: diagonals: "strict", or anyAngle: true.
std::string as_option(const Remedy& remedy) {
  if (remedy.option == "from") return "route() a cell";
  if (remedy.option == "to") return "route() a cell";
  if (remedy.option == "batch") return "them one at a time";
  std::string name = remedy.option;
  for (std::size_t at = 0; (at = name.find('_')) != std::string::npos;)
    name.replace(at, 2, 1, static_cast<char>(name[at + 1] - 'a' + 'A'));
  if (remedy.leave_out) return name;
  if (name == "size") return "size: [rows, cols]";
  if (name == "depth" || name == "radius") return name + ": " + remedy.value;
  if (!remedy.value.empty()) return name + ": " + text_of(remedy.value);
  return name == "weights" || name == "snap" || name == "anyAngle" ? name + ": true" : name;
}

template <class Whole>
Whole at_most_the_limit_of(double number) {
  constexpr Whole limit = std::numeric_limits<Whole>::max();
  return number < static_cast<double>(limit) ? static_cast<Whole>(number) : limit;
}

void report_to_javascript(Options& options, std::atomic<bool>& cancel) {
  options.cancel = &cancel;
  options.progress = [&cancel](const Progress& progress) {
    Json report{{"phase", progress.phase},
                {"expanded", progress.expanded},
                {"seconds", progress.seconds},
                {"lowerBound", progress.lower_bound}};
    if (progress.best) report["best"] = *progress.best;
    if (progress.fraction) report["fraction"] = *progress.fraction;
    const std::string text = text_of(report);
    if (!fewest_report(text.data(), text.size())) cancel = true;
  };
}

void empty(auto& buffer) {
  buffer.clear();
  if (buffer.capacity() * sizeof buffer[0] > most_bytes_kept) buffer.shrink_to_fit();
}

// Anything that is thrown becomes the reply.
bool answer_or_fail(auto answer) {
  Diagnostic fault;
  try {
    answer();
    return true;
  } catch (const Error& error) {
    fault = error.diagnostic();
  } catch (const std::bad_alloc&) {
    fault = {ErrorCode::too_large, "there is not enough memory"};
  } catch (const std::length_error&) {
    fault = {ErrorCode::too_large, "it is more than 32-bit code can hold"};
  } catch (const std::exception& error) {
    fault = {ErrorCode::invalid_argument, error.what()};
  }
  reply_text = text_of(json_of(fault));
  return false;
}

void free_subject(const Call& call) {
  objects.at(static_cast<std::size_t>(call.subject)).reset();
  free_numbers.push_back(call.subject);
}

void describe_engine(const Call& call) {
  for (const Offer& each : offered()) call.reply.json["calls"].push_back(each.name);
  call.reply.json["version"] = version();
}

}  // namespace

bool offer(std::initializer_list<Offer> calls) {
  // Call 0 names the others.
  if (offered().empty()) offered() = {{"describe", describe_engine}, {"free", free_subject}};
  offered().insert(offered().end(), calls);
  return true;
}

int keep(std::any pointer) {
  if (free_numbers.empty()) {
    objects.emplace_back();
    free_numbers.push_back(static_cast<int>(objects.size() - 1));
  }
  const int number = free_numbers.back();
  free_numbers.pop_back();
  objects[number] = std::move(pointer);
  return number;
}

const std::any& kept(int number) { return objects.at(static_cast<std::size_t>(number)); }

Json json_of(const Stats& stats) {
  return {{"expanded", stats.expanded},    {"generated", stats.generated}, {"probes", stats.probes},
          {"peakBytes", stats.peak_bytes}, {"seconds", stats.seconds},     {"setupSeconds", stats.setup_seconds}};
}

Json json_of(const Diagnostic& diagnostic) {
  Json remedies = Json::array();
  for (const Remedy& remedy : diagnostic.remedies) {
    remedies.push_back({{"option", remedy.option},
                        {"value", remedy.value},
                        {"purpose", remedy.purpose},
                        {"leaveOut", remedy.leave_out}});
  }
  return {{"message", io::printable(to_string(diagnostic, as_option))},
          {"code", to_string(diagnostic.code)},
          {"cause", diagnostic.cause},
          {"file", diagnostic.file},
          {"line", diagnostic.line},
          {"remedies", remedies}};
}

Json json_of(std::span<const Diagnostic> diagnostics) {
  Json all = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) all.push_back(json_of(diagnostic));
  return all;
}

std::string word_of(const Json& value) { return value.is_string() ? value.get<std::string>() : text_of(value); }

// Room for the next request, or null if there is no memory for it.
extern "C" void* fewest_reserve(std::size_t bytes) {
  const std::size_t size = bytes / sizeof(double) + 1;
  try {
    if (size > request.size()) request = std::vector<double>(std::max(size, most_bytes_kept / sizeof(double)));
    return request.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

extern "C" const void* fewest_reply() { return reply_parts.data(); }

enum class Watching : int { no, yes, already_cancelled };

// False if the reply is a Diagnostic. A budget that was not given is infinite.
extern "C" bool fewest_call(std::size_t call, int subject, std::size_t numbers, std::size_t bytes, std::size_t json,
                            double max_time, double max_nodes, double max_memory, Watching watching) {
  static const std::size_t most_memory = default_max_memory();
  Options options{.max_time = max_time,
                  .max_nodes = at_most_the_limit_of<std::uint64_t>(max_nodes),
                  .max_memory = std::min(at_most_the_limit_of<std::size_t>(max_memory), most_memory),
                  .threads = 1};
  std::atomic<bool> cancel = watching == Watching::already_cancelled;
  if (watching != Watching::no) report_to_javascript(options, cancel);
  empty(reply.numbers);
  empty(reply.bytes);
  empty(reply_text);

  const bool succeeded = answer_or_fail([&] {
    const char* const payload = reinterpret_cast<const char*>(request.data() + numbers);
    const Json parsed = json > 0 ? Json::parse(std::string_view(payload + bytes, json)) : Json();
    offered().at(call).answer({subject, {request.data(), numbers}, {payload, bytes}, parsed, options, reply});
    if (!reply.json.is_null()) reply_text = text_of(reply.json);
  });

  if (!reply.json.is_null()) reply.json = nullptr;
  if (request.size() * sizeof(double) > most_bytes_kept) request = std::vector<double>();
  const auto address_of = [](const auto& part) { return reinterpret_cast<std::uintptr_t>(part.data()); };
  reply_parts = {address_of(reply.numbers), reply.numbers.size(),   address_of(reply.bytes),
                 reply.bytes.size(),        address_of(reply_text), reply_text.size()};
  return succeeded;
}

}  // namespace fewest::js

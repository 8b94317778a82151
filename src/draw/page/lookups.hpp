// The lesson on visited sets. A trace's look-ups are made again in each of the four sets, and what each did is noted.
//
// The tree and the hash table are the engine's own, so their probes are those that a search with them counts.
#pragma once

#include "draw/page/archive.hpp"
#include "draw/traces/trace.hpp"

namespace fewest::draw {

// The first look-ups are all noted, and of the rest an even sample. web/viewer/data.js defines the fields.
Json lookups_in(const Trace& trace, bool is_of_a_map, Meter& meter);

}  // namespace fewest::draw

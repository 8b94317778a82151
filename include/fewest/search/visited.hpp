// The ways to detect repeats, chosen by a tag: bfs<visited::ordered>(...).
#pragma once

namespace fewest::visited {

/// `hashed` if the states can be hashed, else the first of `ranked`, `ordered` and `linear` that fits.
struct automatic {};

/// Compares with every state seen so far. Needs only `==`.
struct linear {};

/// A balanced tree. Needs `<`.
struct ordered {};

/// A flat hash table. Uses the space's `hash(state)` if it has one; else `std::hash`, the elements
/// of a range or tuple, or the bytes of a plain struct without padding.
struct hashed {};

/// An array with a place for every state. Needs a ranked_space.
struct ranked {};

}  // namespace fewest::visited

// What holds the most memory. An object holds all that every path from the roots reaches through
// it: what would be freed with it.
#pragma once

#include "core/explain/objects/reach.h"

namespace moonscope {

struct Holding {
  Value object;  // or a string
  // Above 1, `object` is the first of that many of its kind, made at one line, that no one object
  // holds: each is reached in several ways.
  std::uint32_t alike = 1;
  std::uint64_t bytes = 0;  // with strings, of which equal ones count once
  std::uint32_t objects = 0;
};

struct Retention {
  std::vector<Holding> largest;  // first; one can be part of another
  Holding total;                 // of the script's reachable objects
};

Retention retentionIn(const ObjectGraph& graph, std::size_t most);

}  // namespace moonscope

// What a table holds on one side of a comparison, as evidence of why the sides part.
#pragma once

#include <cstdint>

#include "core/explain/compare/summary.h"
#include "core/trace/replay.h"

namespace moonscope {

// Of the keys that bear on an operation: one for a read, the indices for #, and otherwise all.
struct Holdings {
  std::uint64_t live = 0;           // the sum of their fingerprints
  std::uint64_t withCollected = 0;  // the same, had the collector cleared none
  std::uint32_t collected = 0;
  bool keyIsDead = false;  // the operation's own, in some node
};

// `replay` stands just before the operation.
Holdings holdingsFor(const Replay& replay, Fingerprints& fingerprint, const Operation& operation);

// Whether tables lead from some value of a weak-keyed table back to its key. The search is bounded.
bool hasKeyHeldByItsValue(const Replay& replay, TableId table);

}  // namespace moonscope

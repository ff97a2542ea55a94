// What the profile is made from.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/trace/step.h"
#include "core/trace/weakness.h"

namespace moonscope {

// Work done, by one site, on one table, or in the whole run.
struct Costs {
  void add(const Costs& part) {
    for (const auto cost : {&Costs::tablesMade, &Costs::operations, &Costs::collisions,
                            &Costs::relocations, &Costs::rehashes, &Costs::moved}) {
      this->*cost += part.*cost;
    }
    longestWalk = std::max(longestWalk, part.longestWalk);
  }

  std::uint32_t tablesMade = 0;
  std::uint32_t operations = 0;
  std::uint32_t collisions = 0;
  std::uint32_t relocations = 0;
  std::uint32_t rehashes = 0;
  std::uint32_t moved = 0;        // entries carried over by resizes
  std::uint32_t longestWalk = 0;  // most nodes of a chain in one operation, the key's own included
};

// What the profile's findings rest on.
enum class Symptom : std::uint8_t {
  FieldRehash,      // a string key caused a rehash
  IdleRehash,       // a rehash grew nothing, and left the hash part over three quarters full
  ListKeyInHash,    // an integer took a node right after its neighbour did
  LengthWithHoles,  // the array's slots show that there is another border
  NilRehash,        // storing nil under an absent key caused a rehash
  Deletion,         // a node lost its value
};

struct Tally {
  std::uint32_t count = 0;
  Step latest;
};

// The __mode that the collector clears entries by, from a step until the next such record.
struct WeaknessChange {
  Step step;
  Weakness weakness = Weakness::None;
};

// Steps worth jumping to, and the symptoms of the tables that the site made.
struct SiteNotes {
  Step firstOperation;
  Step lastRehash;
  Step longestWalk;
  std::array<Tally, 6> symptoms;   // by ordinal(Symptom)
  std::uint64_t lastInserted = 0;  // the integer key that last took a node, and in which table
  TableId lastInsertedIn;
  std::vector<WeaknessChange> weaknesses;
};

}  // namespace moonscope

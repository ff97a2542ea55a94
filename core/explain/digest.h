// An operation boiled down to numbers that mean the same in any trace, for comparing two.
#pragma once

#include <optional>

#include "core/trace/event_reader.h"

namespace moonscope {

// Equal for equal numbers and strings. Objects of one type are all alike.
std::uint64_t fingerprint(const Trace& trace, Value value);

struct Digest {
  Step first;
  Step last;
  OperationKind kind = OperationKind::Observe;
  std::uint64_t request = 0;  // what was asked; its line counts only within one script
  std::uint64_t sizes = 0;    // what it allocated
  std::uint64_t places = 0;   // where it put keys, in any order
  std::uint64_t result = 0;   // what the script got back
};

// The first operation on a script's table after `step`, which must end an operation or be 0.
std::optional<Digest> digestAfter(const EventReader& events, Step step, bool oneScript);

bool areOneScript(const std::vector<EventReader>& sides);

}  // namespace moonscope

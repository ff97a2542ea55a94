// An operation boiled down to numbers that mean the same in any trace, for comparing two.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/trace/event_reader.h"

namespace moonscope {

struct OperationSummary {
  Step first;
  Step last;
  OperationKind kind = OperationKind::Observe;
  std::uint64_t request = 0;  // what was asked; its line counts only within one script
  std::uint64_t sizes = 0;    // what it allocated
  std::uint64_t places = 0;   // where it put keys, in any order
  std::uint64_t result = 0;   // what the script got back
};

// Equal for equal numbers and strings. Objects of one type are all alike.
// A long string is read once, however often the script uses it.
class Fingerprints {
 public:
  explicit Fingerprints(const Trace& trace) : strings_(trace.strings) {}

  std::uint64_t operator()(Value value);

 private:
  const StringPool& strings_;
  std::unordered_map<std::uint32_t, std::uint64_t> ofLongStrings_;
};

template <class Item>
bool allAgree(const std::vector<Item>& items, auto part) {
  return std::ranges::all_of(items, [&](const Item& item) {
    return std::invoke(part, item) == std::invoke(part, items.front());
  });
}

enum class Scripts : std::uint8_t { Same, Different };
Scripts scriptsOf(const std::vector<EventReader>& sides);

// The first operation on a script's table after `step`, which must end an operation or be 0.
std::optional<OperationSummary> summaryAfter(const EventReader& events, Fingerprints& fingerprint,
                                             Step step, Scripts scripts);

}  // namespace moonscope

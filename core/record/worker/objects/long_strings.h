// Counts the objects that Lua has for each long string's text, among those that the script was seen
// to hold. The trace knows a string by its text alone.
#pragma once

#include <unordered_map>

#include "core/model/topics/object_events.h"
#include "core/record/process/address.h"

namespace moonscope::worker::objects {

class LongStrings {
 public:
  explicit LongStrings(event::Objects& next) : next_(next) {}

  void add(Address string, StringId text) {
    texts_[string] = text;
    if (++counts_[text.value] > 1) report(text);
  }

  void onFree(Address block) {
    const auto gone = texts_.empty() ? decltype(texts_)::node_type{} : texts_.extract(block);
    if (!gone) return;
    if (--counts_[gone.mapped().value] > 0) return report(gone.mapped());
    counts_.erase(gone.mapped().value);
  }

 private:
  void report(StringId text) {
    if (next_.copies.empty() || next_.copies.back().string != Value::string(text))
      next_.copies.push_back({Value::string(text)});
    next_.copies.back().count = counts_[text.value];
  }

  event::Objects& next_;
  std::unordered_map<Address, StringId> texts_;
  std::unordered_map<std::uint32_t, std::uint32_t> counts_;  // by text
};

}  // namespace moonscope::worker::objects

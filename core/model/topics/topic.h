// The views of the interpreter. The events of those beyond tables are recorded only when asked for,
// and are readings of real memory. In them, a name is a string value, or nil where there is none.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/numeric.h"

namespace moonscope {

enum class Topic : std::uint8_t { Tables, Values, Strings, Closures, Stack, Gc, Objects };
constexpr auto namesOf(Topic /*tag*/) {
  return std::to_array<std::string_view>(
      {"tables", "values", "strings", "closures", "stack", "gc", "objects"});
}
inline constexpr std::array allTopics{Topic::Tables, Topic::Values, Topic::Strings, Topic::Closures,
                                      Topic::Stack,  Topic::Gc,     Topic::Objects};

// These show one graph of the objects, and differ in their steps.
constexpr bool showsGraph(Topic topic) {
  return topic == Topic::Objects || topic == Topic::Closures || topic == Topic::Gc;
}

constexpr std::optional<Topic> topicNamed(std::string_view name) {
  for (const Topic topic : allTopics) {
    if (nameOf(topic) == name) return topic;
  }
  return std::nullopt;
}

// Tables are always among them.
class Topics {
 public:
  constexpr bool has(Topic topic) const { return (bits_ & bitOf(topic)) != 0; }
  constexpr void add(Topic topic) { bits_ |= bitOf(topic); }
  constexpr bool operator==(const Topics&) const = default;

 private:
  static constexpr std::uint32_t bitOf(Topic topic) { return 1U << ordinal(topic); }

  std::uint32_t bits_ = bitOf(Topic::Tables);
};

template <class E>
concept TopicEvent = requires {
  E::topic;
};

}  // namespace moonscope

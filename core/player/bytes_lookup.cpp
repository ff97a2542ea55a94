#include "core/player/bytes_lookup.h"

#include <algorithm>

namespace moonscope {
namespace {

constexpr std::ptrdiff_t farthestBytes = 100'000;

std::optional<Step> nearestBytes(const EventReader& events, Step step, const auto& wanted) {
  const std::vector<Step>& steps = events.trace().topicSteps.at(ordinal(Topic::Values));
  const auto matches = [&](Step each) {
    return wanted(std::get<event::Bytes>(events.at(each).event));
  };
  const auto after = std::upper_bound(steps.begin(), steps.end(), step);
  for (auto at = after; at != steps.begin() && after - at < farthestBytes;) {
    if (matches(*--at)) return *at;
  }
  for (auto at = after; at != steps.end() && at - after < farthestBytes; ++at) {
    if (matches(*at)) return *at;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Step> bytesOfEntry(const EventReader& events, Step step, TableId table, Value key) {
  return nearestBytes(events, step, [&](const event::Bytes& bytes) {
    return bytes.owner == table && bytes.subject == key;
  });
}

std::optional<Step> bytesOfVariable(const EventReader& events, Step step, std::string_view name) {
  const Trace& trace = events.trace();
  // The globals are the one library table whose entries are reported.
  return nearestBytes(events, step, [&](const event::Bytes& bytes) {
    return (!bytes.owner || trace.table(bytes.owner).library) && bytes.subject.is(Kind::String) &&
           trace.strings[bytes.subject.asString()] == name;
  });
}

}  // namespace moonscope

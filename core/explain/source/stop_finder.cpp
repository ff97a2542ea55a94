#include "core/explain/source/stop_finder.h"

namespace moonscope {
namespace {

void findTableStop(StopFinder& at) {
  at.know(Quantity::Table, Value::table(at.operation().table));
  at.know(Quantity::Null, Reading{std::string_view{"NULL"}});
  findAccessStop(at);
  findInsertionStop(at);
  findLengthStop(at);
}

}  // namespace

void StopFinder::offer(Stop stop) {
  for (const SourcePlace& each : sourcePlacesOf(events().trace().info.version)) {
    if (place_ == nullptr && each.stop == stop) place_ = &each;
  }
}

void StopFinder::offer(Stop stop, CName function) {
  for (const SourcePlace& each : sourcePlacesOf(events().trace().info.version)) {
    if (place_ == nullptr && each.stop == stop && each.function == function) place_ = &each;
  }
}

void StopFinder::knowKey(Quantity quantity, std::int64_t key) {
  Reading reading{key};
  if (key >= 1 && key <= std::int64_t{after().array.size()}) {
    reading.place = Place::slot(convert<std::uint32_t>(key));
  }
  know(quantity, reading);
}

const Reading* StopFinder::reading(Quantity quantity) const {
  const auto found = readings_.find(quantity);
  return found != readings_.end() ? &found->second : nullptr;
}

StopFinder findStop(const Situation& situation) {
  StopFinder at{situation};
  std::visit(Overloaded{[&](const TopicEvent auto& /*event*/) { findTopicStop(at); },
                        [&](const auto& /*event*/) { findTableStop(at); }},
             situation.moment().event);
  return at;
}

}  // namespace moonscope

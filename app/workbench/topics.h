// The views beyond tables. A topic is recorded only once its view is opened.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

const std::string& topicName(const Text& text, Topic topic);
const std::string& topicNote(const Text& text, Topic topic);

// Versions store the same values in the same order, but run and collect differently.
constexpr bool canBeCompared(Topic topic) {
  return topic == Topic::Tables || topic == Topic::Values;
}
// A trace is never run to get a topic that it lacks.
bool offersTopic(const Workbench& bench, Topic topic);

// At the same moment of the run. Tables are in every recording, so choosing them is immediate.
void chooseTopic(Workbench& bench, Topic topic);
void showBytes(Workbench& bench, TableId table, Place place);

}  // namespace moonscope::window

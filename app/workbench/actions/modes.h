// Entering and leaving the modes and views. A topic is recorded only once its view is opened.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

void chooseVersion(Workbench& bench, LuaVersion version);
void compareWith(Workbench& bench, Rival rival);
void stopComparing(Workbench& bench);

void togglePredicting(Workbench& bench);
// The choice that is written in the answer field, if any.
std::optional<std::size_t> typedChoice(const Question& question, const Editor& field);
void answer(Workbench& bench, std::optional<Verdict> verdict, std::string_view typed = {});

// A trace is never run to get a topic that it lacks.
bool offersTopic(const Workbench& bench, Topic topic);
// At the same moment of the run. Tables are in every recording, so choosing them is immediate.
void chooseTopic(Workbench& bench, Topic topic);
void showBytes(Workbench& bench, TableId table, Place place);
// Of an entry, a variable or an upvalue in the graph of objects.
void showBytes(Workbench& bench, Value holder, const ObjectLink& link);

}  // namespace moonscope::window

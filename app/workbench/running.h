// Recording the script, and the things to do with the result.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class Landing : std::uint8_t { FirstStep, SamePlace };

// Told the new run, and the first step on the line that was asked for.
using Arrival = std::function<void(const std::shared_ptr<Run>&, std::optional<Step>)>;
void startRecording(Workbench& bench, std::uint32_t line, const Arrival& arrive);

void runScript(Workbench& bench, Landing landing = Landing::FirstStep);
void showRun(Workbench& bench, std::shared_ptr<Run> run);
void chooseVersion(Workbench& bench, LuaVersion version);
void compareWith(Workbench& bench, std::optional<Rival> rival);

// Adds the line to the script and plays its steps. A line that cannot run is taken out again.
void runInConsole(Workbench& bench, const std::string& typed);

void setPredicting(Workbench& bench, bool on);
// The choice that is written in the answer field, if any.
std::optional<std::size_t> typedChoice(const Workbench& bench);
void answer(Workbench& bench, std::optional<Verdict> verdict);

enum class IfNone : std::uint8_t { Stay, SaySo };
void goToLine(Workbench& bench, SourceId source, std::uint32_t line, IfNone ifNone);
void goToStop(Workbench& bench, Direction direction);
// At this step if it exists now, or else at the step that makes it.
void showTable(Workbench& bench, TableId table);
void showMatch(Workbench& bench);
void startProfile(Workbench& bench, TableId plotted);

}  // namespace moonscope::window

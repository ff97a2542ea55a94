// Going to a line, a stop, a table or a finding of the run on show.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class IfNone : std::uint8_t { Stay, SaySo };
void goToLine(Workbench& bench, SourceId source, std::uint32_t line, IfNone ifNone);
void goToStop(Workbench& bench, Direction direction);
// At this step if it exists now, or else at the step that makes it.
void showTable(Workbench& bench, TableId table);
void showMatch(Workbench& bench);
void startProfile(Workbench& bench, TableId plotted);

void goToEvidence(Workbench& bench, Step step);  // out of the profile

}  // namespace moonscope::window

// Recording the script, and landing in the new run.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class Landing : std::uint8_t { FirstStep, SamePlace };

// Told the new run, and the first step on the line that was asked for.
using Arrival = std::function<void(const std::shared_ptr<Run>&, std::optional<Step>)>;
// It records the topic of the mode, and any `besides`.
void startRecording(Workbench& bench, std::uint32_t line, const Arrival& arrive,
                    Topics besides = {});

void runScript(Workbench& bench, Landing landing = Landing::FirstStep);

}  // namespace moonscope::window

// --table and --step, resolved against a trace.
#pragma once

#include "app/cli/session.h"
#include "core/text/run_text.h"

namespace moonscope::cli {

struct Selection {
  SharedTrace trace;
  TableId table;    // none without --table
  StepRange steps;  // the whole run without --step
};

// Runs or opens the command's file first.
Result<Selection> select(Session& session);

// Why the name means no table at the step asked for.
std::string whyNoTable(const Trace& trace, const std::string& name, const Text& text);

// A sentence that names the run's first tables.
std::string tablesOnOffer(const Trace& trace, const Text& text);

// "script.lua:7"
std::string lineLabel(const Trace& trace, SourceId source, std::uint32_t line);

}  // namespace moonscope::cli

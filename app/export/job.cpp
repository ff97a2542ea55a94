#include "app/export/job.h"

#include "core/explain/literal.h"

namespace moonscope::figure {
namespace {

// The steps at which a table exists; for no table, all of them.
StepRange lifeOf(const Trace& trace, TableId table) {
  if (!table) return {{1}, trace.lastStep()};
  const TableInfo& info = trace.table(table);
  if (info.created == Step{}) return {{1}, {0}};
  return {info.created, info.freed == Step{} ? trace.lastStep() : info.freed.previous()};
}

bool isWanted(const Trace& trace, TableId wanted, TableId table) {
  return wanted ? table == wanted : !trace.table(table).library;
}

}  // namespace

Result<> Job::reached(std::size_t done, std::size_t total) const {
  if (progress && !progress(convert<double>(done) / total)) {
    return Failure{text["export.cancelled"]};
  }
  return {};
}

std::string Job::title() const { return displayable(trace->sources.front().name); }

std::vector<Step> stepsToShow(const SharedTrace& trace, const Request& request, std::size_t most) {
  const StepRange life = lifeOf(*trace, request.table);
  const StepRange asked = request.steps.value_or(life);
  const Step first = std::max(asked.first, life.first);
  const Step last = std::min(asked.last, life.last);
  // A step that is named alone is shown whatever it does. A freed table is as it last was.
  if (asked.first == asked.last && last >= life.first) return {last};

  const EventReader events(trace);
  std::vector<Step> steps;
  for (Step step = first; step <= last && steps.size() <= most; step = step.next()) {
    if (isWanted(*trace, request.table, events.at(step).operation.table)) steps.push_back(step);
  }
  return steps;
}

std::optional<Step> lastStepToShow(const SharedTrace& trace, TableId table) {
  const StepRange life = lifeOf(*trace, table);
  const EventReader events(trace);
  for (Step step = life.last; step >= life.first; step = step.previous()) {
    const Record record = events.at(step);
    if (isWanted(*trace, table, record.operation.table) &&
        !std::holds_alternative<event::Free>(record.event)) {
      return step;
    }
  }
  return std::nullopt;
}

}  // namespace moonscope::figure

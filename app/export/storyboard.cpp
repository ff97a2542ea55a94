#include "app/export/storyboard.h"

#include "core/text/literal.h"

namespace moonscope::figure {
namespace {

// The steps at which a table exists; for no table, all of them.
StepRange lifeOf(const Trace& trace, TableId table) {
  if (!table) return {{1}, trace.lastStep()};
  const TableInfo& info = trace.table(table);
  if (info.created == Step{}) return {{1}, {0}};
  return {info.created, info.freed == Step{} ? trace.lastStep() : info.freed.previous()};
}

}  // namespace

Result<> Storyboard::reached(std::size_t done, std::size_t total) const {
  if (progress && !progress(convert<double>(done) / total)) {
    return Failure{text["export.cancelled"]};
  }
  return {};
}

std::string Storyboard::title() const {
  return request.lesson ? withoutMarks(request.lesson->title) : displayable(trace->script().name);
}

std::string refusalKey(const Request& request, std::string_view key) {
  return fmt::format("{}{}", key, request.fromWindow ? ".window" : "");
}

std::uint32_t numberFor(const SharedTrace& trace, const Request& request, Step step) {
  return request.fromWindow ? EventReader{trace}.countShown(*request.fromWindow, step)
                            : step.number;
}

std::vector<Step> stepsToShow(const SharedTrace& trace, const Request& request, std::size_t most,
                              const ProgressCallback& progress) {
  const StepRange life = lifeOf(*trace, request.table);
  const StepRange asked = request.steps.value_or(life);
  const Step first = std::max(asked.first, life.first);
  const Step last = std::min(asked.last, life.last);
  const EventReader events(trace);
  // A step that is named alone is shown whatever it does. A freed table is as it last was, and
  // another topic as at its latest step.
  if (asked.first == asked.last && last >= life.first) {
    if (request.topic == Topic::Tables) return {last};
    const auto latest = events.previousShown({request.topic}, last.next());
    return latest ? std::vector{*latest} : std::vector<Step>{};
  }

  std::vector<Step> steps;
  for (Step step = first; step <= last && steps.size() <= most; step = step.next()) {
    constexpr std::uint32_t stepsBetweenReports = 1U << 16U;
    if (step.number % stepsBetweenReports == 0 && progress && !progress(0)) break;
    if (events.shows({request.topic, request.table}, step)) steps.push_back(step);
  }
  return steps;
}

std::optional<Step> lastStepToShow(const SharedTrace& trace, const Request& request) {
  const StepRange life = lifeOf(*trace, request.table);
  const EventReader events(trace);
  for (Step step = life.last; step >= life.first; step = step.previous()) {
    if (events.shows({request.topic, request.table}, step) &&
        !std::holds_alternative<event::Free>(events.at(step).event)) {
      return step;
    }
  }
  return std::nullopt;
}

}  // namespace moonscope::figure

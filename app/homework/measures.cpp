#include "app/homework/measures.h"

#include <algorithm>

#include "core/explain/narration/borders.h"

namespace moonscope::homework {

Stretch wholeRun(const Trace& trace) {
  return {Step{}, trace.lastStep(), trace.findTable("t", trace.lastStep()).value_or(TableId{})};
}

Measures measure(Replay& replay, const Stretch& stretch) {
  const Trace& trace = replay.trace();
  const auto isWithin = [&](Step step) { return step > stretch.shown && step <= stretch.last; };
  Measures found;
  // By ordinal(Mark).
  constexpr std::array counts{Measure::Rehashes, Measure::Collisions, Measure::Relocations};
  for (const Mark mark : allMarks) {
    std::int64_t& count = found[counts.at(ordinal(mark))];
    for (const Step step : trace.marks[ordinal(mark)]) {
      if (!isWithin(step)) continue;
      const Record record = replay.events().at(step);
      if (trace.table(record.operation.table).library) continue;
      ++count;
      const auto* relocation = std::get_if<event::Relocate>(&record.event);
      if (relocation != nullptr && relocation->key.is(Kind::Integer))
        found[Measure::MovedKey] = relocation->key.asInteger();
    }
  }
  found[Measure::Freed] = std::ranges::count_if(
      trace.scriptTables, [&](TableId table) { return isWithin(trace.table(table).freed); });
  replay.seek(stretch.last);
  const auto table = stretch.table ? replay.table(stretch.table) : nullptr;
  if (!table) return found;
  found[Measure::Slots] = table->array.size();
  found[Measure::Nodes] = table->nodes.size();
  found[Measure::Keys] = table->liveKeys();
  constexpr std::uint32_t mostPlacesSearched = 1U << 16U;
  if (const auto borders = bordersOf(*table, mostPlacesSearched))
    found[Measure::Borders] = std::ssize(*borders);
  return found;
}

std::string shortfall(const Measures& measures, const Requirements& required, const Text& text) {
  for (const auto& [measure, bounds] : required) {
    const auto found = measures.find(measure);
    if (found != measures.end() && bounds.has(found->second)) continue;
    const std::string& name = text[fmt::format("homework.measure.{}", nameOf(measure))];
    if (found == measures.end()) {
      return text[measure == Measure::MovedKey ? "homework.no_moved_key" : "homework.no_table"];
    }
    return text(bounds.least == bounds.most ? "homework.not_exactly" : "homework.not_within",
                fmt::arg("measure", name), fmt::arg("found", found->second),
                fmt::arg("least", bounds.least), fmt::arg("most", bounds.most));
  }
  return {};
}

}  // namespace moonscope::homework

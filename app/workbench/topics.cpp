#include "app/workbench/topics.h"

#include "app/workbench/running.h"
#include "core/player/bytes_lookup.h"
#include "core/player/step_search.h"

namespace moonscope::window {
namespace {

// By ordinal(Topic).
constexpr std::array<std::pair<std::string_view, std::string_view>, allTopics.size()> topicWords{{
    {"window.tables", "window.tables_note"},
    {"window.values", "window.values_note"},
    {"window.strings", "window.strings_note"},
    {"window.closures", "window.closures_note"},
    {"window.stack", "window.stack_note"},
    {"window.collector", "window.collector_note"},
}};

// `arrive` is told the step, in the run then on show, that the user was at.
void enterTopic(Workbench& bench, Topic topic, const std::function<void(Run&, Step)>& arrive) {
  if (!offersTopic(bench, topic)) {
    bench.notice = Notice{bench.text["window.topic_not_in_trace"]};
    return;
  }
  const bool switching = bench.run && bench.topic != bench.run->playback.topic();
  if (switching) bench.abandon(Job::Load);
  bench.topic = topic;
  if (!bench.run) return;
  const std::shared_ptr<Run> old = bench.run;
  const Step step = old->playback.step();
  const bool endsComparison = bench.rival && !canBeCompared(topic);
  if (endsComparison) bench.rival.reset();
  if (topic != Topic::Tables) {
    setPredicting(bench, false);
    if (bench.tab == Tab::Profile) bench.tab = Tab::Tables;
  }
  if (old->trace->info.topics.has(topic) && !endsComparison) {
    bench.abandon(Job::Seek);
    old->playback.setTopic(topic);
    bench.retell();
    return arrive(*old, step);
  }
  startRecording(bench, 0, [=, &bench](const std::shared_ptr<Run>& run, auto /*onLine*/) {
    showRun(bench, run);
    if (run->script == old->script) arrive(*run, sameMoment(*old->trace, step, *run->trace));
  });
}

}  // namespace

const std::string& topicName(const Text& text, Topic topic) {
  return text[topicWords.at(ordinal(topic)).first];
}
const std::string& topicNote(const Text& text, Topic topic) {
  return text[topicWords.at(ordinal(topic)).second];
}

bool offersTopic(const Workbench& bench, Topic topic) {
  return !bench.sheet.isTrace || !bench.run || bench.run->trace->info.topics.has(topic);
}

void chooseTopic(Workbench& bench, Topic topic) {
  if (bench.topic == topic && bench.run && bench.run->playback.topic() == topic) return;
  const Playback* before = bench.run ? &bench.run->playback : nullptr;
  const bool atStart = before != nullptr && !before->beyond(before->step(), Direction::Backward);
  enterTopic(bench, topic,
             [atStart](Run& run, Step step) { run.playback.seek(atStart ? Step{} : step); });
}

void showBytes(Workbench& bench, TableId table, Place place) {
  enterTopic(bench, Topic::Values, [=, &bench](Run& run, Step step) {
    // String ids differ between recordings, so the key is read again from its place.
    Replay replay{run.trace};
    replay.seek(step);
    const auto state = replay.table(table);
    const std::optional<Step> found =
        state && state->has(place) ? bytesOfEntry(replay.events(), step, table, state->keyAt(place))
                                   : std::nullopt;
    run.playback.seek(found.value_or(step), Motion::Forward);
    if (!found) bench.notice = Notice{bench.text["window.no_bytes"]};
  });
}

}  // namespace moonscope::window

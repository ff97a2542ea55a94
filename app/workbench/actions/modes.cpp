#include "app/workbench/actions/modes.h"

#include "app/workbench/actions/recording.h"
#include "core/explain/lessons/lesson_check.h"
#include "core/player/step_search.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

// `arrive` is told the step, in the run then on show, that the user was at.
void enterTopic(Workbench& bench, Topic topic, const std::function<void(Run&, Step)>& arrive) {
  if (!offersTopic(bench, topic)) return bench.tell("window.topic_not_in_trace");
  const bool switching = bench.run() && bench.mode().topic() != bench.run()->playback.topic();
  if (switching) bench.tasks().abandon(TaskKind::Load);
  const bool compared = bench.mode().rival() != nullptr;
  bench.setMode(bench.mode().withTopic(topic));
  if (!bench.run()) return;
  const std::shared_ptr<Run> old = bench.run();
  const Step step = old->playback.step();
  const bool endsComparison = compared && bench.mode().rival() == nullptr;
  if (old->trace->info.topics.has(topic) && !endsComparison) {
    bench.tasks().abandon(TaskKind::Seek);
    old->playback.setTopic(topic);
    bench.retell();
    arrive(*old, step);
    // The abandoned recording may have been the one to begin or end a comparison.
    if (switching && compared != (old->playback.comparison() != nullptr))
      runScript(bench, Landing::SamePlace);
    return;
  }
  startRecording(bench, 0, [=, &bench](const std::shared_ptr<Run>& run, auto /*onLine*/) {
    bench.showRun(run);
    if (run->script == old->script)
      arrive(*run, sameMoment(old->playback.lead().events(), step, run->playback.lead().events()));
  });
}

// The first from here on, or else the run's first.
void goToQuestion(Workbench& bench) {
  Run& run = *bench.run();
  if (!run.predictor) return;
  const auto liesAhead = [&] {
    return run.predictor->firstBetween(run.playback.step(), run.trace->lastStep(), bench.text());
  };
  if (run.welcomeAt == run.playback.moves() || !liesAhead())
    run.playback.toEnd(Direction::Backward);
  liesAhead() ? run.playback.toEnd(Direction::Forward) : bench.tell("editor.no_question");
}

}  // namespace

bool offersTopic(const Workbench& bench, Topic topic) {
  return !bench.script().isTrace || !bench.run() || bench.run()->trace->info.topics.has(topic);
}

void chooseTopic(Workbench& bench, Topic topic) {
  if (bench.mode().topic() == topic && bench.run() && bench.run()->playback.topic() == topic)
    return;
  // A look at other topics, without a step there, leads back to the very same step.
  Excursion left;
  const Run* old = bench.run().get();
  if (old != nullptr) {
    const bool passing = old->excursion && old->excursion->arrivedAt == old->playback.position();
    left = passing ? *old->excursion : Excursion{old->playback.topic(), old->playback.position()};
  }
  const bool atStart = old != nullptr && old->playback.atStart();
  const bool atEnd = old != nullptr && !atStart && old->playback.atEnd();
  enterTopic(bench, topic, [=](Run& run, Step step) {
    if (topic == left.from) {
      run.playback.seekPosition(left.position);
    } else if (atEnd) {
      run.playback.toEnd(Direction::Forward);
    } else {
      run.playback.seek(atStart ? Step{} : step);
    }
    run.excursion = {left.from, left.position, run.playback.position()};
  });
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
    if (!found) bench.tell("window.no_bytes");
  });
}

namespace {

// String ids differ between recordings, so the variable and its value go by their text.
void showBytesOfVariable(Workbench& bench, const ObjectLink& variable) {
  const Trace& trace = *bench.run()->trace;
  enterTopic(bench, Topic::Values,
             [&bench, name = literal(trace, variable.name),
              value = literal(trace, variable.target)](Run& run, Step step) {
               const std::optional<Step> found =
                   bytesOfVariable(EventReader{run.trace}, step, name, value);
               run.playback.seek(found.value_or(step), Motion::Forward);
               if (!found) bench.tell("window.no_bytes");
             });
}

}  // namespace

void showBytes(Workbench& bench, Value holder, const ObjectLink& link) {
  if (link.role != LinkRole::Entry) return showBytesOfVariable(bench, link);
  const auto table = bench.run()->playback.lead().replay().table(holder.asTable());
  for (std::uint32_t position = 0; table && position < table->places(); ++position) {
    if (table->keyAt(table->placeAt(position)) == link.name)
      return showBytes(bench, holder.asTable(), table->placeAt(position));
  }
}

void chooseVersion(Workbench& bench, LuaVersion version) {
  if (!bench.release(version)) return bench.notices().report(bench.release(version).failure());
  if (const Rival* rival = bench.mode().rival(); rival != nullptr && rival->version == version) {
    bench.setMode(bench.mode().comparing({bench.options().version}));
  }
  bench.settings().version = bench.options().version = version;
  runScript(bench, Landing::SamePlace);
  const Lesson* lesson = bench.lesson();
  if (lesson != nullptr && !lesson->offers(version))
    bench.tell("window.lesson_versions", fmt::arg("versions", versionList(lesson->versions)));
}

void compareWith(Workbench& bench, Rival rival) {
  bench.setMode(bench.mode().comparing(std::move(rival)).withTab(Tab::Tables));
  runScript(bench, Landing::SamePlace);
}

void stopComparing(Workbench& bench) {
  bench.setMode(bench.mode().leaving(Activity::Compare));
  runScript(bench, Landing::SamePlace);
}

void togglePredicting(Workbench& bench) {
  if (bench.mode().predicts()) return bench.setMode(bench.mode().leaving(Activity::Predict));
  const Run* run = bench.run().get();
  const bool comparing =
      bench.mode().rival() != nullptr || (run != nullptr && run->playback.comparison() != nullptr);
  const Topic topic = bench.mode().predicting().topic();
  chooseTopic(bench, topic);
  bench.setMode(bench.mode().predicting());
  if (run != nullptr && !comparing && run->playback.topic() == topic) return goToQuestion(bench);
  startRecording(bench, 0, [&bench](const std::shared_ptr<Run>& alone, auto /*onLine*/) {
    bench.showRun(alone);
    goToQuestion(bench);
  });
}

std::optional<std::size_t> typedChoice(const Question& question, const Editor& field) {
  const std::vector<std::string>& choices = question.choices;
  const auto found = std::find(choices.begin(), choices.end(), field.bytes());
  if (found == choices.end()) return std::nullopt;
  return convert<std::size_t>(found - choices.begin());
}

void answer(Workbench& bench, std::optional<Verdict> verdict, std::string_view typed) {
  if (!bench.run()->predictor->answer(verdict, typed)) {
    bench.notices().show({bench.run()->predictor->question().inputHint});
    return;
  }
  bench.notices().dismiss();
  bench.keyboard().closeQuestion();
  bench.keyboard().giveTo(Focus::Picture);
  bench.run()->playback.seek(bench.run()->playback.step(), Motion::Forward);
}

}  // namespace moonscope::window

#include "app/workbench/wording.h"

#include "core/explain/narration/ending.h"
#include "core/platform/paths.h"
#include "core/text/literal.h"
#include "core/text/typed.h"

namespace moonscope::window {
namespace {

// By ordinal(Topic).
constexpr auto topicWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"window.tables", "window.tables_note"},
    {"window.values", "window.values_note"},
    {"window.strings", "window.strings_note"},
    {"window.closures", "window.closures_note"},
    {"window.stack", "window.stack_note"},
    {"window.collector", "window.collector_note"},
    {"window.objects", "window.objects_note"},
});
static_assert(topicWords.size() == allTopics.size());

}  // namespace

std::string abbreviated(std::uint64_t number) {
  auto scaled = convert<double>(number);
  std::string_view units = " kMGT";
  for (; scaled >= 999.5 && units.size() > 1; scaled /= 1000) units.remove_prefix(1);
  return fmt::format("{:.3g}{}", scaled, units.front());
}

// How many steps are left would hint at a prediction's answer.
std::string stepCount(const Text& text, const Run& run) {
  return text(run.predictor ? "window.step" : "window.step_of",
              fmt::arg("step", grouped(run.visiblePosition())),
              fmt::arg("last", grouped(run.playback.length())));
}

std::string stepOptions(const Run& run, const OpenScript& script) {
  const bool isTrace = script.isTrace;
  const Topic shown = run.playback.topic();
  const Step step = run.visibleStep();
  // A script is run anew by the command, and then without what other tabs have recorded.
  if (shown == Topic::Tables) {
    const StepFilter all{.library = LibraryTables::Shown};
    return fmt::format("--step {}",
                       isTrace ? step.number : run.playback.lead().events().countShown(all, step));
  }
  std::string topics{nameOf(shown)};
  for (const Topic topic : allTopics) {
    if (!isTrace && topic != shown && topic != Topic::Tables && run.trace->info.topics.has(topic))
      topics += fmt::format(",{}", nameOf(topic));
  }
  return fmt::format("--topic {} --step {}", topics, step.number);
}

Narration narrationAt(const Text& text, const Playback& playback, std::size_t side, Detail detail) {
  const Cursor& cursor = playback.sides()[side];
  if (playback.atEnd()) return narrateEnding(cursor.trace(), text);
  return cursor.moment() != nullptr ? narrate(*cursor.moment(), cursor.events(), text, detail)
                                    : Narration{};
}

LessonNote lessonNote(const Text& text, const Lesson& lesson, const Run& run) {
  const Route& route = run.guide.route;
  if (!route.isOpen) return {.body = lesson.question + "\n" + text["window.no_stops"]};
  const bool isChanged = route.edits == Edits::Changed;
  const auto headed = [&](const std::string& heading, bool isOfOriginal) {
    return isOfOriginal ? text("lesson.of_original", fmt::arg("heading", heading)) : heading;
  };
  const auto ofOriginal = [&](std::string_view key) { return headed(text[key], isChanged); };
  const Guide::Page page = run.page();
  const std::size_t passed = run.guide.stopsPassed(run.playback);
  if (page == Guide::Page::Answer) return {ofOriginal("window.lesson_answer"), lesson.answer};
  if (page == Guide::Page::Task || (isChanged && page == Guide::Page::Between && passed == 0))
    return {text["window.now_try"],
            lesson.nowTry.empty() ? text["lesson.own_task"] : lesson.nowTry};
  if (page == Guide::Page::Question || passed == 0 || run.asking())
    return {ofOriginal("window.lesson_question"), lesson.question};
  const GuidedStop& stop = route.stops[passed - 1];
  return {headed(text("window.stop_of", fmt::arg("stop", passed),
                      fmt::arg("count", route.stops.size())),
                 stop.isDoubtful),
          stop.note};
}

std::string editedLessonRemark(const Text& text, const Run& run) {
  const std::size_t lost = run.guide.route.lost.size();
  return lost == 0 ? text["lesson.edited"] : text.counted("lesson.edited_lost", lost);
}

const char* systemFullKey() {
  return venue() == Venue::Desktop ? "window.ended_system_full" : "window.ended_page_full";
}

std::string whyItEnded(const Text& text, const Outcome& outcome) {
  if (outcome.ending == Ending::Finished || outcome.ending == Ending::ScriptError) {
    constexpr std::size_t mostBytesShown = 4000;
    return outcome.message.substr(0, mostBytesShown);
  }
  const std::array full{"window.ended_memory_limit", "window.ended_model_full",
                        "window.ended_text_full", "window.ended_steps_full", systemFullKey()};
  const std::array keys{"window.ended_time_limit", full.at(ordinal(outcome.full)),
                        "window.ended_event_limit", "window.ended_stopped", "window.ended_crashed"};
  return text(keys.at(ordinal(outcome.ending) - ordinal(Ending::TimeLimit)),
              fmt::arg("detail", outcome.message));
}

std::string score(const Text& text, const Predictor& predictor) {
  return text("window.score", fmt::arg("right", predictor.right()),
              fmt::arg("answered", predictor.answered()));
}

namespace {

std::string_view correctionOf(const Question& question, std::string_view typed) {
  const std::optional<Kind> type = typeMissedBy(question, typed);
  if (type == Kind::String) return "window.wrong_string";
  if (!type) return "window.wrong_typed";
  if (unquoted(typed) != typed) return "window.wrong_quotes";
  return type == Kind::Float ? "window.wrong_float" : "window.wrong_integer";
}

}  // namespace

std::string verdictWords(const Text& text, const Predictor& predictor) {
  using enum Predictor::State;
  const Predictor::State state = predictor.state();
  if (state == Watching || state == Asking) return "";
  const Question& question = predictor.question();
  const std::string& typed = predictor.typed();
  constexpr std::size_t longestRepeated = 24;
  if (state == Wrong && question.choices.empty() && !typed.empty() &&
      typed.size() <= longestRepeated) {
    return text(correctionOf(question, typed), fmt::arg("typed", displayable(typed)),
                fmt::arg("answer", question.answer));
  }
  return text(state == Right   ? "window.right"
              : state == Wrong ? "window.wrong"
                               : "window.answer_is",
              fmt::arg("answer", question.answer));
}

const std::string& markName(const Text& text, Mark mark) {
  // By ordinal(Mark).
  constexpr std::array keys{"window.rehash", "window.collision", "window.relocation"};
  return text[keys.at(ordinal(mark))];
}

const std::string& topicName(const Text& text, Topic topic) {
  return text[topicWords.at(ordinal(topic)).first];
}

const std::string& topicNote(const Text& text, Topic topic) {
  return text[topicWords.at(ordinal(topic)).second];
}

}  // namespace moonscope::window

// Exercises from any script: the questions of predict mode, with blanks for its keys.
#include <algorithm>
#include <set>

#include "app/homework/exercise_files.h"
#include "app/homework/problem.h"
#include "core/base/parse_number.h"
#include "core/explain/quiz/on_paper.h"
#include "core/text/characters.h"
#include "core/text/literal.h"
#include "core/text/outcome.h"

namespace moonscope::homework {
namespace {

constexpr std::size_t questionsPerScript = 4;
constexpr std::size_t candidatesPerScript = 60;
constexpr Bounds drawnKeys{100, 999};
// Smaller keys may be meant for the array part, or as the bounds of a loop.
constexpr std::int64_t leastKeyReplaced = 17;

// Integers that took a node and never a slot.
std::set<std::int64_t> hashedIntegers(const EventReader& events) {
  std::set<std::int64_t> hashed;
  std::int64_t largestArray = 0;
  for (auto step = events.nextShown({}, {}); step; step = events.nextShown({}, *step)) {
    const Event& event = events.at(*step).event;
    if (const auto* insert = std::get_if<event::Insert>(&event);
        insert != nullptr && insert->key.is(Kind::Integer))
      hashed.insert(insert->key.asInteger());
    if (const auto* resize = std::get_if<event::Resize>(&event))
      largestArray = std::max<std::int64_t>(largestArray, resize->shape.arraySize);
  }
  hashed.erase(hashed.begin(), hashed.lower_bound(std::max(leastKeyReplaced, largestArray + 1)));
  return hashed;
}

// The script with $k104 for each 104, and the names of those blanks.
std::pair<std::string, std::set<std::string>> withBlanks(std::string_view script,
                                                         const std::set<std::int64_t>& keys) {
  const auto isOfToken = [](char byte) { return isWordByte(byte) || byte == '.'; };
  std::string pattern;
  std::set<std::string> names;
  while (!script.empty()) {
    const std::size_t length = std::ranges::find_if_not(script, isOfToken) - script.begin();
    const std::string token{script.substr(0, std::max<std::size_t>(length, 1))};
    script.remove_prefix(token.size());
    const std::optional<std::int64_t> number = parseNumber<std::int64_t>(token);
    pattern += number && keys.contains(*number) ? '$' + *names.insert('k' + token).first : token;
  }
  return {pattern, names};
}

std::uint32_t operationNumber(const EventReader& events, Step first) {
  std::uint32_t count = 0;
  for (Step step{1}; step <= first; step = step.next()) {
    const OperationSpan& operation = events.at(step).operation;
    if (operation.first == step && isCounted(events.trace(), operation)) ++count;
  }
  return count;
}

Json writtenFor(const Question& question, Replay& replay, const std::string& title) {
  const Measures measures = measure(replay, {question.shown, question.last, question.table});
  const Ask ask = question.kind == QuestionKind::WhatLength ? Ask::Length
                  : measures.at(Measure::Rehashes) > 0      ? Ask::Sizes
                  : question.kind == QuestionKind::WhoMoves ? Ask::Places
                                                            : Ask::Node;
  // What makes variants equally hard. Collisions within a rehash do not change its sizes.
  Json required = Json::object();
  for (const Measure each :
       {Measure::Rehashes, Measure::Keys, Measure::Collisions, Measure::Relocations}) {
    if (ask != Ask::Sizes || each == Measure::Rehashes || each == Measure::Keys)
      required[std::string{nameOf(each)}] = measures.at(each);
  }
  return {{"title", title},
          {"ask", nameOf(ask)},
          {"operation", operationNumber(replay.events(), question.shown.next())},
          {"requires", required}};
}

}  // namespace

Result<std::vector<Exercise>> exercisesOn(const Script& script, const RunOptions& options,
                                          const Text& text) {
  const std::string name = displayable(script.name);
  const Result<SharedTrace> recorded = record(script, options);
  if (!recorded) return recorded.failure();
  const SharedTrace& trace = *recorded;
  if (trace->outcome.ending != Ending::Finished)
    return Failure{name + ": " + describeEnding(text, trace->outcome)};
  Replay replay{trace};
  const std::string original = displayable(script.text);
  const auto blanked = withBlanks(original, hashedIntegers(replay.events()));
  std::string names;
  for (const std::string& each : blanked.second) names += each + ' ';

  // With other keys if it can be, else with other seeds, else as it is.
  const auto exerciseFor = [&](const Question& question) -> std::optional<Exercise> {
    Json written = writtenFor(question, replay, name);
    const auto holdsUp = [&](int tries) {
      const Exercise exercise = exerciseFrom(written, script.folder, text.language());
      return deal(exercise, 1, options, text, tries) && deal(exercise, 2, options, text, tries) &&
             deal(exercise, 3, options, text, tries);
    };
    constexpr int patience = 25;
    written["script"] = original;
    written["seed"] = options.seed;
    if (!holdsUp(1)) return std::nullopt;
    written.erase("seed");
    const bool hasBlanks =
        !names.empty() && std::ssize(blanked.second) <= drawnKeys.most - drawnKeys.least;
    if (hasBlanks) {
      written["script"] = blanked.first;
      written["blanks"][names] = {{"from", drawnKeys.least}, {"to", drawnKeys.most}};
    }
    if (!hasBlanks || !holdsUp(patience)) {
      written["script"] = original;
      written.erase("blanks");
      if (!holdsUp(patience)) written["seed"] = options.seed;
    }
    return exerciseFrom(written, script.folder, text.language());
  };

  std::vector<Question> candidates = Quiz{trace}.worksheet(candidatesPerScript, text);
  std::erase_if(candidates, [&](Question& question) {
    const Measures measures = measure(replay, {question.shown, question.last, question.table});
    if (measures.at(Measure::Rehashes) > 0) question.kind = QuestionKind::WhatSizes;
    replay.seek(question.shown);
    return question.kind == QuestionKind::WhichPart ||
           replay.table(question.table)->places() > mostPlacesPictured;
  });
  std::vector<Exercise> exercises;
  for (const Pictures pictures : {Pictures::OwnKeys, Pictures::SameRun}) {
    exercises.clear();
    bool haveOwnKeys = true;
    for (const Question& question :
         withoutGiveaways(trace, candidates, questionsPerScript, pictures)) {
      const std::optional<Exercise> exercise = exerciseFor(question);
      if (!exercise) continue;
      exercises.push_back(*exercise);
      const Value key = replay.events().at(question.last).operation.key;
      const bool varies = key.is(Kind::String)
                              ? !exercise->seed && rulesFor(options.version).seedsStrings
                              : key.is(Kind::Integer) &&
                                    mentions(exercise->script, fmt::format("k{}", key.asInteger()));
      if (exercise->ask == Ask::Node || exercise->ask == Ask::Places) haveOwnKeys &= varies;
    }
    if (haveOwnKeys) break;
  }
  if (exercises.empty()) return Failure{text("homework.nothing_to_ask", fmt::arg("name", name))};
  return exercises;
}

}  // namespace moonscope::homework

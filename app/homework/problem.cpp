#include "app/homework/problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "app/homework/askers.h"
#include "core/base/parse_number.h"
#include "core/explain/quiz/on_paper.h"
#include "core/text/characters.h"
#include "core/text/literal.h"
#include "core/text/lua_tokens.h"
#include "core/text/outcome.h"
#include "core/text/run_text.h"
#include "core/text/words.h"

namespace moonscope::homework {
namespace {

// None if it has anything but numbers.
std::optional<Answer> numbersGiven(std::string_view given) {
  Answer numbers;
  std::istringstream in{std::string{given}};
  for (std::string word; in >> word;) {
    const std::optional<std::int64_t> number = parseNumber<std::int64_t>(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

// The standard fixes what mt19937_64 gives, but not its distributions.
Variant drawVariant(const Exercise& exercise, std::mt19937_64& random) {
  constexpr std::uint32_t seeds = 100'000;
  Variant variant{.seed = exercise.seed.value_or(convert<std::uint32_t>(random() % seeds))};
  for (const Blanks& blanks : exercise.blanks) {
    const auto count = convert<std::uint64_t>(blanks.range.most - blanks.range.least + 1);
    std::vector<std::int64_t> drawn;
    while (drawn.size() < blanks.names.size()) {
      const std::int64_t number = blanks.range.least + convert<std::int64_t>(random() % count);
      if (!blanks.repeats && std::ranges::count(drawn, number) > 0) continue;
      variant.fillings[blanks.names[drawn.size()]] =
          blanks.choices.empty() ? std::to_string(number) : blanks.choices.at(number);
      drawn.push_back(number);
    }
  }
  return variant;
}

std::optional<Stretch> askedStretch(const Exercise& exercise, Topic topic,
                                    const EventReader& events) {
  const Trace& trace = events.trace();
  std::uint32_t operations = 0;
  for (auto step = events.nextShown({topic}, {}); step; step = events.nextShown({topic}, *step)) {
    const OperationSpan operation = events.at(*step).operation;
    const Site& site = trace.site(operation.site);
    if (exercise.operation == 0) {
      if (site.source == SourceId{0} && site.line >= exercise.fromLine)
        return Stretch{step->previous(), trace.lastStep(), operation.table};
    } else if (operation.first == *step && isCounted(trace, operation) &&
               ++operations == exercise.operation) {
      return Stretch{step->previous(), events.endOfOperation(*step), operation.table};
    }
  }
  return std::nullopt;
}

// A measure that the task quotes must be as in the model solution.
Result<> setOpenTask(Problem& problem, const Exercise& exercise, const Measures& measures,
                     Fillings& fillings, const Text& text) {
  problem.requirements = exercise.requirements;
  constexpr auto names = namesOf(Measure{});
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto quoted = convert<Measure>(index);
    if (!mentions(exercise.task, names[index])) continue;
    if (!measures.contains(quoted)) return Failure{shortfall(measures, {{quoted, {}}}, text)};
    const std::int64_t value = measures.at(quoted);
    problem.requirements[quoted] = {value, value};
    problem.answer.push_back(value);
    fillings[std::string{names[index]}] = std::to_string(value);
  }
  problem.facts = {Words{*problem.trace, text}("homework.ask.script")};
  return {};
}

void listScript(Problem& problem, const Exercise& exercise, const EventReader& events) {
  const Trace& trace = *problem.trace;
  problem.lines = linesOf(trace.script().text);
  problem.firstAskedLine = exercise.ask == Ask::Script ? UINT32_MAX : exercise.fromLine;
  if (exercise.operation == 0) return;
  // Such a script was not written for students, and its comments often say what will happen.
  problem.lines = linesOf(withoutComments(trace.script().text));
  // In a loop or a call, the line alone does not say which operation is meant.
  const OperationSpan operation = events.at(problem.stretch.last).operation;
  const Site& site = trace.site(operation.site);
  constexpr std::size_t mostLinesBefore = 8;
  problem.lines.resize(
      site.source == SourceId{0} ? std::min<std::size_t>(site.line, problem.lines.size()) : 0);
  if (problem.lines.size() > mostLinesBefore)
    problem.lines.erase(problem.lines.begin(), problem.lines.end() - mostLinesBefore);
  problem.firstAskedLine = convert<std::uint32_t>(problem.lines.size());
}

Result<SharedTrace> runVariant(const Exercise& exercise, const Variant& variant,
                               RunOptions options) {
  options.seed = variant.seed;
  if (exercise.ask == Ask::Freed) options.topics.add(Topic::Objects);
  return record({"exercise.lua", filledIn(exercise.script, variant.fillings), exercise.folder},
                options);
}

Result<Problem> problemIn(const SharedTrace& trace, const Exercise& exercise,
                          const Variant& variant, const Text& text) {
  if (trace->outcome.ending != Ending::Finished)
    return Failure{describeEnding(text, trace->outcome)};
  if (trace->mismatches > 0) return Failure{text["lesson.mismatches"]};
  Problem problem{.ask = exercise.ask, .variant = variant, .title = exercise.title, .trace = trace};
  Replay replay{trace};
  const bool isOpen = exercise.ask == Ask::Script;
  const std::optional<Stretch> asked = askedStretch(exercise, problem.topic(), replay.events());
  if (!asked) return Failure{text["homework.unfit.no_step"]};
  problem.stretch = *asked;
  const Measures measures = measure(replay, isOpen ? wholeRun(*trace) : *asked);
  if (std::string lacks = shortfall(measures, exercise.requirements, text); !lacks.empty())
    return Failure{std::move(lacks)};
  Fillings fillings = variant.fillings;
  const Result<> set = isOpen ? setOpenTask(problem, exercise, measures, fillings, text)
                              : askAbout(problem, replay, text);
  if (!set) return set.failure();
  // Nobody can move a given key without knowing where keys go.
  if (problem.requirements.contains(Measure::MovedKey)) {
    std::ranges::move(
        hashFacts(replay, asked->table, trace->table(asked->table).created, asked->last, text),
        std::back_inserter(problem.facts));
  }
  listScript(problem, exercise, replay.events());
  std::string lead = filledIn(exercise.task, fillings);
  const Words words{*trace, text};
  if (exercise.operation != 0 && !isOpen) {
    const std::string statement =
        statementOf(replay.events(), replay.events().at(asked->last).operation);
    words.appendSentence(lead, words("homework.ask.operation", {{"statement", statement}}));
  }
  if (!problem.prompt.empty()) words.appendSentence(lead, problem.prompt);
  problem.prompt = lead;
  return problem;
}

// Tables are named for the variable that they were made for, which need not be the `t` that is in
// scope at the end. One more line finds that, unless the script ends with `return`.
std::optional<TableId> tableCalledT(const std::string& script, const RunOptions& options) {
  const std::string longer = script + "\nlocal _ = t[1]";
  const Result<SharedTrace> trace = record({"answer.lua", longer, {}}, options);
  if (!trace || (*trace)->lastStep() == Step{}) return std::nullopt;
  if ((*trace)->outcome.ending == Ending::ScriptError) return TableId{};
  const EventReader events{*trace};
  const std::size_t lastLine = linesOf(longer).size();
  std::optional<TableId> first;
  for (auto step = events.previousShown({}, (*trace)->lastStep().next()); step;
       step = events.previousShown({}, *step)) {
    const OperationSpan operation = events.at(*step).operation;
    if ((*trace)->site(operation.site).line != lastLine) break;
    first = operation.table;
  }
  return first;
}

}  // namespace

bool Problem::isAnsweredBy(std::string_view given) const { return numbersGiven(given) == answer; }

std::string Problem::rightAnswer() const { return fmt::to_string(fmt::join(answer, " ")); }

std::string Problem::answerInWords(std::string_view given, const Text& text) const {
  constexpr std::size_t longestQuoted = 80;
  const Words words{*trace, text};
  const Answer numbers = numbersGiven(given).value_or(Answer{});
  const auto isItem = [&](std::int64_t index) { return index >= 0 && index < std::ssize(items); };
  const auto nodeCalled = [&](std::int64_t node) {
    return node >= 0 && node < nodeCount
               ? words.place(Place::at(NodeIndex{convert<std::uint32_t>(node)}))
               : text["homework.nowhere"];
  };
  std::vector<std::string> parts;
  if (ask == Ask::Node && numbers.size() == 1) {
    parts = {nodeCalled(numbers[0])};
  } else if (ask == Ask::Sizes && numbers.size() == 2 && std::ranges::min(numbers) >= 0) {
    parts = {words.slots(numbers[0]), words.nodes(numbers[1])};
  } else if ((ask == Ask::Homes || ask == Ask::Places) && numbers.size() == items.size()) {
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (start[item] != nowhere && numbers[item] == start[item]) continue;
      parts.push_back(
          words("homework.key_in", {{"key", items[item]}, {"node", nodeCalled(numbers[item])}}));
    }
  } else if (ask == Ask::Freed && numbers == Answer{nowhere}) {
    parts = {text["homework.none_freed"]};
  } else if ((ask == Ask::Order || ask == Ask::Freed) && std::ranges::all_of(numbers, isItem) &&
             numbers.size() <= items.size()) {
    for (const std::int64_t item : numbers) parts.push_back(text.code(items.at(item)));
  }
  if (parts.empty()) return text.code(beginningOf(displayable(given), longestQuoted));
  return fmt::to_string(fmt::join(parts, text["homework.comma"]));
}

Result<Problem> pose(const Exercise& exercise, const Variant& variant, RunOptions options,
                     const Text& text) {
  const Result<SharedTrace> trace = runVariant(exercise, variant, std::move(options));
  if (!trace) return trace.failure();
  return problemIn(*trace, exercise, variant, text);
}

Result<Problem> deal(const Exercise& exercise, std::uint64_t lot, const RunOptions& options,
                     const Text& text, int tries) {
  std::mt19937_64 random{lot};
  for (int tried = 1;; ++tried) {
    const Variant variant = drawVariant(exercise, random);
    const Result<SharedTrace> trace = runVariant(exercise, variant, options);
    if (!trace) return trace.failure();
    Result<Problem> problem = problemIn(*trace, exercise, variant, text);
    // A script that runs into a limit would take long to try again and again.
    if (problem || isLimit((*trace)->outcome.ending)) return problem;
    if (tried == tries) {
      return Failure{text("homework.no_variant", fmt::arg("tries", tries),
                          fmt::arg("cause", problem.failure().message))};
    }
  }
}

Result<std::string> judgeScript(const Problem& problem, const std::string& script,
                                RunOptions options, const Text& text) {
  options.seed = problem.variant.seed;
  options.trusted = false;
  options.readsModules = false;
  const Result<SharedTrace> trace = record({"answer.lua", script, {}}, options);
  if (!trace) return trace.failure();
  constexpr std::size_t longestMessage = 300;
  if ((*trace)->outcome.ending != Ending::Finished) {
    return text(
        "homework.script_failed",
        fmt::arg("cause", beginningOf(describeEnding(text, (*trace)->outcome), longestMessage)));
  }
  Replay replay{*trace};
  Stretch run = wholeRun(**trace);
  run.table = tableCalledT(script, options).value_or(run.table);
  return shortfall(measure(replay, run), problem.requirements, text);
}

}  // namespace moonscope::homework

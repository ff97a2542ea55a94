#include "app/homework/exercise.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/text/characters.h"
#include "core/text/run_text.h"
#include "core/text/typed.h"

namespace moonscope::homework {
namespace {

constexpr std::int64_t largestBlank = 1'000'000'000;

void refuseStrangers(const Written& object, std::span<const std::string_view> known) {
  const std::vector<std::string> others = object.keysBesides(known);
  if (others.empty()) return;
  object.refuse(
      fmt::format("has \"{}\", which is none of {}", others.front(), fmt::join(known, ", ")));
}

Blanks blanksIn(const std::string& names, const Written& written) {
  refuseStrangers(written, std::to_array<std::string_view>({"from", "to", "choose", "repeat"}));
  Blanks blanks{.repeats = written.has("repeat") && written["repeat"].truth()};
  std::istringstream list{names};
  for (std::string name; list >> name;) blanks.names.push_back(name);
  if (written.has("choose")) {
    for (const Written& choice : written["choose"].items({}))
      blanks.choices.push_back(choice.json().is_number() ? choice.json().dump() : choice.text());
    blanks.range = {0, std::ssize(blanks.choices) - 1};
  } else {
    blanks.range.least = written["from"].number(-largestBlank, largestBlank);
    blanks.range.most = written["to"].number(blanks.range.least, largestBlank);
  }
  if (blanks.range.most - blanks.range.least + 1 < (blanks.repeats ? 1 : std::ssize(blanks.names)))
    written.refuse("has fewer values than names");
  return blanks;
}

Bounds boundsIn(const Written& written) {
  const auto numberIn = [](const Written& each) {
    return each.number(-largestBlank, largestBlank);
  };
  if (!written.json().is_array()) return {numberIn(written), numberIn(written)};
  const std::vector<Written> ends = written.items({});
  if (ends.size() != 2 || numberIn(ends[0]) > numberIn(ends[1]))
    written.refuse("should be a number, or the least and the most, as [1, 3]");
  return {numberIn(ends[0]), numberIn(ends[1])};
}

}  // namespace

Exercise exerciseFrom(const Json& written, const std::filesystem::path& folder, Language language) {
  const Written fields{written};
  refuseStrangers(fields,
                  std::to_array<std::string_view>({"title", "task", "script", "ask", "blanks",
                                                   "requires", "from_line", "operation", "seed"}));
  Exercise exercise{.folder = folder,
                    .title = fields["title"].words(language),
                    .script = fields["script"].lines(),
                    .ask = fields["ask"].choice<Ask>()};
  exercise.written = written;
  if (fields.has("task") || exercise.ask == Ask::Script)
    exercise.task = fields["task"].words(language);
  if (fields.has("blanks")) {
    for (const std::string& names : fields["blanks"].keys())
      exercise.blanks.push_back(blanksIn(names, fields["blanks"][names]));
  }
  constexpr auto measures = namesOf(Measure{});
  if (fields.has("requires") || exercise.ask == Ask::Script) {
    const Written required = fields["requires"];
    refuseStrangers(required, measures);
    for (std::size_t index = 0; index < measures.size(); ++index) {
      const std::string name{measures[index]};
      if (required.has(name.c_str()))
        exercise.requirements[convert<Measure>(index)] = boundsIn(required[name]);
    }
    if (exercise.ask == Ask::Script && exercise.requirements.empty())
      required.refuse("is empty, so any script would do");
  }
  const std::vector<std::string> lines = linesOf(exercise.script);
  const auto last = std::find_if(lines.rbegin(), lines.rend(),
                                 [](const std::string& line) { return !trimmed(line).empty(); });
  exercise.fromLine = convert<std::uint32_t>(fields.has("from_line")
                                                 ? fields["from_line"].number(1, std::ssize(lines))
                                                 : lines.rend() - last);
  if (fields.has("operation"))
    exercise.operation = convert<std::uint32_t>(fields["operation"].number(1, UINT32_MAX));
  if (fields.has("seed"))
    exercise.seed = convert<std::uint32_t>(fields["seed"].number(0, UINT32_MAX));
  return exercise;
}

std::string filledIn(std::string_view pattern, const Fillings& fillings) {
  std::string filled;
  for (std::size_t sign = pattern.find('$'); sign != pattern.npos; sign = pattern.find('$')) {
    filled += pattern.substr(0, sign);
    pattern.remove_prefix(sign + 1);
    const std::string_view name{pattern.begin(), std::ranges::find_if_not(pattern, isNameByte)};
    const auto found = fillings.find(name);
    filled += found != fillings.end() ? found->second : "$";
    if (found != fillings.end()) pattern.remove_prefix(name.size());
  }
  return filled.append(pattern);
}

bool mentions(std::string_view pattern, std::string_view name) {
  return filledIn(pattern, {{std::string{name}, ""}}) != pattern;
}

bool isCounted(const Trace& trace, const Operation& operation) {
  return (operation.kind == OperationKind::Set || operation.kind == OperationKind::Length) &&
         !trace.table(operation.table).library;
}

}  // namespace moonscope::homework

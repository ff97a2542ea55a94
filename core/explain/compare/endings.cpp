// What a comparison's sides are called, and how each ends.
#include <algorithm>
#include <map>
#include <set>

#include "core/explain/compare/comparison.h"
#include "core/explain/compare/summary.h"
#include "core/text/literal.h"
#include "core/text/outcome.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

constexpr std::size_t mostTablesListed = 6;
constexpr std::size_t longestLineQuoted = 100;

// In the order of Ending.
constexpr auto endingSentences = std::to_array<std::string_view>(
    {"comparison.end.finished", "comparison.end.error", "comparison.end.limit",
     "comparison.end.limit", "comparison.end.limit", "comparison.end.stopped",
     "comparison.end.crashed"});

std::string endingOf(const Words& words, TableId id, const TableState& table) {
  return words("comparison.end.table", {{"name", tableName(words.trace(), id)},
                                        {"slots", words.slots(table.array.size())},
                                        {"nodes", words.nodes(table.nodes.size())},
                                        {"keys", words.keys(table.liveKeys())},
                                        {"rehashes", words.count("words.rehashes", table.rehashes)},
                                        {"bytes", grouped(words.trace().bytesOf(table.shape()))}});
}

}  // namespace

std::string Comparison::name(std::size_t side) const {
  const Trace& own = trace(side);
  std::string release = "Lua " + displayable(own.info.release);
  const std::string script = displayable(own.script().name);
  const bool oneVersion = allAgree(traces_, [](const auto& each) { return each->info.version; });
  const bool oneName = allAgree(traces_, [](const auto& each) { return each->script().name; });
  if (scriptsOf(sides_) == Scripts::Same && (oneName || !oneVersion)) return release;
  return oneVersion ? script : fmt::format("{} ({})", script, release);
}

SideEnding Comparison::ending(std::size_t side, const Text& text) const {
  const Trace& own = trace(side);
  Words words{own, text};
  words.know({{"message", describeEnding(text, own.outcome)},
              {"operations", words.count("words.operations", own.totals.operations)},
              {"collisions", words.count("words.collisions", own.totals.collisions)},
              {"rehashes", words.count("words.rehashes", own.totals.rehashes)},
              {"moved", words.count("words.entries", own.totals.moved)}});
  SideEnding ending{words("comparison.end.totals"), {}};
  words.append(ending.summary, endingSentences.at(ordinal(own.outcome.ending)));

  // Of the tables that share a name, the last is the one that the variable ends with.
  std::set<StringId> names;
  for (auto id = own.scriptTables.rbegin(); id != own.scriptTables.rend(); ++id) {
    const TableState* table = own.checkpoints.back().world.find(*id);
    const StringId name = own.table(*id).name;
    if (table == nullptr || !name || !names.insert(name).second) continue;
    ending.tables.push_back(endingOf(words, *id, *table));
  }
  std::ranges::reverse(ending.tables);
  if (ending.tables.size() > mostTablesListed) ending.tables.resize(mostTablesListed);
  return ending;
}

std::string Comparison::outputVerdict(const Text& text) const {
  const Words words{trace(0), text};
  const std::string& first = trace(0).outputText;
  std::optional<std::size_t> parting;
  for (const SharedTrace& other : traces_) {
    const std::string& output = other->outputText;
    if (output == first) continue;
    const auto at = std::mismatch(first.begin(), first.end(), output.begin(), output.end()).first;
    parting = std::min<std::size_t>(parting.value_or(SIZE_MAX), at - first.begin());
  }
  if (!parting) return words(first.empty() ? "comparison.output.none" : "comparison.output.same");

  const std::string_view shared = std::string_view{first}.substr(0, *parting);
  const std::size_t lineStart = shared.rfind('\n') + 1;
  // A long line is quoted from a little before the difference.
  const bool far = *parting - lineStart >= longestLineQuoted;
  const std::size_t start = far ? *parting - longestLineQuoted / 4 : lineStart;
  std::map<std::string_view, std::vector<std::string>> sidesByLine;
  std::vector<std::string_view> order;
  for (std::size_t side = 0; side < size(); ++side) {
    const std::string_view rest = std::string_view{trace(side).outputText}.substr(start);
    // With its newline, so that only the end of the output is empty.
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), longestLineQuoted) + 1);
    if (!sidesByLine.contains(line)) order.push_back(line);
    sidesByLine[line].push_back(name(side));
  }
  std::string lines;
  for (const std::string_view line : order) {
    if (!lines.empty()) lines += words("comparison.output.separator");
    lines += words(line.empty() ? "comparison.output.ended" : "comparison.output.line",
                   {{"names", words.list(sidesByLine[line])},
                    {"text", (far ? "…" : "") + displayable(line.substr(0, line.find('\n')))}});
  }
  return words("comparison.output.differs",
               {{"number", std::count(shared.begin(), shared.end(), '\n') + 1}, {"lines", lines}});
}

}  // namespace moonscope

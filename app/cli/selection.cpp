#include "app/cli/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/escaping.h"
#include "core/text/literal.h"
#include "core/text/table_called.h"

namespace moonscope::cli {

std::string whyNoTable(const Trace& trace, const std::string& name, const Text& text) {
  const std::optional<TableId> later = tableCalled(trace, name, trace.lastStep());
  if (!later) {
    // The collector's picture also numbers the compiler's tables.
    const bool numbered = name.starts_with("table#");
    return text(numbered ? "words.unrecorded_table" : "cli.no_table", fmt::arg("name", name),
                fmt::arg("offer", tablesOnOffer(trace, text)));
  }
  const Step created = trace.table(*later).created;
  return text(created == Step{} ? "cli.table_untouched" : "cli.table_comes_later",
              fmt::arg("name", name), fmt::arg("step", created.number));
}

Result<Selection> select(Session& session) {
  const Invocation& invocation = session.invocation;
  const std::vector<Topic>& topics = invocation.topics;
  const bool choosesObject = invocation.command == Command::Render && showsGraph(topics.front());
  if (invocation.table && std::ranges::count(topics, Topic::Tables) == 0 && !choosesObject) {
    return Failure{session.text["cli.table_of_topic"]};
  }
  const Result<SharedTrace> loaded = session.trace();
  if (!loaded) return loaded.failure();
  const Trace& trace = **loaded;
  Selection selection{*loaded, {}, invocation.steps.value_or(StepRange{{1}, {UINT32_MAX}})};
  if (invocation.steps && selection.steps.first > trace.lastStep()) {
    return session.lacking(session.text.counted("cli.no_step", trace.lastStep().number,
                                                fmt::arg("step", selection.steps.first.number)));
  }
  const Step last = selection.steps.last = std::min(selection.steps.last, trace.lastStep());
  if (!invocation.table) return selection;

  selection.table = tableCalled(trace, *invocation.table, last).value_or(TableId{});
  const Step created = trace.table(selection.table).created;
  if (created == Step{} || created > last) {
    return session.lacking(whyNoTable(trace, *invocation.table, session.text));
  }
  return selection;
}

std::string tablesOnOffer(const Trace& trace, const Text& text) {
  constexpr std::size_t mostNames = 12;
  std::vector<std::string> names;
  for (const TableId table : trace.scriptTables) {
    if (!trace.table(table).name && trace.scriptTables.size() > mostNames) continue;
    std::string name = stemOfName(trace, table);
    if (name == "table" || name == "metatable") name = tableName(trace, table);
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    names.push_back(names.size() < mostNames ? std::move(name) : "…");
    if (names.size() > mostNames) break;
  }
  if (names.empty()) return text["cli.no_named_tables"];
  return text("cli.tables_on_offer", fmt::arg("names", fmt::join(names, ", ")));
}

std::string lineLabel(const Trace& trace, SourceId source, std::uint32_t line) {
  const std::string name = escapedName(trace.source(source).name);
  return line == 0 ? name : fmt::format("{}:{}", name, line);
}

}  // namespace moonscope::cli

#include <ostream>

#include "app/cli/commands.h"
#include "app/cli/grid.h"
#include "app/cli/selection.h"
#include "core/explain/objects/object_called.h"
#include "core/explain/objects/retention.h"
#include "core/explain/objects/why.h"
#include "core/text/literal.h"
#include "core/text/table_called.h"
#include "core/text/words.h"
#include "core/trace/replay.h"

namespace moonscope::cli {
namespace {

constexpr std::size_t rankedHoldings = 10;

// --step counts as it does in the other commands: by the topics asked for.
enum class Numbering : std::uint8_t { AllSteps, TableSteps };

// The step of the graph that shows what the step asked for has done.
Result<Step> stepToShow(Session& session, const EventReader& events, Numbering numbering) {
  const std::vector<Step>& steps = events.trace().topicSteps[ordinal(Topic::Gc)];
  const auto isExact = [&](Step step) {
    return std::holds_alternative<event::Objects>(events.at(step).event);
  };
  if (steps.empty()) return session.lacking(session.text["cli.why.no_objects"]);
  if (!session.invocation.steps) return *std::find_if(steps.rbegin(), steps.rend(), isExact);

  const StepFilter all{.library = LibraryTables::Shown};
  const Step end = events.trace().lastStep();
  const std::uint32_t last =
      numbering == Numbering::TableSteps ? events.countShown(all, end) : end.number;
  Step asked = session.invocation.steps->last;
  if (asked.number > last)
    return session.lacking(
        session.text.counted("cli.no_step", last, fmt::arg("step", asked.number)));
  if (numbering == Numbering::TableSteps) asked = events.nthShown(all, asked.number);
  const auto next =
      std::find_if(std::lower_bound(steps.begin(), steps.end(), asked), steps.end(), isExact);
  return next != steps.end() ? *next : *std::find_if(steps.rbegin(), steps.rend(), isExact);
}

void writePath(std::ostream& out, const WhyAlive& why) {
  out << why.title << '\n';
  if (!why.path.empty()) out << '\n';
  writeGrid(out, "<<", {}, why.path.size(), [&](std::size_t row) {
    return Cells{why.path[row].holder, why.path[row].how};
  });
  if (!why.remarks.empty()) out << '\n';
  for (const std::string& remark : why.remarks) out << remark << '\n';
  if (!why.facts.empty()) out << '\n' << why.facts << '\n';
}

void writeRanking(std::ostream& out, const ObjectGraph& graph, const Text& text) {
  const Retention retention = retentionIn(graph, rankedHoldings);
  const Words words{graph.trace(), text};
  out << text.counted("cli.why.total", retention.total.objects,
                      fmt::arg("bytes", grouped(retention.total.bytes)))
      << '\n';
  if (retention.largest.empty()) return;
  std::vector<Cells> rows;
  for (const Holding& holding : retention.largest) {
    const Value object = holding.object;
    const std::string name = graph.nameOf(object);
    const std::uint32_t line = graph.lineOf(object);
    rows.push_back({grouped(holding.bytes), grouped(holding.objects),
                    holding.alike == 1
                        ? name
                        : text.counted("cli.why.alike", holding.alike - 1, fmt::arg("name", name)),
                    line == 0 ? "" : words.line(Site{graph.sourceOf(object), line}),
                    routeTo(graph, object, text)});
  }
  out << '\n';
  writeGrid(out, ">><<<",
            {text["cli.why.bytes"], text["cli.why.objects"], text["cli.why.holder"],
             text["cli.why.made"], text["cli.why.path"]},
            rows.size(), [&](std::size_t row) { return rows[row]; });
  out << '\n' << text["cli.why.legend"] << '\n';
  if (std::ranges::any_of(retention.largest, [](const Holding& each) { return each.alike > 1; }))
    out << text["cli.why.shared"] << '\n';
}

}  // namespace

Result<> runWhy(Session& session) {
  const Result<Document> document = session.open(session.invocation.files.front());
  if (!document) return document.failure();
  RunOptions options = session.invocation.options;
  const bool asked = !std::holds_alternative<Script>(*document) || options.topics != Topics{};
  if (options.topics == Topics{}) options.topics.add(Topic::Objects);
  if (!session.invocation.steps) options.graphSteps = GraphSteps::Few;
  options.readsStandardInput = true;
  const Result<SharedTrace> trace = session.traceOf(*document, options);
  if (!trace) return trace.failure();
  const Text& text = session.text;
  Replay replay{*trace};
  const Result<Step> step =
      stepToShow(session, replay.events(), asked ? Numbering::AllSteps : Numbering::TableSteps);
  if (!step) return step.failure();
  replay.seek(*step);
  const ObjectGraph graph{**trace, replay.world()};
  if (!graph.hasRoots()) return Failure{text["cli.why.no_objects"]};

  const Site& site = (*trace)->site(replay.events().at(*step).operation.site);
  const std::string heading =
      text("cli.why.heading", fmt::arg("line", lineLabel(**trace, site.source, site.line)),
           fmt::arg("run", runLabel(**trace, text)));
  const std::optional<std::string>& name = session.invocation.table;
  if (!name) {
    return session.deliver(
        [&](std::ostream& out) { writeRanking(out << heading << '\n', graph, text); });
  }
  const std::optional<TableId> table = tableCalled(**trace, *name, *step);
  const std::optional<Value> object = table ? Value::table(*table) : objectCalled(graph, *name);
  if (!object) return session.lacking(whyNoTable(**trace, *name, text));
  return session.deliver([&](std::ostream& out) {
    writePath(out << heading << '\n', whyAlive(graph, *object, text));
  });
}

}  // namespace moonscope::cli

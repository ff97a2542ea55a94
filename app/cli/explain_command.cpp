#include <algorithm>
#include <optional>
#include <ostream>
#include <set>

#include "app/cli/commands.h"
#include "app/cli/selection.h"
#include "core/explain/narration/ending.h"
#include "core/explain/narration/narration.h"
#include "core/explain/source/source_view.h"
#include "core/platform/paths.h"
#include "core/text/literal.h"

namespace moonscope::cli {
namespace {

// The narration of the selected steps under their operations, with the script's output between.
class Storyteller {
 public:
  Storyteller(const Selection& selection, const Invocation& invocation, const Text& text,
              std::ostream& out)
      : selection_(selection),
        topics_(invocation.topics),
        trace_(*selection.trace),
        text_(text),
        out_(out),
        replay_(selection.trace),
        margin_(std::to_string(selection.steps.last.number).size() + 2),
        output_(std::partition_point(
            trace_.outputs.begin(), trace_.outputs.end(),
            [&](const Output& output) { return output.step.next() < selection.steps.first; })) {
    if (invocation.source) shelf_.emplace(luaSourcesFolder());
  }

  Result<> tell(const ProgressCallback& progress) {
    const auto [first, last] = selection_.steps;
    out_ << displayable(trace_.script().name) << ": " << runLabel(trace_, text_) << '\n';
    if (shelf_) {
      const Result<CSource*> source = shelf_->sourceOf(trace_.info, text_);
      if (!source) out_ << source.failure().message << '\n';
    }
    for (Step step = first; step <= last && out_; step = step.next()) {
      const std::uint32_t done = step.number - first.number;
      if (done % 4096 == 0 && !progress(done / (last.number - first.number + 1.0))) {
        return Failure{"cancelled"};
      }
      if (!isWanted(step)) continue;
      tellOutputUpTo(step.previous());
      tellStep(step);
    }
    tellOutputUpTo(last);
    if (operation_ == Step{}) {
      const bool onlyTables = topics_ == std::vector{Topic::Tables};
      out_ << '\n' << text_[onlyTables ? "cli.explain.nothing" : "cli.explain.idle"] << '\n';
    }
    return {};
  }

  void tellEnding() {
    const Narration ending = narrateEnding(trace_, text_);
    out_ << fmt::format("\n{:{}}  [{}] {}\n{:{}}  {}\n", "", margin_, ending.label, ending.title,
                        "", margin_, ending.body);
  }

 private:
  bool isWanted(Step step) const {
    if (selection_.steps.first == selection_.steps.last && !selection_.table) return true;
    return std::ranges::any_of(topics_, [&](Topic topic) {
      return replay_.events().shows({topic, selection_.table}, step) ||
             (topic == Topic::Tables && isOnlyKindOfLookup(step));
    });
  }

  // A script without tables of its own can still ask the strings' metatable.
  bool isOnlyKindOfLookup(Step step) const {
    if (selection_.table || !trace_.scriptTables.empty()) return false;
    const OperationSpan& operation = replay_.events().at(step).operation;
    return operation.kind == OperationKind::Metamethod || operation.chained;
  }

  // Steps on a table go under their operation, and those of other topics under their source line.
  void tellHeading(const OperationSpan& operation, const std::string& statement) {
    if (std::exchange(operation_, operation.first) == operation.first) return;
    const Site& site = trace_.site(operation.site);
    std::string heading = lineLabel(trace_, site.source, site.line) + "  ";
    heading += operation.table ? statement : sourceLine(site);
    if (operation.table && !site.function.empty())
      heading += "  (" + displayable(site.function) + ")";
    if (operation.table || heading != heading_) out_ << '\n' << heading << '\n';
    heading_ = std::move(heading);
  }

  std::string sourceLine(const Site& site) {
    const auto [entry, isNew] = lines_.try_emplace(site.source);
    if (isNew) entry->second = linesOf(trace_.source(site.source).text);
    if (site.line - 1 >= entry->second.size()) return "";
    const std::string& line = entry->second[site.line - 1];
    constexpr std::size_t longest = 200;
    const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
    return displayable(std::string_view{line}.substr(start, longest));
  }

  void tellStep(Step step) {
    replay_.seek(step);
    const Moment moment = replay_.moment();
    const Narration narration = narrate(moment, replay_.events(), text_, Detail::WordsOnly);
    tellHeading(moment.operation, narration.statement);
    out_ << fmt::format("{:>{}}  [{}] {}\n{:{}}  {}\n", step.number, margin_, narration.label,
                        narration.title, "", margin_, narration.body);
    if (!narration.aside.empty() && asides_.size() < 1000 &&
        asides_.insert(narration.aside).second) {
      out_ << fmt::format("{:{}}  {}\n", "", margin_, narration.aside);
    }
    if (shelf_) tellSource(moment);
  }

  void tellSource(const Moment& moment) {
    const auto say = [&](std::string_view words) {
      out_ << fmt::format("{:{}}  | {}\n", "", margin_, words);
    };
    const Result<SourceView> view = shelf_->viewOf(moment, replay_.events(), text_);
    if (!view) {
      // What keeps the source from the whole run has been said at the top.
      if (shelf_->sourceOf(trace_.info, text_)) say(view.failure().message);
      const Outline outline = narrate(moment, replay_.events(), text_).outline;
      for (const OutlineLine& line : outline.lines) {
        if (line.progress == Progress::Current) say(outline.title + ": " + line.text);
      }
      return;
    }
    for (const std::string& line : linesAbout(*view)) say(line);
  }

  void tellOutputUpTo(Step step) {
    std::string printed;
    for (; output_ != trace_.outputs.end() && output_->step <= step; ++output_) {
      printed += trace_.textOf(*output_);
    }
    if (printed.empty()) return;
    out_ << '\n';
    heading_.clear();
    constexpr std::size_t longest = 100'000;
    for (std::string_view rest = printed; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      out_ << text_("cli.explain.output", fmt::arg("line", displayable(line.substr(0, longest))))
           << (line.size() > longest ? "…\n" : "\n");
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
  }

  const Selection& selection_;
  const std::vector<Topic>& topics_;
  const Trace& trace_;
  const Text& text_;
  std::ostream& out_;
  Replay replay_;
  std::size_t margin_;
  std::vector<Output>::const_iterator output_;
  Step operation_;
  std::string heading_;
  std::map<SourceId, std::vector<std::string>> lines_;
  std::set<std::string> asides_;  // a lesson is drawn once
  std::optional<SourceShelf> shelf_;
};

}  // namespace

Result<> runExplain(Session& session) {
  const Result<Selection> selection = select(session);
  if (!selection) return selection.failure();
  return session.deliver([&](std::ostream& out, const ProgressCallback& progress) {
    Storyteller teller{*selection, session.invocation, session.text, out};
    Result<> told = teller.tell(progress);
    if (told && !session.invocation.steps) teller.tellEnding();
    return told;
  });
}

}  // namespace moonscope::cli

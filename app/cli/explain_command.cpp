#include <algorithm>
#include <ostream>
#include <set>

#include "app/cli/commands.h"
#include "app/cli/selection.h"
#include "core/explain/literal.h"
#include "core/explain/narration.h"

namespace moonscope::cli {
namespace {

// The narration of the selected steps under their operations, with the script's output between.
class Storyteller {
 public:
  Storyteller(const Selection& selection, const Text& text, std::ostream& out)
      : selection_(selection),
        trace_(*selection.trace),
        text_(text),
        out_(out),
        replay_(selection.trace),
        margin_(std::to_string(selection.steps.last.number).size() + 2),
        output_(std::partition_point(
            trace_.outputs.begin(), trace_.outputs.end(),
            [&](const Output& output) { return output.step.next() < selection.steps.first; })) {}

  Result<> tell(const ProgressCallback& progress) {
    const auto [first, last] = selection_.steps;
    out_ << displayable(trace_.sources.front().name) << ": " << runLabel(trace_, text_) << '\n';
    for (Step step = first; step <= last && out_; step = step.next()) {
      const std::uint32_t done = step.number - first.number;
      if (done % 4096 == 0 && !progress(done / (last.number - first.number + 1.0))) {
        return Failure{"cancelled"};
      }
      const TableId table = replay_.events().at(step).operation.table;
      const bool wanted = selection_.table ? table == selection_.table
                                           : first == last || !trace_.table(table).library;
      if (!wanted) continue;
      tellOutputUpTo(step.previous());
      tellStep(step);
    }
    tellOutputUpTo(last);
    if (operation_ == Step{}) out_ << '\n' << text_["cli.explain.nothing"] << '\n';
    return {};
  }

 private:
  void tellStep(Step step) {
    replay_.seek(step);
    const Moment moment = replay_.moment();
    const Narration narration = narrate(moment, replay_.events(), text_, Detail::WordsOnly);
    if (std::exchange(operation_, moment.operation.first) != moment.operation.first) {
      const Site& site = trace_.site(moment.operation.site);
      out_ << '\n' << lineLabel(trace_, site.source, site.line) << "  " << narration.statement;
      out_ << (site.function.empty() ? "" : "  (" + displayable(site.function) + ")") << '\n';
    }
    out_ << fmt::format("{:>{}}  [{}] {}\n{:{}}  {}\n", step.number, margin_, narration.label,
                        narration.title, "", margin_, narration.body);
    if (!narration.aside.empty() && asides_.size() < 1000 &&
        asides_.insert(narration.aside).second) {
      out_ << fmt::format("{:{}}  {}\n", "", margin_, narration.aside);
    }
  }

  void tellOutputUpTo(Step step) {
    std::string printed;
    for (; output_ != trace_.outputs.end() && output_->step <= step; ++output_) {
      printed += trace_.textOf(*output_);
    }
    if (printed.empty()) return;
    out_ << '\n';
    printed = displayable(printed);
    for (std::string_view rest = printed; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      out_ << text_("cli.explain.output", fmt::arg("line", line)) << '\n';
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
  }

  const Selection& selection_;
  const Trace& trace_;
  const Text& text_;
  std::ostream& out_;
  Replay replay_;
  std::size_t margin_;
  std::vector<Output>::const_iterator output_;
  Step operation_;
  std::set<std::string> asides_;  // a lesson is drawn once
};

}  // namespace

Result<> runExplain(Session& session) {
  const std::string& topic = session.invocation.topic;
  if (topic != "tables") {
    return Failure{session.text("cli.explain.no_topic", fmt::arg("topic", topic))};
  }
  const Result<Selection> selection = select(session);
  if (!selection) return selection.failure();
  return session.deliver([&](std::ostream& out, const ProgressCallback& progress) {
    return Storyteller(*selection, session.text, out).tell(progress);
  });
}

}  // namespace moonscope::cli

#include "app/window/speech.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/wording.h"
#include "core/text/characters.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

std::string inLines(std::vector<std::string> parts) {
  std::erase(parts, "");
  for (std::string& part : parts) part = displayable(withoutMarks(part));
  return fmt::format("{}", fmt::join(parts, "\n"));
}

std::string spokenSource(const Result<SourceView>& view) {
  return view ? fmt::format("{}", fmt::join(linesAbout(*view), "\n")) : view.failure().message;
}

// What has been printed since the step before, or else the console's reply.
std::string spokenOutput(Workbench& bench) {
  constexpr std::size_t mostBytes = 300;
  const Run& run = *bench.run();
  const std::optional<ConsoleReply> reply = lastConsoleReply(bench);
  std::string_view printed = run.printedBy(0);
  if (reply && run.playback.atEnd()) {
    printed = reply->result;
  } else {
    const Step before =
        run.playback.atEnd()
            ? run.playback.step()
            : run.playback.beyond(run.playback.step(), Direction::Backward).value_or(Step{});
    const auto fresh = std::ranges::lower_bound(run.trace->outputs, before, {}, &Output::step);
    if (fresh == run.trace->outputs.end()) return "";
    printed.remove_prefix(std::min(fresh->offset, printed.size()));
  }
  if (printed.empty()) return "";
  return fmt::format("{}\n{}", bench.text()["window.output"], tailOf(printed, mostBytes));
}

}  // namespace

std::string spokenNarration(Workbench& bench) {
  if (!bench.run()) return "";
  const Run& run = *bench.run();
  std::vector parts{stepCount(bench.text(), run)};
  if (run.asking()) {
    const Question& question = run.predictor->question();
    parts.insert(parts.end(), {question.statement, question.prompt});
    parts.insert(parts.end(), question.choices.begin(), question.choices.end());
    return inLines(parts);
  }
  if (run.predictor && run.predictor->state() != Predictor::State::Watching)
    parts.insert(parts.end(),
                 {verdictWords(bench.text(), *run.predictor), run.predictor->question().why});
  const Guide::Page page = run.page();
  for (std::size_t side = 0; side < run.playback.sides().size(); ++side) {
    const Narration narration = narrationAt(bench.text(), run.playback, side);
    if (run.playback.comparison() != nullptr)
      parts.push_back("Lua " + run.playback.sides()[side].trace().info.release);
    parts.insert(parts.end(), {narration.title, narration.body, narration.aside});
    if (const auto source = bench.cSource(side)) parts.push_back(spokenSource(*source));
  }
  if (const WhyAlive& why = run.explorer.why; !selectedObject(run).isNil()) {
    parts.push_back(why.title);
    for (const PathLine& line : why.path) parts.push_back(line.holder + " " + line.how);
    parts.insert(parts.end(), why.remarks.begin(), why.remarks.end());
    parts.push_back(why.facts);
  }
  parts.push_back(spokenOutput(bench));
  if (bench.lesson() != nullptr) {
    const LessonNote note = lessonNote(bench.text(), *bench.lesson(), run);
    if (page != Guide::Page::Between) parts.insert(parts.end(), {note.heading, note.body});
    if (bench.script().edited()) parts.push_back(editedLessonRemark(bench.text(), run));
  }
  return inLines(parts);
}

std::string spokenStatus(Workbench& bench) {
  if (const Menu* menu = std::get_if<Menu>(&bench.overlay())) {
    if (!menu->highlighted) return inLines({menu->title, menu->question});
    const MenuItem& item = menu->items.at(*menu->highlighted);
    return inLines({item.label, item.hint});
  }
  if (const Form* form = std::get_if<Form>(&bench.overlay())) {
    const std::size_t fields = form->fields.size();
    return inLines({form->title,
                    form->focused < fields ? form->fields[form->focused].label
                                           : form->switches.at(form->focused - fields).label,
                    form->error});
  }
  if (const Task* exporting = bench.tasks().find(TaskKind::Export)) return exporting->label();
  // An error can be the answer to a question.
  const bool tellsOutcome = bench.run() && !bench.mode().predicts();
  return inLines({bench.notices().current().value_or(Notice{}).message,
                  tellsOutcome ? whyItEnded(bench.text(), bench.run()->trace->outcome) : ""});
}

}  // namespace moonscope::window

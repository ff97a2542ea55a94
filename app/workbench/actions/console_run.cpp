// As in Lua's own prompt, a line is tried as an expression and then as a statement. Only running
// a call tells whether it has results, so one that print() shows as a blank line is run again bare.
#include "app/workbench/actions/console_run.h"

#include <algorithm>
#include <utility>

#include "app/workbench/actions/console.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

enum class Trial : std::uint8_t { Printed, Bare, Last };

struct ConsoleAttempt {
  std::string typed;
  ConsoleForms forms;
  Trial trial = Trial::Last;
  std::uint32_t line = 0;
  std::uint64_t revision = 0;  // of the script with the line in it
  std::string outputBefore;
  std::optional<Step> endBefore;  // the line's work may all happen in a function, on other lines
  std::size_t printedSize = 0;
  bool prints = false;  // in the form that the script has now
  Outcome outcomeBefore;
};

void addToScript(Workbench& bench, ConsoleAttempt& attempt, const std::string& statement) {
  TextBuffer& script = bench.script().editor.buffer;
  if (script.revision() == attempt.revision) script.undo();
  attempt.line = appendStatement(script, statement);
  attempt.revision = script.revision();
  attempt.prints = statement == attempt.forms.printed;
}

bool isUnedited(Workbench& bench, const ConsoleAttempt& attempt) {
  return bench.script().editor.buffer.revision() == attempt.revision;
}

void takeBackConsoleLine(Workbench& bench, const ConsoleAttempt& attempt, const std::string& why) {
  if (isUnedited(bench, attempt)) bench.script().editor.buffer.undo();
  if (bench.keyboard().console.bytes().empty()) bench.keyboard().console.setText(attempt.typed);
  bench.notices().report(Failure{bench.text()("window.console_failed", fmt::arg("reason", why))});
  // A large run was dropped to make room.
  if (!bench.run()) runScript(bench);
}

void playConsoleLine(Workbench& bench, const ConsoleAttempt& attempt,
                     const std::shared_ptr<Run>& run, std::optional<Step> first) {
  Playback& playback = run->playback;
  if (attempt.endBefore) {
    const auto fresh = playback.lead().events().nextShown({}, *attempt.endBefore);
    if (fresh) first = std::min(*fresh, first.value_or(*fresh));
  }
  first ? playback.seek(first->previous()) : playback.toEnd(Direction::Forward);
  bench.showRun(run);
  if (bench.mode().tab() == Tab::Profile) bench.showTab(Tab::Tables);
  if (!first) return;
  playback.seek(*first, Motion::Forward);
  if (!playback.atEnd() && !run->asking()) playback.play();
}

// As when the script returns, exits or fails before the line.
bool wasNotReached(const ConsoleAttempt& attempt, const Trace& trace) {
  const Outcome& outcome = trace.outcome;
  if (outcome.line != 0) return outcome == attempt.outcomeBefore;
  return outcome.ending == Ending::Finished && attempt.prints &&
         trace.outputText.size() == attempt.outputBefore.size();
}

void concludeAttempt(Workbench& bench, const ConsoleAttempt& attempt,
                     const std::shared_ptr<Run>& run, std::optional<Step> first) {
  const Outcome& outcome = run->trace->outcome;
  const bool unreached = wasNotReached(attempt, *run->trace);
  const bool failed = outcome.ending != Ending::Finished || unreached;
  std::string why = whyItEnded(bench.text(), outcome);
  if (unreached)
    why.insert(0, bench.text()["window.console_unreached"] + (why.empty() ? "" : "\n"));
  std::string result = std::string{addedOutput(attempt.outputBefore, run->trace->outputText)} + why;
  if (result.ends_with('\n')) result.pop_back();
  ConsoleHistory& history = bench.keyboard().history;
  if (failed && !first) {
    takeBackConsoleLine(bench, attempt, why);
  } else {
    playConsoleLine(bench, attempt, run, first);
    if (failed || outcome.line != 0) history.failingRevision = attempt.revision;
  }
  history.reply = {attempt.typed, std::move(result), failed};
  history.repliedIn = bench.run();
}

// The form to try next, if this one was not the right one.
std::optional<std::string> nextForm(ConsoleAttempt& attempt, const Trace& trace) {
  const Outcome& outcome = trace.outcome;
  const bool finished = outcome.ending == Ending::Finished;
  const std::string_view output = addedOutput(attempt.outputBefore, trace.outputText);
  const Trial trial = std::exchange(attempt.trial, Trial::Last);
  if (trial == Trial::Last || outcome.ending == Ending::Stopped) return std::nullopt;
  if (trial == Trial::Bare) {
    const bool hadNoResults = finished && output.size() + 1 == attempt.printedSize;
    return hadNoResults ? std::nullopt : attempt.forms.printed;
  }
  if (finished && (output == "\n" || output.ends_with("\n\n"))) {
    attempt.trial = Trial::Bare;
    attempt.printedSize = output.size();
    return attempt.forms.bare;
  }
  const bool misread = trace.outputText.empty() && outcome.line == attempt.line &&
                       outcome.message.find(" near ") != std::string::npos;
  return misread ? std::optional{attempt.forms.bare} : std::nullopt;
}

void recordAttempt(Workbench& bench, const ConsoleAttempt& attempt) {
  startRecording(bench, attempt.line, [&bench, attempt](const auto& run, auto first) {
    ConsoleAttempt next = attempt;
    const std::optional<std::string> form = nextForm(next, *run->trace);
    if (!form || !isUnedited(bench, attempt)) return concludeAttempt(bench, attempt, run, first);
    addToScript(bench, next, *form);
    recordAttempt(bench, next);
  });
}

// The run on show is that of the script without the line.
void extendRun(Workbench& bench, ConsoleAttempt attempt) {
  const Trace& trace = *bench.run()->trace;
  attempt.outputBefore = trace.outputText;
  attempt.outcomeBefore = trace.outcome;
  if (bench.mode().topic() == Topic::Tables && trace.info.topics == Topics{})
    attempt.endBefore = trace.lastStep();
  recordAttempt(bench, attempt);
}

}  // namespace

void runInConsole(Workbench& bench, const std::string& typed) {
  const ConsoleForms forms = formsOf(typed);
  if (forms.bare.empty()) return;
  bench.notices().dismiss();
  // No line could run after one that fails or exits.
  TextBuffer& script = bench.script().editor.buffer;
  if (script.revision() == bench.keyboard().history.failingRevision) script.undo();

  const auto attempt = std::make_shared<ConsoleAttempt>(
      ConsoleAttempt{typed, forms, forms.printed ? Trial::Printed : Trial::Last});
  const bool upToDate =
      bench.run() && !bench.stale() && bench.tasks().find(TaskKind::Load) == nullptr;
  if (!upToDate) {
    // The line's output is told from the script's by a run without it.
    startRecording(bench, 0, [&bench, attempt](const auto& run, auto /*onLine*/) {
      bench.showRun(run);
      if (!bench.mode().predicts()) run->playback.toEnd(Direction::Forward);
      if (run->trace->outcome.ending != Ending::Stopped) extendRun(bench, *attempt);
    });
  }
  addToScript(bench, *attempt, forms.printed.value_or(forms.bare));
  if (upToDate) extendRun(bench, *attempt);
}

std::optional<ConsoleReply> lastConsoleReply(Workbench& bench) {
  const ConsoleHistory& history = bench.keyboard().history;
  const std::shared_ptr<Run>& run = bench.run();
  if (!run || history.repliedIn.lock() != run) return std::nullopt;
  if (bench.mode().predicts() && (run->asking() || !run->playback.atEnd())) return std::nullopt;
  return history.reply;
}

}  // namespace moonscope::window

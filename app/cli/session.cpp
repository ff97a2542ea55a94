#include "app/cli/session.h"

#include <iostream>

#include "app/cli/escaping.h"
#include "app/cli/terminal.h"
#include "core/text/outcome.h"

namespace moonscope::cli {
namespace {

namespace fs = std::filesystem;

ExitStatus statusOf(const Trace& trace) {
  if (trace.mismatches > 0) return ExitStatus::Mismatch;
  switch (trace.outcome.ending) {
    case Ending::Finished:
      return ExitStatus::Done;
    case Ending::ScriptError:
    case Ending::Crashed:
      return ExitStatus::ScriptFailed;
    default:
      return ExitStatus::LimitReached;
  }
}

std::string percentage(const Text& text, std::string_view key, double fraction) {
  return text(key, fmt::arg("percent", convert<int>(fraction * 100)));
}

}  // namespace

std::string endingWithRemedy(const Text& text, const Outcome& outcome) {
  std::string cause = describeEnding(text, outcome);
  if (!isLimit(outcome.ending)) return cause;
  return text(fmt::format("cli.remedy.{}", causeOf(outcome)), fmt::arg("cause", cause));
}

Result<> Session::checkOutput() const {
  if (!invocation.output || resultGoesToStandardOutput()) return {};
  const fs::path& output = *invocation.output;
  const auto refuse = [&](std::string_view key) {
    return Failure{text(key, fmt::arg("file", output.string()))};
  };
  std::error_code error;
  for (const fs::path& file : invocation.files) {
    if (fs::is_regular_file(file, error) && fs::equivalent(file, output, error)) {
      return refuse("cli.output_is_input");
    }
  }
  if (output.extension() == ".lua") return refuse("cli.output_is_script");
  if (fs::is_directory(output, error)) return refuse("cli.output_is_folder");
  if (!fs::is_directory(fs::absolute(output).parent_path(), error)) {
    return refuse("cli.output_has_no_folder");
  }
  return {};
}

Result<Document> Session::open(const fs::path& file) const {
  if (holdsLessonNotes(file)) {
    const Result<Lesson> lesson = loadLesson(file, text.language());
    if (!lesson) return lesson.failure();
    return Document{Script{lesson->scriptName(), lesson->script, fs::absolute(file).parent_path()}};
  }
  ProgressLine line;
  return openDocument(file, [&](double fraction) {
    line.show(percentage(text, "cli.progress.reading", fraction));
    return true;
  });
}

Result<SharedTrace> Session::traceOf(const Document& document, const RunOptions& options) {
  const auto* script = std::get_if<Script>(&document);
  Result<SharedTrace> result =
      script != nullptr ? run(*script, options) : std::get<SharedTrace>(document);
  if (!result) return result;
  const RunInfo& info = (*result)->info;
  if (script == nullptr && ((!invocation.versions.empty() && info.version != options.version) ||
                            (invocation.seed && info.seed != options.seed))) {
    return Failure{text("cli.already_recorded", fmt::arg("release", info.release),
                        fmt::arg("seed", info.seed))};
  }
  for (const Topic topic : invocation.topics) {
    if (script != nullptr || info.topics.has(topic)) continue;
    return Failure{text("cli.topic_not_recorded", fmt::arg("topic", nameOf(topic)))};
  }
  noteEnding(**result);
  return result;
}

Result<SharedTrace> Session::trace() {
  const Result<Document> document = open(invocation.files.front());
  if (!document) return document.failure();
  RunOptions options = invocation.options;
  options.readsStandardInput = true;
  return traceOf(*document, options);
}

Result<> Session::produce(const Work& work) const {
  const DeferredInterrupt interrupt;
  ProgressLine line;
  return work([&](double fraction) {
    line.show(percentage(text, "cli.progress.writing", fraction));
    return !DeferredInterrupt::pending();
  });
}

Result<> Session::deliver(const Compose& compose) const {
  return deliverUnescaped([&](std::ostream& out, const ProgressCallback& progress) {
    EscapingStream escaping{out, layoutControls};
    return compose(escaping, progress);
  });
}

Result<> Session::deliverUnescaped(const Compose& compose) const {
  const fs::path output = invocation.output.value_or("/dev/stdout");
  // A progress line would land among the result, on a terminal or in a pager.
  if (std::error_code error; resultGoesToStandardOutput() && !fs::is_regular_file(output, error)) {
    return writeStandardOutput(
        [&](std::ostream& out) { return compose(out, [](double /*fraction*/) { return true; }); });
  }
  return produce([&](const ProgressCallback& progress) {
    return writeWhole(output, [&](std::ostream& out) { return compose(out, progress); });
  });
}

Result<> Session::deliver(const std::function<void(std::ostream&)>& write) const {
  return deliver([&](std::ostream& out, const ProgressCallback& /*progress*/) -> Result<> {
    write(out);
    return {};
  });
}

Failure Session::lacking(std::string message) {
  lacking_ = true;
  return {std::move(message)};
}

ExitStatus Session::finish(const Result<>& result) const {
  // The last message is the cause of the status.
  const bool explained = lacking_ && status_ != ExitStatus::Done;
  if (!result && explained) complain(result.failure().message);
  for (const std::string& report : reports_) complain(report);
  if (!result && !explained) complain(result.failure().message);
  if (!std::cout) complain(text["cli.prints_lost"]);
  return (result || explained) && std::cout ? status_ : ExitStatus::BadInput;
}

bool Session::resultGoesToStandardOutput() const {
  // With both sent to /dev/null, the script's prints should go there too.
  return !invocation.output ||
         (*invocation.output != "/dev/null" && isStandardOutput(*invocation.output));
}

Result<SharedTrace> Session::run(const Script& script, const RunOptions& options) const {
  // A terminal is something else that a script in the sandbox cannot reach.
  constexpr std::string_view printControls = "\t\n\r";
  EscapingStream escapedOut{std::cout, printControls};
  EscapingStream escapedError{std::cerr, printControls};
  std::ostream& errors = !options.trusted && errorIsTerminal() ? escapedError : std::cerr;
  std::ostream& out = !options.trusted && outputIsTerminal() ? escapedOut : std::cout;
  std::ostream& prints = resultGoesToStandardOutput() ? errors : out;
  ProgressLine line;
  bool midLine = false;  // progress would erase a prompt
  RunWatcher watcher;
  watcher.onOutput = [&](Stream stream, std::string_view bytes) {
    line.clear();
    (stream == Stream::Out ? prints : errors) << bytes << std::flush;
    midLine = !bytes.ends_with('\n');
  };
  watcher.onProgress = [&](Step step) {
    if (!midLine) line.show(text("cli.progress.recording", fmt::arg("steps", step.number)));
  };
  return record(script, options, watcher);
}

void Session::noteEnding(const Trace& trace) {
  const bool compares = invocation.command == Command::Compare;
  const std::string side = compares ? fmt::format("Lua {}: ", trace.info.release) : "";
  const Outcome& outcome = trace.outcome;
  for (const Refusal& refusal : outcome.refusals) {
    const std::string cause = describeRefusal(text, refusal);
    reports_.push_back(side + text("cli.remedy.refusal", fmt::arg("cause", cause)));
  }
  if (outcome.ending != Ending::Finished)
    reports_.push_back(side + endingWithRemedy(text, outcome));
  if (trace.mismatches > 0) {
    reports_.push_back(side + text.counted("cli.mismatches", trace.mismatches));
  }
  endWith(statusOf(trace));
}

}  // namespace moonscope::cli

// What every command does around its own work: get a trace, deliver a result, and end with the
// status that the run deserves.
#pragma once

#include "app/cli/invocation.h"
#include "core/platform/files.h"
#include "core/record/document.h"

namespace moonscope::cli {

// Where runs end differently, the higher goes before the lower.
enum class ExitStatus : std::uint8_t {
  Done = 0,
  ScriptFailed = 1,
  BadInput = 2,
  LimitReached = 3,
  Mismatch = 4,
};

using Work = std::function<Result<>(const ProgressCallback&)>;
using Compose = std::function<Result<>(std::ostream&, const ProgressCallback&)>;

std::string endingWithRemedy(const Text& text, const Outcome& outcome);

class Session {
 public:
  Session(const Invocation& asked, const Text& words) : invocation(asked), text(words) {}

  // Refuses, before anything runs, an output that would destroy an input or cannot be made.
  Result<> checkOutput() const;

  Result<Document> open(const std::filesystem::path& file) const;
  // Runs a script, or takes a trace as it is.
  Result<SharedTrace> traceOf(const Document& document, const RunOptions& options);
  // Of the command's one file.
  Result<SharedTrace> trace();

  // Does work that writes files, with progress and a clean end on Ctrl-C.
  Result<> produce(const Work& work) const;
  // Writes to -o, or else to standard output. JSON has its own way with control characters.
  Result<> deliverUnescaped(const Compose& compose) const;
  Result<> deliver(const Compose& compose) const;
  Result<> deliver(const std::function<void(std::ostream&)>& write) const;

  // The run lacks the table or step asked for. If it ended early, that is the status to give.
  Failure lacking(std::string message);

  // For standard error, once the command is done.
  void report(const std::vector<std::string>& sentences) {
    reports_.insert(reports_.end(), sentences.begin(), sentences.end());
  }
  void endWith(ExitStatus status) { status_ = std::max(status_, status); }
  ExitStatus finish(const Result<>& result) const;

  const Invocation& invocation;
  const Text& text;

 private:
  bool resultGoesToStandardOutput() const;
  Result<SharedTrace> run(const Script& script, const RunOptions& options) const;
  void noteEnding(const Trace& trace);

  std::vector<std::string> reports_;
  ExitStatus status_ = ExitStatus::Done;
  bool lacking_ = false;
};

}  // namespace moonscope::cli

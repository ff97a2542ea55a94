#include "core/record/recording.h"

#include <fmt/core.h>

#include <system_error>

#include "core/platform/paths.h"

namespace moonscope {
namespace {

// An interrupted worker has so long to send its last steps.
constexpr std::chrono::seconds grace{1};

std::filesystem::path workerPath(LuaVersion version) {
  return workersFolder() / fmt::format("worker-{}", versionName(version));
}

std::string requestFor(const Script& script, const RunOptions& options) {
  std::string request;
  protocol::append(request, protocol::Settings{options.rules.value_or(rulesFor(options.version)),
                                               options.seed, options.trusted, options.checkDepth,
                                               options.limits, options.topics, options.graphSteps});
  protocol::append(request, script.name);
  protocol::append(request, script.text);
  protocol::append(request, script.folder.native());
  for (const std::string& argument : options.arguments) protocol::append(request, argument);
  return request;
}

std::uint64_t limitReached(const Outcome& outcome, const Limits& limits) {
  if (outcome.ending == Ending::EventLimit) return limits.events;
  if (outcome.ending == Ending::TimeLimit) {
    return std::chrono::round<std::chrono::milliseconds>(limits.time).count();
  }
  const std::array<std::uint64_t, namesOf(Overflow{}).size()> mib{
      limits.memoryMib, limits.workerMib(), limits.textMib(), limits.traceMib(), 0};
  return mib.at(ordinal(outcome.full));
}

Failure damaged(const BadTrace& fault) {
  return {fmt::format("the Lua worker sent a damaged trace: {}", fault.what())};
}

}  // namespace

Result<std::unique_ptr<Recording>> Recording::start(Script script, RunOptions options,
                                                    OutputHandler onOutput) {
  if (!exists(workerPath(options.version))) {
    return Failure{fmt::format(
        "Lua {} is not installed. With the network available, scripts/run fetches and builds it",
        versionName(options.version))};
  }
  try {
    return std::unique_ptr<Recording>{
        new Recording{std::move(script), std::move(options), std::move(onOutput)}};
  } catch (const std::system_error& fault) {
    return Failure{fmt::format("cannot start the Lua worker: {}", fault.what())};
  }
}

Recording::Recording(Script script, RunOptions options, OutputHandler onOutput)
    : script_(std::move(script)),
      options_(std::move(options)),
      frames_(builder_, script_, options_, std::move(onOutput)),
      worker_({workerPath(options_.version), script_.folder, options_.trusted,
               options_.readsStandardInput}) {
  builder_.info() = {options_.version, {}, options_.seed, options_.arguments, options_.trusted,
                     options_.topics};
  builder_.addSource({script_.name, script_.text});
  send(requestFor(script_, options_));
}

void Recording::send(std::string_view message) {
  require(!worker_.isSending(), "it asked again before it had read the answer");
  std::string bytes;
  protocol::append(bytes, message);
  worker_.send(std::move(bytes));
}

bool Recording::feed(std::chrono::milliseconds patience) {
  try {
    return exchange(patience);
  } catch (const BadTrace& fault) {
    failure_ = damaged(fault);
    return false;
  }
}

bool Recording::exchange(std::chrono::milliseconds patience) {
  const std::optional<std::size_t> count = worker_.read(frames_.room(), patience);
  if (count == 0) return false;
  // A quiet script may have printed something that waits for its chunk to fill.
  count ? frames_.received(*count) : worker_.nudge(Nudge::Flush);
  if (frames_.outcome()) return false;
  if (const std::optional<std::string> reply = frames_.takeReply()) send(*reply);
  if (frames_.scriptTime() > options_.limits.time) interrupt(Ending::TimeLimit);
  // Before it is ready, the trace would not even know its release.
  const bool overdue = Clock::now() - interrupted_ > grace;
  if (interruption_ && (overdue || !builder_.info().release.empty()))
    worker_.nudge(overdue ? Nudge::Kill : Nudge::Stop);
  return true;
}

void Recording::interrupt(Ending why) {
  if (interruption_) return;
  interruption_ = why;
  interrupted_ = Clock::now();
}

Result<SharedTrace> Recording::finish() {
  const std::string death = worker_.finish();
  if (failure_) return *failure_;
  Outcome outcome = frames_.outcome().value_or(
      worker_.ranOutOfMemory() ? Outcome{.ending = Ending::MemoryLimit, .full = Overflow::System}
                               : Outcome{interruption_.value_or(Ending::Crashed)});
  if (builder_.info().release.empty() && outcome.ending != Ending::MemoryLimit) {
    return Failure{fmt::format(
        "this build of Lua {} cannot be recorded: {}", versionName(options_.version),
        frames_.unfitness().empty() ? "its worker ended with " + death : frames_.unfitness())};
  }
  if (outcome.ending == Ending::Crashed) outcome.message = death;
  if (isLimit(outcome.ending)) outcome.limit = limitReached(outcome, options_.limits);
  outcome.refusals = frames_.refusals();
  try {
    return builder_.finish(std::move(outcome));
  } catch (const BadTrace& fault) {
    return damaged(fault);
  }
}

}  // namespace moonscope

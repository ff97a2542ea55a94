#include "core/explain/narration/ending.h"

#include "core/text/literal.h"
#include "core/text/outcome.h"
#include "core/text/words.h"

namespace moonscope {

Narration narrateEnding(const Trace& trace, const Text& text) {
  constexpr std::size_t mostBytesQuoted = 300;
  // By ordinal(Ending).
  constexpr auto titles = std::to_array<std::string_view>(
      {"ending.finished.title", "ending.error.title", "ending.limit.title", "ending.limit.title",
       "ending.limit.title", "ending.stopped.title", "ending.crashed.title"});
  const Outcome& outcome = trace.outcome;
  const bool finished = outcome.ending == Ending::Finished;
  Narration narration{.mechanism = finished ? Mechanism::Lookup : Mechanism::Fault,
                      .label = text["ending.label"],
                      .title = text[titles.at(ordinal(outcome.ending))]};
  const Words words{trace, text};
  const auto line = [&] {
    return words.line(Site{.source = outcome.source, .line = outcome.line});
  };
  const bool failsByExit = outcome.message.starts_with(failedExit);
  if ((finished || failsByExit) && outcome.line != 0) {
    narration.title = words("ending.exited.title", {{"line", line()}});
    if (failsByExit) {
      narration.body = words(
          "ending.exit_status",
          {{"status", displayable(outcome.message.substr(failedExit.size(), mostBytesQuoted))}});
    }
    words.appendSentence(narration.body, words("ending.exited"));
  } else if (finished) {
    narration.body = words(trace.outputText.empty() ? "ending.silent" : "ending.finished");
  } else if (outcome.ending == Ending::ScriptError) {
    if (outcome.line != 0) narration.title = words("ending.error_at.title", {{"line", line()}});
    narration.body = displayable(std::string_view{outcome.message}.substr(0, mostBytesQuoted)) +
                     (outcome.message.size() > mostBytesQuoted ? "…" : "");
  } else {
    narration.body = words("ending.cut_short", {{"cause", describeEnding(text, outcome)}});
  }
  for (const Refusal& refusal : outcome.refusals) {
    words.appendSentence(narration.aside,
                         words("ending.refused", {{"refusal", describeRefusal(text, refusal)}}));
  }
  return narration;
}

}  // namespace moonscope

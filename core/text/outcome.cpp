#include "core/text/outcome.h"

#include "core/text/literal.h"

namespace moonscope {

std::string_view causeOf(const Outcome& outcome) {
  return outcome.ending == Ending::MemoryLimit ? nameOf(outcome.full) : nameOf(outcome.ending);
}

std::string describeEnding(const Text& text, const Outcome& outcome) {
  if (outcome.ending == Ending::Finished || outcome.ending == Ending::ScriptError) {
    return displayable(outcome.message);
  }
  const std::uint64_t limit = outcome.limit.value_or(0);
  return text(fmt::format("outcome.{}", causeOf(outcome)), fmt::arg("limit", limit),
              fmt::arg("seconds", fmt::format("{:g}", convert<double>(limit) / 1000)),
              fmt::arg("detail", displayable(outcome.message)));
}

std::string describeRefusal(const Text& text, const Refusal& refusal) {
  return text(fmt::format("outcome.blocked.{}", nameOf(refusal.what)),
              fmt::arg("subject", displayable(refusal.subject)));
}

}  // namespace moonscope

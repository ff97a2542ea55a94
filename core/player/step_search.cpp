#include "core/player/step_search.h"

#include <algorithm>

#include "core/base/stopping.h"
#include "core/text/literal.h"
#include "core/trace/store/chunk.h"

namespace moonscope {
namespace {

std::uint32_t countUpTo(const std::vector<Step>& steps, Step step) {
  return convert<std::uint32_t>(std::upper_bound(steps.begin(), steps.end(), step) - steps.begin());
}

// It reads the packed chunks, which is ten times as quick as going step by step.
std::optional<Step> firstOperationAfter(const Trace& trace, Step after, auto wanted,
                                        const std::stop_token& stop) {
  std::optional<Step> found;
  std::string scratch;
  std::size_t chunk = after > Step{} ? trace.events.chunkOf(after) : 0;
  for (; !found && !isStopped(stop) && chunk < trace.events.chunkCount(); ++chunk) {
    Step step = trace.events.summary(chunk).before;
    readChunk(
        trace.events.bytes(chunk, scratch),
        [&](const Operation& operation) {
          if (!found && step >= after && wanted(operation)) found = step.next();
        },
        [&](const auto& /*event*/) { step = step.next(); });
  }
  return found;
}

}  // namespace

SourceLine lineAt(const EventReader& events, Step step) {
  const SiteId id = events.at(step).operation.site;
  if (!id) return {};
  const Site& site = events.trace().site(id);
  return {site.source, site.line};
}

std::optional<Step> nextStepOnLine(const EventReader& events, StepFilter filter, SourceLine line,
                                   Step after, const std::stop_token& stop) {
  const Trace& trace = events.trace();
  const auto isOnLine = [&](const Site& site) {
    return SourceLine{site.source, site.line} == line;
  };
  if (std::ranges::none_of(trace.sites, isOnLine)) return std::nullopt;
  if (filter.topic == Topic::Tables) {
    const auto wanted = [&](const Operation& operation) {
      return isOnLine(trace.sites[operation.site.value]) && filter.admits(trace, operation.table);
    };
    const std::optional<Step> later = firstOperationAfter(trace, after, wanted, stop);
    return later ? later : firstOperationAfter(trace, {}, wanted, stop);
  }
  for (const auto& [from, last] : {std::pair{after, trace.lastStep()}, {Step{}, after}}) {
    std::optional<Step> step = from;
    while (!isStopped(stop) && (step = events.nextShown(filter, *step)) && *step <= last) {
      if (lineAt(events, *step) == line) return step;
    }
  }
  return std::nullopt;
}

Step sameMoment(const EventReader& from, Step step, const EventReader& to) {
  const StepFilter all{.library = LibraryTables::Shown};
  const std::uint32_t passed = from.countShown(all, step);
  const Step last = to.trace().lastStep();
  // The last step before the next table step, so that what follows from this one is included.
  return passed < to.countShown(all, last) ? to.nthShown(all, passed + 1).previous() : last;
}

Step counterpartOf(const Trace& from, Step step, const Trace& to, Topic topic) {
  const std::vector<Step>& others = to.topicSteps.at(ordinal(topic));
  const std::size_t count =
      std::min<std::size_t>(countUpTo(from.topicSteps.at(ordinal(topic)), step), others.size());
  return count > 0 ? others[count - 1] : Step{};
}

namespace {

std::optional<Step> nearestBytes(const EventReader& events, Step step, auto wanted) {
  constexpr std::ptrdiff_t farthestBytes = 100'000;
  const std::vector<Step>& steps = events.trace().topicSteps.at(ordinal(Topic::Values));
  const auto matches = [&](Step each) {
    return wanted(std::get<event::Bytes>(events.at(each).event));
  };
  const auto after = std::upper_bound(steps.begin(), steps.end(), step);
  for (auto at = after; at != steps.begin() && after - at < farthestBytes;) {
    if (matches(*--at)) return *at;
  }
  for (auto at = after; at != steps.end() && at - after < farthestBytes; ++at) {
    if (matches(*at)) return *at;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Step> bytesOfEntry(const EventReader& events, Step step, TableId table, Value key) {
  return nearestBytes(events, step, [&](const event::Bytes& bytes) {
    return bytes.owner == table && bytes.subject == key;
  });
}

std::optional<Step> bytesOfVariable(const EventReader& events, Step step, std::string_view name,
                                    std::string_view value) {
  return nearestBytes(events, step, [&](const event::Bytes& bytes) {
    return !bytes.owner && literal(events.trace(), bytes.subject) == name &&
           literal(events.trace(), bytes.value) == value;
  });
}

}  // namespace moonscope

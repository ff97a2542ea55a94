// The search for a border.
#include <algorithm>

#include "core/explain/narration/borders.h"
#include "core/explain/narration/narrator.h"

namespace moonscope {
namespace {

constexpr std::uint32_t mostPlacesForBorders = 512;
constexpr std::size_t mostBordersListed = 8;

bool keepsLimit(const Narrator& narrator) {
  return narrator.rules().lengthSearch == LengthSearch::FromLimit;
}

std::string_view whyProbed(const Narrator& narrator, const event::LengthProbe& probe) {
  switch (probe.reason) {
    case ProbeReason::ArrayEnd:
      if (narrator.depth() > 0) return "narration.length.end";
      return keepsLimit(narrator) ? "narration.length.limit_at_end"
                                  : "narration.length.starts_at_end";
    case ProbeReason::Hint:
      if (keepsLimit(narrator)) return "narration.length.limit";
      return narrator.after().hint == LengthHint{0} ? "narration.length.zero_hint"
                                                    : "narration.length.hint";
    case ProbeReason::Neighbour:
      return "narration.length.neighbour";
    case ProbeReason::PastArray:
      return probe.index == 1 ? "narration.length.no_array" : "narration.length.past_array";
    case ProbeReason::Doubling:
      return narrator.rules().lengthSearch == LengthSearch::FromHint
                 ? "narration.length.seeded_doubling"
                 : "narration.length.doubling";
    case ProbeReason::Bisection:
      return "narration.length.bisection";
    case ProbeReason::Counting:
      break;
  }
  return "narration.length.counting";
}

std::string_view whatIsKnown(const event::LengthProbe& probe) {
  if (probe.high == 0) return "narration.length.at_least";
  if (probe.high - 1 == probe.low) {
    return probe.present ? "narration.length.bounds_meet" : "narration.length.bounds_meet_below";
  }
  return probe.present ? "narration.length.between" : "narration.length.below";
}

std::string_view whyThisBorder(const Narrator& narrator, std::int64_t length) {
  const std::optional<event::LengthProbe> last = narrator.recent<event::LengthProbe>(2);
  const std::uint32_t size = narrator.after().array.size();
  if (length == size) return size == 0 ? "narration.border.why_first" : "narration.border.why_end";
  if (last && last->reason == ProbeReason::Counting) return "narration.border.why_counting";
  if (length > size) return "narration.border.why_doubling";
  return last && last->reason == ProbeReason::Bisection ? "narration.border.why_bisection"
                                                        : "narration.border.why_near";
}

std::string listOfBorders(const Narrator& narrator, const std::vector<std::int64_t>& borders) {
  std::vector<std::string> items;
  items.reserve(borders.size());
  for (const std::int64_t border : borders) items.push_back(std::to_string(border));
  return narrator.shortList(items, mostBordersListed);
}

}  // namespace

void tell(Narrator& narrator, const event::LengthProbe& probe) {
  narrator.know({{"entry", narrator.entry(Value::integer(probe.index))},
                 {"index", probe.index},
                 {"low", probe.low},
                 {"highest", convert<std::uint64_t>(probe.high) - 1}});
  narrator.title(probe.present ? "narration.length.present.title"
                               : "narration.length.absent.title");
  narrator.say(whyProbed(narrator, probe));
  narrator.say(whatIsKnown(probe));
}

void tell(Narrator& narrator, const event::MoveHint& move) {
  narrator.know({{"hint", move.hint}, {"former", narrator.before().hint}});
  narrator.title(keepsLimit(narrator) ? "narration.limit.title" : "narration.hint.title");
  if (!keepsLimit(narrator)) return narrator.say("narration.hint");
  narrator.say(narrator.within(OperationKind::Length) ? "narration.limit.remembered"
                                                      : "narration.limit.reached");
  if (narrator.within(OperationKind::Get)) narrator.remark("narration.limit.read");
}

void tell(Narrator& narrator, const event::Border& border) {
  const TableState& table = narrator.after();
  narrator.know({{"length", border.length}, {"after", convert<std::uint64_t>(border.length) + 1}});
  narrator.title("narration.border.title");
  narrator.say(border.length == 0 ? "narration.border.zero" : "narration.border");

  const auto borders = bordersOf(table, mostPlacesForBorders);
  if (borders && borders->size() > 1) {
    narrator.know({{"borders", listOfBorders(narrator, *borders)}});
    narrator.say("narration.border.several");
    narrator.remark(whyThisBorder(narrator, border.length));
  } else if (borders) {
    narrator.say("narration.border.only");
  } else if (table.liveSlots != std::min<std::int64_t>(border.length, table.array.size())) {
    narrator.say("narration.border.holes");
    narrator.remark(whyThisBorder(narrator, border.length));
  }
  if (table.metatable && !narrator.rules().tablesHaveLen && narrator.function().empty())
    narrator.say("narration.border.no_len");
}

}  // namespace moonscope

#include "app/scene/objects/stretches.h"

namespace moonscope::scene {
namespace objects {
namespace {

constexpr std::size_t usualStretch = 32;
constexpr std::size_t shortestPart = 6;
constexpr std::size_t stretchesKept = 4;
// In events. These keep a stretch within the journal of a replay that is at one of its steps.
constexpr std::uint32_t longestShortRun = Journal::capacity;
constexpr std::uint32_t stretchEvents = Journal::capacity / 4;

// No change is a weak entry's clearing.
bool isWithinCollection(std::optional<ObjectChange> change) {
  return !change || (isCollectors(*change) && change != ObjectChange::Whitened);
}

// The cards must not move while a collection is shown, so a stretch begins before one.
std::size_t boundaryNear(const EventReader& events, std::span<const Step> all, std::size_t usual) {
  if (usual >= all.size()) return all.size();
  for (std::size_t at = usual; at > 0 && usual - at < usualStretch - 1; --at) {
    const auto* event = std::get_if<event::Objects>(&events.at(all[at]).event);
    if (!isWithinCollection(event != nullptr ? std::optional{event->change} : std::nullopt))
      return at;
  }
  return usual;
}

std::span<const Step> stretchAround(const EventReader& events, Topic topic, Step step) {
  const Trace& trace = events.trace();
  const std::span<const Step> all = trace.topicSteps.at(ordinal(topic));
  if (all.size() <= longestStretch && trace.lastStep().number <= longestShortRun) return all;
  const auto position = convert<std::size_t>(std::ranges::lower_bound(all, step) - all.begin());
  std::size_t usual = position / usualStretch * usualStretch;
  if (position >= boundaryNear(events, all, usual + usualStretch)) usual += usualStretch;
  const std::size_t first = boundaryNear(events, all, usual);
  const std::span<const Step> steps =
      all.subspan(first, boundaryNear(events, all, usual + usualStretch) - first);
  const auto [begin, end] = std::equal_range(steps.begin(), steps.end(), step, [](Step a, Step b) {
    return a.number / stretchEvents < b.number / stretchEvents;
  });
  return {begin, end};
}

// Leaves the replay at the step. The event lasts until it moves on.
Deed deedAt(Replay& replay, Step step) {
  replay.seek(step);
  const Record record = replay.events().at(step);
  if (const auto* event = std::get_if<event::Objects>(&record.event))
    return {step, event, event->subject, event->link};
  Deed deed{.step = step, .subject = Value::table(record.operation.table)};
  if (const auto* clear = std::get_if<event::ClearWeak>(&record.event))
    deed.link.name = replay.moment().before->keyAt(clear->place);
  return deed;
}

struct Planner {
  using Plans = std::vector<std::pair<std::size_t, Plan>>;

  Plan planOf(std::size_t first, std::size_t count) {
    return planFor(diagrams.subspan(first, count), centre, floor, ruler);
  }

  // Two halves take the place of a plan if they show a good deal of what it leaves out.
  void add(Plans& plans, std::size_t first, std::size_t count, Plan whole) {
    std::size_t half = count / 2;
    while (half > 0 && isWithinCollection(diagrams[first + half].change)) --half;
    if (whole.leftOut > 0 && count >= 2 * shortestPart && half > 0) {
      Plan early = planOf(first, half);
      Plan late = planOf(first + half, count - half);
      if (4 * (early.leftOut + late.leftOut) <= 3 * whole.leftOut || early.leftOut == 0) {
        add(plans, first, half, std::move(early));
        return add(plans, first + half, count - half, std::move(late));
      }
    }
    plans.emplace_back(first, std::move(whole));
  }

  std::span<const Diagram> diagrams;
  Value centre;
  const Floor& floor;
  CardRuler ruler;
};

bool isCrowdedWithFunctions(const Diagram& diagram) {
  constexpr std::size_t easyCards = 7;
  return diagram.hasRoots && diagram.cards.size() > easyCards &&
         std::ranges::any_of(diagram.cards,
                             [](const ObjectCard& card) { return card.object.isFunction(); });
}

bool asksTheSame(const Brief& a, const Brief& b) {
  return a.topic == b.topic && a.outlook == b.outlook && a.allowance == b.allowance &&
         a.wanted == b.wanted && a.hops.size() == b.hops.size();
}

}  // namespace
}  // namespace objects

std::vector<objects::Diagram> GraphCache::diagramsOf(const Replay& replay,
                                                     std::span<const Step> steps,
                                                     const objects::Brief& brief,
                                                     const Text& text) {
  using namespace objects;
  const auto isNear = [&](Step a, Step b) {
    return std::max(a, b).number - std::min(a, b).number <= stretchEvents;
  };
  if (!replay_ || &replay_->trace() != &replay.trace() || !isNear(replay_->step(), steps.front()))
    replay_.emplace(replay);
  const auto drawUp = [&](Step step, const Brief& asked, const Diagram* before) {
    const Deed deed = deedAt(*replay_, step);
    return diagramOf({replay_->trace(), replay_->world()}, deed, asked, before, text);
  };
  const std::optional<Step> earlier = replay.events().previousShown({brief.topic}, steps.front());
  std::optional<Diagram> leadIn;
  if (earlier && isNear(*earlier, steps.front())) {
    leadIn = drawUp(*earlier,
                    {brief.topic, brief.outlook, brief.allowance, {}, {}, brief.foldsFunctions},
                    nullptr);
  }
  std::vector<Diagram> diagrams;
  diagrams.reserve(steps.size());
  for (const Step step : steps) {
    const Diagram* before = !diagrams.empty() ? &diagrams.back() : leadIn ? &*leadIn : nullptr;
    diagrams.push_back(drawUp(step, brief, before));
    if (brief.topic != Topic::Closures && !brief.foldsFunctions &&
        isCrowdedWithFunctions(diagrams.back())) {
      Brief folding = brief;
      folding.foldsFunctions = true;
      return diagramsOf(replay, steps, folding, text);
    }
  }
  return diagrams;
}

objects::Staging GraphCache::at(const Replay& replay, Step step, const objects::Brief& brief,
                                const objects::Floor& floor, float smallText, const Style& style) {
  using namespace objects;
  const std::span<const Step> steps = brief.wanted.isNil()
                                          ? stretchAround(replay.events(), brief.topic, step)
                                          : std::span<const Step>{&step, 1};
  Kept wanted{replay.events().sharedTrace(),
              steps.front(),
              brief,
              {floor.area.width, floor.area.height, floor.leastEm, floor.largestEm, smallText},
              style.text.language()};
  const auto kept = std::find_if(recent_.begin(), recent_.end(), [&](const Kept& each) {
    return each.trace == wanted.trace && each.first == wanted.first && each.sizes == wanted.sizes &&
           each.language == wanted.language && asksTheSame(each.brief, brief);
  });
  if (kept != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, kept);
  } else {
    Stretch stretch{diagramsOf(replay, steps, brief, style.text)};
    Planner planner{stretch.diagrams, brief.outlook.centre, floor, {style.metrics, smallText}};
    planner.add(stretch.plans, 0, steps.size(), planner.planOf(0, steps.size()));
    wanted.stretch = std::make_shared<const Stretch>(std::move(stretch));
    recent_.push_front(std::move(wanted));
    if (recent_.size() > stretchesKept) recent_.pop_back();
  }
  const std::shared_ptr<const Stretch>& stretch = recent_.front().stretch;
  const auto index = convert<std::size_t>(std::ranges::lower_bound(steps, step) - steps.begin());
  const auto plan = std::find_if(stretch->plans.rbegin(), stretch->plans.rend(),
                                 [index](const auto& each) { return each.first <= index; });
  return {stretch, stretch->diagrams[index], plan->second};
}

}  // namespace moonscope::scene

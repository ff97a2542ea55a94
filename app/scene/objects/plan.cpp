#include "app/scene/objects/plan.h"

#include <cmath>
#include <list>
#include <numeric>

#include "app/scene/objects/seating.h"

namespace moonscope::scene::objects {
namespace {

constexpr float sizeStep = 0.92F;
constexpr float smallerTypeCost = 0.13F;  // for each card, and each size down
constexpr float briefTitleCost = 0.4F;    // for each card
// More cards than this at one step are shown in full only if that leaves their arrows readable.
constexpr std::size_t fewCards = 16;
constexpr float mostCostOfCard = 2.5F;
// What spare room goes to, in ems.
constexpr float widestGutter = 7;
constexpr float mostWidening = 1.5F;
constexpr std::array roomyGaps{2.6F, 2.2F, 1.8F, 1.5F, 1.2F, 0.95F};

struct Choice {
  Seating seating;
  float em = 0;
  float cost = 0;
};

// Gives the cards of a seating their heights, so that arrows run as level as they can.
class Leveller {
 public:
  explicit Leveller(const Seating& seating)
      : seating_(seating), cast_(seating.cast()), tops_(cast_.size()) {
    constexpr int rounds = 4;
    for (int round = 0; round <= rounds; ++round) {
      for (const Seating::Column& column : seating.columns())
        level(column.members, round == 0 ? Pull::Middle : round < rounds ? Pull::All : Pull::Left);
    }
    centre();
  }

  float topOf(std::size_t member) const { return tops_[member]; }

 private:
  enum class Pull : std::uint8_t { Middle, All, Left };

  float wantedTop(std::size_t index, Pull pull) const {
    constexpr float inertia = 0.001F;
    constexpr float parentWeight = 3;
    float sum = inertia * tops_[index];
    float weights = inertia;
    for (const Tie& tie : cast_[index].ties) {
      const bool outgoing = tie.from == index;
      const std::size_t other = outgoing ? tie.to : tie.from;
      if (!seating_.columnOf(other) || (outgoing && pull == Pull::Left) ||
          seating_.columnOf(tie.to) <= seating_.columnOf(tie.from))
        continue;
      // The links of a chain stand in a row, and not in a staircase.
      const bool chained = cast_[tie.from].children == 1 && cast_[tie.to].parent == tie.from &&
                           cast_[tie.from].generations + cast_[tie.from].depth > 3;
      const float drop = chained ? 0 : tie.leaves - tie.arrives;
      const float weight = tie.weight * (cast_[index].parent == other ? parentWeight : 1);
      sum += weight * (tops_[other] + (outgoing ? -drop : drop));
      weights += weight;
    }
    return sum / weights;
  }

  void level(const std::vector<std::size_t>& members, Pull pull) {
    const Stacking& stacking = seating_.stacking();
    // One size less than the largest that fits leaves them some play.
    const auto fitting = convert<std::size_t>(
        std::ranges::count_if(roomyGaps, [&](float gap) { return stacking.fits(members, gap); }));
    const float gap = fitting <= 1 ? ems::leastGap : roomyGaps.at(roomyGaps.size() - fitting + 1);
    std::vector<float> wanted = stacking.centredTops(members, gap);
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (pull != Pull::Middle && !cast_[members[place]].isRoot)
        wanted[place] = wantedTop(members[place], pull);
    }
    wanted = stacking.topsNear(members, gap, wanted);
    for (std::size_t place = 0; place < members.size(); ++place)
      tops_[members[place]] = wanted[place];
  }

  void centre() {
    const float room = seating_.stacking().room;
    float top = room;
    float bottom = 0;
    for (std::size_t index = 0; index < tops_.size(); ++index) {
      if (!seating_.columnOf(index)) continue;
      top = std::min(top, tops_[index] - (cast_[index].lost.any() ? ems::fenceLabel : 0));
      bottom = std::max(bottom, tops_[index] + cast_[index].height);
    }
    for (float& each : tops_) each += (room - bottom - top) / 2;
  }

  const Seating& seating_;
  const std::vector<Member>& cast_;
  std::vector<float> tops_;
};

// For the gutter after each column, how much of the spare width it deserves.
std::vector<float> gutterShares(const Seating& seating, const std::vector<std::size_t>& used) {
  std::vector<float> shares(used.size(), 1);
  for (const Member& member : seating.cast()) {
    for (const Tie& tie : member.ties) {
      const std::optional<std::size_t> from = seating.columnOf(tie.from);
      const std::optional<std::size_t> to = seating.columnOf(tie.to);
      for (std::size_t place = 0; from && to && place < used.size(); ++place) {
        const bool passes = *to > *from ? *from <= used[place] && used[place] < *to
                                        : *to <= used[place] && used[place] <= *from;
        shares[place] += passes ? tie.weight : 0;
      }
    }
  }
  for (float& share : shares) share = std::sqrt(share);
  // Only loops need room after the last.
  constexpr float loopShare = 0.25F;
  if (!shares.empty()) shares.back() = (shares.back() - 1) * loopShare;
  return shares;
}

Plan planOf(const Seating& seating, const Floor& floor, float em) {
  std::vector<std::size_t> used;
  for (std::size_t column = 0; column < seating.columns().size(); ++column) {
    if (!seating.columns()[column].members.empty()) used.push_back(column);
  }
  const std::vector<float> shares = gutterShares(seating, used);
  const float allShares = std::max(std::accumulate(shares.begin(), shares.end(), 0.0F), 1.0F);
  const auto count = convert<float>(std::max<std::size_t>(used.size(), 1));
  const float widening = std::min(mostWidening, std::max(seating.spareWidth(), 0.0F) / count / 5);
  const float spare = std::max(seating.spareWidth() - widening * count, 0.0F);
  const float spent = std::min(spare, (widestGutter - ems::leastGutter) * (count - 1));
  const Leveller leveller{seating};
  Plan plan{em};
  Rect rest = floor.area;
  rest.cutLeft((spare - spent) / 2 * em);
  for (std::size_t place = 0; place < used.size(); ++place) {
    const Seating::Column& column = seating.columns()[used[place]];
    plan.columns.push_back(
        rest.cutLeft((column.width + widening) * em,
                     (ems::leastGutter + spent * shares[place] / allShares) * em));
    for (const std::size_t index : column.members) {
      plan.seats[keyOf(seating.cast()[index].object)] = {place,
                                                         rest.top + leveller.topOf(index) * em};
    }
  }
  for (std::size_t index = 0; index < seating.cast().size(); ++index) {
    if (!seating.columnOf(index)) plan.leftOut += seating.cast()[index].present.count();
  }
  return plan;
}

Point roomAt(const Floor& floor, float em) {
  return {floor.area.width / em - ems::loopRoom, floor.area.height / em};
}

// Type is as large as it can be without tangling the arrows. None if not all have room.
std::optional<Choice> bestSeating(const std::vector<Member>& cast, const Floor& floor,
                                  std::size_t busiest) {
  std::optional<Choice> best;
  float bonus = 0;
  for (float em = floor.leastEm;; em = std::min(em / sizeStep, floor.largestEm)) {
    Seating seating{cast, roomAt(floor, em), Admission::All};
    if (!seating.isComplete()) break;
    const float cost = seating.cost() - bonus;
    if (!best || cost <= best->cost) best = {std::move(seating), em, cost};
    if (em >= floor.largestEm) break;
    bonus += smallerTypeCost * convert<float>(busiest);
  }
  if (!best) return best;
  const float tangled = best->seating.cost();
  best->seating.untangle();
  best->cost += best->seating.cost() - tangled;
  return best;
}

std::pair<std::optional<std::size_t>, float> shapeOf(const Member& member) {
  return {member.parent, member.width};
}

}  // namespace

Plan planFor(std::span<const Diagram> diagrams, Value centre, const Floor& floor,
             CardRuler& ruler) {
  std::size_t busiest = 0;
  for (const Diagram& diagram : diagrams) busiest = std::max(busiest, diagram.cards.size());
  // A seating points to its cast.
  std::list<std::vector<Member>> casts;
  std::optional<Choice> best;
  for (const auto& [search, titles] : {std::pair{Search::BreadthFirst, Titles::Whole},
                                       {Search::DepthFirst, Titles::Whole},
                                       {Search::BreadthFirst, Titles::Brief}}) {
    if (!casts.empty() && busiest > fewCards) break;
    std::vector<Member> cast = castOf(diagrams, centre, search, titles, ruler);
    if (!casts.empty() && std::ranges::equal(cast, casts.front(), {}, shapeOf, shapeOf)) continue;
    std::optional<Choice> tried = bestSeating(casts.emplace_back(std::move(cast)), floor, busiest);
    if (tried && titles == Titles::Brief) tried->cost += briefTitleCost * convert<float>(busiest);
    if (tried && (!best || tried->cost < best->cost)) best = std::move(tried);
  }
  const std::vector<Member>& cast = casts.front();
  const bool many = busiest > fewCards;
  if (best && (!many || best->seating.cost() <= mostCostOfCard * convert<float>(cast.size())))
    return planOf(best->seating, floor, best->em);
  return planOf({cast, roomAt(floor, floor.leastEm), many ? Admission::Nearest : Admission::Most},
                floor, floor.leastEm);
}

}  // namespace moonscope::scene::objects

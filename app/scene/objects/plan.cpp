#include "app/scene/objects/plan.h"

#include <cmath>
#include <numeric>

#include "app/scene/kit/geometry.h"

namespace moonscope::scene::objects {
namespace {

// Costs, where an arrow to the next column is free and each column that it passes costs 1.
constexpr float sameColumnCost = 1.6F;
constexpr float backwardCost = 0.8F;     // and 1 for each column
constexpr float amongRootsCost = 3;      // for an object in the first column
constexpr float displacedRootCost = 8;
constexpr float offDepthCost = 0.15F;
constexpr float narrowingCost = 2;       // for each em that a card lacks
constexpr float smallerTypeCost = 0.16F;  // for each card, and each size down
constexpr float sizeStep = 0.92F;
constexpr float mostNarrowing = 0.72F;
// What spare room goes to, in ems.
constexpr float widestGutter = 7;
constexpr float mostWidening = 1.5F;
constexpr std::array roomyGaps{1.9F, 1.5F, 1.2F, 0.95F};

enum class Order : std::uint8_t { ByDepth, EssentialFirst };

struct Column {
  std::vector<std::size_t> members;  // from the top, by rank
  float width = 0;
};

// The cast in columns, at one size of type. Lengths are in ems.
class Seating {
 public:
  Seating(const std::vector<Member>& cast, const Floor& floor, float em, Order order)
      : cast_(&cast),
        em_(em),
        room_{floor.area.width / em - ems::loopRoom, floor.area.height / em},
        columnOf_(cast.size()),
        widths_(cast.size()),
        tops_(cast.size()),
        columns_(1) {
    std::vector<std::size_t> queue(cast.size());
    std::iota(queue.begin(), queue.end(), 0);
    std::ranges::stable_sort(queue, {}, [&](std::size_t index) {
      const Member& member = cast[index];
      const bool crowded = order == Order::EssentialFirst;
      // A function without upvalues says the least.
      const bool bare = member.object.is(Kind::LuaFunction) && member.height <= ems::title;
      return std::tuple{!member.isRoot, crowded && !member.isEssential, crowded && bare,
                        member.depth, member.rank};
    });
    for (const std::size_t index : queue) {
      const Member& member = cast[index];
      if (member.isEssential || !member.parent || columnOf_[*member.parent]) seat(index);
      if (!columnOf_[index] && order == Order::ByDepth) return;
    }
    if (!isComplete()) return;
    // Now that all its neighbours are seated, a card may find a better column.
    for (int pass = 0; pass < 2; ++pass) {
      for (auto index = queue.rbegin(); index != queue.rend(); ++index) reseat(*index);
    }
  }

  bool isComplete() const { return std::count(columnOf_.begin(), columnOf_.end(), std::nullopt) == 0; }

  float cost() const {
    float sum = 0;
    for (std::size_t index = 0; index < columnOf_.size(); ++index)
      sum += costIn(index, *columnOf_[index]) + narrowingCost * (at(index).width - widths_[index]);
    return sum;
  }

  Plan plan(const Floor& floor) {
    for (std::size_t column = columns_.size(); column-- > 0;) {
      if (columns_[column].members.empty())
        columns_.erase(columns_.begin() + convert<std::ptrdiff_t>(column));
    }
    settle();
    Plan plan{em_, columnRects(floor.area)};
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      for (const std::size_t index : columns_[column].members)
        plan.seats[keyOf(at(index).object)] = {column, floor.area.top + tops_[index] * em_};
    }
    for (std::size_t index = 0; index < columnOf_.size(); ++index)
      (columnOf_[index] ? plan.shown : plan.leftOut) += at(index).present.count();
    return plan;
  }

 private:
  const Member& at(std::size_t index) const { return (*cast_)[index]; }

  float costIn(std::size_t index, std::size_t column) const {
    const Member& member = at(index);
    const auto here = convert<float>(column);
    if (member.isRoot) return displacedRootCost * here;
    float cost = offDepthCost * std::abs(here - convert<float>(member.depth));
    if (column == 0 && hasRoots_) cost += amongRootsCost;
    for (const Tie& tie : member.ties) {
      const std::optional<std::size_t> other = columnOf_[tie.from == index ? tie.to : tie.from];
      if (!other) continue;
      const float onwards = (convert<float>(*other) - here) * (tie.from == index ? 1.0F : -1.0F);
      cost += tie.weight * (onwards > 0    ? onwards - 1
                            : onwards == 0 ? sameColumnCost
                                           : backwardCost - onwards);
    }
    return cost;
  }

  // From the top of one card to the top of a later one in its column. The unreachable have their
  // label above them, unless they continue the card before.
  std::optional<float> pitch(std::size_t upper, std::size_t lower, float gap) const {
    if ((at(upper).present & at(lower).present).none()) return std::nullopt;
    const bool labelled = (at(lower).lost & at(upper).present & ~at(upper).lost).any();
    return at(upper).height + (labelled ? std::max(gap, ems::leastGap + ems::fenceLabel) : gap);
  }

  // The highest places that the members can have, or as near below `wanted` as they can be.
  std::vector<float> pushedDown(const std::vector<std::size_t>& members, float gap,
                                std::vector<float> wanted = {}) const {
    wanted.resize(members.size());
    for (std::size_t lower = 0; lower < members.size(); ++lower) {
      if (at(members[lower]).lost.any()) wanted[lower] = std::max(wanted[lower], ems::fenceLabel);
      wanted[lower] = std::max(wanted[lower], 0.0F);
      for (std::size_t upper = 0; upper < lower; ++upper) {
        if (const std::optional<float> least = pitch(members[upper], members[lower], gap))
          wanted[lower] = std::max(wanted[lower], wanted[upper] + *least);
      }
    }
    return wanted;
  }

  std::vector<float> pushedUp(const std::vector<std::size_t>& members, float gap,
                              std::vector<float> wanted) const {
    for (std::size_t upper = members.size(); upper-- > 0;) {
      wanted[upper] = std::min(wanted[upper], room_.y - at(members[upper]).height);
      for (std::size_t lower = upper + 1; lower < members.size(); ++lower) {
        if (const std::optional<float> least = pitch(members[upper], members[lower], gap))
          wanted[upper] = std::min(wanted[upper], wanted[lower] - *least);
      }
    }
    return wanted;
  }

  bool fits(const std::vector<std::size_t>& members, float gap) const {
    const std::vector<float> tops = pushedDown(members, gap);
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (tops[place] + at(members[place]).height > room_.y) return false;
    }
    return true;
  }

  float spareWidth() const {
    float spare = room_.x + ems::leastGutter;
    for (const Column& column : columns_)
      spare -= column.members.empty() ? 0 : column.width + ems::leastGutter;
    return spare;
  }

  float widthIn(std::size_t index, const Column& column) const {
    const float room = spareWidth() + (column.members.empty() ? -ems::leastGutter : column.width);
    return std::min(at(index).width, room);
  }

  void seat(std::size_t index) {
    if (!columns_.back().members.empty() || columns_.size() == 1) columns_.emplace_back();
    std::vector<std::pair<float, std::size_t>> offers;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const float width = widthIn(index, columns_[column]);
      if (width < at(index).width * mostNarrowing) continue;
      offers.emplace_back(costIn(index, column) + narrowingCost * (at(index).width - width),
                          column);
    }
    std::sort(offers.begin(), offers.end());
    for (const auto& offer : offers) {
      Column& column = columns_[offer.second];
      std::vector<std::size_t> members = column.members;
      members.insert(std::ranges::upper_bound(members, at(index).rank, {},
                                              [&](std::size_t each) { return at(each).rank; }),
                     index);
      if (!fits(members, ems::leastGap)) continue;
      widths_[index] = widthIn(index, column);
      column = {std::move(members), std::max(column.width, widths_[index])};
      columnOf_[index] = offer.second;
      hasRoots_ |= at(index).isRoot;
      return;
    }
  }

  // Its own column still has room for it, so it is never left without one.
  void reseat(std::size_t index) {
    const std::size_t former = *std::exchange(columnOf_[index], std::nullopt);
    const Column whole = columns_[former];
    Column& column = columns_[former];
    std::erase(column.members, index);
    column.width = 0;
    for (const std::size_t each : column.members)
      column.width = std::max(column.width, widths_[each]);
    seat(index);
    if (columnOf_[index]) return;
    columns_[former] = whole;
    columnOf_[index] = former;
  }

  // Where its arrows would be level, on average.
  float wantedTop(std::size_t index) const {
    constexpr float inertia = 0.05F;
    constexpr float parentWeight = 3;
    float sum = inertia * tops_[index];
    float weights = inertia;
    for (const Tie& tie : at(index).ties) {
      const bool outgoing = tie.from == index;
      const std::size_t other = outgoing ? tie.to : tie.from;
      if (!columnOf_[other] || *columnOf_[tie.to] <= *columnOf_[tie.from]) continue;
      const float weight = tie.weight * (at(index).parent == other ? parentWeight : 1);
      sum += weight * (tops_[other] + (tie.arrives - tie.leaves) * (outgoing ? 1.0F : -1.0F));
      weights += weight;
    }
    return sum / weights;
  }

  // Pushing apart downwards and upwards each gives places without overlap, and so does their mean.
  void settleColumn(const std::vector<std::size_t>& members, float gap,
                    const std::vector<float>& wanted) {
    const std::vector<float> low = pushedUp(members, gap, pushedDown(members, gap, wanted));
    const std::vector<float> high = pushedDown(members, gap, pushedUp(members, gap, wanted));
    for (std::size_t place = 0; place < members.size(); ++place)
      tops_[members[place]] = (low[place] + high[place]) / 2;
  }

  void settle() {
    constexpr int rounds = 4;
    std::vector<float> gaps;
    for (const Column& column : columns_) {
      const auto* gap =
          std::ranges::find_if(roomyGaps, [&](float each) { return fits(column.members, each); });
      gaps.push_back(gap == roomyGaps.end() ? ems::leastGap : *gap);
    }
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        std::vector<float> wanted;
        for (const std::size_t index : columns_[column].members) {
          const bool centred = round == 0 || at(index).isRoot;
          wanted.push_back(centred ? (room_.y - at(index).height) / 2 : wantedTop(index));
        }
        settleColumn(columns_[column].members, gaps[column], wanted);
      }
    }
    centre();
  }

  void centre() {
    float top = room_.y;
    float bottom = 0;
    for (std::size_t index = 0; index < tops_.size(); ++index) {
      if (!columnOf_[index]) continue;
      top = std::min(top, tops_[index] - (at(index).lost.any() ? ems::fenceLabel : 0));
      bottom = std::max(bottom, tops_[index] + at(index).height);
    }
    for (float& each : tops_) each += (room_.y - bottom - top) / 2;
  }

  std::vector<Rect> columnRects(const Rect& area) const {
    const auto count = convert<float>(columns_.size());
    float spare = std::max(spareWidth(), 0.0F);
    const float widening = std::min(mostWidening, spare / std::max(count, 1.0F) / 3);
    spare -= widening * count;
    const float extra = count > 1 ? std::min(widestGutter - ems::leastGutter, spare / (count - 1)) : 0;
    Rect rest = area;
    rest.cutLeft((spare - extra * (count - 1)) / 2 * em_);
    std::vector<Rect> rects;
    rects.reserve(columns_.size());
    for (const Column& column : columns_)
      rects.push_back(rest.cutLeft((column.width + widening) * em_, (ems::leastGutter + extra) * em_));
    return rects;
  }

  const std::vector<Member>* cast_;
  float em_;
  Point room_;
  std::vector<std::optional<std::size_t>> columnOf_;
  std::vector<float> widths_;
  std::vector<float> tops_;
  std::vector<Column> columns_;
  bool hasRoots_ = false;
};

}  // namespace

// Type is as large as it can be without tangling the arrows.
Plan planFor(const std::vector<Member>& cast, const Floor& floor) {
  Seating best{cast, floor, floor.leastEm, Order::ByDepth};
  if (!best.isComplete()) return Seating{cast, floor, floor.leastEm, Order::EssentialFirst}.plan(floor);
  float leastCost = best.cost();
  float bonus = 0;
  for (float em = floor.leastEm; em < floor.largestEm;) {
    em = std::min(em / sizeStep, floor.largestEm);
    Seating larger{cast, floor, em, Order::ByDepth};
    if (!larger.isComplete()) break;
    bonus += smallerTypeCost * convert<float>(cast.size());
    if (larger.cost() - bonus > leastCost) continue;
    leastCost = larger.cost() - bonus;
    best = std::move(larger);
  }
  return best.plan(floor);
}

}  // namespace moonscope::scene::objects

#include "app/scene/objects/seating.h"

#include <cmath>
#include <numeric>

namespace moonscope::scene::objects {
namespace {

constexpr float sameColumnCost = 1.5F;
constexpr float backwardCost = 0.4F;        // and 1 for each column passed
constexpr float backwardBranchCost = 1.6F;  // a chain may wind, but a tree must not
constexpr float amongRootsCost = 4;         // for an object in the first column
constexpr float displacedRootCost = 20;
constexpr float offDepthCost = 0.02F;
constexpr float crossingCost = 0.7F;
constexpr float climbCost = 0.06F;  // for each em
constexpr float narrowingCost = 6;  // for each em that a card lacks
constexpr float crampCost = 0.2F;   // for each arrow, and each em that the gutters lack
constexpr float easyGutter = 3.8F;
constexpr float mostNarrowing = 0.72F;
constexpr float usualGap = 1.5F;
// Times the square of the arrows, this keeps untangling to a few milliseconds.
constexpr std::size_t untanglingWork = 1'000'000;

float spanCost(std::size_t from, std::size_t to) {
  const float onwards = convert<float>(to) - convert<float>(from);
  return onwards > 0 ? onwards - 1 : onwards == 0 ? sameColumnCost : backwardCost - onwards - 1;
}

// An arrow as a straight line. Each column is 1 wide, and so is each gutter.
struct Chord {
  Point from;
  Point to;
};

bool cross(const Chord& a, const Chord& b) {
  const auto side = [](const Chord& line, Point point) {
    return (line.to.x - line.from.x) * (point.y - line.from.y) -
           (line.to.y - line.from.y) * (point.x - line.from.x);
  };
  // One within a column loops out into the gutter, over all that leave or arrive between its ends.
  const auto loopsOver = [](const Chord& loop, const Chord& other) {
    const auto between = [&](Point end) {
      return end.x == loop.from.x && (end.y - loop.from.y) * (end.y - loop.to.y) < 0;
    };
    return loop.from.x == loop.to.x && between(other.from) != between(other.to);
  };
  return (side(a, b.from) * side(a, b.to) < 0 && side(b, a.from) * side(b, a.to) < 0) ||
         loopsOver(a, b) || loopsOver(b, a);
}

}  // namespace

Seating::Seating(const std::vector<Member>& cast, Point room, Admission admission)
    : stacking_{&cast, room.y},
      width_(room.x),
      columnOf_(cast.size()),
      widths_(cast.size()),
      tops_(cast.size()),
      columns_(2) {
  std::vector<std::size_t> queue(cast.size());
  std::iota(queue.begin(), queue.end(), 0);
  std::ranges::stable_sort(queue, {}, [&](std::size_t index) {
    const Member& member = cast[index];
    // A function without upvalues says the least.
    const bool bare = member.object.is(Kind::LuaFunction) && member.height <= ems::title;
    return std::tuple{!member.isRoot,
                      admission != Admission::All && member.isSurplus,
                      admission != Admission::All && !member.isEssential,
                      admission == Admission::Most && bare,
                      member.depth,
                      member.rank};
  });
  for (const std::size_t index : queue) {
    const Member& member = cast[index];
    if (member.isEssential || !member.parent || columnOf_[*member.parent]) seat(index, admission);
    if (!columnOf_[index] && admission == Admission::All) return;
    for (const Tie& tie : member.ties) {
      if (tie.from == index) ties_.push_back(&tie);
    }
  }
  for (std::size_t column = 0; column < columns_.size(); ++column) restack(column);
}

bool Seating::isComplete() const {
  return std::count(columnOf_.begin(), columnOf_.end(), std::nullopt) == 0;
}

float Seating::spareWidth() const {
  float spare = width_ + ems::leastGutter;
  for (const Column& column : columns_)
    spare -= column.members.empty() ? 0 : column.width + ems::leastGutter;
  return spare;
}

float Seating::widthIn(std::size_t index, std::size_t column) const {
  const Column& there = columns_[column];
  return std::min(at(index).width,
                  spareWidth() + (there.members.empty() ? -ems::leastGutter : there.width));
}

// Apart from its arrows.
float Seating::placeCost(std::size_t index, std::size_t column) const {
  const auto here = convert<float>(column);
  if (at(index).isRoot) return displacedRootCost * here;
  return offDepthCost * std::abs(here - convert<float>(at(index).depth)) +
         (column == 0 && at(0).isRoot ? amongRootsCost : 0);
}

float Seating::arrowsCost() const {
  float sum = 0;
  std::vector<Chord> chords;
  chords.reserve(ties_.size());
  for (const Tie* tie : ties_) {
    const std::size_t from = *columnOf_[tie->from];
    const std::size_t to = *columnOf_[tie->to];
    const Chord chord{
        {convert<float>(2 * from + (to < from ? 0 : 1)), tops_[tie->from] + tie->leaves},
        {convert<float>(2 * to + (to > from ? 0 : 1)), tops_[tie->to] + tie->arrives}};
    sum += tie->weight * (spanCost(from, to) + climbCost * std::abs(chord.to.y - chord.from.y));
    if (to < from && at(tie->to).parent == tie->from && at(tie->from).children > 1)
      sum += backwardBranchCost;
    for (std::size_t index = 0; index < chords.size(); ++index) {
      const Tie* other = ties_[index];
      // Two cards that hold each other side by side read well, although their arrows cross.
      if (other->from == tie->to && other->to == tie->from && from != to) continue;
      if (cross(chord, chords[index]) && (tie->present & other->present).any())
        sum += crossingCost * std::min(tie->weight, other->weight);
    }
    chords.push_back(chord);
  }
  return sum;
}

float Seating::cost() const {
  float sum = arrowsCost();
  for (std::size_t index = 0; index < columnOf_.size(); ++index) {
    const std::size_t column = *columnOf_[index];
    sum += placeCost(index, column) +
           narrowingCost * std::max(at(index).width - columns_[column].width, 0.0F);
  }
  const auto used =
      std::ranges::count_if(columns_, [](const Column& each) { return !each.members.empty(); });
  const float gutter = ems::leastGutter + spareWidth() / std::max(convert<float>(used - 1), 1.0F);
  const float arrows = std::accumulate(ties_.begin(), ties_.end(), 0.0F,
                                       [](float all, const Tie* tie) { return all + tie->weight; });
  return sum + crampCost * arrows * std::max(easyGutter - gutter, 0.0F);
}

// The best first. A long chain that has come to the last column goes on as a new line does.
std::vector<std::size_t> Seating::columnsFor(std::size_t index, Admission admission) const {
  const Member& member = at(index);
  const std::optional<std::size_t> above = member.parent ? columnOf_[*member.parent] : std::nullopt;
  const auto isWideEnough = [&](std::size_t column) {
    return widthIn(index, column) >=
           member.width *
               (admission == Admission::Nearest && !member.isEssential ? 1 : mostNarrowing);
  };
  const bool chained = above && at(*member.parent).children == 1;
  const bool wraps = chained && member.generations > 0 && widthIn(index, *above + 1) < member.width;
  std::vector<std::pair<float, std::size_t>> offers;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const bool newLine =
        wraps && column == std::max<std::size_t>(*above - std::min(*above, member.generations), 1);
    const bool near = !above || column == *above + 1 || (chained && column == *above) || newLine;
    if (!isWideEnough(column)) continue;
    if (admission == Admission::Nearest && !member.isEssential && (!near || column == 0)) continue;
    float cost = placeCost(index, column) + narrowingCost * (member.width - widthIn(index, column));
    for (const Tie& tie : member.ties) {
      // Only its parent draws it back, so that a chain runs on whatever else holds its links.
      const bool outgoing = tie.from == index;
      const std::size_t other = outgoing ? tie.to : tie.from;
      if (!columnOf_[other] || newLine || (above && other != member.parent)) continue;
      cost += tie.weight * (outgoing ? spanCost(column, *columnOf_[other])
                                     : spanCost(*columnOf_[other], column));
    }
    offers.emplace_back(cost, column);
  }
  std::sort(offers.begin(), offers.end());
  std::vector<std::size_t> columns;
  columns.reserve(offers.size());
  for (const auto& offer : offers) columns.push_back(offer.second);
  return columns;
}

// False if the column is too low for it there.
bool Seating::put(std::size_t index, std::size_t column, std::size_t place) {
  const float width = widthIn(index, column);
  std::vector<std::size_t>& members = columns_[column].members;
  const auto added = members.insert(members.begin() + convert<std::ptrdiff_t>(place), index);
  if (!stacking_.fits(members, ems::leastGap)) {
    members.erase(added);
    return false;
  }
  widths_[index] = width;
  columns_[column].width = std::max(columns_[column].width, width);
  columnOf_[index] = column;
  return true;
}

// Gives the place that it had.
std::size_t Seating::takeOut(std::size_t index) {
  Column& column = columns_[*columnOf_[index]];
  const auto found = std::ranges::find(column.members, index);
  const auto place = convert<std::size_t>(found - column.members.begin());
  column.members.erase(found);
  column.width = 0;
  for (const std::size_t each : column.members)
    column.width = std::max(column.width, widths_[each]);
  return place;
}

// In the order of the tree, in which its own arrows do not cross.
void Seating::seat(std::size_t index, Admission admission) {
  for (const std::size_t column : columnsFor(index, admission)) {
    const auto place = std::ranges::count_if(
        columns_[column].members, [&](std::size_t each) { return at(each).rank < at(index).rank; });
    if (put(index, column, convert<std::size_t>(place))) break;
  }
  if (!columns_.back().members.empty()) columns_.emplace_back();
}

void Seating::restack(std::size_t column) {
  const std::vector<std::size_t>& members = columns_[column].members;
  const float gap = stacking_.fits(members, usualGap) ? usualGap : ems::leastGap;
  const std::vector<float> tops = stacking_.centredTops(members, gap);
  for (std::size_t place = 0; place < members.size(); ++place) tops_[members[place]] = tops[place];
}

// Tries it at every place of its own column and of those nearby.
bool Seating::improve(std::size_t index, float& least) {
  constexpr float noticeable = 0.05F;
  constexpr std::size_t farthest = 2;
  const std::size_t home = *columnOf_[index];
  const std::pair former{home, takeOut(index)};
  std::pair best = former;
  restack(home);
  for (std::size_t column = home - std::min(home, farthest);
       column < std::min(home + farthest + 1, columns_.size()); ++column) {
    if (widthIn(index, column) < at(index).width * mostNarrowing) continue;
    for (std::size_t place = 0; place <= columns_[column].members.size(); ++place) {
      if (!put(index, column, place)) continue;
      restack(column);
      ++trials_;
      if (const float tried = cost(); tried < least - noticeable) {
        least = tried;
        best = {column, place};
      }
      takeOut(index);
    }
    restack(column);
  }
  put(index, best.first, best.second);
  restack(best.first);
  if (!columns_.back().members.empty()) columns_.emplace_back();
  return best != former;
}

void Seating::untangle() {
  constexpr std::size_t leastWorkOfTrial = 400;
  const std::size_t most = untanglingWork / (ties_.size() * ties_.size() + leastWorkOfTrial);
  float least = cost();
  for (bool moved = true; std::exchange(moved, false);) {
    for (std::size_t index = columnOf_.size(); index-- > 0 && trials_ < most;) {
      if (!at(index).isRoot && improve(index, least)) moved = true;
    }
  }
}

}  // namespace moonscope::scene::objects

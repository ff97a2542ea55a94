#include "core/explain/objects/reach.h"

#include <algorithm>

namespace moonscope {

Reach::Reach(const ObjectGraph& graph, WeakKeys weakKeys) : graph_(graph), weakKeys_(weakKeys) {
  finds_.reserve(graph.objectCount() + 1);
  finds_.push_back({theRoots});
  spread();
  reachable_ = count();
  keepUpvaluesOfDeadThreads();
  lingering_ = count();
  // Those that are due are roots to the collector, but the script cannot reach them.
  keepForFinalizers(Finalizer::Due);
  keepForFinalizers(Finalizer::Set);
}

void Reach::follow(FindIndex holder, const Reference& reference) {
  const Value object = reference.target;
  if (!graph_.has(object) || indices_[object]) return;
  indices_.edit(object) = FindIndex{count()};
  finds_.push_back({object, holder, reference, reference.strength, scans_,
                    convert<std::uint32_t>(queue_.size())});
  if (graph_.isColored(object)) queue_.push_back(object);
}

void Reach::scan(FindIndex index) {
  const Value object = objectAt(index);
  const Weakness weakness = graph_.weaknessOf(object);
  if (weakness != Weakness::None) weakTables_.push_back(object);
  const bool asEphemeron = weakKeys_ == WeakKeys::Ephemerons && weakness == Weakness::Keys;
  // A name makes a better answer than a cell that has none.
  for (const ObjectLink& link : graph_.linksOf(object)) {
    if (link.role == LinkRole::Local) follow(index, {link});
  }
  graph_.forEachReference(object, [&](const Reference& reference) {
    const bool needsKey =
        reference.strength == Strength::WhileKeyLives ||
        (asEphemeron && reference.role == LinkRole::Entry && graph_.has(reference.name));
    if (needsKey && !indices_[reference.name]) {
      waiting_.edit(reference.name).emplace_back(index, reference);
    } else if (reference.strength != Strength::Weak) {
      follow(index, reference);
    }
    return true;
  });
}

// What has no colour is gone through at once, so that it takes no step of the marking.
void Reach::settle() {
  for (; settled_ < count(); ++settled_) {
    const Value object = objectAt(FindIndex{settled_});
    if (!graph_.isColored(object)) scan(FindIndex{settled_});
    for (const auto& [holder, reference] : waiting_[object]) follow(holder, reference);
  }
}

void Reach::spread() {
  for (settle(); scans_ < queue_.size(); settle()) scan(indices_[queue_[scans_++]]);
}

void Reach::keepUpvaluesOfDeadThreads() {
  ++scans_;
  graph_.world().objects().states().forEach([&](Value object, const ObjectState& /*state*/) {
    if (!object.is(Kind::Upvalue)) return;
    const std::span<const ObjectLink> links = graph_.linksOf(object);
    if (!links.empty() && links.back().role == LinkRole::Touched) follow({}, {{.target = object}});
  });
  settle();
  --scans_;
  spread();
}

// They stay white until the first of them is scanned.
void Reach::keepForFinalizers(Finalizer wanted) {
  ++scans_;
  graph_.world().objects().marks().forEach([&](Value object, const ObjectMarks& marks) {
    if (marks.finalizer == wanted) follow({}, {{.target = object}});
  });
  --scans_;
  spread();
}

Fate Reach::fateOf(Value object) const {
  const FindIndex index = indices_[object];
  if (!index) return Fate::Garbage;
  if (index.value < reachable_) return Fate::Reachable;
  return index.value < lingering_ ? Fate::Lingering : Fate::Finalized;
}

std::optional<Hop> Reach::lastHopTo(Value object) const {
  const FindIndex index = indices_[object];
  if (!index || !finds_[index.value].holder) return std::nullopt;
  const Find& find = finds_[index.value];
  return Hop{objectAt(find.holder), {find.link, find.strength}};
}

std::vector<Hop> Reach::pathTo(Value object) const {
  std::vector<Hop> path;
  for (auto hop = lastHopTo(object); hop; hop = lastHopTo(hop->holder)) path.push_back(*hop);
  std::reverse(path.begin(), path.end());
  return path;
}

std::optional<Hop> Reach::findHopTo(Value value,
                                    const std::function<bool(const Hop&)>& accepts) const {
  std::optional<Hop> found;
  for (auto find = finds_.begin(); find != finds_.end() && !found; ++find) {
    graph_.forEachReference(find->object, [&](const Reference& reference) {
      if (reference.target == value && accepts({find->object, reference}))
        found = {find->object, reference};
      return !found;
    });
  }
  return found;
}

std::uint32_t Reach::scansUpTo(MarkingShare share) const {
  if (share.parts == 0) return 0;
  return convert<std::uint32_t>((queue_.size() * share.part + share.parts - 1) / share.parts);
}

GcColor Reach::colorAt(MarkingShare share, Value object) const {
  const FindIndex index = indices_[object];
  const std::uint32_t scans = scansUpTo(share);
  if (!index || finds_[index.value].scansBefore > scans) return GcColor::White;
  return finds_[index.value].place < scans ? GcColor::Black : GcColor::Gray;
}

std::span<const Value> Reach::scannedIn(MarkingShare share) const {
  if (share.part == 0) return {};
  const std::uint32_t before = scansUpTo({share.part - 1, share.parts});
  return std::span{queue_}.subspan(before, scansUpTo(share) - before);
}

std::vector<Value> Reach::foundIn(MarkingShare share) const {
  std::vector<Value> found;
  for (const Value object : queue_) {
    const bool wasWhite =
        share.part == 0 || colorAt({share.part - 1, share.parts}, object) == GcColor::White;
    if (wasWhite && colorAt(share, object) == GcColor::Gray) found.push_back(object);
  }
  return found;
}

}  // namespace moonscope

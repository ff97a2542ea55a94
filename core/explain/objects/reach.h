// What a full collection would keep, and why: a search from the roots by the collector's rules.
#pragma once

#include "core/explain/objects/graph.h"

namespace moonscope {

enum class Fate : std::uint8_t {
  Garbage,
  Finalized,  // unreachable, but it has a finalizer, or one that has holds it: kept for a cycle
  Lingering,  // unreachable, but 5.3 marks what a lost coroutine has in open upvalues once more
  Reachable,
};

struct Hop {
  Value holder;  // theRoots, for the first
  Reference reference;
};

// Ephemerons is for asking what a release without them would keep if it had them.
enum class WeakKeys : std::uint8_t { AsInRelease, Ephemerons };

using FindIndex = Index<struct FindTag>;  // in the order found; the roots are 0

class Reach {
 public:
  explicit Reach(const ObjectGraph& graph, WeakKeys weakKeys = WeakKeys::AsInRelease);

  Fate fateOf(Value object) const;
  // From a root, or else from the upvalue or the object with a finalizer that keeps it. Through the
  // script's own variables where it can be, and otherwise a shortest one. Empty for garbage.
  std::vector<Hop> pathTo(Value object) const;
  // The last hop of that path. None for an object that is kept for its own finalizer.
  std::optional<Hop> lastHopTo(Value object) const;

  // The first reference to any value, from an object that is not garbage, that `accepts` takes.
  std::optional<Hop> findHopTo(Value value, const std::function<bool(const Hop&)>& accepts) const;

  // Those that are not garbage.
  std::uint32_t count() const { return convert<std::uint32_t>(finds_.size()); }
  std::uint32_t reachableCount() const { return reachable_; }  // they come first
  Value objectAt(FindIndex index) const { return finds_[index.value].object; }
  FindIndex indexOf(Value object) const { return indices_[object]; }
  const std::vector<Value>& weakTables() const { return weakTables_; }

  // The marking, as it goes through the coloured objects breadth first.
  GcColor colorAt(MarkingShare share, Value object) const;
  // Those that turn black in this share, and those that turn gray.
  std::span<const Value> scannedIn(MarkingShare share) const;
  std::vector<Value> foundIn(MarkingShare share) const;

 private:
  struct Find {
    Value object;
    FindIndex holder;
    ObjectLink link;
    Strength strength = Strength::Strong;
    std::uint32_t scansBefore = 0;  // when it was found
    std::uint32_t place = 0;        // in the queue, if it is coloured
  };

  void follow(FindIndex holder, const Reference& reference);
  void scan(FindIndex index);
  void settle();
  void spread();
  void keepUpvaluesOfDeadThreads();
  void keepForFinalizers(Finalizer wanted);
  std::uint32_t scansUpTo(MarkingShare share) const;

  const ObjectGraph& graph_;
  WeakKeys weakKeys_;
  std::vector<Find> finds_;
  ByObject<FindIndex> indices_;
  std::uint32_t reachable_ = 0;
  std::uint32_t lingering_ = 0;  // with those
  std::vector<Value> queue_;     // of the coloured
  std::uint32_t scans_ = 0;
  std::uint32_t settled_ = 0;  // of finds_
  // Values of ephemerons, by the key that they wait for.
  ByObject<std::vector<std::pair<FindIndex, Reference>>> waiting_;
  std::vector<Value> weakTables_;
};

}  // namespace moonscope

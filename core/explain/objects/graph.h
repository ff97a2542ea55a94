// The objects of a run at one step, and their references: the tables of the replay, and the links
// of everything else. It is exact at the steps of the topic Objects.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "core/trace/trace.h"
#include "core/trace/weakness.h"

namespace moonscope {

enum class Strength : std::uint8_t {
  Strong,
  Weak,
  WhileKeyLives,  // the value of an ephemeron, whose key is an object
};

struct Reference : ObjectLink {
  Strength strength = Strength::Strong;
};

class Reach;

// It refers to the trace and the world, which must stay as they are.
class ObjectGraph {
 public:
  ObjectGraph(const Trace& trace, const World& world);
  ~ObjectGraph();

  const Trace& trace() const { return trace_; }
  const World& world() const { return world_; }
  // False before the topic's first step, and in a trace of format version 1, which has no
  // variables.
  bool hasRoots() const;
  Value mainThread() const;
  Value runningThread() const;
  TableId globals() const;
  const CollectorState& collector() const;

  // Whether it is an object, and has been made and not freed. A light C function is none.
  bool has(Value object) const;
  bool isLibrary(Value object) const;
  // The script's own objects, but for upvalues, which are marked along with their closures.
  bool isColored(Value object) const;
  std::uint32_t objectCount() const;  // of those
  // All that `has`: the tables, and then the other kinds, by number.
  void forEachObject(const std::function<void(Value)>& visit) const;

  // In order, for as long as `visit` gives true, whatever their targets. A table's are its entries
  // as `next` gives them, each after its Key if that is an object, and then its metatable. An open
  // upvalue's first has the role Open, the thread as its name, and the value as its target.
  void forEachReference(Value object, const std::function<bool(const Reference&)>& visit) const;
  // Those of an object that is no table of the replay, as recorded. A thread's are its frames,
  // outermost first, each followed by its cells.
  std::span<const ObjectLink> linksOf(Value object) const;
  Weakness weaknessOf(Value object) const;

  // "farm.dog", "up (function#3)", "n (upvalue#2)", "thread#1". No two objects have the same.
  std::string nameOf(Value object) const;
  // The same without the number, where there is a name besides.
  std::string shortNameOf(Value object) const;
  std::uint64_t bytesOf(Value object) const;  // its own, without strings
  std::uint32_t lineOf(Value object) const;   // at which it was made; 0 if unknown
  SourceId sourceOf(Value object) const;
  bool wasFreed(Value object) const;  // rather than not yet made
  Finalizer finalizerOf(Value object) const;
  // Lua looks the finalizer up only when it is due.
  bool hasLostItsGcField(Value object) const;

  // None for upvalues, for the library's objects, and where the colours were not read.
  std::optional<GcColor> colorOf(Value object) const;
  std::optional<GcAge> ageOf(Value object) const;  // only in generational mode
  bool colorsAreComputed() const;

  // Worked out on first use, in time that follows the size of the heap. Needs roots.
  const Reach& reach() const;
  // Whether it has roots, and `reach` is quick enough for every step of a picture.
  bool isQuickToSearch() const;

 private:
  bool visitEntries(const TableState& table, Weakness weakness,
                    const std::function<bool(const Reference&)>& visit) const;
  Value rootOf(LinkRole role) const;

  const Trace& trace_;
  const World& world_;
  mutable std::unique_ptr<Reach> reach_;
  mutable std::unordered_map<std::uint32_t, Weakness> weaknesses_;  // by metatable
};

}  // namespace moonscope

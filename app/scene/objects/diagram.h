// What the graph shows at one step, in words and without geometry: a card for each object, with a
// row for each reference. It holds nothing of the replay, so a whole stretch of steps can be kept.
#pragma once

#include "app/scene/objects/exploration.h"
#include "core/text/text.h"

namespace moonscope::scene::objects {

using moonscope::Hop;  // and not the tables' own, from one to its __index

enum class RowKind : std::uint8_t {
  Named,    // a variable or an entry, whose label is code
  Role,     // such as the metatable, whose label is a word
  Heading,  // a call, above its variables
  Fold,     // stands for those that are left out
  Note,
  Cleared,  // by the collector, in this step
};

struct Row {
  std::uint64_t id = 0;  // the same from step to step, and unique in its card
  RowKind kind = RowKind::Named;
  std::string label;
  Reference reference;
  std::string text;    // of a value that is shown in place
  std::string remark;  // before the value
  Value pointee;       // the object that its arrow leads to
  // The index among a thread's links: a variable's own, or that which an open upvalue points at.
  std::optional<std::uint32_t> cell;
  bool changed = false;

  bool pointsAtCell() const { return reference.role == LinkRole::Open && cell; }
};

struct ObjectCard {
  Value object;
  bool isRoot = false;  // it has no title, and its first row is a heading
  std::string title;
  std::string tag;  // its kind and number, or its colour and age
  std::vector<Row> rows;
  std::optional<GcColor> color;
  std::optional<Fate> fate;    // none where the heap is too large to search at every step
  std::uint32_t nextPage = 0;  // Unfolding::first for the rest of its rows; 0 if there is none
  bool isEssential = false;    // the step or the user is concerned with it
  bool changed = false;
  bool freed = false;  // in this step

  bool isLost() const { return fate && *fate != Fate::Reachable && !freed; }
};

struct Diagram {
  const ObjectCard* find(Value object) const;

  Step step;
  std::optional<ObjectChange> change;  // none where a weak entry is cleared
  std::vector<ObjectCard> cards;       // the roots or the centre first
  Value subject;
  CollectorState collector;
  bool hasRoots = false;
  bool foldsFunctions = false;
  bool colorsAreComputed = false;
  bool colorsAreUnread = false;
  std::size_t freed = 0;
  std::uint32_t heapObjects = 0;
  std::optional<std::uint32_t> scriptObjects;  // that could have a card; none in a large heap
};

// How much the view has room for.
struct Allowance {
  std::size_t cards = 0;
  std::size_t rows = 0;  // of a card as high as the view

  bool operator==(const Allowance&) const = default;
};

// What a step did, as far as the picture marks it.
struct Deed {
  Step step;
  const event::Objects* event = nullptr;  // null where a weak entry is cleared
  Value subject;
  ObjectLink link;
};

struct Brief {
  Topic topic = Topic::Objects;
  Outlook outlook;
  Allowance allowance;
  Value wanted;  // it gets a card, and these hops get rows, wherever they are in the heap
  std::vector<Hop> hops;
  bool foldsFunctions = false;  // those that keep nothing alive are written in place
};

// With the diagram of the step before, it marks what has changed and keeps a trace of the freed.
Diagram diagramOf(const ObjectGraph& graph, const Deed& deed, const Brief& brief,
                  const Diagram* before, const Text& text);

constexpr std::uint64_t keyOf(Value object) {
  constexpr unsigned kindBits = 4;
  return (object.bits() << kindBits) | ordinal(object.kind());
}

bool standsFor(const Row& row, const ObjectLink& link);

}  // namespace moonscope::scene::objects

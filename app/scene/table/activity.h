// A step in the light of the steps around it: what its operation has found out so far.
// It comes from events alone, and from a bounded number of them however long the operation is.
#pragma once

#include "core/trace/event_reader.h"

namespace moonscope::scene {

// Steps that are laid out together, of which the first `done` have happened.
template <class E>
struct Series {
  std::vector<E> all;
  std::size_t done = 0;
};

// From an object to its metatable, and on through one of its fields.
struct Hop {
  Value object;
  TableId metatable;
  std::optional<Metamethod> field;  // none when the metatable is being set
  Value handler;
  bool followed = false;
  bool recorded = true;  // older traces do not say which the metatable is
};

// The keys that a traversal has given so far, in order.
struct Visited {
  std::vector<Value> keys;
  bool fromStart = false;
};

struct Activity {
  template <class E>
  const E* as() const {
    return std::get_if<E>(&event);
  }
  template <class... Es>
  bool is() const {
    return (std::holds_alternative<Es>(event) || ...);
  }
  bool isCounting() const { return is<event::Census, event::TestSize, event::Decide>(); }
  bool isRehashing(const TableState& state) const {
    return isCounting() || state.isResizing() || is<event::Release>();
  }
  bool involves(TableId table) const;
  bool isBinaryOperator() const {
    return operation.kind == OperationKind::Metamethod && !hops.empty() &&
           isBinary(hops.front().field.value_or(Metamethod::Index));
  }

  OperationSpan operation;
  Event event;  // a Snapshot without its contents
  Value key;    // the operation's, once converted
  std::string statement;

  // About the key in hand, which in a resize is the entry being moved.
  std::optional<event::MainPosition> position;
  std::vector<NodeIndex> passed;
  std::optional<event::Collision> collision;
  NodeIndex freeNode;

  Visited visited;  // before a step of `next`
  Value loopKey;    // of a traversal that this operation interrupts; nil if none is known

  event::Census census;
  Series<event::TestSize> tests;
  Series<event::LengthProbe> probes;
  std::uint32_t firstOperation = 0;  // the number of the one that a chain of them began with
  std::vector<Hop> hops;             // of that chain, so far
};

Activity activityAt(const EventReader& events, Step step);

}  // namespace moonscope::scene

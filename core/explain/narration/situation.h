// A step among its neighbours. An event alone does not say why it happens; the few before it do.
#pragma once

#include <optional>

#include "core/text/words.h"
#include "core/trace/replay.h"

namespace moonscope {

class Situation {
 public:
  Situation(const Moment& moment, const EventReader& events) : moment_(moment), events_(events) {}

  const Moment& moment() const { return moment_; }
  const EventReader& events() const { return events_; }
  const OperationSpan& operation() const { return moment_.operation; }
  bool within(OperationKind kind) const { return operation().kind == kind; }
  const std::string& function() const { return events_.trace().site(operation().site).function; }
  bool packsVarargs() const { return function() == varargPacker; }

  // Where the table does not exist, before its creation or after its end, these give the other.
  const TableState& before() const { return moment_.before ? *moment_.before : *moment_.after; }
  const TableState& after() const { return moment_.after ? *moment_.after : *moment_.before; }

  // How many events of the operation come before this one.
  std::uint32_t depth() const { return moment_.step.number - operation().first.number; }

  // The operation's latest such event, at most `reach` steps back.
  template <class E>
  std::optional<E> recent(std::uint32_t reach = 1) const {
    for (std::uint32_t back = 1; back <= std::min(reach, depth()); ++back) {
      const Event& event = events_.at({moment_.step.number - back}).event;
      if (const E* wanted = std::get_if<E>(&event)) return *wanted;
    }
    return std::nullopt;
  }

  // Within the operation.
  template <class E>
  bool nextIs() const {
    if (moment_.step >= events_.trace().lastStep()) return false;
    const Record next = events_.at(moment_.step.next());
    return next.operation.first == operation().first && std::holds_alternative<E>(next.event);
  }

  // Traces before version 3 go straight to the Follow.
  bool metatableComesNext() const { return nextIs<event::Consult>() || nextIs<event::Follow>(); }

  // The collision that this step is resolving, which a scan and one or two links separate from it.
  std::optional<event::Collision> collision() const {
    return recent<event::Link>() || recent<event::Relocate>() || recent<event::FreeScan>() ||
                   recent<event::Collision>()
               ? recent<event::Collision>(4)
               : std::nullopt;
  }

  // Nodes that the operation's lookup passed before this step.
  std::uint32_t nodesPassed() const {
    if (!recent<event::Probe>()) return 0;
    const bool converted =
        std::holds_alternative<event::ConvertKey>(events_.at(operation().first).event);
    return depth() - (converted ? 2 : 1);
  }

 private:
  const Moment& moment_;
  const EventReader& events_;
};

}  // namespace moonscope

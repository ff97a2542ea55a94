// The narration of a step of a topic other than tables, while it is being written. Each event has
// a `tell`, in the narrate_*.cpp of its topic.
#pragma once

#include <algorithm>

#include "core/explain/narrator.h"
#include "core/explain/outline.h"

namespace moonscope {

class TopicNarrator : public Teller {
 public:
  TopicNarrator(const Moment& moment, const EventReader& events, const Text& text)
      : Teller(events.trace(), text), moment_(moment), events_(events) {}

  const Site& site() const { return trace().site(moment_.operation.site); }

  // The topic's picture before this step; an empty one before its first.
  template <TopicEvent E>
  E previous() const {
    const std::optional<Step> step = events_.latestStep(E::topic, moment_.step.previous());
    return step ? std::get<E>(events_.at(*step).event) : E{};
  }

  // A name as it stands in source, without quotes; empty if there is none.
  std::string nameOf(Value name) const;
  std::string nameOr(Value name, Value object) const;

  Spot spot;

 private:
  const Moment& moment_;
  const EventReader& events_;
};

void tell(TopicNarrator& narrator, const event::Bytes& bytes);
void tell(TopicNarrator& narrator, const event::Strings& strings);
void tell(TopicNarrator& narrator, const event::Closures& closures);
void tell(TopicNarrator& narrator, const event::Stack& stack);
void tell(TopicNarrator& narrator, const event::Heap& heap);

}  // namespace moonscope

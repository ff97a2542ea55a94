// The narration of a step of a topic other than tables, while it is being written. Each event has
// a `tell`, in topics/.
#pragma once

#include <algorithm>

#include "core/explain/narration/narrator.h"
#include "core/explain/narration/outline.h"

namespace moonscope {

class TopicNarrator : public Teller {
 public:
  TopicNarrator(const Moment& moment, const EventReader& events, const Text& text)
      : Teller(events.trace(), text), moment_(moment), events_(events) {}

  const EventReader& events() const { return events_; }
  Step step() const { return moment_.step; }
  const World& world() const { return *moment_.world; }  // in a step of the graph of objects
  const Site& site() const { return trace().site(moment_.operation.site); }

  // The topic's pictures before and after this step; an empty one where there is none.
  template <TopicEvent E>
  E previous() const {
    return pictureAt<E>(events_.latestStep(E::topic, moment_.step.previous()));
  }
  template <TopicEvent E>
  E following() const {
    return pictureAt<E>(events_.nextShown({E::topic}, moment_.step));
  }

  // A name as it stands in source, without quotes; empty if there is none.
  std::string nameOf(Value name) const;
  std::string nameOr(Value name, Value object) const;

  Spot spot;

 private:
  template <TopicEvent E>
  E pictureAt(std::optional<Step> step) const {
    const E* picture = step ? std::get_if<E>(&events_.at(*step).event) : nullptr;
    return picture != nullptr ? *picture : E{};
  }

  const Moment& moment_;
  const EventReader& events_;
};

void tell(TopicNarrator& narrator, const event::Bytes& bytes);
void tell(TopicNarrator& narrator, const event::Strings& strings);
void tell(TopicNarrator& narrator, const event::Stack& stack);
void tell(TopicNarrator& narrator, const event::Objects& objects);

}  // namespace moonscope

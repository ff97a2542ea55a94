#include "app/workbench/mode.h"

#include <utility>

#include "core/explain/quiz/questions.h"

namespace moonscope::window {

bool Mode::allowed() const {
  if (tab_ == Tab::Profile && topic_ != Topic::Tables) return false;
  // A profile would give the answers away.
  if (activity_ == Activity::Predict) return hasQuestions(topic_) && tab_ != Tab::Profile;
  // Versions store the same values in the same order and compile the same functions, but run and
  // collect differently.
  return activity_ != Activity::Compare || topic_ == Topic::Tables || topic_ == Topic::Values ||
         topic_ == Topic::Stack;
}

// The default of each part goes with anything.
template <class Part>
Mode Mode::with(Part Mode::*part, Part wanted) const {
  Mode next;
  next.*part = wanted;
  const auto keepIfAllowed = [&](auto other) {
    Mode tried = next;
    tried.*other = this->*other;
    tried.*part = wanted;
    if (tried.allowed()) next = tried;
  };
  keepIfAllowed(&Mode::activity_);
  keepIfAllowed(&Mode::topic_);
  keepIfAllowed(&Mode::tab_);
  next.rival_ = rival_;
  return next;
}

Mode Mode::predicting() const { return with(&Mode::activity_, Activity::Predict); }
Mode Mode::withTab(Tab tab) const { return with(&Mode::tab_, tab); }

// Questions belong to one view, and another would give their answers away.
Mode Mode::withTopic(Topic topic) const {
  return (topic == topic_ ? *this : leaving(Activity::Predict)).with(&Mode::topic_, topic);
}

Mode Mode::comparing(Rival rival) const {
  Mode next = with(&Mode::activity_, Activity::Compare);
  next.rival_ = std::move(rival);
  return next;
}

Mode Mode::leaving(Activity activity) const {
  return activity_ == activity ? with(&Mode::activity_, Activity::Explore) : *this;
}

}  // namespace moonscope::window

// What the user is doing, in which view. A transition gives what was asked for, and keeps as much
// of the rest as can go with it, so no Mode is ever a forbidden mixture.
#pragma once

#include <optional>

#include "core/record/recorder.h"

namespace moonscope::window {

enum class Activity : std::uint8_t { Explore, Predict, Compare };
enum class Tab : std::uint8_t { Tables, Output, Profile };

// The other side of a comparison. What it leaves out is the same as on the first side.
struct Rival {
  std::optional<LuaVersion> version;
  std::optional<Script> script;
};

class Mode {
 public:
  bool predicts() const { return activity_ == Activity::Predict; }
  const Rival* rival() const { return activity_ == Activity::Compare ? &rival_ : nullptr; }
  Topic topic() const { return topic_; }  // the one to record and show
  Tab tab() const { return tab_; }

  Mode predicting() const;
  Mode comparing(Rival rival) const;
  Mode leaving(Activity activity) const;  // for exploring, if that is the activity
  Mode withTopic(Topic topic) const;
  Mode withTab(Tab tab) const;

 private:
  bool allowed() const;
  template <class Part>
  Mode with(Part Mode::*part, Part wanted) const;

  Activity activity_ = Activity::Explore;
  Topic topic_ = Topic::Tables;
  Tab tab_ = Tab::Tables;
  Rival rival_;
};

}  // namespace moonscope::window

// What the user has chosen to see of the graph of objects.
#pragma once

#include "core/explain/objects/reach.h"

namespace moonscope::scene {

// A card that has as many rows as the view has room for.
struct Unfolding {
  Value object;
  std::uint32_t first = 0;  // entries or variables to pass over

  bool operator==(const Unfolding&) const = default;
};

// All that decides which cards there are.
struct Outlook {
  static constexpr int widest = 3;

  Value centre;  // the picture spreads from it; nil for the variables
  Unfolding unfolding;
  int breadth = 0;  // each one more allows smaller type, and so more cards

  bool operator==(const Outlook&) const = default;
};

struct Exploration {
  Outlook outlook;
  Value selected;
  std::vector<moonscope::Hop> path;  // to the selected object, at the step `pathAt`
  Step pathAt;
  bool hidesFates = false;  // the unreachable are not set off before the collector has found them
};

}  // namespace moonscope::scene

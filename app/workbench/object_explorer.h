// Where the user is in the graph of objects, and what has been found out about the selected one.
#pragma once

#include "app/scene/objects/stretches.h"
#include "core/explain/objects/why.h"

namespace moonscope::window {

struct ObjectExplorer {
  struct Inquiry {
    Value object;
    Step step;
    Language language = Language::English;

    bool operator==(const Inquiry&) const = default;
  };

  scene::Exploration exploration;
  std::vector<Value> trail;  // the centres to go back to
  WhyAlive why;
  Inquiry answered;  // by `why`
  // Of the picture drawn last.
  std::vector<scene::ObjectTarget> targets;
  bool hasMore = false;
  scene::GraphCache cache;
};

}  // namespace moonscope::window

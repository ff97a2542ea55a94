// A run's steps fall into stretches, each of which is laid out as a whole, so that its cards stay
// where they are. Their bounds follow from the trace alone, and not from the way to a step.
#pragma once

#include <list>

#include "app/scene/objects/plan.h"
#include "app/scene/view.h"
#include "core/trace/replay.h"

namespace moonscope::scene {
namespace objects {

struct Stretch {
  std::vector<Diagram> diagrams;  // in order
  // Each from this diagram on. There are several only where one plan would leave cards out.
  std::vector<std::pair<std::size_t, Plan>> plans;
};

struct Staging {
  std::shared_ptr<const Stretch> owner;
  const Diagram& diagram;
  const Plan& plan;
};

}  // namespace objects

// The stretches drawn last. It makes no picture different, only quicker.
class GraphCache {
 public:
  // `step` is one of the topic's, and near the replay's. A brief that wants an object holds for
  // that step alone.
  objects::Staging at(const Replay& replay, Step step, const objects::Brief& brief,
                      const objects::Floor& floor, float smallText, const Style& style);

 private:
  struct Kept {
    SharedTrace trace;
    Step first;
    objects::Brief brief;
    std::array<float, 5> sizes{};
    Language language = Language::English;
    std::shared_ptr<const objects::Stretch> stretch;
  };

  std::vector<objects::Diagram> diagramsOf(const Replay& replay, std::span<const Step> steps,
                                           const objects::Brief& brief, const Text& text);

  std::optional<Replay> replay_;
  std::list<Kept> recent_;
};

}  // namespace moonscope::scene

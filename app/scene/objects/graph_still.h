// The picture of the topics that show the graph of objects. In this folder a step becomes a
// diagram (rows, diagram), a stretch of diagrams gets a plan (cast, stacking, seating, plan,
// stretches), and the two are drawn (routes, drawing).
#pragma once

#include "app/scene/kit/sprite.h"
#include "app/scene/scene.h"

namespace moonscope::scene {

// That of the topic's latest step up to `step`. The style must have a cache of graphs.
Still composeGraph(const Subject& subject, Step step, const View& view, const Style& style);

}  // namespace moonscope::scene

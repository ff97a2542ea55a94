// The narration of a step of the graph of objects: narrate_references.cpp has the script's steps,
// narrate_closures.cpp those on closures, and narrate_collector.cpp the collector's.
#pragma once

#include "core/explain/narration/topic_narrator.h"
#include "core/explain/objects/reach.h"

namespace moonscope {

struct GraphStep {
  std::string named(Value value) const {
    return narrator.code(isNodeKind(value.kind()) ? graph.nameOf(value) : narrator.of(value));
  }
  // The first few, and how many more.
  std::string listOf(std::span<const Value> objects) const;
  std::string textOf(Value name) const { return narrator.nameOf(name); }

  TopicNarrator& narrator;
  const event::Objects& event;
  const ObjectGraph& graph;
};

// What has become of the object that the step's link led to before.
void tellOfFormerTarget(const GraphStep& step);

void tellOfClosures(const GraphStep& step);
void tellOfCollector(const GraphStep& step);

}  // namespace moonscope

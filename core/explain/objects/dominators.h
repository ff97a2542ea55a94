#pragma once

#include <cstdint>
#include <vector>

namespace moonscope {

// The edges of vertex v are targets[starts[v]] up to targets[starts[v + 1]].
struct Digraph {
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> targets;
};

struct Dominators {
  // Of each vertex, the nearest one that lies on every path to it from vertex 0.
  std::vector<std::uint32_t> nearest;
  std::vector<std::uint32_t> order;  // the vertices that 0 reaches, each after its dominator
};

// By the Semi-NCA algorithm of Georgiadis, without recursion: a list can be millions long.
Dominators dominatorsOf(const Digraph& graph);

}  // namespace moonscope

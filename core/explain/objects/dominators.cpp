#include "core/explain/objects/dominators.h"

#include <algorithm>
#include <numeric>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

using Vertices = std::vector<std::uint32_t>;
constexpr std::uint32_t unvisited = UINT32_MAX;

// All but `ranks` go by rank: the order of a depth-first search.
struct Search {
  Vertices ranks;
  Vertices vertices{0};
  Vertices parents{0};
};

Search searchDepthFirst(const Digraph& graph) {
  Search search{Vertices(graph.starts.size() - 1, unvisited)};
  search.ranks[0] = 0;
  Vertices nextEdges = graph.starts;
  for (Vertices open{0}; !open.empty();) {
    const std::uint32_t vertex = open.back();
    if (nextEdges[vertex] == graph.starts[vertex + 1]) {
      open.pop_back();
    } else if (const std::uint32_t next = graph.targets[nextEdges[vertex]++];
               search.ranks[next] == unvisited) {
      search.ranks[next] = convert<std::uint32_t>(search.vertices.size());
      search.vertices.push_back(next);
      search.parents.push_back(search.ranks[vertex]);
      open.push_back(next);
    }
  }
  return search;
}

Digraph reversedByRank(const Digraph& graph, const Search& search) {
  const auto forEachEdge = [&](auto visit) {
    for (const std::uint32_t vertex : search.vertices) {
      for (std::uint32_t edge = graph.starts[vertex]; edge < graph.starts[vertex + 1]; ++edge)
        visit(search.ranks[vertex], search.ranks[graph.targets[edge]]);
    }
  };
  Digraph reversed{Vertices(search.vertices.size() + 1)};
  forEachEdge([&](std::uint32_t /*from*/, std::uint32_t to) { ++reversed.starts[to]; });
  std::partial_sum(reversed.starts.begin(), reversed.starts.end(), reversed.starts.begin());
  reversed.targets.resize(reversed.starts.back());
  forEachEdge([&](std::uint32_t from, std::uint32_t to) {
    reversed.targets[--reversed.starts[to]] = from;
  });
  return reversed;
}

Vertices semidominatorsOf(const Digraph& reversed, Vertices ancestors) {
  Vertices semi(ancestors.size());
  std::iota(semi.begin(), semi.end(), 0);
  Vertices least = semi;  // on the way up to the ancestor
  Vertices way;
  for (std::uint32_t rank = convert<std::uint32_t>(semi.size()) - 1; rank > 0; --rank) {
    for (std::uint32_t edge = reversed.starts[rank]; edge < reversed.starts[rank + 1]; ++edge) {
      const std::uint32_t from = reversed.targets[edge];
      for (std::uint32_t at = from; at > rank && ancestors[at] > rank; at = ancestors[at])
        way.push_back(at);
      for (; !way.empty(); way.pop_back()) {
        const std::uint32_t above = ancestors[way.back()];
        least[way.back()] = std::min(least[way.back()], least[above]);
        ancestors[way.back()] = ancestors[above];
      }
      semi[rank] = std::min(semi[rank], least[from]);
    }
    least[rank] = semi[rank];
  }
  return semi;
}

}  // namespace

Dominators dominatorsOf(const Digraph& graph) {
  Search search = searchDepthFirst(graph);
  const Vertices semi = semidominatorsOf(reversedByRank(graph, search), search.parents);
  Vertices& above = search.parents;
  Vertices nearest(search.ranks.size());
  for (std::uint32_t rank = 1; rank < above.size(); ++rank) {
    while (above[rank] > semi[rank]) above[rank] = above[above[rank]];
    nearest[search.vertices[rank]] = search.vertices[above[rank]];
  }
  return {std::move(nearest), std::move(search.vertices)};
}

}  // namespace moonscope

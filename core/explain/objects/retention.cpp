#include "core/explain/objects/retention.h"

#include <algorithm>
#include <map>

#include "core/explain/objects/dominators.h"

namespace moonscope {
namespace {

// A part of a holding is listed too, if it is this much of the whole and not too far in.
constexpr std::uint64_t listedOneIn = 10;
constexpr std::uint8_t deepestPart = 4;
constexpr std::uint64_t negligibleOneIn = 1000;

// The reachable objects, by the order found, and then their strings.
struct Weighed {
  Digraph graph;
  std::vector<std::uint64_t> bytes;
  std::vector<Value> strings;
};

// What a library's table holds from the start: _VERSION, a type's __name, the script's file name.
bool isInterpreters(const StringPool& strings, const Reference& entry) {
  constexpr std::size_t longestFileName = 256;
  return entry.role == LinkRole::Entry && entry.target.is(Kind::String) &&
         strings[entry.target.asString()].size() <= longestFileName &&
         (!entry.name.is(Kind::String) || strings[entry.name.asString()].starts_with('_'));
}

Weighed weigh(const ObjectGraph& graph) {
  const Reach& reach = graph.reach();
  const StringPool& strings = graph.trace().strings;
  const std::uint32_t header = releaseOf(graph.trace().info.version).structs.shortString.size;
  Weighed weighed{{}, std::vector<std::uint64_t>(reach.reachableCount())};
  std::vector<std::uint32_t> stringVertices(strings.size());
  std::unordered_map<std::uint64_t, std::uint32_t> copiesMet;
  // The trace does not say which reference has which copy, so they are handed out in turn.
  const auto addString = [&](Value value) {
    if (!value.is(Kind::String)) return;
    std::uint32_t& vertex = stringVertices[value.bits()];
    const std::uint32_t copies = graph.world().objects().marks()[value].copies;
    if ((copies > 1 && ++copiesMet[value.bits()] <= copies) || vertex == 0) {
      vertex = convert<std::uint32_t>(weighed.bytes.size());
      weighed.strings.push_back(value);
      weighed.bytes.push_back(header + strings[value.asString()].size() + 1);
    }
    weighed.graph.targets.push_back(vertex);
  };
  for (FindIndex index{0}; index.value < reach.reachableCount(); ++index.value) {
    const Value object = reach.objectAt(index);
    const bool library = graph.isLibrary(object);
    if (!library) weighed.bytes[index.value] = graph.bytesOf(object);
    graph.forEachReference(object, [&](const Reference& reference) {
      if (reference.role == LinkRole::Entry && !library) addString(reference.name);
      if (!library || !isInterpreters(strings, reference)) addString(reference.target);
      const bool holds = reference.strength == Strength::Strong ||
                         (reference.strength == Strength::WhileKeyLives &&
                          reach.fateOf(reference.name) == Fate::Reachable);
      if (holds && reach.fateOf(reference.target) == Fate::Reachable)
        weighed.graph.targets.push_back(reach.indexOf(reference.target).value);
      return true;
    });
    weighed.graph.starts.push_back(convert<std::uint32_t>(weighed.graph.targets.size()));
  }
  weighed.graph.starts.resize(weighed.bytes.size() + 1, weighed.graph.starts.back());
  return weighed;
}

class Ranking {
 public:
  explicit Ranking(const ObjectGraph& graph)
      : graph_(graph),
        reach_(graph.reach()),
        weighed_(weigh(graph)),
        dominators_(dominatorsOf(weighed_.graph)),
        objects_(weighed_.bytes.size()) {
    for (std::uint32_t vertex = 0; vertex < reach_.reachableCount(); ++vertex)
      objects_[vertex] = graph.isColored(valueAt(vertex)) ? 1 : 0;
    for (auto vertex = dominators_.order.rbegin(); *vertex != 0; ++vertex) {
      weighed_.bytes[dominators_.nearest[*vertex]] += weighed_.bytes[*vertex];
      objects_[dominators_.nearest[*vertex]] += objects_[*vertex];
    }
  }

  Holding at(std::uint32_t vertex) const {
    return {valueAt(vertex), 1, weighed_.bytes[vertex], objects_[vertex]};
  }

  std::vector<Holding> holdings() const {
    std::vector<Holding> found;
    std::map<std::tuple<Kind, SourceId, std::uint32_t>, Holding> shared;
    std::vector<std::uint8_t> depths(objects_.size());  // among the script's own objects
    for (const std::uint32_t vertex : dominators_.order) {
      const Value object = valueAt(vertex);
      const bool counts = graph_.isColored(object) || object.is(Kind::String);
      const std::uint8_t above = depths[dominators_.nearest[vertex]];
      depths[vertex] = above + (counts && above <= deepestPart ? 1 : 0);
      if (!counts || above > deepestPart) continue;
      const bool isLarge = weighed_.bytes[vertex] >= weighed_.bytes[0] / listedOneIn;
      if (above > 0 || object.is(Kind::String)) {
        if (isLarge && (above == 0 || !isInChain(vertex))) found.push_back(at(vertex));
      } else if (isHeldByVariable(object)) {
        found.push_back(at(vertex));
      } else {
        const auto [group, isNew] = shared.try_emplace(
            {object.kind(), graph_.sourceOf(object), graph_.lineOf(object)}, at(vertex));
        if (!isNew) add(group->second, at(vertex));
      }
    }
    for (const auto& group : shared) found.push_back(group.second);
    return found;
  }

 private:
  static void add(Holding& group, const Holding& more) {
    ++group.alike;
    group.bytes += more.bytes;
    group.objects += more.objects;
  }

  Value valueAt(std::uint32_t vertex) const {
    const std::uint32_t count = reach_.reachableCount();
    return vertex < count ? reach_.objectAt(FindIndex{vertex}) : weighed_.strings[vertex - count];
  }

  Hop hopTo(Value object) const { return reach_.lastHopTo(object).value_or(Hop{}); }
  bool isHeldByVariable(Value object) const { return !graph_.isColored(hopTo(object).holder); }

  // As the nodes of a list are. Each holds nearly as much as the one before, which says nothing.
  bool isInChain(std::uint32_t vertex) const {
    const Hop hop = hopTo(valueAt(vertex));
    if (!hop.reference.name.is(Kind::String)) return false;
    bool repeats = hopTo(hop.holder).reference.name == hop.reference.name;
    graph_.forEachReference(valueAt(vertex), [&](const Reference& next) {
      repeats = repeats || (next.name == hop.reference.name && graph_.has(next.target));
      return !repeats;
    });
    return repeats;
  }

  const ObjectGraph& graph_;
  const Reach& reach_;
  Weighed weighed_;  // its bytes become those held
  Dominators dominators_;
  std::vector<std::uint32_t> objects_;
};

}  // namespace

Retention retentionIn(const ObjectGraph& graph, std::size_t most) {
  const Ranking ranking{graph};
  Retention retention{ranking.holdings(), ranking.at(0)};
  std::erase_if(retention.largest, [&](const Holding& each) {
    return each.bytes < retention.total.bytes / negligibleOneIn;
  });
  std::ranges::stable_sort(retention.largest, std::greater{}, &Holding::bytes);
  retention.largest.resize(std::min(retention.largest.size(), most));
  return retention;
}

}  // namespace moonscope

#include "core/explain/objects/why.h"

#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

constexpr std::size_t hopsAtEachEnd = 5;  // of a path that is too long to give whole
constexpr std::size_t mostWeakEntries = 6;

// The roots themselves go unsaid, and an upvalue is told with its closure.
std::vector<Hop> hopsToTell(const std::vector<Hop>& path) {
  std::vector<Hop> told;
  for (const Hop& hop : path) {
    if (hop.holder.is(Kind::Upvalue) && !told.empty()) {
      told.back().reference.target = hop.reference.target;
    } else if (hop.holder != theRoots || hop.reference.role == LinkRole::Metatable ||
               path.size() == 1) {
      told.push_back(hop);
    }
  }
  return told;
}

class PathWords : public Words {
 public:
  PathWords(const ObjectGraph& graph, const Text& text)
      : Words(graph.trace(), text), graph_(graph) {}

  std::string named(Value value) const {
    return code(isNodeKind(value.kind()) ? graph_.nameOf(value) : of(value));
  }

  PathLine lineOf(const Hop& hop, const std::string& target) const {
    const Reference& reference = hop.reference;
    const bool isNamesake = reference.role == LinkRole::Local && functionWith(hop).empty() &&
                            graph_.shortNameOf(reference.target) == textOf(reference.name);
    const bool isName = reference.name.is(Kind::String) && reference.role != LinkRole::Entry;
    return {
        holderOf(hop.holder),
        (*this)(isNamesake ? "objects.how.namesake" : howOf(hop),
                {{"target", target},
                 {"name", isName || isGlobal(hop) ? textOf(reference.name) : of(reference.name)},
                 {"function", functionWith(hop)}})};
  }

  std::vector<PathLine> linesOf(const std::vector<Hop>& path) const {
    const std::vector<Hop> hops = hopsToTell(path);
    std::vector<PathLine> lines;
    for (std::size_t at = 0; at < hops.size(); ++at) {
      if (at == hopsAtEachEnd && hops.size() > 2 * hopsAtEachEnd + 1) {
        lines.push_back({"…", count("objects.why.more_links", hops.size() - 2 * hopsAtEachEnd)});
        at = hops.size() - hopsAtEachEnd;
      }
      lines.push_back(lineOf(hops[at], at + 1 == hops.size() ? (*this)("objects.why.it")
                                                             : named(hops[at].reference.target)));
    }
    return lines;
  }

  std::string route(const std::vector<Hop>& path) const {
    const std::vector<Hop> hops = hopsToTell(path);
    std::string route;
    for (std::size_t at = 0; at < hops.size(); ++at) {
      if (at == hopsAtEachEnd && hops.size() > 2 * hopsAtEachEnd + 1) {
        route += " … ";
        at = hops.size() - hopsAtEachEnd;
      }
      const Hop& hop = hops[at];
      const bool isEntry = hop.reference.role == LinkRole::Entry && !isGlobal(hop);
      if (route.empty() && isEntry) route = graph_.nameOf(hop.holder);
      route += isEntry ? subscript(trace(), hop.reference.name)
                       : (route.empty() ? "" : " → ") + turnOf(hop);
    }
    return route;
  }

  // "the local farm", if the hop is from a variable.
  std::optional<std::string> variableOf(const Hop& hop) const {
    if (hop.reference.role != LinkRole::Local && !isGlobal(hop)) return std::nullopt;
    return (*this)(isGlobal(hop) ? "objects.why.global" : "objects.why.local",
                   {{"name", textOf(hop.reference.name)}});
  }

 private:
  std::string textOf(Value name) const {
    return name.is(Kind::String) ? displayable(trace().strings[name.asString()]) : "?";
  }
  bool isGlobal(const Hop& hop) const {
    return hop.holder == Value::table(graph_.globals()) && hop.reference.role == LinkRole::Entry &&
           subscript(trace(), hop.reference.name).starts_with('.');
  }

  std::string holderOf(Value holder) const {
    if (holder == theRoots) return (*this)("objects.why.lua");
    if (holder == graph_.mainThread()) return (*this)("objects.why.stack");
    return named(holder);
  }

  // The function whose frame has the cell; empty for the script itself.
  std::string functionWith(const Hop& hop) const {
    Value function;
    for (const ObjectLink& link : graph_.linksOf(hop.holder)) {
      if (link == hop.reference) break;
      if (link.role == LinkRole::Frame) function = link.target;
    }
    const std::span<const ObjectLink> cells = graph_.linksOf(hop.holder);
    if (hop.reference.role == LinkRole::Vararg && hop.reference.name.bits() < cells.size())
      function = cells[hop.reference.name.bits()].target;
    const bool isScript = function.is(Kind::LuaFunction) && graph_.isLibrary(function);
    return function.isNil() || isScript ? "" : graph_.shortNameOf(function);
  }

  std::string_view howOf(const Hop& hop) const {
    switch (hop.reference.role) {
      case LinkRole::Entry:
        return isGlobal(hop) ? "objects.how.global" : "objects.how.entry";
      case LinkRole::Key:
        return "objects.how.key";
      case LinkRole::Metatable:
        return hop.holder == theRoots ? "objects.how.type_metatable" : "objects.how.metatable";
      case LinkRole::Environment:
        return "objects.how.environment";
      case LinkRole::UserValue:
        return "objects.how.user_value";
      case LinkRole::Upvalue:
        return hop.reference.name.isNil() ? "objects.how.unnamed_upvalue" : "objects.how.upvalue";
      case LinkRole::Frame:
        return "objects.how.frame";
      case LinkRole::Local:
        return functionWith(hop).empty() ? "objects.how.local" : "objects.how.local_of";
      case LinkRole::Vararg:
        return functionWith(hop).empty() ? "objects.how.temporary" : "objects.how.vararg";
      case LinkRole::Temporary:
        return "objects.how.temporary";
      default:
        return "objects.how.holds";
    }
  }

  std::string turnOf(const Hop& hop) const {
    const Reference& reference = hop.reference;
    const Fact name{"name",
                    reference.name.is(Kind::String) ? textOf(reference.name) : of(reference.name)};
    if (isGlobal(hop)) return (*this)("objects.route.global", {name});
    if (reference.role == LinkRole::Upvalue) return (*this)("objects.route.upvalue", {name});
    if (reference.role == LinkRole::Local) {
      const std::string function = functionWith(hop);
      return (*this)(function.empty() ? "objects.route.local" : "objects.route.local_of",
                     {name, {"function", function}});
    }
    return (*this)(fmt::format("objects.role.{}", nameOf(reference.role)));
  }

  const ObjectGraph& graph_;
};

// Why the entries of weak tables have not been cleared.
class WeakEntries {
 public:
  WeakEntries(const ObjectGraph& graph, const PathWords& words) : graph_(graph), words_(words) {}

  std::string reasonFor(Value table, const Reference& entry) {
    const Weakness weakness = graph_.weaknessOf(table);
    const bool keyIsWeak = weakness != Weakness::Values && graph_.has(entry.name);
    const bool valueIsWeak = weakness != Weakness::Keys && graph_.has(entry.target);
    const Value plain = weakness == Weakness::Values ? entry.target : entry.name;
    const bool keyDecides = keyIsWeak && (!valueIsWeak || !isReachable(entry.name));
    const Value weak = keyDecides ? entry.name : entry.target;
    const auto say = [&](std::string_view key, const std::string& route = {}) {
      return words_(key, {{"entry", indexing(graph_.trace(), table.asTable(), entry.name)},
                          {"object", words_.named(weak)},
                          {"route", route},
                          {"version", std::string{versionName(words_.version())}}});
    };
    if (!keyIsWeak && !valueIsWeak) {
      const bool isClosure = (weakness != Weakness::Values && entry.name.is(Kind::CFunction)) ||
                             (weakness != Weakness::Keys && entry.target.is(Kind::CFunction));
      if (isClosure && !releaseOf(words_.version()).traits.hasLightFunctions)
        return say("objects.weak.c_function");
      if (weakness == Weakness::Values)
        return say(plain.is(Kind::String) ? "objects.weak.string_value"
                                          : "objects.weak.plain_value");
      return say(plain.is(Kind::String) ? "objects.weak.string_key" : "objects.weak.plain_key");
    }
    if (!isReachable(weak)) {
      const bool waits = keyDecides && graph_.reach().fateOf(weak) == Fate::Finalized;
      return say(waits ? "objects.weak.finalized_key" : "objects.weak.not_yet");
    }
    const Reach& reach = keyDecides ? withEphemerons() : graph_.reach();
    if (reach.fateOf(weak) != Fate::Reachable)
      return say("objects.weak.no_ephemerons", words_.route(graph_.reach().pathTo(weak)));
    return say("objects.weak.held", words_.route(reach.pathTo(weak)));
  }

 private:
  bool isReachable(Value object) const { return graph_.reach().fateOf(object) == Fate::Reachable; }

  const Reach& withEphemerons() {
    if (words_.rules().hasEphemerons) return graph_.reach();
    if (!ifEphemerons_) ifEphemerons_.emplace(graph_, WeakKeys::Ephemerons);
    return *ifEphemerons_;
  }

  const ObjectGraph& graph_;
  const PathWords& words_;
  std::optional<Reach> ifEphemerons_;
};

// The entries of the object itself, those that it is in, and those that its path goes through.
void remarkOnWeakEntries(const ObjectGraph& graph, const PathWords& words, Value object,
                         std::vector<std::string>& remarks) {
  const Reach& reach = graph.reach();
  std::vector<Hop> passed = reach.pathTo(object);
  std::erase_if(passed,
                [&](const Hop& hop) { return graph.weaknessOf(hop.holder) == Weakness::None; });
  WeakEntries entries{graph, words};
  std::size_t concerned = 0;
  for (const Value table : reach.weakTables()) {
    graph.forEachReference(table, [&](const Reference& entry) {
      const auto isPassed = [&](const Hop& hop) {
        return hop.holder == table && hop.reference.name == entry.name;
      };
      const bool concerns = table == object || entry.name == object || entry.target == object ||
                            std::ranges::any_of(passed, isPassed);
      if (entry.role == LinkRole::Entry && concerns && ++concerned <= mostWeakEntries)
        remarks.push_back(entries.reasonFor(table, entry));
      return true;
    });
  }
  if (concerned > mostWeakEntries)
    remarks.push_back(words.count("objects.weak.more", concerned - mostWeakEntries));
}

}  // namespace

WhyAlive whyAlive(const ObjectGraph& graph, Value object, const Text& text) {
  PathWords words{graph, text};
  words.know({{"object", words.named(object)},
              {"bytes", grouped(graph.bytesOf(object))},
              {"line", words.line(Site{graph.sourceOf(object), graph.lineOf(object)})}});
  WhyAlive why{words("objects.why.title")};
  if (graph.lineOf(object) != 0 && graph.bytesOf(object) != 0)
    why.facts = words("objects.why.facts");
  if (!graph.hasRoots() || !graph.has(object)) {
    why.remarks.push_back(words(!graph.hasRoots()        ? "objects.why.no_roots"
                                : graph.wasFreed(object) ? "objects.why.freed"
                                                         : "objects.why.unmade"));
    return why;
  }
  const Reach& reach = graph.reach();
  const std::vector<Hop> path = reach.pathTo(object);
  why.path = words.linesOf(path);
  if (reach.fateOf(object) != Fate::Reachable) why.title = words("objects.why.unreachable.title");
  if (reach.fateOf(object) == Fate::Garbage) why.remarks.push_back(words("objects.why.garbage"));
  if (reach.fateOf(object) == Fate::Lingering)
    why.remarks.push_back(words("objects.why.lingering"));
  if (reach.fateOf(object) == Fate::Finalized) {
    why.remarks.push_back(path.empty() ? words("objects.why.own_finalizer")
                                       : words("objects.why.finalizer",
                                               {{"holder", words.named(path.front().holder)}}));
  }
  remarkOnWeakEntries(graph, words, object, why.remarks);
  return why;
}

std::string clauseOf(const ObjectGraph& graph, const Hop& hop, const Text& text) {
  const PathWords words{graph, text};
  std::vector<Hop> hops{hop};
  if (const auto closure = graph.reach().lastHopTo(hop.holder);
      closure && hop.holder.is(Kind::Upvalue))
    hops.insert(hops.begin(), *closure);
  const PathLine line = words.linesOf(hops).back();
  if (const std::optional<std::string> variable = words.variableOf(hop))
    return words("objects.why.variable", {{"variable", *variable}});
  return words("objects.why.clause", {{"holder", line.holder}, {"how", line.how}});
}

std::string routeTo(const ObjectGraph& graph, Value value, const Text& text) {
  const Reach& reach = graph.reach();
  std::vector<Hop> path = reach.pathTo(value);
  if (const auto last = graph.has(value)
                            ? std::nullopt
                            : reach.findHopTo(value, [](const Hop& /*hop*/) { return true; })) {
    path = reach.pathTo(last->holder);
    path.push_back(*last);
  }
  return PathWords{graph, text}.route(path);
}

}  // namespace moonscope

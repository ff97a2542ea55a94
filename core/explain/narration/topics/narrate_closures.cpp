// Closures, and the life of an upvalue.
#include "core/explain/narration/topics/graph_narrator.h"

namespace moonscope {
namespace {

enum class ClosureLine : std::uint8_t { Cached, Allocate, Capture, Use, Close, Free };

void atClosureLine(TopicNarrator& narrator, ClosureLine line, CName function) {
  const std::uint32_t cached = lineSet(ClosureLine::Cached);
  // A step does not say whether an upvalue has been used before it.
  narrator.spot = {"outline.closure", function, ordinal(line),
                   cached | (allBefore(line) & ~allBefore(ClosureLine::Use)),
                   narrator.traits().cachesClosures ? 0 : cached};
}

// The search is left out on a large heap, so sentences must do without any.
std::vector<Value> closuresWith(const GraphStep& step, Value upvalue) {
  std::vector<Value> closures;
  if (step.graph.hasRoots() && !step.graph.isQuickToSearch()) return closures;
  step.graph.forEachObject([&](Value object) {
    if (object != step.event.subject && object.is(Kind::LuaFunction) &&
        std::ranges::count(step.graph.linksOf(object), upvalue, &ObjectLink::target) > 0) {
      closures.push_back(object);
    }
  });
  return closures;
}

ObjectLink contentOf(const ObjectGraph& graph, Value upvalue) {
  ObjectLink content;
  graph.forEachReference(upvalue, [&](const Reference& reference) {
    content = reference;
    return false;
  });
  return content;
}

// Of the first upvalue that is a variable of the script; _ENV is only how globals are reached.
void tellCapture(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  bool hasEnv = false;
  for (const ObjectLink& link : step.graph.linksOf(step.event.subject)) {
    if (link.role != LinkRole::Upvalue) continue;
    hasEnv = true;
    if (step.textOf(link.name) == "_ENV") continue;
    const std::vector<Value> sharers = closuresWith(step, link.target);
    narrator.know(
        {{"variable", step.graph.shortNameOf(link.target)}, {"holders", step.listOf(sharers)}});
    atClosureLine(narrator, ClosureLine::Capture, narrator.names().makeClosure);
    const bool open = contentOf(step.graph, link.target).role == LinkRole::Open;
    narrator.say(open ? "objects.closure.opens" : "objects.closure.inherits");
    if (!sharers.empty()) narrator.say("objects.closure.shares");
    return;
  }
  narrator.say(hasEnv ? "objects.closure.only_env" : "objects.closure.no_upvalues");
  atClosureLine(narrator, hasEnv ? ClosureLine::Capture : ClosureLine::Allocate,
                narrator.names().makeClosure);
}

void tellOfUpvalue(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  const std::string variable = step.graph.shortNameOf(step.event.subject);
  const ObjectLink content = contentOf(step.graph, step.event.subject);
  const std::vector<Value> holders = closuresWith(step, step.event.subject);
  narrator.state(variable + " = " + narrator.of(content.target));
  narrator.know({{"variable", variable},
                 {"value", narrator.of(content.target)},
                 {"holders", step.listOf(holders)}});
  if (step.event.change == ObjectChange::UpvalueClosed) {
    narrator.title("objects.closure.closed.title");
    narrator.say(step.graph.has(content.target) ? "objects.closure.closed_reference"
                                                : "objects.closure.closed");
    narrator.remark("objects.closure.closed.aside");
    return atClosureLine(narrator, ClosureLine::Close, narrator.names().closeUpvalue);
  }
  narrator.title("objects.closure.assigned.title");
  narrator.say(content.role == LinkRole::Open ? "objects.closure.assigned_open"
                                              : "objects.closure.assigned_closed");
  if (holders.size() > 1) narrator.say("objects.closure.all_see");
  tellOfFormerTarget(step);
  atClosureLine(narrator, ClosureLine::Use, "UpVal");
}

}  // namespace

void tellOfClosures(const GraphStep& step) {
  TopicNarrator& narrator = step.narrator;
  narrator.about(Mechanism::Metatable, "objects.closure.label");
  if (step.event.change < ObjectChange::ClosureReused) return tellOfUpvalue(step);
  narrator.state(step.graph.nameOf(step.event.subject));
  narrator.know({{"name", step.named(step.event.subject)}});
  if (step.event.change == ObjectChange::ClosureReused) {
    narrator.title("objects.closure.reused.title");
    narrator.say("objects.closure.reused");
    return atClosureLine(narrator, ClosureLine::Cached, "getcached");
  }
  narrator.title("objects.closure.made.title");
  narrator.say("objects.closure.made");
  tellCapture(step);
}

}  // namespace moonscope

// Closures, and the life of an upvalue.
#include "core/explain/narration/topic_narrator.h"

namespace moonscope {
namespace {

enum class ClosureLine : std::uint8_t { Cached, Allocate, Capture, Use, Close, Free };

template <class Image>
Image imageWhere(const std::vector<Image>& images, auto Image::*field, const auto& wanted) {
  const auto found = std::ranges::find(images, wanted, field);
  return found != images.end() ? *found : Image{};
}

std::string upvalueName(const TopicNarrator& narrator, const UpvalueImage& upvalue) {
  return upvalue.name.isNil() ? fmt::format("upvalue#{}", upvalue.id)
                              : narrator.nameOf(upvalue.name);
}

// The slot is not known where it is on the stack of a thread that is not running.
std::string slotOfUpvalue(const TopicNarrator& narrator, const UpvalueImage& upvalue) {
  return upvalue.slot == 0 ? narrator("topics.closures.other_stack")
                           : narrator("topics.closures.slot", {{"slot", upvalue.slot}});
}

// Only those in the picture, so sentences give them as examples.
std::vector<std::string> holdersOf(const TopicNarrator& narrator, const event::Closures& closures,
                                   std::uint32_t upvalue, Value except = {}) {
  std::vector<std::string> names;
  for (const ClosureImage& each : closures.closures) {
    if (each.closure != except && std::ranges::count(each.upvalues, upvalue) > 0) {
      names.push_back(narrator.nameOr(each.name, each.closure));
    }
  }
  return names;
}

// Of the first upvalue that is a variable of the script; _ENV is only how globals are reached.
void tellCapture(TopicNarrator& narrator, const event::Closures& closures,
                 const ClosureImage& made) {
  for (const std::uint32_t id : made.upvalues) {
    const UpvalueImage upvalue = imageWhere(closures.upvalues, &UpvalueImage::id, id);
    if (narrator.nameOf(upvalue.name) == "_ENV") continue;
    const std::vector<std::string> sharers = holdersOf(narrator, closures, id, made.closure);
    narrator.know({{"variable", upvalueName(narrator, upvalue)},
                   {"slot", slotOfUpvalue(narrator, upvalue)},
                   {"holders", narrator.list(sharers)}});
    if (!sharers.empty()) return narrator.say("topics.closures.shares");
    return narrator.say(upvalue.open ? "topics.closures.opens" : "topics.closures.inherits");
  }
  narrator.say(made.upvalues.empty() ? "topics.closures.no_upvalues" : "topics.closures.only_env");
}

void tellCreation(TopicNarrator& narrator, const event::Closures& closures,
                  const ClosureImage& made) {
  narrator.know({{"line", made.line},
                 {"instructions", narrator.count("words.instructions", made.instructions)}});
  narrator.title("topics.closures.created.title");
  narrator.say("topics.closures.created");
  tellCapture(narrator, closures, made);
  const ClosureImage eldest =
      imageWhere(closures.closures, &ClosureImage::prototype, made.prototype);
  if (eldest.closure != made.closure) narrator.remark("topics.closures.same_prototype");
}

void knowUpvalue(TopicNarrator& narrator, const event::Closures& closures,
                 const UpvalueImage& upvalue) {
  narrator.state(upvalueName(narrator, upvalue) + " = " + narrator.of(upvalue.value));
  narrator.know({{"variable", upvalueName(narrator, upvalue)},
                 {"value", narrator.of(upvalue.value)},
                 {"slot", slotOfUpvalue(narrator, upvalue)},
                 {"holders", narrator.list(holdersOf(narrator, closures, upvalue.id))}});
}

}  // namespace

void tell(TopicNarrator& narrator, const event::Closures& closures) {
  const UpvalueImage upvalue = imageWhere(closures.upvalues, &UpvalueImage::id, closures.upvalue);
  const ClosureImage closure = imageWhere(closures.change == ClosureChange::Freed
                                              ? narrator.previous<event::Closures>().closures
                                              : closures.closures,
                                          &ClosureImage::closure, closures.closure);
  const std::string name = narrator.nameOr(closure.name, closures.closure);
  narrator.about(Mechanism::Metatable, "topics.closures.label");
  narrator.state(name);
  narrator.know({{"name", name}});

  const auto at = [&](ClosureLine line, CName function) {
    const std::uint32_t cached = lineSet(ClosureLine::Cached);
    // A step does not say whether an upvalue has been used or closed before it.
    const std::uint32_t skipped =
        cached | (allBefore(line) & ~allBefore(ClosureLine::Use)) |
        (line == ClosureLine::Free && closure.upvalues.empty() ? lineSet(ClosureLine::Capture) : 0);
    narrator.spot = {"outline.closure", function, ordinal(line), skipped,
                     narrator.traits().cachesClosures ? 0 : cached};
  };
  switch (closures.change) {
    case ClosureChange::Created:
      tellCreation(narrator, closures, closure);
      at(closure.upvalues.empty() ? ClosureLine::Allocate : ClosureLine::Capture,
         narrator.names().makeClosure);
      break;
    case ClosureChange::Reused:
      narrator.title("topics.closures.reused.title");
      narrator.say("topics.closures.reused");
      at(ClosureLine::Cached, "getcached");
      break;
    case ClosureChange::Assigned:
      knowUpvalue(narrator, closures, upvalue);
      narrator.title("topics.closures.assigned.title");
      narrator.say(upvalue.open ? "topics.closures.assigned_open"
                                : "topics.closures.assigned_closed");
      at(ClosureLine::Use, "UpVal");
      break;
    case ClosureChange::Closed:
      knowUpvalue(narrator, closures, upvalue);
      narrator.title("topics.closures.closed.title");
      narrator.say(upvalue.slot != 0 ? "topics.closures.scope_ended"
                                     : "topics.closures.stack_lost");
      narrator.say("topics.closures.closed");
      narrator.remark("topics.closures.closed.aside");
      at(ClosureLine::Close, narrator.names().closeUpvalue);
      break;
    case ClosureChange::Freed:
      narrator.title("topics.closures.freed.title");
      narrator.say("topics.closures.freed");
      at(ClosureLine::Free, "freeobj");
      break;
  }
}

}  // namespace moonscope

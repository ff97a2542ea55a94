#include "core/explain/objects/object_called.h"

#include "core/text/literal.h"

namespace moonscope {
namespace {

// Takes the link's text off the front of the path, if that is a whole part of it.
bool takesPart(std::string_view& path, std::string_view part) {
  if (!path.starts_with(part)) return false;
  const std::string_view rest = path.substr(part.size());
  if (!rest.empty() && !rest.starts_with('.') && !rest.starts_with('[')) return false;
  path = rest;
  return true;
}

std::optional<Value> endOfPath(const ObjectGraph& graph, Value object, std::string_view path) {
  while (!path.empty()) {
    std::optional<Value> next;
    graph.forEachReference(object, [&](const Reference& entry) {
      if (entry.role == LinkRole::Entry && takesPart(path, subscript(graph.trace(), entry.name)))
        next = entry.target;
      return !next;
    });
    if (!next || !graph.has(*next)) return std::nullopt;
    object = *next;
  }
  return graph.has(object) ? std::optional{object} : std::nullopt;
}

}  // namespace

std::optional<Value> objectCalled(const ObjectGraph& graph, std::string_view name) {
  std::optional<Value> found;
  for (const ObjectLink& link : graph.linksOf(graph.mainThread())) {
    std::string_view path = name;
    if (link.role != LinkRole::Local || !link.name.is(Kind::String) ||
        !takesPart(path, graph.trace().strings[link.name.asString()]))
      continue;
    if (const std::optional<Value> inner = endOfPath(graph, link.target, path)) found = inner;
  }
  if (!found) found = endOfPath(graph, Value::table(graph.globals()), "." + std::string{name});
  if (found) return found;
  graph.world().objects().states().forEach([&](Value object, const ObjectState& state) {
    const bool counts =
        !object.is(Kind::Upvalue) && (state.exists || (!found && graph.wasFreed(object)));
    if (counts && (literal(graph.trace(), object) == name || graph.shortNameOf(object) == name))
      found = object;
  });
  return found;
}

}  // namespace moonscope

#include "core/trace/state/object_states.h"

#include <utility>

namespace moonscope {
namespace {

std::uint32_t countOf(Value object, const ObjectState& state) {
  return state.exists && !state.library && !object.is(Kind::Upvalue) ? 1 : 0;
}

}  // namespace

ObjectState::Links& ObjectStates::editLinks(Value object) {
  using Links = ObjectState::Links;
  std::shared_ptr<Links>& links = states_.edit(object).links;
  if (links.use_count() != 1)
    links = std::allocate_shared<Links>(CountedAllocator<Links>{}, links ? *links : Links{});
  return *links;
}

void ObjectStates::apply(const ObjectFacts& facts) {
  require(isNodeKind(facts.object.kind()), "it describes a plain value as an object");
  ObjectState& state = states_.edit(facts.object);
  header_.objects -= countOf(facts.object, state);
  state = {std::move(state.links), facts.name, facts.source, facts.line, facts.bytes, true,
           facts.library};
  header_.objects += countOf(facts.object, state);
}

void ObjectStates::apply(const Relink& relink) {
  require(relink.object == theRoots || states_[relink.object].exists,
          "it links an object that does not exist");
  ObjectState::Links& links = editLinks(relink.object);
  const std::size_t end = relink.from + relink.links.size();
  require(relink.from <= links.size() && end <= relink.count &&
              relink.count <= std::max(links.size(), end),
          "it leaves a gap among an object's links");
  header_.links += relink.count - links.size();
  links.resize(relink.count);
  std::copy(relink.links.begin(), relink.links.end(), links.begin() + relink.from);
}

void ObjectStates::apply(Step step, const event::Objects& objects) {
  header_.step = step;
  header_.running = objects.running;
  header_.collector = objects.collector;
  header_.marking = objects.marking;
  for (const ObjectFacts& facts : objects.described) apply(facts);
  for (const Relink& relink : objects.relinks) apply(relink);
  for (const FinalizerChange& change : objects.finalizers)
    marks_.edit(change.object).finalizer = change.finalizer;
  for (const StringCopies& each : objects.copies) marks_.edit(each.string).copies = each.count;
  if (objects.otherColors != OtherColors::Kept) {
    header_.otherColors = objects.otherColors;
    ++header_.epoch;
  }
  for (const Coloring& coloring : objects.colors) {
    ObjectMarks& marks = marks_.edit(coloring.object);
    marks = {header_.epoch, 0, coloring.color, coloring.age, marks.finalizer};
  }
  for (const Value object : objects.freed) {
    if (!states_[object].exists) continue;
    header_.objects -= countOf(object, states_[object]);
    header_.links -= linksOf(object).size();
    ObjectState& state = states_.edit(object);
    state.links.reset();
    state.exists = false;
  }
}

// A thread's links can be many, so of those only the stretch that changes is saved.
ObjectStates::Saved ObjectStates::save(const event::Objects& objects) const {
  Saved saved{header_};
  for (const Relink& relink : objects.relinks) {
    const std::span<const ObjectLink> links = linksOf(relink.object);
    const std::size_t from = std::min<std::size_t>(relink.from, links.size());
    const std::size_t end = relink.count < links.size()
                                ? links.size()
                                : std::min(from + relink.links.size(), links.size());
    const std::span<const ObjectLink> lost = links.subspan(from, end - from);
    saved.relinks.push_back({relink.object,
                             convert<std::uint32_t>(links.size()),
                             convert<std::uint32_t>(from),
                             {lost.begin(), lost.end()}});
  }
  const auto saveState = [&](Value object) { saved.states.emplace_back(object, states_[object]); };
  const auto saveMarks = [&](Value object) { saved.marks.emplace_back(object, marks_[object]); };
  for (const ObjectFacts& facts : objects.described) saveState(facts.object);
  for (const Value object : objects.freed) {
    if (states_[object].exists) saveState(object);
  }
  for (const FinalizerChange& change : objects.finalizers) saveMarks(change.object);
  for (const StringCopies& each : objects.copies) saveMarks(each.string);
  for (const Coloring& coloring : objects.colors) saveMarks(coloring.object);
  return saved;
}

// All was saved from one state, so the order does not matter, except that whole states go last.
void ObjectStates::restore(const Saved& saved) {
  for (const Relink& relink : saved.relinks) {
    ObjectState::Links& links = editLinks(relink.object);
    links.resize(relink.count);
    std::copy(relink.links.begin(), relink.links.end(), links.begin() + relink.from);
  }
  for (const auto& [object, state] : saved.states) states_.edit(object) = state;
  for (const auto& [object, marks] : saved.marks) marks_.edit(object) = marks;
  header_ = saved.header;
}

}  // namespace moonscope

// Whether a dropped object is still reachable, and which objects a collection will free.
#include <algorithm>
#include <set>

#include "core/explain/narration/narration.h"
#include "core/explain/objects/why.h"
#include "core/explain/quiz/askers.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

// Nobody goes through more by eye, and a choice must fit its button.
constexpr std::size_t mostObjectsAsked = 14;
constexpr std::size_t mostObjectsInChoice = 5;

std::vector<Value> ownObjects(const ObjectGraph& graph) {
  std::vector<Value> objects;
  if (!graph.isQuickToSearch()) return objects;
  graph.forEachObject([&](Value object) {
    if (graph.isColored(object)) objects.push_back(object);
  });
  return objects.size() <= mostObjectsAsked ? objects : std::vector<Value>{};
}

std::optional<Question> askAboutDrop(Replay& replay, const event::Objects& dropped,
                                     const Text& text) {
  const ObjectGraph graph{replay.trace(), replay.world()};
  if (!graph.isColored(dropped.previous) || ownObjects(graph).empty()) return std::nullopt;
  Words words{replay.trace(), text};
  const std::string statement =
      narrate(replay.moment(), replay.events(), text, Detail::WordsOnly).statement;
  const std::optional<Hop> hop = graph.reach().lastHopTo(dropped.previous);
  const bool lives = hop && graph.reach().fateOf(dropped.previous) == Fate::Reachable;
  words.know({{"object", graph.nameOf(dropped.previous)},
              {"statement", statement},
              {"route", routeTo(graph, dropped.previous, text)}});
  return Question{.kind = QuestionKind::WhichChoice,
                  .statement = statement,
                  .prompt = words("objects.ask.reachable"),
                  .choices = {words("objects.ask.yes"), words("objects.ask.no")},
                  .inputHint = words("objects.ask.hint"),
                  .why = words(lives ? "objects.ask.still_reached" : "objects.ask.not_reached"),
                  .rightChoice = lives ? 0U : 1U};
}

// The wrong choices are what the usual misconceptions would give.
std::vector<std::vector<Value>> guessesAt(const ObjectGraph& graph,
                                          const std::vector<Value>& objects) {
  const Reach& reach = graph.reach();
  const auto those = [&](const auto& picks) {
    std::vector<Value> picked;
    std::copy_if(objects.begin(), objects.end(), std::back_inserter(picked), picks);
    return picked;
  };
  const auto isReferredTo = [&](Value object) {
    bool found = false;
    graph.forEachObject([&](Value holder) {
      graph.forEachReference(holder, [&](const Reference& reference) {
        found = found || (reference.target == object && reference.strength != Strength::Weak);
        return !found;
      });
    });
    return found;
  };
  return {{},
          those([&](Value each) { return !isReferredTo(each); }),
          those([&](Value each) { return reach.fateOf(each) != Fate::Reachable; }),
          those([&](Value each) {
            return reach.fateOf(each) == Fate::Garbage &&
                   !reach.findHopTo(each, [](const Hop& /*hop*/) { return true; });
          }),
          those([&](Value each) {
            return graph.isColored(reach.lastHopTo(each).value_or(Hop{each}).holder);
          })};
}

std::optional<Question> askAboutCollection(Replay& replay, const Text& text) {
  const ObjectGraph graph{replay.trace(), replay.world()};
  const std::vector<Value> objects = ownObjects(graph);
  std::vector<Value> freed = objects;
  std::erase_if(freed, [&](Value each) { return graph.reach().fateOf(each) != Fate::Garbage; });
  const auto lingers = [&](Value each) { return graph.reach().fateOf(each) == Fate::Lingering; };
  if (objects.empty() || std::ranges::any_of(objects, lingers) ||
      freed.size() > mostObjectsInChoice)
    return std::nullopt;

  const Words words{replay.trace(), text};
  const auto choiceOf = [&](const std::vector<Value>& chosen) {
    std::vector<std::string> names;
    names.reserve(chosen.size());
    for (const Value object : chosen) names.push_back(graph.nameOf(object));
    return std::pair{chosen.size(), chosen.empty() ? words("objects.ask.none") : words.list(names)};
  };
  std::set<std::pair<std::size_t, std::string>> choices{choiceOf(freed)};
  for (const std::vector<Value>& guess : guessesAt(graph, objects)) {
    if (guess.size() <= mostObjectsInChoice) choices.insert(choiceOf(guess));
  }
  if (choices.size() < 2) return std::nullopt;
  const bool keepsSome = std::ranges::any_of(
      objects, [&](Value each) { return graph.reach().fateOf(each) == Fate::Finalized; });
  Question question{
      .kind = QuestionKind::WhichChoice,
      .statement = "collectgarbage()",
      .prompt = words("objects.ask.freed"),
      .inputHint = words("objects.ask.hint"),
      .why = words(keepsSome ? "objects.ask.but_finalizers" : "objects.ask.unreached")};
  for (const auto& choice : choices) {
    if (choice == choiceOf(freed)) question.rightChoice = question.choices.size();
    question.choices.push_back(choice.second);
  }
  return question;
}

}  // namespace

std::optional<Question> askAboutObjects(Replay& replay, Step step, const Text& text) {
  const auto* found = std::get_if<event::Objects>(&replay.events().at(step).event);
  if (found == nullptr) return std::nullopt;
  const bool drops =
      (found->change == ObjectChange::Assigned || found->change == ObjectChange::Stored) &&
      isNodeKind(found->previous.kind()) && found->link.role != LinkRole::Metatable &&
      found->also.size() < mostSideChanges;  // or the statement may leave some out
  if (!drops && found->change != ObjectChange::Whitened) return std::nullopt;
  const event::Objects objects = *found;
  replay.seek(step);
  return drops ? askAboutDrop(replay, objects, text) : askAboutCollection(replay, text);
}

}  // namespace moonscope

#include "core/explain/narration/story.h"

#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

class Storyteller {
 public:
  Storyteller(const Replay& replay, TableId table, Place place, const Text& text,
              LibraryTables library)
      : events_(replay.events()),
        table_(replay.table(table)),
        words_(replay.trace(), text),
        library_(library) {
    const Value key = table_->keyAt(place);
    const Value value = table_->valueAt(place);
    const std::string entry = indexing(replay.trace(), table, key);
    words_.know({{"index", place.index},
                 {"key", words_.of(key)},
                 {"entry", entry},
                 {"value", literalIn(replay.trace(), entry, value, 60)}});
    if (value.is(Kind::Table)) story_.link = value.asTable();
  }

  Story ofSlot(const SlotState& slot) {
    story_.title = words_(slot.value.isNil() ? "story.slot.empty" : "story.slot");
    tell("story.slot.why");
    if (slot.written == Step{}) {
      tell("story.slot.unused");
    } else {
      tellWriter(slot.written, slot.value);
    }
    return story_;
  }

  Story ofNode(NodeIndex index) {
    const NodeState& node = (*table_)[index];
    if (node.isFree()) {
      story_.title = words_("story.free");
      tell("story.free.why");
      return story_;
    }
    if (node.isLive()) {
      story_.title = words_("story.node");
      tellHome(index, node);
    } else {
      story_.title = words_(node.dead ? "story.dead" : "story.cleared");
      tell(node.dead ? "story.dead.why" : "story.cleared.why");
    }
    tellWriter(node.written, node.value);
    tellArrival(node);
    words_.know({{"next", node.next}});
    if (node.next) tell("story.link");
    return story_;
  }

 private:
  void tell(std::string_view key) { story_.lines.push_back(words_(key)); }

  std::string when(Step step) const {
    return words_("story.when", {{"line", words_.line(events_.at(step).operation.site)},
                                 {"step", events_.countShown({.library = library_}, step)}});
  }

  void tellHome(NodeIndex index, const NodeState& node) {
    words_.know({{"home", node.home}});
    tell(node.home == index ? "story.at_home" : "story.guest");
  }

  void tellWriter(Step step, Value value) {
    if (step == Step{}) return;
    story_.step = step;
    words_.know({{"written", when(step)}});
    const Event& event = events_.at(step).event;
    if (std::holds_alternative<event::Snapshot>(event)) {
      tell("story.found");
    } else if (std::holds_alternative<event::ClearWeak>(event)) {
      tell("story.collected");
    } else {
      tell(value.isNil() ? "story.set_to_nil" : "story.written");
    }
  }

  void tellArrival(const NodeState& node) {
    const Event arrival = events_.at(node.arrived).event;
    words_.know({{"arrived", when(node.arrived)}});
    const std::optional<event::Collision> collision = collisionBefore(node.arrived);
    if (const auto* relocate = std::get_if<event::Relocate>(&arrival); relocate && collision) {
      words_.know({{"from", relocate->from}, {"rival", words_.of(collision->key)}});
      tell("story.displaced");
      story_.step = std::max(story_.step, node.arrived);
      return;
    }
    if (node.arrived > node.written) tell("story.rehashed");
    const auto* insert = std::get_if<event::Insert>(&arrival);
    if (insert != nullptr && insert->node != insert->home && collision) {
      words_.know({{"taken", insert->home}, {"rival", words_.of(collision->occupant)}});
      tell("story.came_second");
    }
  }

  std::optional<event::Collision> collisionBefore(Step step) const {
    for (std::uint32_t back = 1; back <= 4 && back < step.number; ++back) {
      const Event& event = events_.at({step.number - back}).event;
      if (const auto* collision = std::get_if<event::Collision>(&event)) return *collision;
    }
    return std::nullopt;
  }

  const EventReader& events_;
  std::shared_ptr<const TableState> table_;
  Words words_;
  LibraryTables library_;
  Story story_;
};

}  // namespace

Story storyOf(const Replay& replay, TableId table, Place place, const Text& text,
              LibraryTables library) {
  Storyteller teller{replay, table, place, text, library};
  return place.inArray() ? teller.ofSlot(replay.table(table)->array[place.index - 1])
                         : teller.ofNode(place.node());
}

}  // namespace moonscope

// What the card says at each step.
#include <bit>

#include "app/scene/board/board.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

float shareOf(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : convert<float>(part) / convert<float>(whole);
}

// They have a key, dead or not, and no value.
std::uint32_t clearedNodesOf(const TableState& state) {
  std::uint32_t cleared = 0;
  for (std::uint32_t word = 0; word < state.survey.size(); ++word)
    cleared += convert<std::uint32_t>(std::popcount(state.survey[word].emptied));
  for (std::uint32_t index = 0; state.survey.empty() && index < state.nodes.size(); ++index)
    cleared += state.nodes[index].isLive() || state.nodes[index].isFree() ? 0 : 1;
  return cleared;
}

std::string emptySlotsNote(const Text& text, const TableState& state) {
  if (state.liveSlots == state.array.size()) return {};
  return text("scene.empty_places",
              fmt::arg("empty", grouped(state.array.size() - state.liveSlots)),
              fmt::arg("places", grouped(state.array.size())));
}

std::string emptyNodesNote(const Text& text, const TableState& state) {
  const std::uint32_t cleared = clearedNodesOf(state);
  const std::uint32_t free = state.nodes.size() - state.liveNodes - cleared;
  return (free > 0 ? text.counted("scene.free_nodes", free) : "") +
         (free > 0 && cleared > 0 ? " · " : "") +
         (cleared > 0 ? text.counted("scene.cleared_nodes", cleared) : "");
}

// The note for all three rows, and the one that gives the header's bytes in place of its row.
struct MemoryNotes {
  std::string_view plain;
  std::string_view withHeader;
};

Card memoryCard(const Canvas& canvas, const TableState& state, MemoryNotes notes) {
  const Text& text = canvas.text;
  const std::uint64_t header = canvas.trace.bytesOf({});
  const std::uint64_t array = canvas.trace.bytesOf({.arraySize = state.array.size()}) - header;
  const std::uint64_t hash = canvas.trace.bytesOf({.nodeCount = state.nodes.size()}) - header;
  const std::uint64_t longest = std::max({header, array, hash});
  const auto row = [&](std::string_view labelKey, std::uint64_t size, float filled,
                       std::string remark) {
    const float length = shareOf(size, longest);
    return CardRow{.label = text[labelKey],
                   .value = grouped(size) + " B",
                   .remark = std::move(remark),
                   .bars = {{length, length * filled, canvas.theme.accent}},
                   .need = size == 0 ? Need::Least : Need::Most};
  };
  const std::string total = grouped(header + array + hash);
  Card card{text["scene.memory"],
            text(notes.plain, fmt::arg("bytes", total)),
            {row("scene.header", header, 1, {}),
             row("scene.array", array, shareOf(state.liveSlots, state.array.size()),
                 emptySlotsNote(text, state)),
             row("scene.hash_row", hash, shareOf(state.liveNodes, state.nodes.size()),
                 emptyNodesNote(text, state))}};
  card.rows.front().need = Need::Less;
  card.rows.front().noteInstead =
      text(notes.withHeader, fmt::arg("bytes", total), fmt::arg("header", header));
  return card;
}

Card resizeCard(const Canvas& canvas, const Pane& pane) {
  const Text& text = canvas.text;
  const TableShape& before = pane.state.former;
  const TableShape after = pane.state.shape();
  const auto* release = pane.stepAs<event::Release>();
  return {text["scene.before_after"],
          release != nullptr ? text.counted("scene.moved", release->moved) : "",
          {changeRow(canvas, "scene.slots_row", before.arraySize, after.arraySize),
           changeRow(canvas, "scene.nodes_row", before.nodeCount, after.nodeCount),
           changeRow(canvas, "scene.bytes_row", canvas.trace.bytesOf(before),
                     canvas.trace.bytesOf(after))}};
}

Card collisionCard(const Canvas& canvas, const Activity& activity) {
  const Text& text = canvas.text;
  const event::Collision& collision = *activity.collision;
  const bool guest = collision.evictsGuest();
  const auto row = [&](std::string_view labelKey, Value key, NodeIndex home, Color color) {
    return CardRow{text[labelKey], literal(canvas.trace, key, 10),
                   text("scene.belongs", fmt::arg("node", home.value)), color};
  };
  Card card{text["scene.collision"],
            text[guest ? "scene.guest" : "scene.at_home"],
            {row("scene.newcomer", collision.key, collision.node, canvas.theme.active),
             row("scene.occupant", collision.occupant, collision.occupantHome,
                 guest ? canvas.theme.relocation : canvas.theme.accent)}};
  if (activity.freeNode) {
    const std::string mover = literal(canvas.trace, guest ? collision.occupant : collision.key, 10);
    card.rows.push_back({text["scene.free_node"], std::to_string(activity.freeNode.value),
                         text("scene.goes_to", fmt::arg("key", mover)), canvas.theme.relocation});
  } else if (activity.is<event::FreeScan>()) {
    card.rows.push_back({text["scene.free_node"], text["scene.none"], text["scene.so_rehash"],
                         canvas.theme.rehash});
  }
  return card;
}

Card slotCard(const Canvas& canvas, const Pane& pane, std::uint32_t slot) {
  const Text& text = canvas.text;
  return {text["scene.array_key"],
          text["scene.no_hashing"],
          {{text["scene.test"], fmt::format("1 ≤ {} ≤ {}", slot, pane.state.array.size()),
            text["scene.within_array"]},
           {text["scene.slot"], fmt::format("[{}]", slot), {}, canvas.theme.active}}};
}

CardRow visitedRow(const Canvas& canvas, const Visited& visited) {
  CardRow row{canvas.text["scene.visited"], "–"};
  if (!visited.fromStart) row.list.emplace_back("…");
  for (const Value key : visited.keys) row.list.push_back(literal(canvas.trace, key, 8));
  return row;
}

Card traversalCard(const Canvas& canvas, const Pane& pane) {
  const Text& text = canvas.text;
  const auto* visit = pane.stepAs<event::Visit>();
  const std::uint32_t skipped =
      visit != nullptr ? visit->skipped : pane.stepAs<event::Exhausted>()->skipped;
  return {text["scene.traversal"],
          text["scene.traversal_order"],
          {visitedRow(canvas, pane.activity->visited),
           {.label = text["scene.skipped"],
            .value = grouped(skipped),
            .remark = text["scene.without_value"],
            .need = Need::Least},
           {text["scene.gives"],
            visit != nullptr ? literal(canvas.trace, visit->key, 12) + ", " +
                                   literal(canvas.trace, visit->value, 12)
                             : "nil",
            visit != nullptr ? "" : text["scene.the_end"], canvas.theme.active}}};
}

std::optional<Card> cardOfStep(const Canvas& canvas, const Pane& pane, const Activity& activity) {
  const Text& text = canvas.text;
  const auto* write = activity.as<event::Write>();
  const auto* read = activity.as<event::Read>();
  const bool deletes = write != nullptr && write->value.isNil() && !write->previous.isNil();
  if (deletes || activity.is<event::ClearWeak, event::KillKey>())
    return memoryCard(canvas, pane.state, {"scene.still_bytes", "scene.still_bytes_with_header"});
  if (activity.is<event::Release>()) return resizeCard(canvas, pane);
  if (activity.is<event::Visit, event::Exhausted>()) return traversalCard(canvas, pane);
  if (activity.collision) return collisionCard(canvas, activity);
  if (activity.position) return hashingCard(canvas, pane, *activity.position);
  if (activity.is<event::ConvertKey>()) {
    return Card{
        text["scene.conversion"],
        text["scene.same_key"],
        {{text["scene.float"], literal(canvas.trace, activity.operation.key),
          text["scene.no_fraction"], canvas.theme.number},
         {text["scene.integer"], literal(canvas.trace, activity.key), {}, canvas.theme.active}}};
  }
  if (read != nullptr && read->place.inArray()) return slotCard(canvas, pane, read->place.index);
  if (write != nullptr && write->place.inArray() && activity.operation.kind == OperationKind::Set) {
    return slotCard(canvas, pane, write->place.index);
  }
  return std::nullopt;
}

}  // namespace

CardRow changeRow(const Canvas& canvas, std::string_view labelKey, std::uint64_t from,
                  std::uint64_t to) {
  const auto bar = [&](std::uint64_t size, Color color) {
    const float length = shareOf(size, std::max(from, to));
    return Bar{length, length, color};
  };
  const std::string_view change = to > from ? "scene.grows" : "scene.shrinks";
  return {canvas.text[labelKey],
          grouped(from) + " → " + grouped(to),
          canvas.text[from == to ? "scene.same" : change],
          from == to ? std::nullopt : std::optional{canvas.theme.rehash},
          {bar(from, canvas.theme.border), bar(to, canvas.theme.rehash)}};
}

Card cardFor(const Canvas& canvas, const Pane& pane) {
  if (pane.state.isResizing()) return resizeCard(canvas, pane);
  std::optional<Card> card;
  if (pane.activity != nullptr) card = cardOfStep(canvas, pane, *pane.activity);
  return card ? *card : memoryCard(canvas, pane.state, {"scene.bytes", "scene.bytes_with_header"});
}

}  // namespace moonscope::scene

// What the card says at each step.
#include "app/scene/board/board.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

float shareOf(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : convert<float>(part) / convert<float>(whole);
}

Card memoryCard(const Canvas& canvas, const TableState& state, std::string_view noteKey) {
  const Text& text = canvas.text;
  const std::uint64_t header = canvas.trace.bytesOf({});
  const std::uint64_t array = canvas.trace.bytesOf({.arraySize = state.array.size()}) - header;
  const std::uint64_t hash = canvas.trace.bytesOf({.nodeCount = state.nodes.size()}) - header;
  const std::uint64_t longest = std::max({header, array, hash});
  const auto row = [&](std::string_view labelKey, std::uint64_t size, std::uint32_t live,
                       std::uint32_t places) {
    const float length = shareOf(size, longest);
    return CardRow{text[labelKey],
                   grouped(size) + " B",
                   live < places
                       ? text("scene.empty_places", fmt::arg("empty", grouped(places - live)),
                              fmt::arg("places", grouped(places)))
                       : "",
                   std::nullopt,
                   {{length, length * shareOf(live, places), canvas.theme.accent}}};
  };
  Card card{text["scene.memory"],
            text(noteKey, fmt::arg("bytes", grouped(header + array + hash))),
            {row("scene.header", header, 1, 1),
             row("scene.array", array, state.liveSlots, state.array.size()),
             row("scene.hash_row", hash, state.liveNodes, state.nodes.size())}};
  card.rows.front().minor = true;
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

// The keys that next gave before `position`, which counts slots and then nodes.
std::string keysBefore(const Canvas& canvas, const TableState& state, std::uint32_t position) {
  constexpr std::uint32_t reach = 256;
  constexpr int mostKeys = 3;
  std::string keys;
  int found = 0;
  for (std::uint32_t back = 1; back <= position; ++back) {
    const Place place = state.placeAt(position - back);
    if (back <= reach && (!state.has(place) || state.valueAt(place).isNil())) continue;
    if (back > reach || ++found > mostKeys) return "… " + keys;
    keys.insert(0, literal(canvas.trace, state.keyAt(place), 8) + (keys.empty() ? "" : ", "));
  }
  return keys;
}

Card traversalCard(const Canvas& canvas, const Pane& pane) {
  const Text& text = canvas.text;
  const TableState& state = pane.state;
  const auto* visit = pane.stepAs<event::Visit>();
  const std::uint32_t position = visit != nullptr ? state.positionOf(visit->place) : state.places();
  const std::uint32_t skipped =
      visit != nullptr ? visit->skipped : pane.stepAs<event::Exhausted>()->skipped;
  const std::string behind = keysBefore(canvas, state, position);
  return {text["scene.traversal"],
          text["scene.traversal_order"],
          {{text["scene.behind"], behind.empty() ? "–" : behind},
           {text["scene.skipped"], grouped(skipped), text["scene.without_value"]},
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
    return memoryCard(canvas, pane.state, "scene.still_bytes");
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
  return card ? *card : memoryCard(canvas, pane.state, "scene.bytes");
}

}  // namespace moonscope::scene

#include "app/scene/objects/diagram.h"

#include <unordered_set>

#include "app/scene/objects/measures.h"
#include "app/scene/objects/rows.h"
#include "core/text/literal.h"

namespace moonscope::scene::objects {
namespace {

constexpr std::size_t usualRows = 6;
constexpr std::size_t fewestRows = 4;
// Garbage piles up between collections, and would push the living out of the picture.
constexpr std::size_t mostLost = 12;
// A seek draws up a whole stretch of steps, and so searches the heap that many times.
constexpr std::uint32_t mostListed = 3000;
constexpr std::uint64_t mostBytesSearched = 1U << 19U;

// Where there are too many, each distance from the first cards gets no more than a column holds,
// and the picture reaches further instead.
enum class Spreading : std::uint8_t { Freely, ByColumns };

// Spreads outwards from the first cards, breadth first, until the allowance is spent.
class Spreader {
 public:
  Spreader(const ObjectGraph& graph, const Deed& deed, const Brief& brief, const Text& text,
           Spreading spreading, Diagram& diagram)
      : graph_(graph),
        brief_(brief),
        text_(text),
        deed_(deed),
        writer_(graph, deed, brief, text),
        spreading_(spreading),
        diagram_(diagram),
        cards_(diagram.cards),
        searches_(graph.isQuickToSearch() && graph.world().bytes() <= mostBytesSearched &&
                  graph.objectCount() <= mostListed) {}

  // False if it had to leave out some that it could reach.
  bool run() {
    const bool centred = writer_.getsCard(brief_.outlook.centre);
    if (centred) {
      addEssential(brief_.outlook.centre);
    } else if (graph_.hasRoots()) {
      addRoots();
    }
    for (const Hop& hop : brief_.hops) addEssential(hop.holder);
    addEssential(brief_.wanted);
    if (!centred) {
      addEssential(deed_.subject);
      addEssential(deed_.link.target);
    }
    const bool whole = spread(brief_.allowance.cards);
    if (!whole && spreading_ == Spreading::Freely) return false;
    if (searches_ || (!graph_.hasRoots() && graph_.objectCount() <= mostListed)) addStrays(centred);
    return whole;
  }

 private:
  void addRoots() {
    const std::size_t rows = brief_.allowance.rows;
    ObjectCard stack{.object = graph_.mainThread(), .isRoot = true};
    writer_.fill(stack, rows);
    const bool unfolded = brief_.outlook.unfolding.object == Value::table(graph_.globals());
    const std::size_t left = rows - std::min(rows, stack.rows.size() + 1);
    if (std::optional<ObjectCard> globals =
            writer_.globalsCard(unfolded ? rows : std::max({left, rows / 3, fewestRows}))) {
      if (globals->rows.size() > left && brief_.outlook.unfolding.object != stack.object) {
        stack.rows.clear();
        writer_.fill(stack, std::max(rows - std::min(rows, globals->rows.size() + 1), fewestRows));
      }
      keep(std::move(*globals));
    }
    keep(std::move(stack));
  }

  void keep(ObjectCard card) {
    known_.insert(keyOf(card.object));
    card.isEssential = card.isRoot;
    cards_.push_back(std::move(card));
  }

  void addEssential(Value object) {
    add(object);
    for (ObjectCard& card : cards_) card.isEssential |= card.object == object;
  }

  void add(Value object) {
    if (known_.contains(keyOf(object)) || !writer_.getsCard(object)) return;
    ObjectCard card{.object = object, .title = graph_.shortNameOf(object)};
    describe(card);
    const std::size_t rows = std::max(brief_.allowance.rows - 1, fewestRows);
    const bool tall = object == brief_.outlook.unfolding.object ||
                      object == brief_.outlook.centre ||
                      graph_.weaknessOf(object) != Weakness::None;
    writer_.fill(card, tall ? rows : std::clamp(rows / 2, fewestRows, usualRows));
    addNotes(card);
    keep(std::move(card));
  }

  void describe(ObjectCard& card) const {
    const Value object = card.object;
    if (searches_) card.fate = graph_.reach().fateOf(object);
    if (!object.is(Kind::Table)) {
      card.tag = literal(graph_.trace(), object);
      if (card.tag == card.title) card.tag.clear();
      if (object.is(Kind::LuaFunction) && !card.tag.empty()) card.title += "()";
    }
    if (brief_.topic != Topic::Gc) return;
    card.color = graph_.colorOf(object);
    if (!card.color) return;
    if (card.color == GcColor::Dead && !card.fate) card.fate = Fate::Garbage;
    constexpr std::array colors{"graph.white", "graph.gray", "graph.black", "graph.white"};
    constexpr std::array ages{"graph.age_new", "graph.age_survival", "graph.age_old",
                              "graph.age_touched"};
    card.tag = text_[colors.at(ordinal(*card.color))];
    if (const std::optional<GcAge> age = graph_.ageOf(object))
      card.tag = text_[ages.at(ordinal(*age))] + " · " + card.tag;
  }

  void addNotes(ObjectCard& card) const {
    const bool isSubject = card.object == deed_.subject;
    const auto note = [&](std::string_view key) {
      card.rows.push_back(wordsRow(RowKind::Note, text_[key]));
    };
    if (isSubject && diagram_.change == ObjectChange::Barrier) note("graph.barrier");
    if (isSubject && diagram_.change == ObjectChange::Finalizing) {
      if (!graph_.hasLostItsGcField(card.object)) note("graph.finalizing");
    } else if (graph_.finalizerOf(card.object) == Finalizer::Due) {
      note("graph.finalizer_due");
    }
    if (card.object == graph_.runningThread()) note("graph.running");
  }

  // False if the allowance was spent first.
  bool spread(std::size_t most) {
    const float column = convert<float>(brief_.allowance.rows + 1) * ems::row;
    for (std::size_t levelEnd = cards_.size(); spreadTo_ < levelEnd; levelEnd = cards_.size()) {
      float height = 0;
      for (; spreadTo_ < levelEnd; ++spreadTo_) {
        for (std::size_t row = 0; row < cards_[spreadTo_].rows.size(); ++row) {
          const Value pointee = cards_[spreadTo_].rows[row].pointee;
          if (pointee.isNil() || known_.contains(keyOf(pointee))) continue;
          if (cards_.size() >= most) return false;
          if (spreading_ == Spreading::ByColumns && height > column) break;
          add(pointee);
          height += heightOf(cards_.back()) + ems::leastGap;
        }
      }
    }
    return true;
  }

  // Those that no arrow leads to: the unreachable, newest first, or all if there are no roots.
  void addStrays(bool onlyCount) {
    std::vector<Value> strays;
    std::uint32_t count = 0;
    graph_.forEachObject([&](Value object) {
      if (!writer_.getsCard(object) || graph_.isLibrary(object)) return;
      ++count;
      if (!graph_.hasRoots() || graph_.reach().fateOf(object) != Fate::Reachable)
        strays.push_back(object);
    });
    diagram_.scriptObjects = count;
    if (onlyCount) return;
    const auto urgency = [&](Value object) {
      return std::tuple{graph_.finalizerOf(object), !object.is(Kind::Upvalue), object.bits()};
    };
    std::ranges::stable_sort(strays, std::greater{}, urgency);
    const std::size_t most = graph_.hasRoots()
                                 ? std::min(brief_.allowance.cards, cards_.size() + mostLost)
                                 : brief_.allowance.cards;
    for (std::size_t index = 0; index < strays.size() && cards_.size() < most; ++index) {
      add(strays[index]);
      spread(most);
    }
  }

  const ObjectGraph& graph_;
  const Brief& brief_;
  const Text& text_;
  const Deed& deed_;
  const RowWriter writer_;
  const Spreading spreading_;
  Diagram& diagram_;
  std::vector<ObjectCard>& cards_;
  const bool searches_;
  std::unordered_set<std::uint64_t> known_;
  std::size_t spreadTo_ = 0;
};

void markShared(Diagram& diagram, const Text& text) {
  for (ObjectCard& upvalue : diagram.cards) {
    if (!upvalue.object.is(Kind::Upvalue) || upvalue.rows.empty()) continue;
    const auto holders = std::ranges::count_if(diagram.cards, [&](const ObjectCard& card) {
      return std::ranges::count(card.rows, upvalue.object, &Row::pointee) > 0;
    });
    std::string& label = upvalue.rows.front().label;
    if (holders > 1) label = text("graph.shared", fmt::arg("state", label));
  }
}

bool isNew(const Trace& trace, const Deed& deed, const Diagram& before, Value object) {
  if (object.is(Kind::Table) && trace.table(object.asTable()).created > before.step) return true;
  return deed.event != nullptr &&
         std::ranges::count(deed.event->described, object, &ObjectFacts::object) > 0;
}

// A row that only comes out of a fold has not changed.
void markRows(ObjectCard& card, const ObjectCard& earlier, const Deed& deed) {
  const bool wasWhole = std::ranges::count(earlier.rows, RowKind::Fold, &Row::kind) == 0;
  for (Row& row : card.rows) {
    if (row.kind == RowKind::Fold || row.kind == RowKind::Heading) continue;
    const auto old = std::ranges::find(earlier.rows, row.id, &Row::id);
    // What an open upvalue stands for changes in the variable's row.
    if (row.pointsAtCell() && old != earlier.rows.end()) continue;
    row.changed = old == earlier.rows.end()
                      ? wasWhole || (card.object == deed.subject && standsFor(row, deed.link))
                      : old->reference.target != row.reference.target || old->kind != row.kind ||
                            old->reference.role != row.reference.role;
  }
}

void markChanges(const ObjectGraph& graph, const Deed& deed, const Diagram& before,
                 Diagram& diagram) {
  // Where all turn white at once, marking them all would say nothing.
  const bool recolors =
      diagram.change && isCollectors(*diagram.change) && diagram.change != ObjectChange::Whitened &&
      diagram.change != ObjectChange::Swept && diagram.change != ObjectChange::Rested;
  for (ObjectCard& card : diagram.cards) {
    const ObjectCard* earlier = before.find(card.object);
    if (earlier == nullptr) {
      card.changed = !card.isRoot && isNew(graph.trace(), deed, before, card.object);
      continue;
    }
    markRows(card, *earlier, deed);
    card.changed = recolors && card.tag != earlier->tag && card.color != GcColor::White;
  }
}

void addFreed(const ObjectGraph& graph, const Diagram& before, const Text& text, Diagram& diagram) {
  for (const ObjectCard& card : before.cards) {
    if (card.freed || card.isRoot || graph.has(card.object)) continue;
    diagram.cards.push_back(
        {.object = card.object,
         .title = card.title,
         .tag = text[card.object.is(Kind::Upvalue) ? "graph.freed_upvalue" : "graph.freed"],
         .freed = true});
  }
}

}  // namespace

const ObjectCard* Diagram::find(Value object) const {
  const auto found = std::ranges::find(cards, object, &ObjectCard::object);
  return found == cards.end() ? nullptr : &*found;
}

Diagram diagramOf(const ObjectGraph& graph, const Deed& deed, const Brief& brief,
                  const Diagram* before, const Text& text) {
  Diagram diagram{.step = deed.step,
                  .subject = deed.subject,
                  .collector = graph.collector(),
                  .hasRoots = graph.hasRoots(),
                  .foldsFunctions = brief.foldsFunctions,
                  .colorsAreComputed = graph.colorsAreComputed(),
                  .heapObjects = graph.objectCount()};
  if (deed.event != nullptr) {
    diagram.change = deed.event->change;
    diagram.freed = convert<std::size_t>(std::ranges::count_if(deed.event->freed, [&](Value each) {
      return !each.is(Kind::Upvalue) && !graph.isLibrary(each);
    }));
  }
  if (!Spreader{graph, deed, brief, text, Spreading::Freely, diagram}.run()) {
    diagram.cards.clear();
    Spreader{graph, deed, brief, text, Spreading::ByColumns, diagram}.run();
  }
  markShared(diagram, text);
  diagram.colorsAreUnread =
      brief.topic == Topic::Gc && std::ranges::any_of(diagram.cards, [&](const ObjectCard& card) {
        return graph.isColored(card.object) && !card.color && !card.isRoot;
      });
  if (before != nullptr) {
    markChanges(graph, deed, *before, diagram);
    addFreed(graph, *before, text, diagram);
  }
  return diagram;
}

}  // namespace moonscope::scene::objects

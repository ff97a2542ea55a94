#include "app/workbench/actions/exploring.h"

#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/navigation.h"

namespace moonscope::window {
namespace {

using ObjectPart = scene::ObjectTarget::Part;

struct Findings {
  WhyAlive why;
  std::vector<Hop> path;
};

Findings inquireInto(const ObjectGraph& graph, Value object, const Text& text) {
  if (!graph.has(object))
    return {{text("graph.gone", fmt::arg("name", text.code(graph.nameOf(object))))}};
  if (!graph.hasRoots())
    return {{text.code(graph.nameOf(object)), {}, {text["graph.why_needs_roots"]}}};
  return {whyAlive(graph, object, text), graph.reach().pathTo(object)};
}

void takeFindings(ObjectExplorer& explorer, const ObjectExplorer::Inquiry& inquiry,
                  Findings findings) {
  if (inquiry.object != explorer.exploration.selected) return;
  explorer.answered = inquiry;
  explorer.why = std::move(findings.why);
  explorer.exploration.path = std::move(findings.path);
  explorer.exploration.pathAt = inquiry.step;
}

// Tells how to select one if there is none.
std::optional<Value> selectionFor(Workbench& bench) {
  if (!exploresObjects(*bench.run())) return std::nullopt;
  const Value selected = selectedObject(*bench.run());
  if (!selected.isNil()) return selected;
  if (!bench.mode().predicts())
    bench.tell("graph.select_first", fmt::arg("key", keyHint(Command::SelectObject)));
  return std::nullopt;
}

// The last of its card, which is that of its rows if a thread also has one for its calls.
const scene::ObjectTarget* foldOf(const ObjectExplorer& explorer, Value object) {
  const scene::ObjectTarget* found = nullptr;
  for (const scene::ObjectTarget& target : explorer.targets) {
    if (target.part == ObjectPart::Fold && target.object == object) found = &target;
  }
  return found;
}

bool hasSlots(const Run& run, Value object) {
  return object.is(Kind::Table) && run.playback.lead().replay().table(object.asTable()) != nullptr;
}

// The Tables view has no step at this very moment, and its latest shows the table as it is now.
void openTable(Workbench& bench, TableId table) {
  const Step now = bench.run()->playback.step();
  if (bench.run()->trace->table(table).library) bench.showLibrary(LibraryTables::Shown);
  chooseTopic(bench, Topic::Tables);
  Run& run = *bench.run();
  if (const auto latest =
          run.playback.lead().events().previousShown(run.playback.filter(), now.next()))
    run.playback.seek(*latest);
  if (run.excursion) run.excursion->arrivedAt = run.playback.position();
  showTable(bench, table);
}

void addBytesItems(Workbench& bench, Value object, Menu& menu) {
  if (!offersTopic(bench, Topic::Values)) return;
  const ObjectGraph graph{*bench.run()->trace, bench.run()->playback.lead().replay().world()};
  const std::size_t first = menu.items.size();
  for (const scene::ObjectTarget& target : bench.run()->explorer.targets) {
    const LinkRole role = target.link.role;
    const bool isCell = role == LinkRole::Entry || role == LinkRole::Local ||
                        role == LinkRole::Content || role == LinkRole::Open;
    if (target.part != ObjectPart::Row || target.object != object || !isCell) continue;
    // An upvalue's row is the variable that it stands for.
    ObjectLink link = target.link;
    const bool isUpvalue = object.is(Kind::Upvalue);
    if (isUpvalue) link.name = graph.world().objects().states()[object].name;
    menu.items.push_back(
        {bench.text()("graph.do_bytes",
                      fmt::arg("name", isUpvalue ? graph.shortNameOf(object) : target.label)),
         [&bench, object, link] { showBytes(bench, object, link); }});
  }
  if (menu.items.size() > first) menu.items[first].startsGroup = true;
}

}  // namespace

bool exploresObjects(const Run& run) {
  return showsGraph(run.playback.topic()) && run.playback.lead().moment() != nullptr &&
         !run.asking() && run.page() != Guide::Page::Question;
}

Value selectedObject(const Run& run) {
  return exploresObjects(run) ? run.explorer.exploration.selected : Value{};
}

void selectObject(Workbench& bench, Value object) {
  if (!exploresObjects(*bench.run())) return;
  ObjectExplorer& explorer = bench.run()->explorer;
  if (object.isNil()) object = explorer.exploration.outlook.centre;
  if (std::exchange(explorer.exploration.selected, object) == object) return;
  explorer.exploration.path.clear();
  explorer.answered = {};
  explorer.why = {bench.text()["graph.do_why"], {}, {bench.text()["graph.searching"]}};
  refreshWhy(bench);
}

// By kind and number, an order that no change of the picture can turn into a loop.
void selectNextObject(Workbench& bench, Direction direction) {
  const ObjectExplorer& explorer = bench.run()->explorer;
  const auto order = [](Value object) { return std::pair{object.kind(), object.bits()}; };
  std::vector<Value> objects;
  for (const scene::ObjectTarget& target : explorer.targets) {
    if (target.part == ObjectPart::Card) objects.push_back(target.object);
  }
  if (objects.empty()) return;
  std::ranges::sort(objects, {}, order);
  const auto found = std::ranges::find(objects, explorer.exploration.selected);
  const std::optional<std::size_t> now =
      found == objects.end() ? std::nullopt
                             : std::optional{convert<std::size_t>(found - objects.begin())};
  selectObject(bench, objects[nextInRing(now, objects.size(), direction)]);
}

void refreshWhy(Workbench& bench) {
  Run& run = *bench.run();
  const ObjectExplorer::Inquiry inquiry{selectedObject(run), run.playback.step(),
                                        bench.text().language()};
  if (inquiry.object.isNil() || inquiry == run.explorer.answered) return;
  const Cursor& cursor = run.playback.lead();
  // While a step is played in reverse, the replay is still at that one.
  if (!cursor.moment()->world && cursor.replay().step() != inquiry.step) return;
  const World& world = cursor.moment()->world ? *cursor.moment()->world : cursor.replay().world();
  if (const ObjectGraph graph{*run.trace, world};
      graph.isQuickToSearch() || !graph.hasRoots() || !graph.has(inquiry.object))
    return takeFindings(run.explorer, inquiry, inquireInto(graph, inquiry.object, bench.text()));
  // A search cannot be cut short, so the next waits for it.
  if (bench.tasks().find(TaskKind::Why) != nullptr) return;
  bench.tasks().start(
      TaskKind::Why, bench.text()["graph.searching"],
      [&bench, inquiry, world, trace = run.trace, text = bench.text()](Task& /*task*/) {
        return [&bench, inquiry, findings = inquireInto({*trace, world}, inquiry.object, text)] {
          takeFindings(bench.run()->explorer, inquiry, findings);
        };
      });
}

void exploreFrom(Workbench& bench, Value object) {
  Run& run = *bench.run();
  if (!exploresObjects(run)) return;
  const ObjectGraph graph{*run.trace, run.playback.lead().replay().world()};
  const bool isRoot = object == graph.mainThread() || object == Value::table(graph.globals());
  const Value centre = isRoot ? Value{} : object;
  scene::Outlook& outlook = run.explorer.exploration.outlook;
  if (outlook.centre != centre) run.explorer.trail.push_back(std::exchange(outlook.centre, centre));
  run.rigs.front().fit();
  selectObject(bench, object);
}

void exploreSelection(Workbench& bench) {
  if (const std::optional<Value> object = selectionFor(bench)) exploreFrom(bench, *object);
}

void goBackInGraph(Workbench& bench) {
  ObjectExplorer& explorer = bench.run()->explorer;
  if (!exploresObjects(*bench.run()) || explorer.trail.empty()) return;
  const Value left = std::exchange(explorer.exploration.outlook.centre, explorer.trail.back());
  explorer.trail.pop_back();
  selectObject(bench, left);
}

bool backOutOfGraph(Workbench& bench) {
  const Value selected = selectedObject(*bench.run());
  if (selected.isNil()) return false;
  const bool isCentre = selected == bench.run()->explorer.exploration.outlook.centre;
  isCentre ? goBackInGraph(bench) : selectObject(bench, {});
  return true;
}

void unfoldObject(Workbench& bench, Value object) {
  ObjectExplorer& explorer = bench.run()->explorer;
  scene::Unfolding& unfolding = explorer.exploration.outlook.unfolding;
  const scene::ObjectTarget* fold = foldOf(explorer, object);
  if (unfolding.object != object) {
    if (fold != nullptr) unfolding = {object};
  } else if (fold != nullptr && fold->nextPage > unfolding.first) {
    unfolding.first = fold->nextPage;
  } else {
    unfolding = {};
  }
}

void unfoldSelection(Workbench& bench) {
  if (const std::optional<Value> object = selectionFor(bench)) unfoldObject(bench, *object);
}

bool changeBreadth(Run& run, float zoomFactor) {
  int& breadth = run.explorer.exploration.outlook.breadth;
  if (!showsGraph(run.playback.topic()) || !run.rigs.front().fitted()) return false;
  if (zoomFactor > 1 ? breadth == 0 : !run.explorer.hasMore) return false;
  breadth = std::min(breadth + (zoomFactor > 1 ? -1 : 1), scene::Outlook::widest);
  return true;
}

void openSelection(Workbench& bench, Point at) {
  const std::optional<Value> object = selectionFor(bench);
  if (!object) return;
  hasSlots(*bench.run(), *object) ? openTable(bench, object->asTable()) : openObjectMenu(bench, at);
}

void openObjectMenu(Workbench& bench, Point at) {
  const std::optional<Value> object = selectionFor(bench);
  if (!object) return;
  Run& run = *bench.run();
  run.playback.pause();
  Menu menu{at};
  const auto offer = [&](std::string_view label, Command command) {
    menu.items.push_back(
        {bench.text()[label], [&bench, command] { perform(bench, command); }, keyHint(command)});
  };
  offer("graph.do_explore", Command::ExploreObject);
  if (!run.explorer.trail.empty()) offer("graph.do_back", Command::ExploreBack);
  const scene::Unfolding& unfolding = run.explorer.exploration.outlook.unfolding;
  const scene::ObjectTarget* fold = foldOf(run.explorer, *object);
  if (const bool unfolded = unfolding.object == *object; unfolded || fold != nullptr) {
    const bool goesOn = !unfolded || (fold != nullptr && fold->nextPage > unfolding.first);
    offer(goesOn ? "graph.do_unfold" : "graph.do_fold", Command::UnfoldObject);
  }
  if (hasSlots(run, *object)) offer("graph.do_open", Command::OpenObject);
  addBytesItems(bench, *object, menu);
  bench.overlay() = std::move(menu);
}

}  // namespace moonscope::window

#include "app/scene/objects/graph_still.h"

#include <fmt/ranges.h>

#include "app/scene/objects/drawing.h"
#include "app/scene/objects/stretches.h"
#include "app/scene/topics/topic.h"

namespace moonscope::scene {
namespace objects {
namespace {

// In units.
constexpr float leastType = 12.5F;
constexpr float largestType = 25;
constexpr float breadthStep = 0.8F;
// In ems.
constexpr float stripHeight = 2.2F;
constexpr float footHeight = 1.55F;
constexpr float floorMargin = 0.55F;
constexpr float inwardRoom = 1.3F;
constexpr float leastCardArea = 38;  // of a small card, with its share of the gaps
// A long path shows its ends.
constexpr std::size_t firstHops = 2;
constexpr std::size_t lastHops = 3;

struct Frame {
  Rect strip;
  Rect foot;
  Rect viewport;
  Floor floor;
};

Frame frameOf(const Canvas& canvas, const View& view, Topic topic, const Outlook& outlook) {
  const float em = canvas.legible(text_size::key * canvas.spacing);
  const float margin = std::min(viewMargin * canvas.spacing, view.width / 40);
  Frame frame;
  frame.viewport = {0, 0, view.width, view.height};
  frame.strip = frame.viewport.cutTop(stripHeight * em).inset(margin, 0).moved({0, em / 8});
  frame.foot = frame.viewport.cutBottom(topic == Topic::Gc ? footHeight * em : 0).inset(margin, 0);
  const float least = canvas.legible(leastType * canvas.spacing *
                                     std::pow(breadthStep, convert<float>(outlook.breadth)));
  frame.floor = {frame.viewport.inset(0, floorMargin * em), least,
                 std::max(least, largestType * canvas.spacing)};
  frame.floor.area.cutLeft(outlook.centre.isNil() ? margin : std::max(margin, inwardRoom * em));
  return frame;
}

Allowance allowanceOf(const Floor& floor) {
  const float height = floor.area.height / floor.leastEm;
  return {howManyFit(height * floor.area.width / floor.leastEm, leastCardArea, 2),
          howManyFit(height - 2 * ems::foot - ems::leastGap, ems::row, 4)};
}

// From the first hop that the picture can have: the roots themselves have no card, and the registry
// has none on the way to the globals.
std::span<const Hop> drawnPart(std::span<const Hop> path, const ObjectGraph& graph) {
  constexpr std::size_t hopsToRoots = 3;
  for (std::size_t index = std::min(hopsToRoots, path.size()); index-- > 0;) {
    const Value target = path[index].reference.target;
    if (path[index].holder == theRoots || target == graph.mainThread() ||
        target == Value::table(graph.globals()))
      return path.subspan(index + 1);
  }
  return path;
}

bool showsChoice(const Tableau& tableau) {
  return tableau.find(tableau.selected) != nullptr &&
         std::ranges::all_of(tableau.path, [&](const Hop& hop) {
           const SeatedCard* holder = tableau.find(hop.holder);
           return holder != nullptr && std::ranges::any_of(holder->card->rows, [&](const Row& row) {
                    return standsFor(row, hop.reference);
                  });
         });
}

std::vector<Hop> endsOf(std::span<const Hop> path) {
  std::vector<Hop> hops;
  for (std::size_t index = 0; index < path.size(); ++index) {
    if (index < firstHops || index + lastHops >= path.size()) hops.push_back(path[index]);
  }
  return hops;
}

// The script's objects that have no card; none if the heap is too large to count them.
std::optional<std::size_t> objectsLeftOut(const Tableau& tableau) {
  const std::optional<std::uint32_t> all = tableau.diagram.scriptObjects;
  if (!all) return std::nullopt;
  const auto shown =
      convert<std::size_t>(std::ranges::count_if(tableau.cards, [](const SeatedCard& each) {
        return !each.card->isRoot && !each.card->freed;
      }));
  return *all - std::min<std::size_t>(*all, shown);
}

// The most needed first, as the last go where room is short.
std::vector<std::string> notesOf(const Text& text, const Tableau& tableau, Topic topic,
                                 Value centre) {
  const Diagram& diagram = tableau.diagram;
  std::vector<std::string> notes;
  if (topic == Topic::Gc && tableau.telling != Telling::Nothing) {
    if (diagram.colorsAreComputed) notes.push_back(text["graph.computed"]);
    if (diagram.colorsAreUnread) notes.push_back(text["graph.unread"]);
    if (diagram.freed > 0) notes.push_back(text.counted("graph.freed_count", diagram.freed));
  }
  if (const SeatedCard* seated = tableau.find(centre))
    notes.push_back(text("graph.from", fmt::arg("name", seated->card->title)));
  if (topic == Topic::Gc && diagram.collector.mode != GcMode::Incremental)
    notes.push_back(text[diagram.collector.mode == GcMode::Minor ? "graph.minor" : "graph.major"]);
  if (const std::optional<std::size_t> more = objectsLeftOut(tableau); !more) {
    notes.push_back(text.counted("graph.large_heap", diagram.heapObjects));
  } else if (*more > 0) {
    notes.push_back(text.counted("graph.left_out", *more));
  }
  notes.push_back(text[!diagram.hasRoots        ? "graph.no_roots"
                       : diagram.foldsFunctions ? "graph.hidden_functions"
                                                : "graph.hidden"]);
  return notes;
}

void drawNotes(Canvas& canvas, std::vector<std::string> notes, const Rect& line, Align align) {
  const Pen pen{Font::Sans, text_size::note * canvas.spacing, canvas.theme.muted, align};
  const auto joined = [&] { return fmt::format("{}", fmt::join(notes, " · ")); };
  while (!notes.empty() && canvas.leastWidthOf(joined(), pen) > line.width) notes.pop_back();
  canvas.begin(spriteId("graph notes"), Layer::Board, line);
  canvas.write(within(line, align == Align::Left ? 0 : 1, 0.5F), joined(), pen, line.width);
}

// Gives what is left of the strip.
Rect drawName(Canvas& canvas, Topic topic, Rect strip) {
  canvas.begin(spriteId("topic"), Layer::Board, strip);
  const Pen pen{Font::SansBold, text_size::statement * canvas.spacing, canvas.theme.text,
                Align::Left};
  const Rect name =
      canvas.write(within(strip, 0, 0.5F), wordFor(canvas, "topic", topic), pen, strip.width);
  strip.cutLeft(name.width, statementGap * canvas.spacing);
  return strip;
}

void drawSurround(Canvas& canvas, const Tableau& tableau, const Frame& frame, const View& view,
                  Topic topic, Value centre) {
  canvas.begin(spriteId("graph cover"), Layer::Cover, frame.viewport);
  if (view.camera.zoom != 1) {
    canvas.add(Box{{0, 0, view.width, frame.viewport.top}, 0, canvas.theme.panel});
    canvas.add(
        Box{{0, frame.viewport.bottom(), view.width, frame.foot.height}, 0, canvas.theme.panel});
  }
  std::vector<std::string> notes = notesOf(canvas.text, tableau, topic, centre);
  if (topic != Topic::Gc)
    return drawNotes(canvas, std::move(notes), drawName(canvas, topic, frame.strip), Align::Right);
  drawCollectorStrip(canvas, tableau.diagram, frame.strip);
  drawNotes(canvas, std::move(notes), frame.foot, Align::Left);
}

Telling tellingOf(const Subject& subject, const Exploration& exploration, const Diagram& diagram) {
  if (subject.showing == Showing::Question) return Telling::Nothing;
  const bool found =
      diagram.collector.phase > GcPhase::Mark || diagram.change == ObjectChange::Marked;
  // The collector's view does not run ahead of the collector.
  const bool hides = exploration.hidesFates || subject.topic == Topic::Gc;
  return hides && !found ? Telling::Colors : Telling::All;
}

}  // namespace
}  // namespace objects

Still composeGraph(const Subject& subject, Step step, const View& view, const Style& style) {
  using namespace objects;
  const EventReader& events = subject.replay.events();
  const std::optional<Step> latest = events.previousShown({subject.topic}, step.next());
  if (!latest) return composeTopic(events, subject.topic, {}, view, style);
  static const Exploration untouched;
  const Exploration& exploration =
      subject.exploration != nullptr ? *subject.exploration : untouched;
  const Outlook& outlook = exploration.outlook;
  Canvas canvas{events.trace(), style, view};
  const Frame frame = frameOf(canvas, view, subject.topic, outlook);
  const float smallText = std::max(ems::smallText, view.leastText / frame.floor.leastEm);
  Brief brief{subject.topic, outlook, allowanceOf(frame.floor)};
  const ObjectGraph now{events.trace(), subject.replay.world()};
  const bool chosen = subject.showing != Showing::Question && !exploration.selected.isNil();
  const auto path = drawnPart(exploration.path, now);
  const auto stagingAt = [&](Step at) {
    return style.graphs->at(subject.replay, at, brief, frame.floor, smallText, style);
  };
  const auto tableauOf = [&](const Staging& staging) {
    Tableau tableau{staging.diagram, staging.plan, view.camera};
    if (chosen) tableau.selected = exploration.selected;
    if (chosen) tableau.path = path;
    tableau.telling = tellingOf(subject, exploration, staging.diagram);
    tableau.before =
        &staging.diagram == staging.owner->diagrams.data() ? nullptr : &staging.diagram - 1;
    return tableau;
  };
  std::optional<Staging> staging = stagingAt(*latest);
  // The usual picture stays as it is, unless it lacks what the user has chosen.
  if (chosen && outlook.centre.isNil() && now.has(exploration.selected) &&
      !showsChoice(tableauOf(*staging))) {
    brief.wanted = exploration.selected;
    if (exploration.pathAt == *latest) brief.hops = endsOf(path);
    staging.emplace(stagingAt(*latest));
  }
  const Tableau tableau = tableauOf(*staging);
  Scene& scene = canvas.still.scene;
  scene.viewport = frame.viewport;
  scene.bounds = around(frame.viewport.centre() * view.camera.zoom + view.camera.pan,
                        view.width * view.camera.zoom, frame.viewport.height * view.camera.zoom);
  scene.hasMore = objectsLeftOut(tableau) != 0 && view.leastText == 0;
  if (const SeatedCard* seated = tableau.find(chosen ? tableau.selected : tableau.diagram.subject))
    scene.focus = seated->rect;
  drawCards(canvas, tableau);
  LabelPlaces labels = drawFences(canvas, tableau);
  drawRootsHeading(canvas, tableau, frame.viewport.top, labels);
  drawArrows(canvas, tableau, std::move(labels), scene.bounds.right() - tableau.em / 3);
  drawSurround(canvas, tableau, frame, view, subject.topic, outlook.centre);
  return std::move(canvas.still);
}

}  // namespace moonscope::scene

#include "app/scene/compose/table_still.h"

#include "app/scene/board/board.h"

namespace moonscope::scene {
namespace {

// In units. A narrower view has one column fewer, and a narrower board no chains.
constexpr float widthForMostColumns = 640;
constexpr float widthForChains = 560;
constexpr float narrowestStatement = 110;
constexpr float boardGap = 24;
constexpr float tallestEmptyNotice = 150;
constexpr float chainsShare = 0.47F;  // of the board's width
constexpr float nameShare = 0.56F;    // of a column's width
constexpr std::size_t mostColumns = 3;

// A table, or the function that ends a chain of metatables, with its share of the view.
struct Column {
  Value occupant;
  std::shared_ptr<const TableState> state;
  const Hop* onward = nullptr;
  Rect area;

  TableId table() const { return occupant.is(Kind::Table) ? occupant.asTable() : TableId{}; }
};

struct Plan {
  const Activity* activity = nullptr;  // null unless the step is to be shown
  Emphasis emphasis = Emphasis::Table;
  Regions regions;
  std::vector<Column> columns;
};

// Of a long chain, the end shows. A chain that comes round again stops before it repeats a table.
// A rehash needs the whole view.
std::vector<Column> columnsOf(const Situation& situation, const Activity* activity,
                              std::size_t most) {
  if (activity == nullptr || activity->hops.empty()) return {{Value::table(situation.table)}};
  const auto state = situation.stateOf(activity->operation.table);
  if (state && activity->isRehashing(*state)) return {{Value::table(activity->operation.table)}};
  std::vector<Column> columns{{activity->hops.back().handler}};
  for (auto hop = activity->hops.rbegin(); hop != activity->hops.rend() && columns.size() < most;
       ++hop) {
    if (std::ranges::count(columns, hop->table, &Column::table) > 0) break;
    columns.insert(columns.begin(), {Value::table(hop->table), nullptr, &*hop});
  }
  return columns;
}

Plan planOf(const Situation& situation, const View& view) {
  const float unit = unitOf(view);
  Plan plan;
  if (situation.activity && situation.showing == Showing::Step)
    plan.activity = &*situation.activity;
  if (plan.activity != nullptr && plan.activity->isCounting() && view.board)
    plan.emphasis = Emphasis::Census;
  plan.columns = columnsOf(situation, plan.activity,
                           view.width < widthForMostColumns * unit ? 2 : mostColumns);
  for (Column& column : plan.columns) {
    if (column.table()) column.state = situation.stateOf(column.table());
  }
  View shown = view;
  shown.board = view.board && situation.showing != Showing::Blank;
  plan.regions = regionsOf(shown, plan.columns.front().state.get(), plan.emphasis);
  const Rect& viewport = plan.regions.viewport;
  const float margin = plan.regions.margin;
  const float pitch = (viewport.width - margin / 2) / convert<float>(plan.columns.size());
  float left = margin;
  for (Column& column : plan.columns) {
    column.area = {left, viewport.top, pitch - 1.5F * margin, viewport.height - 4 * unit};
    left += pitch;
  }
  return plan;
}

Pane paneOf(const Column& column, const Plan& plan, const Situation& situation, const View& view) {
  const bool active = plan.activity != nullptr && plan.activity->operation.table == column.table();
  return {column.table(),
          *column.state,
          active ? plan.activity : nullptr,
          bandsOf(*column.state, column.area, plan.emphasis, view),
          column.area,
          plan.regions.viewport,
          around(within(plan.regions.header, 0.85F, statementLine)),
          situation.showing == Showing::Blank};
}

void drawTable(Canvas& canvas, const Pane& pane) {
  Scene& scene = canvas.still.scene;
  const HeadingEnds headingEnds = drawHeadings(canvas, pane);
  for (const auto& [part, age] :
       {std::pair{Part::Array, Age::Current}, {Part::Hash, Age::Old}, {Part::Hash, Age::Current}}) {
    const Grid& grid = pane.bandOf(part, age).grid;
    if (grid.count == 0) continue;
    (grid.detail(canvas.unit) == CellDetail::Map ? drawMap : drawCells)(canvas, pane, part, age);
    scene.bounds = scene.bounds.width > 0 ? united(scene.bounds, grid.bounds()) : grid.bounds();
    scene.largestZoom = std::max(scene.largestZoom, 2.5F * canvas.unit / grid.scale);
  }
  if (pane.blank) return;
  if (!pane.isCounting()) {
    drawLinks(canvas, pane);
    drawCursors(canvas, pane);
  }
  if (pane.activity == nullptr) return;
  drawMarks(canvas, pane);
  drawHand(canvas, pane, headingEnds);
}

void drawBoard(Canvas& canvas, const Pane& pane, const Regions& regions) {
  const Rect& board = regions.board;
  if (board.height <= 0) return;
  const Rect ruled = board.inset(regions.margin, 0);
  drawRule(canvas, ruled);
  const Rect area{ruled.left, ruled.top + 5 * canvas.unit, ruled.width,
                  ruled.height - 13 * canvas.unit};
  if (pane.isCounting()) return drawCensus(canvas, pane, area);
  if (pane.activity != nullptr && pane.activity->operation.kind == OperationKind::Length &&
      !pane.activity->is<event::Follow>()) {
    return drawLengthSearch(canvas, pane, area);
  }
  const float gap = boardGap * canvas.unit;
  const float chains = area.width < widthForChains * canvas.unit ? -gap : area.width * chainsShare;
  if (chains > 0) drawChains(canvas, pane, {area.left, area.top, chains, area.height});
  drawCard(canvas, cardFor(canvas, pane),
           {area.left + chains + gap, area.top, area.width - chains - gap, area.height});
}

void drawEmptyTableNotice(Canvas& canvas, const Pane& pane) {
  const float top = pane.bands.nodes.grid.origin.y + 10 * canvas.unit;
  const Rect rect{
      pane.area.left, top, pane.area.width,
      std::min(pane.area.bottom() - top - 10 * canvas.unit, tallestEmptyNotice * canvas.unit)};
  if (rect.height > 40 * canvas.unit)
    drawNotice(canvas, pane.id("empty"), rect, canvas.text["scene.empty_table"]);
}

// In place of a table: one that does not exist at this step, or a metamethod.
void drawNoticeForTable(Canvas& canvas, const Column& column, Step step) {
  std::string_view key = "scene.called";
  if (column.table()) {
    key = canvas.trace.table(column.table()).isFreedBy(step) ? "scene.freed" : "scene.not_yet";
  } else if (!column.occupant.is(Kind::LuaFunction) && !column.occupant.is(Kind::CFunction)) {
    key = "scene.takes_over";
  }
  const Rect rect{column.area.left, column.area.top + 8 * canvas.unit, column.area.width,
                  std::min(column.area.height, noticeHeight * canvas.unit)};
  drawNotice(canvas, spriteId(key, column.occupant.bits()), rect, canvas.text[key]);
}

void drawHeader(Canvas& canvas, const Situation& situation, const Plan& plan) {
  const float unit = canvas.unit;
  const bool alone = plan.columns.size() == 1;
  const bool stated = situation.activity && situation.showing != Showing::Blank;
  for (const Column& column : plan.columns) {
    const Rect strip{column.area.left, 0, column.area.width, plan.regions.header.height};
    const Rect nameArea{strip.left, 0, strip.width * nameShare, strip.height};
    if (!column.table()) {
      canvas.begin(spriteId("handler"), Layer::Board, strip);
      canvas.writeValue(within(strip, 0, nameLine), column.occupant,
                        {Font::MonoBold, 20 * unit, {}, Align::Left}, strip.width);
      continue;
    }
    const TableState* summed =
        alone && situation.showing != Showing::Blank ? column.state.get() : nullptr;
    const float end = drawName(canvas, column.table(), summed, nameArea) + statementGap * unit;
    const Rect rest{end, 0, strip.right() - end, strip.height};
    if (column.onward != nullptr) {
      const Rect divider{strip.right() + 0.75F * plan.regions.margin, column.area.top + 6 * unit,
                         unit, column.area.height - 16 * unit};
      canvas.beginWith(spriteId("divider", column.table().value), Layer::Socket,
                       {divider, 0, faded(canvas.theme.border, ruleOpacity)});
      drawHop(canvas, *column.onward, {end, 0, rest.width + 20 * unit, strip.height},
              column.table() == plan.activity->operation.table ? canvas.theme.active
                                                               : canvas.theme.accent);
    } else if (stated && (alone || rest.width > narrowestStatement * unit)) {
      drawStatement(canvas, *situation.activity, rest);
    }
  }
}

// Under a camera the parts reach beneath the header and the board.
void coverOverflow(Canvas& canvas, const Regions& regions) {
  for (const Rect& rect : {regions.header, regions.board}) {
    canvas.beginWith(spriteId("cover", rect.top > 0), Layer::Cover, {rect, 0, canvas.theme.panel});
  }
  const auto hidden = [&](const auto& each) {
    return !overlap(around(each.rect.centre()), regions.viewport);
  };
  std::erase_if(canvas.still.scene.targets, hidden);
  std::erase_if(canvas.still.scene.links, hidden);
}

}  // namespace

Still composeTables(const Situation& situation, const View& view, const Style& style) {
  Canvas canvas{situation.replay.trace(), style, view};
  const Plan plan = planOf(situation, view);
  canvas.still.scene.viewport = plan.regions.viewport;
  canvas.still.scene.largestZoom = 0;
  std::optional<Pane> onBoard;
  for (const Column& column : plan.columns) {
    if (!column.state) {
      const Step step = situation.replay.step();
      drawNoticeForTable(canvas, column, situation.earlierTable ? step.previous() : step);
      continue;
    }
    const Pane pane = paneOf(column, plan, situation, view);
    drawTable(canvas, pane);
    if (pane.bands.array.grid.count + pane.bands.nodes.grid.count == 0 && !pane.blank &&
        plan.emphasis == Emphasis::Table)
      drawEmptyTableNotice(canvas, pane);
    if (!onBoard || pane.activity != nullptr) onBoard.emplace(pane);
  }
  const Camera& camera = view.camera;
  if (camera.zoom != 1 || camera.pan.x != 0 || camera.pan.y != 0)
    coverOverflow(canvas, plan.regions);
  drawHeader(canvas, situation, plan);
  if (onBoard) drawBoard(canvas, *onBoard, plan.regions);

  Scene& scene = canvas.still.scene;
  scene.largestZoom = std::max(scene.largestZoom * camera.zoom, Scene{}.largestZoom);
  if (scene.bounds.width <= 0) scene.bounds = scene.viewport;
  return std::move(canvas.still);
}

std::optional<PlaceInView> locate(const Situation& situation, const View& view, Place place) {
  const Plan plan = planOf(situation, view);
  for (const Column& column : plan.columns) {
    if (column.table() != situation.table || !column.state || !column.state->has(place)) continue;
    const Pane pane = paneOf(column, plan, situation, view);
    return PlaceInView{pane.rectOf(place), pane.viewport,
                       pane.bandOf(place.part).grid.scale / unitOf(view)};
  }
  return std::nullopt;
}

}  // namespace moonscope::scene

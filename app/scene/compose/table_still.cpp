#include "app/scene/compose/table_still.h"

#include "app/scene/board/board.h"

namespace moonscope::scene {
namespace {

// In units. A narrower view has one column fewer, and a narrower board no chains.
constexpr float widthForMostColumns = 640;
constexpr float widthForChains = 560;

constexpr float boardGap = 24;
constexpr float tallestEmptyNotice = 260;
constexpr float chainsShare = 0.42F;  // of the board's width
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

Emphasis emphasisOf(const Activity& activity) {
  if (activity.isCounting()) return Emphasis::Census;
  const bool searches =
      activity.operation.kind == OperationKind::Length && !activity.is<event::Follow>();
  return searches ? Emphasis::Length : Emphasis::Table;
}

Plan planOf(const Situation& situation, const View& view) {
  const float unit = unitOf(view);
  Plan plan;
  if (situation.activity && situation.showing == Showing::Step)
    plan.activity = &*situation.activity;
  if (plan.activity != nullptr && view.board) plan.emphasis = emphasisOf(*plan.activity);
  plan.columns = columnsOf(situation, plan.activity,
                           view.width < widthForMostColumns * unit ? 2 : mostColumns);
  std::vector<const TableState*> states;
  states.reserve(plan.columns.size());
  for (Column& column : plan.columns) {
    if (column.table()) column.state = situation.stateOf(column.table());
    states.push_back(column.state.get());
  }
  View shown = view;
  shown.board = view.board && situation.showing != Showing::Blank;
  plan.regions = regionsOf(shown, states, plan.emphasis);
  for (std::size_t index = 0; index < states.size(); ++index)
    plan.columns[index].area = plan.regions.column(index, states.size());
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
          situation.showing == Showing::Blank,
          active && !plan.activity->isCounting() ? situation.pointers : std::span<const Pointer>{}};
}

void drawTable(Canvas& canvas, const Pane& pane) {
  Scene& scene = canvas.still.scene;
  Obstacles obstacles{drawHeadings(canvas, pane)};
  for (const auto& [part, age] :
       {std::pair{Part::Array, Age::Current}, {Part::Hash, Age::Old}, {Part::Hash, Age::Current}}) {
    const Grid& grid = pane.bandOf(part, age).grid;
    if (grid.count == 0) continue;
    (grid.detail() == CellDetail::Map ? drawMap : drawCells)(canvas, pane, part, age);
    drawRowIndices(canvas, pane, part, age);
    scene.bounds = scene.bounds.width > 0 ? united(scene.bounds, grid.bounds()) : grid.bounds();
    scene.largestZoom = std::max(scene.largestZoom, 2.5F * canvas.unit / grid.scale);
  }
  if (pane.blank) return;
  if (!pane.isCounting()) {
    drawLinks(canvas, pane);
    obstacles.tags = drawPointers(canvas, pane);
  }
  if (pane.activity == nullptr) return;
  const std::vector<CellId> marked = drawMarks(canvas, pane);
  drawHand(canvas, pane, obstacles);
  drawTabs(canvas, pane, marked);
}

void drawBoard(Canvas& canvas, const Pane& pane, const Plan& plan) {
  const Rect& board = plan.regions.board;
  if (board.height <= 0) return;
  const Rect ruled = board.inset(plan.regions.margin, 0);
  drawRule(canvas, ruled);
  const Rect area{ruled.left, ruled.top + 5 * canvas.spacing, ruled.width,
                  ruled.height - 13 * canvas.spacing};
  if (plan.emphasis == Emphasis::Census && pane.activity != nullptr)
    return drawCensus(canvas, pane, area);
  if (plan.emphasis == Emphasis::Length && pane.activity != nullptr)
    return drawLengthSearch(canvas, pane, area);
  const float gap = boardGap * canvas.spacing;
  const bool listed = area.width >= widthForChains * canvas.unit && !pane.state.nodes.empty();
  const float chains = listed ? area.width * chainsShare : -gap;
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
    const float statement = stated ? leastWidthOfStatement(canvas, *situation.activity) : 0;
    const float end = drawName(canvas, column.table(), summed, nameArea,
                               strip.right() - statement - statementGap * unit) +
                      statementGap * unit;
    const Rect rest{end, 0, strip.right() - end, strip.height};
    if (column.onward != nullptr) {
      const Rect divider{strip.right() + 0.75F * plan.regions.margin, column.area.top + 6 * unit,
                         unit, column.area.height - 16 * unit};
      canvas.beginWith(spriteId("divider", column.table().value), Layer::Socket,
                       {divider, 0, faded(canvas.theme.border, ruleOpacity)});
      drawHop(canvas, *column.onward, {end, 0, rest.width + plan.regions.margin, strip.height},
              column.table() == plan.activity->operation.table ? canvas.theme.active
                                                               : canvas.theme.accent);
    } else if (stated && (alone || rest.width >= statement)) {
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
    if (pane.viewport.height > 0) drawTable(canvas, pane);
    if (pane.bands.array.grid.count + pane.bands.nodes.grid.count == 0 && !pane.blank &&
        plan.emphasis != Emphasis::Census)
      drawEmptyTableNotice(canvas, pane);
    if (!onBoard || pane.activity != nullptr) onBoard.emplace(pane);
  }
  const Camera& camera = view.camera;
  if (camera.zoom != 1 || camera.pan.x != 0 || camera.pan.y != 0)
    coverOverflow(canvas, plan.regions);
  drawHeader(canvas, situation, plan);
  if (onBoard) drawBoard(canvas, *onBoard, plan);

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
    const Grid& grid = pane.bandOf(place.part).grid;
    return PlaceInView{
        pane.rectOf(place), pane.viewport,
        grid.detail() == CellDetail::Full
            ? grid.scale / grid.unit
            : std::min(grid.scale / grid.unit, 0.6F * grid.scale / grid.leastFullScale())};
  }
  return std::nullopt;
}

}  // namespace moonscope::scene

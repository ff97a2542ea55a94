#include "app/scene/compose/table_still.h"

#include "app/scene/board/board.h"
#include "core/text/literal.h"
#include "core/text/words.h"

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
constexpr float framePadding = 6;
constexpr float operatorSize = 56;

// A table, an operand or a handler, with its share of the view.
struct Column {
  std::optional<Value> occupant;  // none is the place of a handler that has not taken over
  std::shared_ptr<const TableState> state;
  const Hop* onward = nullptr;
  bool isHandler = false;
  Rect area;

  TableId table() const {
    return occupant && occupant->is(Kind::Table) ? occupant->asTable() : TableId{};
  }
};

struct Plan {
  const Activity* activity = nullptr;  // null unless the step is to be shown
  Emphasis emphasis = Emphasis::Table;
  Regions regions;
  std::vector<Column> columns;
};

Column handlerAfter(const Hop& hop) {
  return {.occupant = hop.followed ? std::optional{hop.handler} : std::nullopt, .isHandler = true};
}

// The handler stands between the operands, where the operator does. In a narrow view it takes
// the place of the operand that did not supply it.
std::vector<Column> operandColumns(const Activity& activity, std::size_t most) {
  const Hop& last = activity.hops.back();
  const auto operand = [&](Value value) {
    Column column{value};
    for (const Hop& hop : activity.hops) {
      if (hop.object == value) column.onward = &hop;
    }
    return column;
  };
  const Value left = activity.operation.key;
  const Value right = activity.operation.value;
  Column handler = handlerAfter(last);
  // A table is drawn once only.
  if (handler.occupant == left || handler.occupant == right) handler.occupant.reset();
  if (most == mostColumns && left != right) return {operand(left), handler, operand(right)};
  if (!last.followed && left != right) return {operand(left), operand(right)};
  return {operand(last.object), handler};
}

// Of a long chain, the end shows. A chain that comes round again stops before it repeats a table.
std::vector<Column> chainColumns(const std::vector<Hop>& hops, std::size_t most) {
  std::vector<Column> columns;
  const Hop& last = hops.back();
  if (!last.handler.isNil() && last.handler != last.object) columns.push_back(handlerAfter(last));
  for (auto hop = hops.rbegin(); hop != hops.rend() && columns.size() < most; ++hop) {
    if (std::ranges::count(columns, hop->object, &Column::occupant) > 0) break;
    columns.insert(columns.begin(), {hop->object, nullptr, &*hop});
  }
  return columns;
}

// A rehash needs the whole view.
Emphasis emphasisOf(const Situation& situation, const Activity& activity) {
  if (activity.isCounting()) return Emphasis::Census;
  const auto state = situation.stateOf(activity.operation.table);
  if (!activity.hops.empty() && !(state && activity.isRehashing(*state)))
    return Emphasis::Metatables;
  return activity.operation.kind == OperationKind::Length ? Emphasis::Length : Emphasis::Table;
}

std::vector<Column> columnsOf(const Situation& situation, const Plan& plan, std::size_t most) {
  const Activity* activity = plan.activity;
  if (activity == nullptr || activity->hops.empty()) return {{Value::table(situation.table)}};
  if (plan.emphasis != Emphasis::Metatables) return {{Value::table(activity->operation.table)}};
  return activity->isBinaryOperator() ? operandColumns(*activity, most)
                                      : chainColumns(activity->hops, most);
}

Plan planOf(const Situation& situation, const View& view) {
  const float unit = unitOf(view);
  Plan plan;
  if (situation.activity && situation.showing == Showing::Step)
    plan.activity = &*situation.activity;
  if (plan.activity != nullptr && view.board) plan.emphasis = emphasisOf(situation, *plan.activity);
  plan.columns =
      columnsOf(situation, plan, view.width < widthForMostColumns * unit ? 2 : mostColumns);
  std::vector<const TableState*> states;
  states.reserve(plan.columns.size());
  for (Column& column : plan.columns) {
    if (column.table()) column.state = situation.stateOf(column.table());
    states.push_back(column.state.get());
  }
  View shown = view;
  shown.board = view.board && situation.showing != Showing::Blank;
  plan.regions = regionsOf(shown, states, plan.emphasis);
  for (std::size_t index = 0; index < states.size(); ++index) {
    Rect& area = plan.columns[index].area = plan.regions.column(index, states.size());
    if (plan.emphasis == Emphasis::Metatables) area.cutBottom(framePadding * spacingOf(view));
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

// Around an object's name and parts.
Rect frameOf(const Canvas& canvas, const Column& column, const Regions& regions) {
  const float top = framePadding * canvas.spacing;
  return Rect{column.area.left, top, column.area.width, regions.board.top - top}.inset(
      -regions.margin / 2, 0);
}

void drawMetatables(Canvas& canvas, const Situation& situation, const Plan& plan) {
  const std::vector<Column>& columns = plan.columns;
  std::vector<TableId> drawn;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const Column& column = columns[index];
    if (!column.occupant) continue;
    const Rect frame = frameOf(canvas, column, plan.regions);
    canvas.beginWith(spriteId("frame", column.occupant->kind(), column.occupant->bits()),
                     Layer::Board,
                     {frame,
                      cellRadius * canvas.spacing,
                      {},
                      {canvas.theme.border, stroke_width::cell * canvas.spacing}});
    if (column.onward == nullptr) continue;
    Hop hop = *column.onward;
    if (!hop.recorded && column.state) hop.metatable = column.state->metatable;
    const std::size_t next = plan.activity->isBinaryOperator() ? 1 : index + 1;
    MetatableSpot spot{
        .objectFrame = frame,
        .board = plan.regions.board,
        .isCurrent = column.onward == &plan.activity->hops.back() &&
                     plan.activity->is<event::Consult, event::Follow, event::SetMetatable>(),
        .isRepeated = std::ranges::count(drawn, hop.metatable) > 0};
    drawn.push_back(hop.metatable);
    if (next < columns.size()) spot.handlerFrame = frameOf(canvas, columns[next], plan.regions);
    drawMetatable(canvas, hop, hop.metatable ? situation.stateOf(hop.metatable).get() : nullptr,
                  spot);
  }
}

// In place of a table: one that does not exist at this step, another value, or an operator.
void drawInPlaceOfTable(Canvas& canvas, const Column& column, const Plan& plan, Step step) {
  const Rect& area = column.area;
  if (!column.occupant) {
    const Metamethod wanted = plan.activity->hops.front().field.value_or(Metamethod::Index);
    canvas.begin(spriteId("operator"), Layer::Board, area);
    canvas.write(area.centre(), std::string{symbolOf(wanted)},
                 {Font::MonoBold, operatorSize * canvas.spacing, canvas.theme.muted}, area.width);
    return;
  }
  const Value value = *column.occupant;
  std::string words{typeNameOf(value)};
  if (column.table()) {
    const bool isFreed = canvas.trace.table(column.table()).isFreedBy(step);
    words = canvas.text[isFreed ? "scene.freed" : "scene.not_yet"];
  } else if (column.isHandler) {
    words = canvas.text[value.isFunction() ? "scene.called" : "scene.takes_over"];
  }
  const float top = 8 * canvas.unit;
  const float height = plan.emphasis == Emphasis::Metatables
                           ? area.height - 2 * top
                           : std::min(area.height, noticeHeight * canvas.unit);
  drawNotice(canvas, spriteId(words, value.bits()), {area.left, area.top + top, area.width, height},
             words);
}

void drawHeader(Canvas& canvas, const Situation& situation, const Plan& plan) {
  const float unit = canvas.unit;
  const bool alone = plan.columns.size() == 1;
  const bool stated = situation.activity && situation.showing != Showing::Blank;
  for (const Column& column : plan.columns) {
    const Rect strip{column.area.left, 0, column.area.width, plan.regions.header.height};
    const float statement = stated ? leastWidthOfStatement(canvas, *situation.activity) : 0;
    float end = strip.left;
    if (column.table()) {
      const bool sums = alone && situation.showing != Showing::Blank;
      end = drawName(canvas, column.table(), sums ? column.state.get() : nullptr,
                     {strip.left, 0, strip.width * (alone ? nameShare : 1), strip.height},
                     strip.right() - statement - statementGap * unit);
    } else if (column.occupant) {
      const Point start = within(strip, 0, nameLine);
      canvas.begin(spriteId("value", column.occupant->kind(), column.occupant->bits()),
                   Layer::Board, around(start));
      const Pen pen{Font::MonoBold, text_size::tableName * canvas.spacing,
                    canvas.colorOf(*column.occupant), Align::Left};
      end = canvas.writeLiteral(start, *column.occupant, pen, strip.width).right();
    }
    const Rect rest{end + statementGap * unit, 0, strip.right() - end - statementGap * unit,
                    strip.height};
    if (stated && &column == &plan.columns.back() && (alone || rest.width >= statement))
      drawStatement(canvas, *situation.activity, rest);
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
      drawInPlaceOfTable(canvas, column, plan, situation.earlierTable ? step.previous() : step);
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
  if (plan.emphasis == Emphasis::Metatables) {
    drawMetatables(canvas, situation, plan);
  } else if (onBoard) {
    drawBoard(canvas, *onBoard, plan);
  }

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

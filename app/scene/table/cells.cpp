// Slots and nodes, near enough to read. A socket is a place; an entry is what sits in it and moves.
#include "app/scene/table/pane.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr float mostShareOfWas = 0.42F;      // of a dead key's line
constexpr float leastRowIndexPitch = 0.85F;  // in ems

struct TextSpot {
  Point at;
  float size = 0;
  float room = 0;
};

// Where a node's texts go.
struct NodeFace {
  TextSpot index;
  TextSpot key;
  TextSpot value;
  TextSpot next;
};

// A cell that was stretched to fill its row has room for larger type.
float typeScaleOf(const Grid& grid) {
  const float usualWidth = grid.form == CellForm::Slot ? 80 : 84;
  const float stretch = grid.cell.x / (usualWidth * grid.scale);
  return std::min(grid.scale * std::clamp(std::sqrt(stretch), 1.0F, 1.2F), 2.2F * grid.unit);
}

// Where type has a least size, all keys have it, so that long ones need not shrink beside short
// ones.
float briefKeySize(const Grid& grid) {
  return grid.leastText > 0 ? grid.leastText : 29 * grid.scale;
}

NodeFace faceOf(const Grid& grid, const Rect& rect, CellDetail detail, const NodeState& node) {
  const float scale = grid.scale;
  const float room = rect.width - std::min(10 * scale, 0.07F * rect.width);
  if (grid.form == CellForm::TallNode) {
    const float type = typeScaleOf(grid);
    return {{within(rect, 0.5F, 0) - Point{0, 0.54F * grid.labelHeight()},
             14.5F * grid.labelScale(), room},
            {within(rect, 0.5F, 0.225F), 22 * type, room},
            {within(rect, 0.5F, 0.53F), 17.5F * type, room},
            {within(rect, 0.5F, 0.85F), 15 * grid.labelScale(), room}};
  }
  if (detail == CellDetail::Brief)
    return {{}, {rect.centre(), briefKeySize(grid), rect.width - 10 * scale}};
  // An index is narrower than a link by the arrow.
  const float gutter = grid.gutter() * scale;
  // Among many nodes, text that cannot shrink gets the margins too.
  const bool marginless = grid.leastText > 0 && grid.count > fewPlaces;
  const float indexWidth = gutter - (marginless ? 10 : 8.5F) * scale;
  const auto beside = [&](float strip, float down, float size) {
    return TextSpot{within(rect, 0.5F, down) + Point{strip / 2 - (marginless ? scale : 0), 0},
                    size * scale, (marginless ? rect.width - 2 * scale : room) - strip};
  };
  const auto inStrip = [&](float strip, float down) {
    return TextSpot{within(rect, 0, down) + Point{strip / 2 + 2 * scale, 0}, 12.5F * scale, strip};
  };
  return {inStrip(indexWidth, 0.26F), beside(indexWidth, 0.29F, 19),
          beside(node.next ? gutter : indexWidth, 0.745F, 15), inStrip(gutter, 0.76F)};
}

class CellPainter {
 public:
  CellPainter(Canvas& canvas, const Pane& pane, Part part, Age age)
      : canvas_(canvas),
        theme_(canvas.theme),
        pane_(pane),
        grid_(pane.bandOf(part, age).grid),
        detail_(grid_.detail()),
        age_(age) {}

  void slot(std::uint32_t key) {
    const Place place = Place::slot(key);
    const Rect rect = grid_.cellAt(key - 1);
    const bool cut = !pane_.state.has(place);
    age_ = cut ? Age::Old : Age::Current;
    const Value value =
        pane_.blank ? Value{} : (cut ? pane_.state.old : pane_.state).valueAt(place);
    const TextSpot content{rect.centre(),
                           (detail_ == CellDetail::Full ? 19 : 23) * typeScaleOf(grid_),
                           rect.width - 7.5F * grid_.scale};
    if (detail_ == CellDetail::Full) {
      begin("index", place, Layer::Mark, rect);
      writeMono({within(rect, 0.5F, 0) - Point{0, 0.52F * grid_.labelHeight()},
                 14.5F * grid_.labelScale(), rect.width},
                indexText(place), cut ? theme_.rehash : theme_.muted);
    }
    if (value.isNil()) {
      socket(place, rect);
      if (!pane_.blank && !cut) writeMono(content, "nil", theme_.muted);
    } else {
      entry(place, rect, theme_.raised, cut ? theme_.rehash : theme_.border);
      canvas_.writeValue(content.at, value, {Font::Mono, content.size}, content.room);
    }
    if (!cut) offer(place, rect);
  }

  void node(NodeIndex index) {
    const Place place = Place::at(index);
    const Rect rect = grid_.cellAt(index.value);
    const NodeState node =
        pane_.blank ? NodeState{} : (age_ == Age::Old ? pane_.state.old : pane_.state)[index];
    NodeFace face = faceOf(grid_, rect, detail_, node);
    // A value that cannot shrink takes the strip as well, if no link is in it.
    if (canvas_.leastText > 0 && node.isLive() && !node.next &&
        canvas_.widthOf(literal(canvas_.trace, node.value), {Font::Mono, 0}) > face.value.room)
      face.value = {{rect.centre().x, face.value.at.y}, face.value.size, 0.95F * rect.width};
    if (node.isFree()) {
      socket(place, rect);
      freeFace(face, node);
    } else {
      entry(place, rect, node.isLive() ? theme_.raised : theme_.panel,
            node.isLive() ? outlineOf(index, node) : theme_.border);
      node.isLive() ? liveFace(face, node) : emptiedFace(face, node);
      linkFace(face, rect, node);
    }
    if (detail_ == CellDetail::Full) {
      begin("index", place, Layer::Mark, rect);
      writeMono(face.index, indexText(place), theme_.muted);
    }
    if (age_ == Age::Current) offer(place, rect);
  }

 private:
  // At a Resize, what was current goes on as the old part.
  Sprite& begin(std::string_view role, Place place, Layer layer, const Rect& rect) {
    Sprite& sprite = canvas_.begin(pane_.id(role, place.part, place.index, age_), layer, rect);
    if (age_ == Age::Old && pane_.stepAs<event::Resize>() != nullptr) {
      sprite.source = pane_.id(role, place.part, place.index, Age::Current);
    }
    return sprite;
  }

  void socket(Place place, const Rect& rect) {
    begin("socket", place, Layer::Socket, rect);
    const Color outline = age_ == Age::Old ? faded(theme_.rehash, 0.45F) : theme_.border;
    const Stroke stroke{pane_.blank ? theme_.muted : outline, stroke_width::faint * lineScale(),
                        pane_.blank ? 0 : 4 * lineScale()};
    canvas_.outline(rect, cellRadius * grid_.scale, stroke);
  }

  void entry(Place place, const Rect& rect, Color fill, Color outline) {
    Sprite& sprite = begin("entry", place, Layer::Entry, rect);
    if (age_ == Age::Current && pane_.activity != nullptr) setArrival(sprite, place);
    canvas_.add(
        Box{rect, cellRadius * grid_.scale, fill, {outline, stroke_width::cell * lineScale()}});
  }

  void setArrival(Sprite& sprite, Place place) const {
    const auto fly = [&](SpriteId source, const Rect& origin) {
      sprite.entrance = Entrance::Flight;
      sprite.source = source;
      sprite.origin = origin;
    };
    const auto* write = pane_.stepAs<event::Write>();
    const auto* insert = pane_.stepAs<event::Insert>();
    const auto* relocate = pane_.stepAs<event::Relocate>();
    const auto* move = pane_.stepAs<event::Move>();
    if ((write != nullptr && write->place == place && !write->value.isNil()) ||
        (insert != nullptr && insert->node == place.node())) {
      fly(pane_.handId(),
          around(pane_.dock.centre(), sprite.frame.width * 0.6F, sprite.frame.height * 0.6F));
    } else if (relocate != nullptr && relocate->to == place.node()) {
      fly(pane_.entryId(Place::at(relocate->from)), pane_.rectOf(Place::at(relocate->from)));
    } else if (move != nullptr && move->landed && move->to == place) {
      fly(pane_.entryId(move->from, Age::Old), pane_.rectOf(move->from, Age::Old));
    }
  }

  Color outlineOf(NodeIndex index, const NodeState& node) const {
    const auto* relocate = pane_.stepAs<event::Relocate>();
    if (relocate != nullptr && relocate->to == index && age_ == Age::Current)
      return theme_.relocation;
    if (age_ == Age::Old) return theme_.rehash;
    const bool chained = node.next || node.home != index;
    return chained && grid_.form == CellForm::TallNode ? theme_.accent : theme_.border;
  }

  void freeFace(const NodeFace& face, const NodeState& node) {
    if (pane_.blank || age_ == Age::Old || detail_ != CellDetail::Full) return;
    const bool tall = grid_.form == CellForm::TallNode;
    canvas_.write(
        tall ? face.value.at : mix(face.key.at, face.value.at, 0.5F), canvas_.text["scene.free"],
        {Font::Sans, face.value.size * 0.95F, faded(theme_.muted, 0.85F)}, face.value.room);
    if (node.next) writeLink(face.next, node);
  }

  void liveFace(const NodeFace& face, const NodeState& node) {
    canvas_.writeValue(face.key.at, node.key, {Font::MonoBold, face.key.size}, face.key.room);
    if (detail_ != CellDetail::Full) return;
    canvas_.writeValue(face.value.at, node.value, {Font::Mono, face.value.size}, face.value.room);
  }

  // A cleared node keeps its key. Of a dead key Lua keeps only the address.
  void emptiedFace(const NodeFace& face, const NodeState& node) {
    if (node.dead) {
      deadKey(face.key, node.key);
    } else {
      greyKey(face.key, node.key);
    }
    if (detail_ != CellDetail::Full) return;
    const Text& text = canvas_.text;
    const Pen pen{Font::Sans, face.value.size * 0.9F, node.dead ? theme_.bad : theme_.relocation};
    const float room = face.value.room;
    canvas_.write(face.value.at,
                  node.dead ? canvas_.fitting({text["scene.dead_long"], text["scene.dead"],
                                               text["scene.dead_short"]},
                                              pen, room)
                            : canvas_.fitting({text["scene.cleared"], "nil"}, pen, room),
                  pen, room);
  }

  Rect greyKey(const TextSpot& spot, Value key) {
    if (key.isNil()) return writeMono(spot, "?", theme_.muted);
    return canvas_.writeLiteral(spot.at, key, {Font::Mono, spot.size, theme_.muted}, spot.room);
  }

  // What it used to be, struck out: no lookup matches it.
  void deadKey(TextSpot spot, Value key) {
    const std::string& was = canvas_.text["scene.was"];
    const Pen pen{Font::Sans, std::min(spot.size, text_size::note * canvas_.unit), theme_.muted,
                  Align::Left};
    const float lead = canvas_.widthOf(was + " ", pen);
    const bool worded = !key.isNil() && lead < spot.room * mostShareOfWas;
    if (worded) spot = {spot.at + Point{lead / 2, 0}, spot.size, spot.room - lead};
    const Rect struck = greyKey(spot, key);
    canvas_.add(Line{{within(struck, 0, 0.55F), within(struck, 1, 0.55F)},
                     {theme_.bad, stroke_width::cell * lineScale()}});
    if (worded) canvas_.write({struck.left - lead, spot.at.y}, was, pen, lead);
  }

  void linkFace(const NodeFace& face, const Rect& rect, const NodeState& node) {
    const bool tall = grid_.form == CellForm::TallNode;
    if (tall)
      canvas_.add(Line{{within(rect, 0.1F, 0.71F), within(rect, 0.9F, 0.71F)},
                       {theme_.border, lineScale()}});
    if (detail_ != CellDetail::Full || age_ == Age::Old || (!tall && !node.next)) return;
    writeLink(face.next, node);
  }

  void writeLink(const TextSpot& spot, const NodeState& node) {
    std::string words = node.next ? fmt::format("→{}", node.next.value) : canvas_.text["scene.end"];
    if (node.next && grid_.form == CellForm::TallNode)
      words =
          canvas_.fitting({canvas_.text("scene.next", fmt::arg("node", node.next.value)), words},
                          {Font::Mono, spot.size}, spot.room);
    writeMono(spot, std::move(words), node.next ? theme_.accent : theme_.muted);
  }

  Rect writeMono(const TextSpot& line, std::string words, Color color) {
    return canvas_.write(line.at, std::move(words), {Font::Mono, line.size, color}, line.room);
  }

  void offer(Place place, const Rect& rect) {
    canvas_.still.scene.targets.push_back({rect, pane_.table, place});
  }

  float lineScale() const {
    return std::clamp(grid_.scale, 0.75F * canvas_.spacing, 1.5F * canvas_.spacing);
  }

  Canvas& canvas_;
  const Theme& theme_;
  const Pane& pane_;
  const Grid& grid_;
  CellDetail detail_;
  Age age_;
};

}  // namespace

void drawCells(Canvas& canvas, const Pane& pane, Part part, Age age) {
  CellPainter painter{canvas, pane, part, age};
  pane.bandOf(part, age).grid.forEachIn(pane.viewport, [&](std::uint32_t index) {
    part == Part::Array ? painter.slot(index + 1) : painter.node(NodeIndex{index});
  });
}

void drawRowIndices(Canvas& canvas, const Pane& pane, Part part, Age age) {
  const Grid& grid = pane.bandOf(part, age).grid;
  if (grid.indent == 0 || grid.detail() == CellDetail::Full) return;
  const Pen pen{Font::Mono, grid.indexSize(), canvas.theme.muted, Align::Right};
  std::uint32_t stride = grid.detail() == CellDetail::Map ? rowsPerTile(grid, canvas.unit) : 1;
  // An index is centred on its row, or else hangs from the row's top.
  const float height =
      std::max(grid.pitch.y * convert<float>(stride - 1) + grid.cell.y, capitalHeight * pen.size);
  while (stride < grid.rows() &&
         grid.pitch.y * convert<float>(stride) < leastRowIndexPitch * pen.size)
    stride *= 2;
  const float right = grid.origin.x - (grid.pitch.x - grid.cell.x) - rowIndexGap * grid.unit;
  const IndexRange rows = grid.rowsIn(pane.viewport);
  for (std::uint32_t row = rows.first - rows.first % stride; row < rows.end; row += stride) {
    const std::uint32_t first = row * grid.columns;
    const Point at{right, grid.cellAt(first).top + height / 2};
    if (!pane.viewport.contains(at) || (row > 0 && at.y > grid.bounds().bottom())) continue;
    canvas.begin(pane.id("row index", part, age, first), Layer::Mark, around(at));
    canvas.write(
        at, indexText(part == Part::Array ? Place::slot(first + 1) : Place::at(NodeIndex{first})),
        pen, pane.viewport.width);
  }
}

}  // namespace moonscope::scene

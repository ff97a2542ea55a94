// Rings and badges on the places that the step touches, and the focus that the camera follows.
#include "app/scene/table/pane.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t mostSkipsMarked = 128;
constexpr float haloWidth = 6;  // sets a ring off from a map

class MarkPainter {
 public:
  MarkPainter(Canvas& canvas, const Pane& pane)
      : canvas_(canvas), theme_(canvas.theme), pane_(pane), activity_(*pane.activity) {}

  // What the operation has found so far stays marked until it ends.
  void markFindings() {
    if (!activity_.collision && !activity_.is<event::Insert>()) {
      for (const NodeIndex node : activity_.passed)
        badge(Place::at(node), Sign::Cross, theme_.muted);
    }
    if (!activity_.collision || activity_.is<event::Insert>()) return;
    if (activity_.freeNode) ring("free", Place::at(activity_.freeNode), theme_.relocation);
    ring("focus", Place::at(activity_.collision->node), theme_.active);
  }

  const std::vector<CellId>& marked() const { return marked_; }

  void operator()(const event::MainPosition& position) {
    focus(Place::at(position.node), theme_.active);
  }
  void operator()(const event::Probe& probe) { focus(Place::at(probe.node), theme_.active); }
  void operator()(const event::Read& read) {
    verdict(read.place, read.value.isNil() ? Sign::Cross : Sign::Tick);
  }
  void operator()(const event::Write& write) {
    focus(write.place, write.value.isNil() ? theme_.bad : theme_.good);
  }
  void operator()(const event::Collision& collision) { lookAt(Place::at(collision.node)); }
  void operator()(const event::FreeScan& scan) { lookAt(Place::at(scan.found)); }
  void operator()(const event::Link& link) { lookAt(Place::at(link.node)); }
  void operator()(const event::Relocate& relocate) { lookAt(Place::at(relocate.to)); }
  void operator()(const event::Insert& insert) { focus(Place::at(insert.node), theme_.good); }
  void operator()(const event::Resume& resume) { focus(Place::at(resume.node), theme_.active); }
  void operator()(const event::ClearWeak& clear) { focus(clear.place, theme_.bad); }
  void operator()(const event::KillKey& kill) { focus(Place::at(kill.node), theme_.bad); }

  void operator()(const event::Move& move) {
    focus(move.to, move.landed ? theme_.rehash : theme_.active);
    marked_.push_back({move.from, Age::Old});
    // From afar no entry is seen to travel, so the front of the sweep is marked.
    const Grid& old = pane_.bandOf(move.from.part, Age::Old).grid;
    if (old.detail() != CellDetail::Map) return;
    const Rect from = pane_.rectOf(move.from, Age::Old);
    const Rect front = around({old.bounds().centre().x, from.centre().y},
                              old.bounds().width + 10 * canvas_.unit, 2 * canvas_.unit);
    if (!overlap(front, pane_.viewport)) return;
    canvas_.beginWith(pane_.id("sweep"), Layer::Mark, {front, 0, theme_.text});
  }

  void operator()(const event::LengthProbe& probe) {
    if (const auto place = placeOfIndex(canvas_.trace, pane_.state, probe.index))
      verdict(*place, probe.present ? Sign::Tick : Sign::Cross);
  }

  void operator()(const event::Border& border) {
    if (const auto place = placeOfIndex(canvas_.trace, pane_.state, border.length))
      focus(*place, theme_.good);
  }

  void operator()(const event::Visit& visit) {
    markSkipped(pane_.state.positionOf(visit.place), visit.skipped);
    focus(visit.place, theme_.active);
  }

  void operator()(const event::Exhausted& end) { markSkipped(pane_.state.places(), end.skipped); }

  void operator()(const auto& /*elsewhere*/) {}

 private:
  void markSkipped(std::uint32_t position, std::uint32_t skipped) {
    for (std::uint32_t back = 1; back <= std::min({skipped, position, mostSkipsMarked}); ++back)
      badge(pane_.state.placeAt(position - back), Sign::Skip, theme_.muted);
  }

  void verdict(Place place, Sign sign) {
    const Color color = sign == Sign::Tick ? theme_.good : theme_.bad;
    focus(place, color);
    badge(place, sign, color);
  }

  void lookAt(Place place) {
    if (pane_.state.has(place)) canvas_.still.scene.focus = pane_.rectOf(place);
  }

  void focus(Place place, Color color) {
    lookAt(place);
    ring("focus", place, color);
  }

  void ring(std::string_view role, Place place, Color color) {
    if (!pane_.shows({place})) return;
    marked_.push_back({place});
    const Grid& grid = pane_.bandOf(place.part).grid;
    const float unit = canvas_.unit;
    const Rect cell = pane_.rectOf(place);
    const Rect rect = around(cell.centre(), std::max(cell.width, smallestRing * unit),
                             std::max(cell.height, smallestRing * unit));
    canvas_.begin(pane_.id(role, place.part, place.index), Layer::Mark, rect);
    if (grid.detail() == CellDetail::Map)
      canvas_.outline(rect, 0, {theme_.panel, haloWidth * unit});
    const float width = stroke_width::ring * std::clamp(grid.scale, 0.85F * unit, 1.5F * unit);
    canvas_.outline(rect, cellRadius * grid.scale, {color, width});
  }

  void badge(Place place, Sign sign, Color color) {
    const Grid& grid = pane_.bandOf(place.part).grid;
    if (!pane_.shows({place}) || grid.detail() == CellDetail::Map) return;
    const float size =
        (grid.form == CellForm::TallNode ? 20 : 17) * std::min(grid.scale, 1.3F * canvas_.spacing);
    const Rect rect =
        around(within(pane_.rectOf(place), 1, 0) + Point{-0.15F, 0.1F} * size, size, size);
    canvas_.beginWith(pane_.id("badge", place.part, place.index, sign), Layer::Heading,
                      {rect, size / 2, color});
    canvas_.sign(sign, rect.centre(), size * 0.52F, theme_.panel);
  }

  Canvas& canvas_;
  const Theme& theme_;
  const Pane& pane_;
  const Activity& activity_;
  std::vector<CellId> marked_;
};

}  // namespace

std::vector<CellId> drawMarks(Canvas& canvas, const Pane& pane) {
  MarkPainter painter{canvas, pane};
  painter.markFindings();
  std::visit(painter, pane.activity->event);
  return painter.marked();
}

}  // namespace moonscope::scene

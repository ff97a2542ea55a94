// Closures in four columns: prototype, closure, upvalue and stack. An open upvalue's value sits on
// the stack, and moves into the upvalue when it closes.
#include "app/scene/topics/topic.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float titleHeight = 36;
constexpr float leastRowPitch = 44;
constexpr float mostRowPitch = 130;
constexpr float tallestBox = 88;
constexpr float boxCorner = 8;
constexpr float goneDash = 4;  // of the outline of a slot whose scope has ended

// The rows of one column, from its top.
struct Rack {
  Rect boxAt(std::size_t row) const {
    return {area.left, area.top + pitch * convert<float>(row), area.width,
            std::min(pitch * 0.84F, tallest)};
  }

  Rect area;
  float pitch = 0;
  float tallest = 0;
};

template <class T>
std::optional<std::size_t> rowOf(const std::vector<T>& rows, auto&& matches) {
  const auto found = std::find_if(rows.begin(), rows.end(), matches);
  return found == rows.end() ? std::nullopt
                             : std::optional{convert<std::size_t>(found - rows.begin())};
}

class ClosurePainter {
 public:
  ClosurePainter(Canvas& canvas, const event::Closures& closures, Rect area)
      : canvas_(canvas),
        theme_(canvas.theme),
        unit_(canvas.unit),
        now_(closures),
        upvalues_(closures.upvalues) {
    const Rect titles = area.cutTop(titleHeight * unit_);
    keepFitting(convert<std::size_t>(std::max(area.height / (leastRowPitch * unit_), 1.0F)));
    const auto rack = [&](std::string_view titleKey, float from, float to, std::size_t rows) {
      const Rect column{within(area, from, 0).x, area.top, area.width * (to - from), area.height};
      canvas.heading(spriteId(titleKey), Layer::Board, {column.left, within(titles, 0, 0.45F).y},
                     canvas.text[titleKey], {}, column.width);
      return Rack{column,
                  std::min(area.height / convert<float>(std::max(rows, std::size_t{4})),
                           mostRowPitch * unit_),
                  tallestBox * unit_};
    };
    prototypes_ = rack("scene.prototypes", 0, 0.19F, now_.closures.size());
    closures_ = rack("scene.closures", 0.26F, 0.46F, now_.closures.size());
    upvalueRack_ = rack("scene.upvalues", 0.56F, 0.76F, upvalues_.size());
    stack_ = rack("scene.on_stack", 0.82F, 1, upvalues_.size());
  }

  void draw() {
    for (std::size_t row = 0; row < now_.closures.size(); ++row) drawClosure(row);
    for (std::size_t row = 0; row < upvalues_.size(); ++row) drawUpvalue(row);
  }

  std::size_t upvaluesLeftOut() const { return now_.upvalues.size() - upvalues_.size(); }

 private:
  bool concerns(const UpvalueImage& upvalue) const {
    return upvalue.id == now_.upvalue &&
           (now_.change == ClosureChange::Assigned || now_.change == ClosureChange::Closed);
  }

  // The oldest go first, but never the one that the step is about.
  void keepFitting(std::size_t most) {
    while (upvalues_.size() > most)
      upvalues_.erase(upvalues_.begin() + (concerns(upvalues_.front()) ? 1 : 0));
  }

  // A box with two lines of text.
  void drawLabelled(SpriteId id, const Rect& rect, Color outline, const std::string& title,
                    const std::string& detail) {
    const float size = std::min(rect.height * 0.32F, 19 * unit_);
    canvas_.begin(id, Layer::Entry, rect);
    canvas_.add(Box{rect, boxCorner * unit_, theme_.raised, {outline, 1.8F * unit_}});
    canvas_.write(within(rect, 0.5F, 0.34F), title, {Font::MonoBold, size, theme_.text},
                  rect.width - 12 * unit_);
    canvas_.write(within(rect, 0.5F, 0.72F), detail, {Font::Sans, size * 0.78F, theme_.muted},
                  rect.width - 12 * unit_);
  }

  void drawClosure(std::size_t row) {
    const ClosureImage& closure = now_.closures[row];
    const Text& text = canvas_.text;
    const Rect box = closures_.boxAt(row);
    const bool subject = closure.closure == now_.closure;
    if (subject) canvas_.still.scene.focus = box;
    const std::string name = nameIn(canvas_, closure.name);
    const std::string object = literal(canvas_.trace, closure.closure);
    const SpriteId id = spriteId("closure", closure.closure.bits());
    const std::size_t upvalues = closure.upvalues.size();
    const std::string_view counted =
        upvalues < mostUpvaluesShown ? "scene.upvalue_count" : "scene.upvalue_count_at_least";
    drawLabelled(id, box, subject ? theme_.good : theme_.border, name.empty() ? object : name,
                 name.empty() ? text.counted(counted, upvalues) : object);

    // A prototype stands beside the first of its closures.
    const std::size_t first = *rowOf(now_.closures, [&](const ClosureImage& each) {
      return each.prototype == closure.prototype;
    });
    const Rect prototype = prototypes_.boxAt(first);
    if (subject) canvas_.current().origin = prototype;
    if (first == row) {
      drawLabelled(spriteId("prototype", closure.prototype), prototype, theme_.border,
                   text("scene.at_line", fmt::arg("line", closure.line)),
                   text.counted("scene.instructions", closure.instructions));
    }
    drawSwoop(canvas_, spriteId("code of", id), within(box, 0, 0.5F), within(prototype, 1, 0.5F),
              theme_.muted);
    for (std::size_t index = 0; index < closure.upvalues.size(); ++index) {
      const auto target = rowOf(
          upvalues_, [&](const UpvalueImage& each) { return each.id == closure.upvalues[index]; });
      if (!target) continue;
      const float down = convert<float>(index + 1) / convert<float>(closure.upvalues.size() + 1);
      drawSwoop(canvas_, spriteId("captures", id, index), within(box, 1, down),
                within(upvalueRack_.boxAt(*target), 0, 0.5F),
                subject || concerns(upvalues_[*target]) ? theme_.active : theme_.accent);
    }
  }

  void drawUpvalue(std::size_t row) {
    const UpvalueImage& upvalue = upvalues_[row];
    const Rect box = upvalueRack_.boxAt(row);
    const Rect slot = stack_.boxAt(row);
    const bool subject = concerns(upvalue);
    const float size = std::min(box.height * 0.3F, 18 * unit_);
    const auto holder = [&](std::string_view role, const Rect& rect, const std::string& title,
                            float dash) {
      canvas_.begin(spriteId(role, upvalue.id), Layer::Socket, rect);
      canvas_.add(Box{rect, boxCorner * unit_, {}, {theme_.border, 1.5F * unit_, dash * unit_}});
      canvas_.write(within(rect, 0.5F, 0.22F), title, {Font::Mono, size, theme_.text},
                    rect.width - 10 * unit_);
    };
    const auto pocketOf = [&](const Rect& rect) {
      return around(within(rect, 0.5F, 0.68F), rect.width - 12 * unit_, rect.height * 0.46F);
    };
    const auto state = [&](const Rect& rect, std::string_view key) {
      canvas_.write(pocketOf(rect).centre(), canvas_.text[key], {Font::Sans, size, theme_.muted},
                    rect.width - 10 * unit_);
    };
    holder("upvalue", box, nameIn(canvas_, upvalue.name), 0);
    if (upvalue.open) state(box, "scene.open");
    const bool justClosed = subject && now_.change == ClosureChange::Closed;
    if (upvalue.open || justClosed)
      holder("upvalue slot", slot,
             upvalue.slot == 0 ? canvas_.text["scene.other_stack"]
                               : canvas_.text("scene.stack_slot", fmt::arg("slot", upvalue.slot)),
             upvalue.open ? 0 : goneDash);
    if (justClosed && upvalue.slot != 0) state(slot, "scene.scope_ended");
    if (upvalue.open)
      drawSwoop(canvas_, spriteId("points at", upvalue.id), within(box, 1, 0.5F),
                within(slot, 0, 0.5F), theme_.relocation);

    const Rect pocket = pocketOf(upvalue.open ? slot : box);
    if (subject) canvas_.still.scene.focus = pocket;
    canvas_.begin(spriteId("captured", upvalue.id), Layer::Entry, pocket).entrance =
        justClosed ? Entrance::Flight : Entrance::Fade;
    canvas_.add(Box{pocket,
                    6 * unit_,
                    theme_.raised,
                    {subject ? theme_.good : theme_.border, (subject ? 2.6F : 1.3F) * unit_}});
    canvas_.writeValue(pocket.centre(), upvalue.value, {Font::Mono, pocket.height * 0.58F},
                       pocket.width - 8 * unit_);
  }

  Canvas& canvas_;
  const Theme& theme_;
  float unit_;
  const event::Closures& now_;
  std::vector<UpvalueImage> upvalues_;
  Rack prototypes_;
  Rack closures_;
  Rack upvalueRack_;
  Rack stack_;
};

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Closures>& reading) {
  ClosurePainter painter{canvas, reading.now, reading.area};
  painter.draw();
  const std::size_t leftOut = painter.upvaluesLeftOut();
  return {leftOut > 0 ? canvas.text.counted("scene.more_upvalues", leftOut) : "",
          wordFor(canvas, "closure", reading.now.change)};
}

}  // namespace moonscope::scene

// Closures in four columns: prototype, closure, upvalue and stack. An open upvalue's value sits on
// the stack, and moves into the upvalue when it closes.
#include "app/scene/topics/topic.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float titleHeight = 36;
constexpr float leastRowPitch = 54;
constexpr float mostRowPitch = 130;
constexpr float tallestBox = 88;
constexpr float boxCorner = 8;
constexpr float goneDash = 4;  // of the outline of a slot whose scope has ended

// The rows of one column, from its top.
struct Rack {
  Rect boxAt(std::size_t row) const {
    return {area.left, area.top + pitch * convert<float>(row), area.width,
            std::min(pitch * 0.88F, tallest)};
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

// The oldest go first, and those that the step is about last.
template <class T>
void keepFitting(std::vector<T>& rows, std::size_t most, auto&& concerned) {
  while (rows.size() > most) {
    const auto spare = std::ranges::find_if_not(rows, concerned);
    rows.erase(spare == rows.end() ? rows.begin() : spare);
  }
}

class ClosurePainter {
 public:
  ClosurePainter(Canvas& canvas, event::Closures closures, Rect area)
      : canvas_(canvas), theme_(canvas.theme), unit_(canvas.spacing), now_(std::move(closures)) {
    const Rect titles = area.cutTop(titleHeight * unit_);
    const std::size_t most = howManyFit(area.height, leastRowPitch * unit_, 1);
    keepFitting(now_.upvalues, most, [&](const UpvalueImage& each) { return concerns(each.id); });
    keepFitting(now_.closures, most, [&](const ClosureImage& each) {
      return each.closure == now_.closure ||
             std::ranges::any_of(each.upvalues, [&](std::uint32_t id) { return concerns(id); });
    });
    const auto rack = [&](std::string_view titleKey, float from, float to, std::size_t rows) {
      const Rect column{within(area, from, 0).x, area.top, area.width * (to - from), area.height};
      if (rows > 0)
        canvas.heading(spriteId(titleKey), Layer::Board, {column.left, within(titles, 0, 0.45F).y},
                       canvas.text[titleKey], {}, column.width);
      return Rack{column,
                  std::min(area.height / convert<float>(std::max(rows, std::size_t{4})),
                           mostRowPitch * unit_),
                  tallestBox * unit_};
    };
    // The prototypes go where four columns would be too narrow for their words.
    const bool wide = area.width >= 36 * canvas.leastText;
    if (wide) prototypes_ = rack("scene.prototypes", 0, 0.19F, now_.closures.size());
    closures_ = rack("scene.closures", wide ? 0.26F : 0, wide ? 0.46F : 0.3F, now_.closures.size());
    upvalueRack_ =
        rack("scene.upvalues", wide ? 0.56F : 0.39F, wide ? 0.75F : 0.64F, now_.upvalues.size());
    stack_ = rack("scene.on_stack", wide ? 0.8F : 0.7F, 1, now_.upvalues.size());
  }

  void draw() {
    for (std::size_t row = 0; row < now_.closures.size(); ++row) drawClosure(row);
    for (std::size_t row = 0; row < now_.upvalues.size(); ++row) drawUpvalue(row);
  }

  const event::Closures& shown() const { return now_; }

 private:
  bool concerns(std::uint32_t upvalue) const {
    return upvalue == now_.upvalue &&
           (now_.change == ClosureChange::Assigned || now_.change == ClosureChange::Closed);
  }

  // A box with two lines of text.
  void drawLabelled(SpriteId id, const Rect& rect, Color outline, const std::string& title,
                    const std::string& detail) {
    const float size = std::min(rect.height * 0.32F, 19 * unit_);
    canvas_.begin(id, Layer::Entry, rect);
    canvas_.add(Box{rect, boxCorner * unit_, theme_.raised, {outline, 1.8F * unit_}});
    canvas_.write(within(rect, 0.5F, 0.3F), title, {Font::MonoBold, size, theme_.text},
                  rect.width - 4 * unit_);
    canvas_.write(within(rect, 0.5F, 0.72F), detail, {Font::Sans, size * 0.78F, theme_.muted},
                  rect.width - 4 * unit_);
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
    if (prototypes_) drawPrototype(row, *prototypes_);
    for (std::size_t index = 0; index < closure.upvalues.size(); ++index) {
      const auto target = rowOf(now_.upvalues, [&](const UpvalueImage& each) {
        return each.id == closure.upvalues[index];
      });
      if (!target) continue;
      const float down = convert<float>(index + 1) / convert<float>(closure.upvalues.size() + 1);
      drawSwoop(canvas_, spriteId("captures", id, index), within(box, 1, down),
                within(upvalueRack_.boxAt(*target), 0, 0.5F),
                subject || concerns(closure.upvalues[index]) ? theme_.active : theme_.accent);
    }
  }

  // It stands beside the first of its closures.
  void drawPrototype(std::size_t row, const Rack& rack) {
    const ClosureImage& closure = now_.closures[row];
    const std::size_t first = *rowOf(now_.closures, [&](const ClosureImage& each) {
      return each.prototype == closure.prototype;
    });
    const Rect box = rack.boxAt(first);
    if (closure.closure == now_.closure) canvas_.current().origin = box;
    if (first == row) {
      drawLabelled(spriteId("prototype", closure.prototype), box, theme_.border,
                   canvas_.text("scene.at_line", fmt::arg("line", closure.line)),
                   canvas_.text.counted("scene.instructions", closure.instructions));
    }
    drawSwoop(canvas_, spriteId("code of", closure.closure.bits()),
              within(closures_.boxAt(row), 0, 0.5F), within(box, 1, 0.5F), theme_.muted);
  }

  void drawUpvalue(std::size_t row) {
    const UpvalueImage& upvalue = now_.upvalues[row];
    const Rect box = upvalueRack_.boxAt(row);
    const Rect slot = stack_.boxAt(row);
    const bool subject = concerns(upvalue.id);
    const float size = std::min(box.height * 0.3F, 18 * unit_);
    const auto holder = [&](std::string_view role, const Rect& rect, const std::string& title,
                            float dash) {
      canvas_.begin(spriteId(role, upvalue.id), Layer::Socket, rect);
      canvas_.add(Box{rect, boxCorner * unit_, {}, {theme_.border, 1.5F * unit_, dash * unit_}});
      canvas_.write(within(rect, 0.5F, 0.24F), title, {Font::Mono, size, theme_.text},
                    rect.width - 4 * unit_);
    };
    const auto pocketOf = [&](const Rect& rect) {
      return around(within(rect, 0.5F, 0.7F), rect.width - 12 * unit_, rect.height * 0.44F);
    };
    const auto state = [&](const Rect& rect, std::string_view key) {
      canvas_.write(pocketOf(rect).centre(), canvas_.text[key], {Font::Sans, size, theme_.muted},
                    rect.width - 4 * unit_);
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
  event::Closures now_;
  std::optional<Rack> prototypes_;
  Rack closures_;
  Rack upvalueRack_;
  Rack stack_;
};

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Closures>& reading) {
  ClosurePainter painter{canvas, reading.now, reading.area};
  painter.draw();
  const std::size_t upvalues = reading.now.upvalues.size() - painter.shown().upvalues.size();
  const std::size_t closures = reading.now.closures.size() - painter.shown().closures.size();
  const std::string& statement = wordFor(canvas, "closure", reading.now.change);
  if (upvalues + closures == 0) return {{}, statement};
  const std::string older = canvas.text.counted("left_out.older", upvalues + closures);
  if (upvalues > 0 && closures > 0) return {older, statement, older};
  return {canvas.text.counted(upvalues > 0 ? "scene.more_upvalues" : "left_out.closures",
                              upvalues + closures),
          statement, older};
}

}  // namespace moonscope::scene

// The collector: its phase, the list of objects in their real colours, and what it has just freed.
#include <numeric>

#include "app/scene/topics/topic.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// The least that an object's two lines need, with the gap to the next, in ems of the least text.
constexpr Point leastObjectPitch{9.2F, 2.6F};

struct Paint {
  Color fill;
  Color ink;
};

// White, gray and black are the collector's own words, and look the same in both themes.
Paint paintOf(const Theme& theme, GcColor color) {
  constexpr Color dark{20, 22, 30, 255};
  constexpr Color light{236, 238, 245, 255};
  switch (color) {
    case GcColor::White:
      return {light, dark};
    case GcColor::Gray:
      return {{150, 156, 172, 255}, dark};
    case GcColor::Black:
      return {{6, 7, 11, 255}, light};
    default:
      return {{}, theme.bad};
  }
}

SpriteId objectId(const ObjectImage& object) {
  return spriteId("object", object.address, object.type, object.value.bits());
}

void drawPhases(Canvas& canvas, GcPhase current, const Rect& area) {
  const float unit = canvas.spacing;
  const std::size_t count = namesOf(current).size();
  const float gap = 30 * unit;
  const float pitch = (area.width + gap) / convert<float>(count);
  const auto boxOf = [&](std::size_t phase) {
    return Rect{area.left + pitch * convert<float>(phase), area.top + 4 * unit, pitch - gap,
                30 * unit};
  };
  canvas.begin(spriteId("current phase"), Layer::Socket, boxOf(ordinal(current)));
  canvas.pill(boxOf(ordinal(current)), canvas.theme.active, canvas.tint(canvas.theme.active));
  for (std::size_t phase = 0; phase < count; ++phase) {
    const Rect box = boxOf(phase);
    const bool lit = phase == ordinal(current);
    canvas.begin(spriteId("phase", phase), Layer::Board, box);
    canvas.write(box.centre(), wordFor(canvas, "phase", convert<GcPhase>(phase)),
                 {lit ? Font::SansBold : Font::Sans, 16 * unit,
                  lit ? canvas.theme.active : canvas.theme.muted},
                 box.width - 12 * unit);
    if (phase > 0)
      canvas.arrow({within(box, 0, 0.5F) - Point{gap - 5 * unit, 0},
                    within(box, 0, 0.5F) - Point{5 * unit, 0}},
                   {canvas.theme.border, 1.6F * unit}, 7 * unit);
  }
}

enum class Shelf : std::uint8_t { Listed, Freed };

void drawObject(Canvas& canvas, const ObjectImage& object, const Rect& rect, Shelf shelf) {
  const bool freed = shelf == Shelf::Freed;
  const Paint paint = paintOf(canvas.theme, freed ? GcColor::Dead : object.color);
  const bool hollow = paint.fill.alpha == 0;
  const float unit = canvas.spacing;
  canvas.begin(objectId(object), Layer::Entry, rect).entrance =
      freed ? Entrance::Flight : Entrance::Fade;
  canvas.add(Box{rect,
                 7 * unit,
                 paint.fill,
                 {hollow ? paint.ink : canvas.theme.muted, 1.3F * unit, hollow ? 4 * unit : 0}});
  const float size = std::min(rect.height * 0.36F, 19 * unit);
  const bool named = !object.value.isNil();
  canvas.write(within(rect, 0.5F, 0.3F),
               named ? literal(canvas.trace, object.value) : wordFor(canvas, "object", object.type),
               {named ? Font::MonoBold : Font::SansBold, size, paint.ink}, rect.width - 8 * unit);
  std::string state =
      freed ? canvas.text["scene.freed_object"] : wordFor(canvas, "color", object.color);
  if (object.old) state += " · " + canvas.text["scene.old_object"];
  if (object.finalizable) state += " · __gc";
  canvas.write(within(rect, 0.5F, 0.74F), state, {Font::Sans, size * 0.82F, paint.ink},
               rect.width - 8 * unit);
}

bool isNewOrRecolored(const ObjectImage& object, const event::Heap& heap,
                      const event::Heap& previous) {
  const ObjectImage* earlier = findObject(object, previous);
  return earlier != nullptr ? earlier->color != object.color : isNewObject(object, heap, previous);
}

std::string othersNote(const Canvas& canvas, const event::Heap& heap) {
  const std::vector<std::uint32_t>& others = heap.others;
  std::string counts;
  for (std::size_t color = 0; color < std::min(others.size(), namesOf(GcColor{}).size()); ++color) {
    if (others[color] == 0) continue;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", others[color],
                          wordFor(canvas, "color", convert<GcColor>(color)));
  }
  if (counts.empty()) return "";
  const bool cut =
      std::accumulate(others.begin(), others.end(), heap.objects.size()) >= mostObjectsCounted;
  return " · " + canvas.text(cut ? "scene.older_objects_at_least" : "scene.older_objects",
                             fmt::arg("counts", counts));
}

// The grid changes in a few large steps, so that one more object only moves the list along. A list
// that is too long for it shows the page of the first object that has changed.
void drawObjectList(Canvas& canvas, const Reading<event::Heap>& reading, Rect area) {
  const std::vector<ObjectImage>& objects = reading.now.objects;
  const float unit = canvas.spacing;
  const Rect title = area.cutTop(boardHeadingHeight * unit);
  const std::size_t places =
      objects.size() <= 20 ? 20 : std::max<std::size_t>(objects.size(), mostObjectsShown);
  const Point gap{(places > 20 ? 12 : 18) * unit, 6 * unit};
  const Point least = leastObjectPitch * std::max(canvas.leastText, 1.0F);
  const auto columns =
      convert<std::size_t>(keptWithin(std::round(std::sqrt(convert<float>(places) * area.width /
                                                           std::max(area.height, 1.0F) / 2.1F)),
                                      1, (area.width + gap.x) / least.x));
  const std::size_t rows =
      std::min((places + columns - 1) / columns, howManyFit(area.height, least.y, 1));
  const Point pitch{(area.width + gap.x) / convert<float>(columns),
                    std::min(area.height / convert<float>(rows), 84 * unit)};
  const auto changed = [&](const ObjectImage& object) {
    return reading.before != nullptr && isNewOrRecolored(object, reading.now, *reading.before);
  };
  const std::size_t shown = std::min(objects.size(), rows * columns);
  const auto subject = std::ranges::find_if(objects, changed);
  const std::size_t first =
      pageStart(subject == objects.end() ? 0 : convert<std::size_t>(subject - objects.begin()),
                shown, objects.size());
  const std::string order =
      shown == objects.size()
          ? canvas.text["scene.newest_first"]
          : canvas.text("left_out.range", fmt::arg("first", first + 1),
                        fmt::arg("last", first + shown), fmt::arg("count", objects.size()));
  boardHeading(canvas, spriteId("objects"), title, canvas.text["scene.all_objects"],
               order + othersNote(canvas, reading.now));
  for (std::size_t place = 0; place < shown; ++place) {
    const std::size_t index = first + place;
    const ObjectImage& object = objects[index];
    const std::size_t row = place / columns;
    const Rect rect{area.left + pitch.x * convert<float>(place % columns),
                    area.top + pitch.y * convert<float>(row), pitch.x - gap.x, pitch.y - gap.y};
    drawObject(canvas, object, rect, Shelf::Listed);
    if (changed(object)) {
      canvas.begin(spriteId("changed", objectId(object)), Layer::Mark, rect);
      canvas.add(
          Box{inflated(rect, 1.5F * unit), 8 * unit, {}, {canvas.theme.active, 2.6F * unit}});
    }
    // Objects with a finalizer are on a list of their own.
    if (index + 1 == objects.size() || objects[index + 1].finalizable != object.finalizable)
      continue;
    canvas.begin(spriteId("list link", place, places), Layer::Link, rect);
    canvas.arrow({within(rect, 1, 0.5F), within(rect, 1, 0.5F) + Point{gap.x - unit, 0}},
                 {canvas.theme.accent, 1.6F * unit}, 7 * unit);
  }
}

void drawFreed(Canvas& canvas, const event::Heap& heap, const Rect& area) {
  const std::vector<ObjectImage>& freed = heap.freed;
  const std::size_t count = heap.tally ? heap.tally->freed : freed.size();
  if (count == 0) return;
  const Rect tray = boardHeading(
      canvas, spriteId("freed"), area, canvas.text["scene.just_freed"],
      canvas.text.counted(heap.tally ? "scene.objects" : "scene.objects_at_least", count));
  const auto places = howManyFit(
      tray.width, std::max(92 * canvas.spacing, leastObjectPitch.x * canvas.leastText), 1);
  const float pitch = tray.width / convert<float>(places);
  for (std::size_t index = 0; index < std::min(places, freed.size()); ++index) {
    drawObject(canvas, freed[index],
               {tray.left + pitch * convert<float>(index), tray.top, pitch - 8 * canvas.spacing,
                tray.height - 2 * canvas.spacing},
               Shelf::Freed);
  }
}

void drawProgress(Canvas& canvas, const event::Heap& heap, const Rect& strip) {
  const std::optional<GcMode> mode = modeOf(canvas.trace.info.version, heap);
  const auto explain = [&](std::string_view title, std::string_view note) {
    canvas.heading(spriteId("no phases"), Layer::Board, within(strip, 0, 0.43F), canvas.text[title],
                   canvas.text[note], strip.width);
  };
  if (!mode && heap.generational) return explain("scene.phase_unknown", "scene.kind_unknown");
  if (mode && collectsInOneGo(canvas.trace.info.version, *mode))
    return explain("scene.no_phases", "scene.in_one_go");
  drawPhases(canvas, heap.phase, strip);
}

std::string_view modeNote(const Canvas& canvas, const event::Heap& heap) {
  const std::optional<GcMode> mode = modeOf(canvas.trace.info.version, heap);
  if (mode == GcMode::Major) return "scene.major";
  if (heap.generational) return "scene.generational";
  return mode ? "scene.incremental" : "scene.heap_size";
}

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Heap>& reading) {
  const event::Heap& heap = reading.now;
  Rect area = reading.area;
  drawProgress(canvas, heap, area.cutTop(40 * canvas.spacing));
  drawFreed(canvas, heap, area.cutBottom(76 * canvas.spacing));
  drawObjectList(canvas, reading, area);
  return {canvas.text(modeNote(canvas, heap), fmt::arg("kilobytes", grouped(heap.kilobytes))),
          wordFor(canvas, "heap", heap.change)};
}

}  // namespace moonscope::scene

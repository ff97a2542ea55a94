#include "app/scene/topics/topic.h"

#include "app/scene/kit/morph.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

Caption drawLatest(Canvas& canvas, const EventReader& events, Topic topic, Step latest,
                   const Rect& area, Showing showing) {
  const std::optional<Step> earlier = events.latestStep(topic, latest.previous());
  return std::visit(
      [&]<class E>(const E& now) -> Caption {
        if constexpr (TopicEvent<E> && !std::is_same_v<E, event::Objects>) {
          const E* before = earlier ? std::get_if<E>(&events.at(*earlier).event) : nullptr;
          return drawTopic(canvas, Reading<E>{now, before, area, events, latest, showing});
        }
        return {};
      },
      events.at(latest).event);
}

// A topic's picture has a bounded size, so the camera simply magnifies it.
void magnify(Still& still, const Camera& camera) {
  const auto seen = [&](const Rect& rect) {
    return around(rect.centre() * camera.zoom + camera.pan, rect.width * camera.zoom,
                  rect.height * camera.zoom);
  };
  Scene& scene = still.scene;
  for (Sprite& sprite : still.sprites) {
    for (Shape& shape : sprite.shapes) reframe(shape, scene.bounds, seen(scene.bounds));
    sprite.frame = seen(sprite.frame);
    if (sprite.origin) sprite.origin = seen(*sprite.origin);
  }
  for (TableLink& link : scene.links) link.rect = seen(link.rect);
  if (scene.focus) scene.focus = seen(*scene.focus);
  scene.bounds = seen(scene.bounds);
}

void drawCaption(Canvas& canvas, Topic topic, const Caption& caption, const Rect& strip) {
  const float spacing = canvas.spacing;
  const Point start = within(strip, 0, nameLine);
  canvas.begin(spriteId("topic"), Layer::Board, around(start));
  const Pen namePen{Font::SansBold, 23 * spacing, canvas.theme.text, Align::Left};
  const Pen notePen{Font::Sans, text_size::note * spacing, canvas.theme.muted, Align::Left};
  const Pen statementPen{Font::MonoBold, text_size::statement * spacing, canvas.theme.active,
                         Align::Right};
  const Rect name =
      canvas.write(start, wordFor(canvas, "topic", topic), namePen, strip.width * 0.4F);
  const Point noteStart{name.right() + noteGap * spacing,
                        start.y + (name.height - canvas.legible(notePen.size)) * capitalHeight / 2};
  const float shared = strip.right() - noteStart.x - statementGap * spacing;
  const float noteRoom = std::max(shared - canvas.leastWidthOf(caption.statement, statementPen),
                                  canvas.widthOf(caption.briefNote, notePen));
  const Rect note =
      canvas.write(noteStart, canvas.fitting({caption.note, caption.briefNote}, notePen, noteRoom),
                   notePen, noteRoom);
  canvas.write(within(strip, 1, statementLine), caption.statement, statementPen,
               shared - note.width);
}

}  // namespace

Still composeTopic(const EventReader& events, Topic topic, Step step, const View& view,
                   const Style& style, Showing showing) {
  Canvas canvas{events.trace(), style, view};
  const float spacing = canvas.spacing;
  const float header = keptWithin(view.height * 0.1F, 38 * spacing, 50 * spacing);
  Rect area = Rect{0, 0, view.width, view.height - header / 8}.inset(viewMargin * spacing, 0);
  const Rect strip = area.cutTop(header);
  Caption caption;
  if (const std::optional<Step> latest = events.latestStep(topic, step)) {
    caption = drawLatest(canvas, events, topic, *latest, area, showing);
  } else {
    drawNotice(canvas, spriteId("no reading"), area.cutTop(noticeHeight * spacing),
               canvas.text[events.trace().info.topics.has(topic) ? "scene.no_reading"
                                                                 : "scene.not_recorded"]);
  }
  drawCaption(canvas, topic, caption, strip);
  canvas.still.scene.viewport = canvas.still.scene.bounds = {0, 0, view.width, view.height};
  magnify(canvas.still, view.camera);
  return std::move(canvas.still);
}

std::string nameIn(const Canvas& canvas, Value name) {
  constexpr std::size_t longestName = 120;
  if (!name.is(Kind::String)) return {};
  return displayable(canvas.trace.strings[name.asString()].substr(0, longestName));
}

void drawSwoop(Canvas& canvas, SpriteId id, Point from, Point to, Color color) {
  const float head = 9 * canvas.unit;
  const Point end = to - Point{to.x > from.x ? head : -head, 0};
  const float middle = (from.x + end.x) / 2;
  std::vector<Point> points = curveThrough(from, {middle, from.y}, {middle, end.y}, end);
  points.push_back(to);
  canvas.begin(id, Layer::Link, united(around(from), around(to))).entrance = Entrance::Draw;
  canvas.arrow(std::move(points), {color, 2 * canvas.unit}, head);
}

}  // namespace moonscope::scene

#include "app/scene/kit/sprite.h"

#include <numbers>
#include <unordered_map>

#include "app/scene/kit/morph.h"

namespace moonscope::scene {
namespace {

float eased(float progress) { return progress * progress * (3 - 2 * progress); }
float phase(float time, float start, float end) {
  return std::clamp((time - start) / (end - start), 0.0F, 1.0F);
}

// Words and colours change early, so that a traveller can be read on its way. What leaves is gone
// before what arrives appears, so that texts never show through each other.
constexpr float handover = 0.14F;
float leaving(float time) { return 1 - phase(time, 0, handover); }
float arriving(float time) { return phase(time, handover, 0.32F); }

// Sprites that name a source choose first. The others continue their own id.
std::vector<Sprite*> partnersOf(std::vector<Sprite>& before, const std::vector<Sprite>& after) {
  std::unordered_map<SpriteId, Sprite*> unclaimed(before.size());
  for (Sprite& sprite : before) unclaimed.emplace(sprite.id, &sprite);
  std::vector<Sprite*> partners(after.size());
  for (const bool bySource : {true, false}) {
    for (std::size_t index = 0; index < after.size(); ++index) {
      const Sprite& sprite = after[index];
      if (sprite.source.has_value() != bySource) continue;
      const auto claimed = unclaimed.extract(sprite.source.value_or(sprite.id));
      if (claimed) partners[index] = claimed.mapped();
    }
  }
  return partners;
}

Point liftOf(const Sprite& sprite, const Rect& start, float time) {
  if (sprite.entrance != Entrance::Flight) return {};
  const float across = std::abs(start.centre().x - sprite.frame.centre().x);
  const float height = std::min(across * 0.3F, std::max(start.height, sprite.frame.height) * 0.7F);
  return {0, -height * std::sin(time * std::numbers::pi_v<float>)};
}

void moveFrom(Sprite& sprite, Sprite& earlier, float time) {
  const Point lift = liftOf(sprite, earlier.frame, time);
  const Rect frame = mix(earlier.frame, sprite.frame, time);
  std::vector<bool> used(earlier.shapes.size());
  std::size_t firstUnused = 0;
  for (Shape& shape : sprite.shapes) {
    while (firstUnused < used.size() && used[firstUnused]) ++firstUnused;
    std::size_t match = firstUnused;
    while (match < used.size() && (used[match] || !alike(earlier.shapes[match], shape))) ++match;
    if (match < used.size()) {
      used[match] = true;
      blendFrom(shape, earlier.shapes[match], {time, phase(time, 0, 0.28F)});
    } else {
      reframe(shape, sprite.frame, frame);
      fade(shape, arriving(time));
    }
  }
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (used[index]) continue;
    Shape& shape = sprite.shapes.emplace_back(std::move(earlier.shapes[index]));
    reframe(shape, earlier.frame, frame);
    fade(shape, leaving(time));
  }
  earlier.shapes.clear();
  if (lift.y == 0) return;
  for (Shape& shape : sprite.shapes) reframe(shape, {}, around(lift));
}

void travelIn(Sprite& sprite, const Rect& origin, float time) {
  Rect frame = mix(origin, sprite.frame, time);
  frame.top += liftOf(sprite, origin, time).y;
  for (Shape& shape : sprite.shapes) {
    reframe(shape, sprite.frame, frame);
    fade(shape, phase(time, 0, 0.12F));
  }
}

// A socket shows as soon as its entry leaves. Marks wait for what they mark to arrive.
void appear(Sprite& sprite, float time) {
  const bool drawn = sprite.entrance == Entrance::Draw;
  for (Shape& shape : sprite.shapes) {
    if (Line* line = std::get_if<Line>(&shape); line != nullptr && drawn) {
      shorten(*line, phase(time, 0, 0.9F));
      fade(shape, phase(time, 0, 0.1F));
    } else if (drawn) {
      fade(shape, phase(time, 0.85F, 1));
    } else if (sprite.entrance == Entrance::Late || sprite.layer == Layer::Mark ||
               sprite.layer == Layer::Heading) {
      fade(shape, phase(time, 0.6F, 1));
    } else {
      fade(shape, sprite.layer == Layer::Socket ? time : arriving(time));
    }
  }
}

}  // namespace

std::vector<Shape> shapesOf(std::vector<Sprite> sprites) {
  std::size_t count = 0;
  for (const Sprite& sprite : sprites) count += sprite.shapes.size();
  std::vector<Shape> shapes;
  shapes.reserve(count);
  for (std::size_t layer = 0; layer <= ordinal(Layer::Air); ++layer) {
    for (Sprite& sprite : sprites) {
      if (ordinal(sprite.layer) != layer) continue;
      for (Shape& shape : sprite.shapes) {
        if (isVisible(shape)) shapes.push_back(std::move(shape));
      }
    }
  }
  return shapes;
}

std::vector<Shape> shapesBetween(std::vector<Sprite> before, std::vector<Sprite> after,
                                 float progress) {
  const float time = eased(progress);
  const std::vector<Sprite*> partners = partnersOf(before, after);
  for (std::size_t index = 0; index < after.size(); ++index) {
    Sprite& sprite = after[index];
    if (partners[index] != nullptr) {
      moveFrom(sprite, *partners[index], time);
    } else if (sprite.origin) {
      travelIn(sprite, *sprite.origin, time);
    } else {
      appear(sprite, time);
    }
    if (sprite.entrance == Entrance::Flight) sprite.layer = Layer::Air;
  }
  for (Sprite& sprite : before) {
    const float opacity = sprite.layer == Layer::Socket ? 1 - time : leaving(time);
    for (Shape& shape : sprite.shapes) fade(shape, opacity);
  }
  before.insert(before.end(), std::move_iterator{after.begin()}, std::move_iterator{after.end()});
  return shapesOf(std::move(before));
}

}  // namespace moonscope::scene

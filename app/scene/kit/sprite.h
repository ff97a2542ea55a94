// A still is the picture of one step, made of sprites that keep their ids from step to step.
// All motion comes from blending two stills, so an animation always starts where the last ended.
#pragma once

#include <functional>
#include <optional>

#include "app/scene/view.h"

namespace moonscope::scene {

enum class SpriteId : std::uint64_t {};

template <class... Numbers>
SpriteId spriteId(std::string_view role, Numbers... numbers) {
  std::uint64_t hash = std::hash<std::string_view>{}(role);
  ((hash = (hash ^ (hash >> 29U) ^ convert<std::uint64_t>(numbers)) * 0x9e3779b97f4a7c15U), ...);
  return SpriteId{hash};
}

// Bottom to top. The first five move with the camera.
enum class Layer : std::uint8_t { Socket, Entry, Link, Mark, Heading, Cover, Board, Hand, Air };

enum class Entrance : std::uint8_t {
  Fade,
  Late,    // once what was in its way has moved off
  Draw,    // its line grows from the first point
  Flight,  // from its source or origin in an arc, above everything else
};

struct Sprite {
  SpriteId id{};
  Layer layer = Layer::Board;
  Rect frame;  // its shapes move with this
  std::vector<Shape> shapes;

  // These describe the way into this step only.
  Entrance entrance = Entrance::Fade;
  std::optional<SpriteId> source;  // the sprite of the step before that turns into this one
  std::optional<Rect> origin;      // where it starts if there is none
};

struct Still {
  std::vector<Sprite> sprites;
  Scene scene;  // all but the shapes
};

std::vector<Shape> shapesOf(std::vector<Sprite> sprites);
std::vector<Shape> shapesBetween(std::vector<Sprite> before, std::vector<Sprite> after,
                                 float progress);

}  // namespace moonscope::scene

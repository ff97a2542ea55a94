// A step as a 16:9 slide: the scene, its narration beside it, and the Lua release and seed.
// Every step has the same frame.
#pragma once

#include "app/export/picture.h"
#include "app/export/storyboard_cursor.h"

namespace moonscope::figure {

inline constexpr float slideWidth = 1280;
inline constexpr float slideHeight = 720;

Picture slideOf(const StoryboardCursor& cursor, float progress = 1);
Picture lessonSlideOf(const StoryboardCursor& cursor);

}  // namespace moonscope::figure

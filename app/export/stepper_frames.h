// The pictures of the page for the browser. Each distinct shape is held once, as SVG, and a frame
// is a list of their numbers.
#pragma once

#include <unordered_map>

#include "app/export/storyboard_cursor.h"

namespace moonscope::figure {

class StepperFrames {
 public:
  // The cursor's step on a wide screen, in `count` frames that end at rest, and on a narrow one,
  // where the C source is apart from the picture: the attributes that the page's script reads.
  std::string attributesOf(const StoryboardCursor& cursor, int count);
  std::string frameOf(const std::vector<scene::Shape>& shapes);
  const std::string& shapes() const { return shapes_; }

 private:
  std::string wideLayout(const StoryboardCursor& cursor, int count);
  std::string narrowLayout(const StoryboardCursor& cursor);
  std::string listingLayout(const StoryboardCursor& cursor);

  std::unordered_map<std::string, std::size_t> numbers_;
  std::string shapes_;
};

}  // namespace moonscope::figure

// Lua's C source around a step's line, with the variables under it.
#pragma once

#include "app/scene/view.h"
#include "core/explain/source/source_view.h"

namespace moonscope::scene {

inline constexpr float listingPitch = 1.3F;  // of its rows, in ems

struct SourceFrame {
  Rect area;
  float size = 16;  // of its type
  Color lit;
  // Where a name was followed to. By default it is the step's function, or a value's declarations.
  const CDefinition* followed = nullptr;
  // The first line in view, counted in the listing. By default the step's line is in the middle.
  std::optional<std::size_t> top;
  float roomForBack = 0;  // before the heading, when the view is away from the step
};

// A name in the listing, which may lead somewhere.
struct SourceName {
  Rect rect;
  std::string_view name;
  const CFile* file = nullptr;
};

struct SourceCard {
  std::vector<Shape> shapes;
  std::vector<SourceName> names;
  std::vector<std::pair<Rect, std::string_view>> cutLines;  // with their whole text
  std::size_t top = 0;
  bool isAway = false;        // at a followed name, or scrolled out of the step's function
  bool showsLitLine = false;  // with a line on either side
};

SourceCard buildSourceCard(const SourceView& view, const SourceFrame& frame, const Style& style);

// What takes its place: the outline's line, and why there is no source.
std::string standIn(const Outline& outline, const Failure& why);

// The variables that are labelled in the picture, in the order of their colours.
std::vector<Pointer> pointersOf(const SourceView& view);

}  // namespace moonscope::scene

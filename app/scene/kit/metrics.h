// Measures that several parts of the picture share. Lengths are in units: see Canvas::unit.
#pragma once

namespace moonscope::scene {

namespace text_size {
inline constexpr float note = 14.5F;  // beside a name or a heading
inline constexpr float body = 15;
inline constexpr float key = 16;  // in the hand, and on the number line
inline constexpr float heading = 17;
inline constexpr float statement = 18;
inline constexpr float notice = 18;
inline constexpr float tableName = 24;
}  // namespace text_size

namespace stroke_width {
inline constexpr float faint = 1.4F;  // empty places, and links in the background
inline constexpr float cell = 1.6F;
inline constexpr float pill = 1.7F;
inline constexpr float arrow = 1.8F;
inline constexpr float strong = 2.2F;  // arrows and brackets that the step is about
inline constexpr float ring = 2.8F;
}  // namespace stroke_width

inline constexpr float lineHeight = 1.22F;  // in ems, of lines set close
inline constexpr float monoWidth = 0.6F;    // in ems
inline constexpr float viewMargin = 22;
inline constexpr float cellRadius = 8;
inline constexpr float smallestRing = 12;
// Under a small scale, a cell's arrows and cursors keep this much of their size.
inline constexpr float leastMarkScale = 0.8F;

// Words that would have to shrink below this share are shortened or left out.
inline constexpr float tolerableShrink = 0.85F;
inline constexpr float ruleOpacity = 0.6F;

// How far down the header strip its texts are centred, which puts their baselines level.
inline constexpr float nameLine = 0.56F;
inline constexpr float statementLine = 0.58F;
// From a name in that strip to the note after it, and on to the statement.
inline constexpr float noteGap = 12;
inline constexpr float noteDrop = 3;
inline constexpr float statementGap = 14;

}  // namespace moonscope::scene

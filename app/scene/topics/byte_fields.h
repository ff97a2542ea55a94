// The blocks of a Bytes event as labelled fields, and the two ways of drawing them.
#pragma once

#include "app/scene/topics/topic.h"

namespace moonscope::scene {

struct ByteField {
  bool isPadding() const { return !kind; }

  std::string name;  // in Lua's source
  std::optional<FieldKind> kind;
  std::string digits;           // two for each byte; blank for padding
  std::size_t unusedBytes = 0;  // at its end
  std::string meaning;
  Color color;
  std::optional<BlockRole> pointsTo;
  std::size_t rank = 0;  // where room is short, the highest go first
};

// A variable, slot or node, with its padding.
std::vector<ByteField> cellFieldsOf(const Canvas& canvas, const event::Bytes& bytes);

struct ObjectFields {
  const MemoryBlock* block = nullptr;
  Value value;
  std::vector<ByteField> fields;
  std::optional<ByteField> content;  // a string's text or a userdata's payload
  std::size_t contentBytes = 0;      // of which it has the first
};
std::optional<ObjectFields> objectFieldsOf(const Canvas& canvas, const event::Bytes& bytes,
                                           BlockRole role);

Color colorOfField(const Theme& theme, const StructField& field);

inline constexpr float leastBytePitch = 1.6F;  // in ems
// Each in a box of its own, sharing the width. Returns the boxes.
std::vector<Rect> drawByteBoxes(Canvas& canvas, const ByteField& field, const Rect& rect);

// As a card with a row for each field, at the top of the area. Returns what it covers.
Rect drawObject(Canvas& canvas, const ObjectFields& object, const Rect& area, float em);
float leastHeightOf(const ObjectFields& object, float em);

// Two panels: the value's tag bit by bit, and the same cell in other releases.
void drawTagBits(Canvas& canvas, const event::Bytes& bytes, const Rect& area);
void drawOtherReleases(Canvas& canvas, const event::Bytes& bytes, const Rect& area);

}  // namespace moonscope::scene

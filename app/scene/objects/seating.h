// A cast in columns, at one size of type. Lengths are in ems. Costs are counted in columns passed
// by an arrow: one that leads to the very next column is free.
#pragma once

#include "app/scene/objects/stacking.h"

namespace moonscope::scene::objects {

enum class Admission : std::uint8_t {
  All,      // or it gives up
  Most,     // wherever there is room, the essential first
  Nearest,  // of many: only next to their parents, so that the picture stays a tree
};

class Seating {
 public:
  struct Column {
    std::vector<std::size_t> members;  // from the top
    float width = 0;
  };

  Seating(const std::vector<Member>& cast, Point room, Admission admission);

  bool isComplete() const;
  // Of a complete seating: the length and the crossings of its arrows, and the lack of width.
  float cost() const;
  // Moves one card at a time for as long as that lowers the cost.
  void untangle();

  const std::vector<Member>& cast() const { return *stacking_.cast; }
  const Stacking& stacking() const { return stacking_; }
  const std::vector<Column>& columns() const { return columns_; }  // some may be empty
  std::optional<std::size_t> columnOf(std::size_t member) const { return columnOf_[member]; }
  float spareWidth() const;

 private:
  const Member& at(std::size_t index) const { return cast()[index]; }
  float placeCost(std::size_t index, std::size_t column) const;
  float arrowsCost() const;
  float widthIn(std::size_t index, std::size_t column) const;
  std::vector<std::size_t> columnsFor(std::size_t index, Admission admission) const;
  bool put(std::size_t index, std::size_t column, std::size_t place);
  std::size_t takeOut(std::size_t index);
  void seat(std::size_t index, Admission admission);
  void restack(std::size_t column);
  bool improve(std::size_t index, float& least);

  Stacking stacking_;
  float width_;
  std::vector<std::optional<std::size_t>> columnOf_;
  std::vector<float> widths_;
  std::vector<float> tops_;  // roughly, for the cost
  std::vector<Column> columns_;
  std::vector<const Tie*> ties_;
  std::size_t trials_ = 0;
};

}  // namespace moonscope::scene::objects

// The cards of one column, one above the other in a given order. Lengths are in ems.
#pragma once

#include "app/scene/objects/cast.h"

namespace moonscope::scene::objects {

struct Stacking {
  bool fits(std::span<const std::size_t> members, float gap) const;
  // The tops nearest to the wanted ones at which no two overlap. The members must fit.
  std::vector<float> topsNear(std::span<const std::size_t> members, float gap,
                              const std::vector<float>& wanted) const;
  std::vector<float> centredTops(std::span<const std::size_t> members, float gap) const;

  const std::vector<Member>* cast;
  float room;
};

}  // namespace moonscope::scene::objects

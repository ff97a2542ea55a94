#include "app/scene/objects/stacking.h"

namespace moonscope::scene::objects {
namespace {

// From the top of one card to the top of a later one; none if they are never there together. The
// unreachable have their label above them, unless they continue the card before.
std::optional<float> pitchOf(const Member& upper, const Member& lower, float gap) {
  if ((upper.present & lower.present).none()) return std::nullopt;
  const bool labelled = (lower.lost & upper.present & ~upper.lost).any();
  return upper.height + gap + (labelled ? ems::fenceLabel : 0);
}

void pushDown(const std::vector<Member>& cast, std::span<const std::size_t> members, float gap,
              std::vector<float>& tops) {
  for (std::size_t lower = 0; lower < members.size(); ++lower) {
    const Member& member = cast[members[lower]];
    tops[lower] = std::max(tops[lower], member.lost.any() ? ems::fenceLabel : 0);
    for (std::size_t upper = 0; upper < lower; ++upper) {
      if (const std::optional<float> pitch = pitchOf(cast[members[upper]], member, gap))
        tops[lower] = std::max(tops[lower], tops[upper] + *pitch);
    }
  }
}

void pushUp(const std::vector<Member>& cast, std::span<const std::size_t> members, float gap,
            float room, std::vector<float>& tops) {
  for (std::size_t upper = members.size(); upper-- > 0;) {
    const Member& member = cast[members[upper]];
    tops[upper] = std::min(tops[upper], room - member.height);
    for (std::size_t lower = upper + 1; lower < members.size(); ++lower) {
      if (const std::optional<float> pitch = pitchOf(member, cast[members[lower]], gap))
        tops[upper] = std::min(tops[upper], tops[lower] - *pitch);
    }
  }
}

}  // namespace

bool Stacking::fits(std::span<const std::size_t> members, float gap) const {
  std::vector<float> tops(members.size());
  pushDown(*cast, members, gap, tops);
  for (std::size_t place = 0; place < members.size(); ++place) {
    if (tops[place] + (*cast)[members[place]].height > room) return false;
  }
  return true;
}

// Pushing apart downwards and upwards each gives places without overlap, and so does their mean.
std::vector<float> Stacking::topsNear(std::span<const std::size_t> members, float gap,
                                      const std::vector<float>& wanted) const {
  std::vector<float> low = wanted;
  pushDown(*cast, members, gap, low);
  pushUp(*cast, members, gap, room, low);
  std::vector<float> high = wanted;
  pushUp(*cast, members, gap, room, high);
  pushDown(*cast, members, gap, high);
  for (std::size_t place = 0; place < members.size(); ++place)
    low[place] = (low[place] + high[place]) / 2;
  return low;
}

std::vector<float> Stacking::centredTops(std::span<const std::size_t> members, float gap) const {
  std::vector<float> wanted;
  wanted.reserve(members.size());
  for (const std::size_t member : members) wanted.push_back((room - (*cast)[member].height) / 2);
  return topsNear(members, gap, wanted);
}

}  // namespace moonscope::scene::objects

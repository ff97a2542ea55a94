// The cards of a stretch of steps taken together: how large each ever gets, when it is there, and
// which others its arrows join it to. Lengths are in ems.
#pragma once

#include <bitset>
#include <unordered_map>

#include "app/scene/objects/measures.h"

namespace moonscope::scene::objects {

inline constexpr std::size_t longestStretch = 128;
using Moments = std::bitset<longestStretch>;

struct Tie {
  std::size_t from = 0;
  std::size_t to = 0;
  float leaves = 0;  // below the top of each card
  float arrives = 0;
  float weight = 0;
  Moments present;
};

struct Member {
  Value object;
  float width = 0;
  float height = 0;
  Moments present;
  Moments lost;
  bool isRoot = false;  // or the centre
  bool isEssential = false;
  bool isSurplus =
      false;  // one of many that are lost or freed, which must not crowd out the living
  // In the tree of the last step at which it could be reached.
  std::optional<std::size_t> parent;
  std::size_t depth = 0;
  std::size_t generations = 0;  // below it
  std::size_t children = 0;
  std::size_t rank = 0;   // in that tree, depth first
  std::vector<Tie> ties;  // both ways
};

enum class Titles : std::uint8_t { Whole, Brief };

// Remembers what it has measured, as the same words come at every step.
class CardRuler {
 public:
  CardRuler(const TextMetrics& metrics, float smallText)
      : metrics_(metrics), smallText_(smallText) {}

  float widthOf(const ObjectCard& card, Titles titles);

 private:
  float widthOf(const std::string& words, Font font);

  const TextMetrics& metrics_;
  float smallText_;
  std::array<std::unordered_map<std::string, float>, ordinal(Font::MonoBold) + 1> known_;
};

// The tree that a depth-first search gives suits a chain that is held at both ends.
enum class Search : std::uint8_t { BreadthFirst, DepthFirst };

std::vector<Member> castOf(std::span<const Diagram> diagrams, Value centre, Search search,
                           Titles titles, CardRuler& ruler);

}  // namespace moonscope::scene::objects

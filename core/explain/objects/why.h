// "Why is this alive?", in words, for the window and for the command.
#pragma once

#include "core/explain/objects/reach.h"
#include "core/text/text.h"

namespace moonscope {

// "the stack" and "holds the local farm"; "farm" and "holds it under dog".
struct PathLine {
  std::string holder;
  std::string how;
};

struct WhyAlive {
  std::string title;  // Why is farm.dog alive?
  std::vector<PathLine> path;
  // Sentences: that nothing reaches it, and why the entries of a weak table have stayed.
  std::vector<std::string> remarks;
  std::string facts;  // 80 bytes, made at line 4.
};

WhyAlive whyAlive(const ObjectGraph& graph, Value object, const Text& text);

// The last line of such a path, as a clause: "farm holds it under dog".
std::string clauseOf(const ObjectGraph& graph, const Hop& hop, const Text& text);
// The whole path in one line, from its variable: farm.dog, or up → upvalue n.
std::string routeTo(const ObjectGraph& graph, Value value, const Text& text);

}  // namespace moonscope

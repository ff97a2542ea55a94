// What a step does and why, in words, beside the outline of Lua's algorithm.
#pragma once

#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/replay.h"

namespace moonscope {

// What a step is part of. The view gives each its colour.
enum class Mechanism : std::uint8_t {
  Creation,
  Lookup,
  Store,
  Deletion,
  Collision,
  Relocation,
  Rehash,
  Length,
  Traversal,
  Metatable,
  Collector,
  Fault,
};

enum class Progress : std::uint8_t { Ahead, Current, Done, Skipped };

struct OutlineLine {
  std::string text;
  int depth = 0;
  Progress progress = Progress::Ahead;
};

struct Outline {
  std::string title;     // "Inserting a new key"
  std::string function;  // its name in this release's C source: "luaH_newkey"
  std::vector<OutlineLine> lines;
};

struct Narration {
  Mechanism mechanism = Mechanism::Lookup;
  std::string label;      // "Relocation"
  std::string title;      // "121 moves out of the way"
  std::string body;       // one or two sentences, with the real numbers
  std::string aside;      // the lesson to draw, or empty: "That is why two chains never merge."
  std::string statement;  // the operation as Lua: t[104] = "new"
  Outline outline;
};

enum class Detail : std::uint8_t { WithOutline, WordsOnly };

// Its cost does not grow with the table or the trace.
Narration narrate(const Moment& moment, const EventReader& events, const Text& text,
                  Detail detail = Detail::WithOutline);

}  // namespace moonscope

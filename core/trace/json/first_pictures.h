// Up to version 2, each event of the topics closures and gc carried a whole picture: of the newest
// closures, or of the newest objects. Each becomes a step of the graph, which then has no roots.
#pragma once

#include <map>

#include "core/trace/json/decoder.h"

namespace moonscope::json {

class PictureConverter {
 public:
  // None for a type of event that needs no conversion.
  std::optional<event::Objects> stepOf(std::string_view type, Fields& fields);

 private:
  void fromClosures(Fields& fields, event::Objects& objects);
  void fromHeap(Fields& fields, event::Objects& objects);
  void describe(const ObjectFacts& facts, event::Objects& objects);

  CollectorState collector_;
  std::vector<Value> upvalues_;                            // of the last picture of closures
  std::map<std::pair<Kind, std::uint64_t>, Value> names_;  // of all that are described
  std::vector<Coloring> colors_;                           // of the last picture of the heap
};

}  // namespace moonscope::json

// Reads the colours and ages in the headers of the script's objects. Going through a large heap
// after each small step of the collector would take longer than the script, so the readings are
// rationed, and in between the trace says that the colours are unread.
#pragma once

#include "core/record/worker/objects/mirror.h"

namespace moonscope::worker::objects {

class Colors {
 public:
  Colors(event::Objects& next, Mirror& mirror) : next_(next), mirror_(mirror) {}

  void earn() { credit_ += creditPerLook; }
  bool areCurrent() const { return current_; }
  // Any of them may have changed.
  void readAll();
  void readAllIfUnread();
  // The object's new marks, if they have changed.
  std::optional<Coloring> read(Raw object);

  // At the end of a full collection's marking. The next reading starts afresh.
  struct Census {
    std::vector<Coloring> dead;
    std::uint32_t alive = 0;
  };
  Census takeCensus();

 private:
  static constexpr std::int64_t creditPerLook = 2;
  static constexpr std::int64_t alwaysRead = 300;

  std::int64_t cost() const;
  void forEachObject(auto&& visit);
  std::optional<Coloring> read(Address object, Value value, std::uint8_t& marks);

  event::Objects& next_;
  Mirror& mirror_;
  std::int64_t credit_ = 200'000;
  bool current_ = false;
  bool saidUnread_ = true;
};

}  // namespace moonscope::worker::objects

// Gathers what has changed in the graph, follows the collector, and writes the steps.
#pragma once

#include "core/record/worker/objects/colors.h"
#include "core/record/worker/objects/finalizers.h"
#include "core/record/worker/objects/long_strings.h"
#include "core/record/worker/objects/stack_reader.h"

namespace moonscope::worker::objects {

// What a step is about.
struct Highlight {
  ObjectChange change = ObjectChange::Began;
  Value subject;
  ObjectLink link;
  Value previous;
  SiteId site;  // if not the last instruction's
};

class GraphWriter {
 public:
  explicit GraphWriter(bool followsCollector) : followsCollector_(followsCollector) {}

  void onAllocation(Address block, std::size_t size, std::size_t typeHint, bool isBuffer);
  void beforeHeapChanges();
  void onFree(Address block);
  // Adds the object that was allocated last, which by now has its header.
  void addLatest();
  // A barrier may change the object's marks.
  void touch(Raw object, LinkRole role);

  Mirrored& mirrorOf(lua_State* thread);
  void readPending(lua_State* running);
  void readEverything(lua_State* running);

  void beginFullCollection(lua_State* thread);
  // False if Lua has refused it, as in a finalizer.
  bool endFullCollection();
  void noteRequest() { progressed_ = true; }
  // First at each look: a collection's marking goes before what it did to the tables.
  void catchUp(lua_State* thread);
  // The steps for what the collector has done since the last look, as far as that shows.
  std::vector<Highlight> collectorSteps();
  // After the step of the store.
  void writeBarrier();
  void write(const Highlight& highlight, std::span<const SideChange> also = {});

  bool hasMarked() const { return marked_; }
  bool followsCollector() const { return followsCollector_; }

 private:
  struct Allocation {
    Address block = 0;
    std::size_t size = 0;
    bool isThread = false;
    bool isBuffer = false;
  };

  void readState();
  void writeMarking();

  bool followsCollector_;
  event::Objects next_;

 public:
  CodeShapes shapes;
  Mirror mirror{next_};
  StackReader stacks{mirror, shapes};
  Finalizers finalizers{next_, mirror};
  LongStrings longStrings{next_};
  Birthplace birthplace;  // these two are of the last instruction
  SiteId site;
  Value running;

 private:
  Colors colors_{next_, mirror};
  Allocation latest_;
  Mirrored* latestThread_ = nullptr;  // that was asked for
  CollectorState state_;
  std::uint8_t white_ = 0;
  bool marked_ = false;      // a marking has ended since the last look
  bool progressed_ = false;  // the collector has worked since
  bool swept_ = false;       // and has freed an object of the script
  std::vector<std::pair<Raw, LinkRole>> touched_;
  struct FullCollection {
    lua_State* thread = nullptr;
    std::uint32_t frame = 0;
    SiteId site;
  };
  bool inFullCollection_ = false;
  std::optional<FullCollection> collection_;  // until its marking has ended
};

}  // namespace moonscope::worker::objects

// What the events of the topic Objects have said so far: the links of every object but the tables
// of the replay, and the collector's marks on all of them.
#pragma once

#include <span>

#include "core/trace/state/by_object.h"

namespace moonscope {

struct ObjectState {
  using Links = std::vector<ObjectLink, CountedAllocator<ObjectLink>>;

  std::shared_ptr<Links> links;  // shared between copies until one changes them
  Value name;
  SourceId source;
  std::uint32_t line = 0;
  std::uint32_t bytes = 0;
  bool exists = false;  // a freed object keeps all but its links
  bool library = false;
};

struct ObjectMarks {
  std::uint32_t epoch = 0;   // colour and age count only in the current one
  std::uint32_t copies = 0;  // of a long string, if that is known
  GcColor color = GcColor::White;
  GcAge age = GcAge::New;
  Finalizer finalizer = Finalizer::None;
};

struct HeapHeader {
  Step step;
  Value running;
  CollectorState collector;
  std::optional<MarkingShare> marking;
  OtherColors otherColors = OtherColors::Unread;  // of objects without one of this epoch
  std::uint32_t epoch = 1;
  std::uint32_t objects = 0;  // the script's, without upvalues
  std::uint64_t links = 0;
};

class ObjectStates {
 public:
  // What an event is about to overwrite.
  struct Saved {
    HeapHeader header;
    std::vector<std::pair<Value, ObjectState>> states;
    std::vector<Relink> relinks;
    std::vector<std::pair<Value, ObjectMarks>> marks;
  };

  const HeapHeader& header() const { return header_; }
  const ByObject<ObjectState>& states() const { return states_; }
  const ByObject<ObjectMarks>& marks() const { return marks_; }
  std::span<const ObjectLink> linksOf(Value object) const {
    const auto& links = states_[object].links;
    return links ? std::span<const ObjectLink>{*links} : std::span<const ObjectLink>{};
  }

  void apply(Step step, const event::Objects& objects);
  Saved save(const event::Objects& objects) const;
  void restore(const Saved& saved);

 private:
  void apply(const ObjectFacts& facts);
  void apply(const Relink& relink);
  ObjectState::Links& editLinks(Value object);

  HeapHeader header_;
  ByObject<ObjectState> states_;
  ByObject<ObjectMarks> marks_;
};

}  // namespace moonscope

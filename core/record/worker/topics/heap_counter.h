// Counts the objects that are freed and finalized in the whole heap, of which a picture shows few.
#pragma once

#include <unordered_set>

#include "core/model/topics/object_events.h"
#include "core/record/process/address.h"

namespace moonscope::worker {

ObjectType typeOfObject(Address object);
Address blockOfObject(ObjectType type, Address object);

class HeapCounter {
 public:
  HeapCounter();

  void allocated(Address block, std::size_t typeHint);
  void freed(Address block);
  void gettingMetatable(Address object);
  // At each look.
  void catchUp();

  const HeapTally& tally() const { return tally_; }
  // Whether it was made since the tally began.
  bool isNew(Address block) const { return made_.contains(block); }
  void beginTally();

 private:
  void classifyLatest();
  void countFinalized();

  HeapTally tally_;
  std::unordered_set<Address> objects_;  // their blocks
  std::unordered_set<Address> made_;
  std::unordered_set<Address> finalizable_;
  Address latest_ = 0;  // in 5.1, a block that may be an object
  Address nextToFinalize_ = 0;
  std::uint8_t white_ = 0;
};

}  // namespace moonscope::worker

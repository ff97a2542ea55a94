// What the trace knows of one thread's stack. Comparing it with memory gives the next edit.
// Its frames are all of the thread's; its cells are only those from the floor up.
#pragma once

#include "core/model/topics/stack_events.h"
#include "core/record/worker/topics/listings.h"
#include "core/record/worker/topics/look.h"

namespace moonscope::worker {

inline constexpr std::uint32_t noSlot = std::numeric_limits<std::uint32_t>::max();

struct MirroredFrame {
  FrameImage image;
  Address key = 0;
  std::uint32_t functionSlot = 0;  // from 5.4 a vararg function has a copy above its origin
  Listing* listing = nullptr;
  // These two say which of a Lua frame's registers hold values.
  const ListedInstruction* upcoming = nullptr;
  const ListedInstruction* finished = nullptr;
  std::uint32_t end = noSlot;  // of its values, where an instruction or an error has set that
  bool hooked = false;         // not part of a finalizer or a hook
  bool ending = false;         // by a return or a tail call
  bool sent = false;
};

class StackMirror {
 public:
  StackMirror(lua_State* thread, Listings& listings);

  lua_State* thread() const { return thread_; }
  Value identity() const { return identity_; }
  bool hasFrames() const { return !frames_.empty(); }
  MirroredFrame& innermost() { return frames_.back(); }

  // Makes this the innermost frame. If an error has removed any, gives the origin of the lowest.
  std::optional<std::uint32_t> follow(RawFrame frame);
  // Adds a frame that has just been called.
  void enter(RawFrame frame, bool tail);

  // An edit covers the innermost frame, and more only after these.
  void reviewFrom(std::uint32_t slot);
  void forget();
  // After the innermost frame has made this closure.
  void noteClosure(Value closure) { newClosure_ = closure; }

  // `top` is where the innermost frame's values end, if it is a C function's.
  void edit(StackEdit& edit, Address top);

 private:
  void push(RawFrame frame);
  void followIntoLoop(RawFrame caller);
  std::uint32_t endOf(const MirroredFrame& frame, std::uint32_t top) const;
  void moveFloor(std::uint32_t top);
  void editFrame(StackEdit& edit, MirroredFrame& frame, std::uint32_t end);
  void editSlot(StackEdit& edit, std::uint32_t slot, Raw held);
  void editUpvalues(StackEdit& edit);

  lua_State* thread_;
  Value identity_;
  Listings& listings_;
  std::vector<MirroredFrame> frames_;
  std::size_t lowestFrame_ = 0;  // the first that reaches above the floor
  std::size_t firstToReview_ = 0;
  std::uint32_t floor_ = 0;
  std::vector<Raw> cells_;
  std::vector<OpenUpvalue> upvalues_;
  std::optional<Address> firstUpvalue_;  // none when the list is to be sent again
  Value newClosure_;
};

}  // namespace moonscope::worker

// Lua names a function by the instruction that its caller is at. That name is kept only where it is
// the function's own: the instruction may have called an object, or have failed.
#pragma once

#include <set>
#include <unordered_set>

#include "core/record/worker/topics/look.h"

namespace moonscope::worker {

class FrameNames {
 public:
  void look(const Look& look);
  // Of a Lua function's frame; nil if there is none.
  Value nameOf(lua_State* thread, RawFrame frame) const;

 private:
  // The frames that are at a call of something other than a function.
  std::set<std::pair<lua_State*, Address>> callingObjects_;
  std::unordered_set<std::uint64_t> handlers_;  // the functions that xpcall has had for errors
};

}  // namespace moonscope::worker

// A thread's stack as links: one for each slot.
#pragma once

#include "core/record/worker/objects/code_shape.h"
#include "core/record/worker/objects/mirror.h"
#include "core/record/worker/raw/state.h"

namespace moonscope::worker::objects {

// The running frame of a Lua function, before an instruction. Its other registers hold what is left
// of earlier statements. Any other frame ends where the collector takes it to: at the next, or the
// top.
struct RegistersInUse {
  const ShapePoint& point;
  const ScopeNames& scope;
  Address top = 0;
};

class StackReader {
 public:
  StackReader(Mirror& mirror, CodeShapes& shapes) : mirror_(mirror), shapes_(shapes) {}

  // The links from the thread's lowest changed slot on. They last until the next reading.
  std::span<const ObjectLink> read(Mirrored& thread, const RegistersInUse* running = nullptr);
  // Tells the trace of the last reading.
  void commit(Mirrored& thread);

 private:
  void nameCells(RawThread thread, RawFrame frame, std::size_t end, const RegistersInUse* running);

  Mirror& mirror_;
  CodeShapes& shapes_;
  std::uint32_t from_ = 0;
  std::vector<ObjectLink> links_;
};

inline std::uint32_t slotOfFrame(RawThread thread, RawFrame frame) {
  return convert<std::uint32_t>((thread.functionCell(frame) - thread.stack()) / at::valueBytes);
}

}  // namespace moonscope::worker::objects

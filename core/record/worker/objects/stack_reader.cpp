#include "core/record/worker/objects/stack_reader.h"

#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

Address endOfCells(RawThread thread, const RegistersInUse* running) {
  if (running == nullptr) return thread.top();
  const Address registers = thread.frame().registers();
  const Address named = registers + running->scope.size() * at::valueBytes;
  return std::max(named, running->point.usesTop
                             ? running->top
                             : registers + running->point.liveCount * at::valueBytes);
}

Raw cellOf(RawThread thread, std::size_t slot) {
  return Raw::at(thread.stack() + slot * at::valueBytes);
}

// From 5.4 they lie below the function's cell, and before that between it and the registers.
std::pair<std::size_t, std::size_t> varargSlotsOf(RawThread thread, RawFrame frame) {
  const RawPrototype prototype{frame.prototype()};
  const std::size_t slot = slotOfFrame(thread, frame);
  if constexpr (at::frame.varargCount == at::none)
    return {slot + 1 + prototype.parameterCount(), thread.slotOf(frame.registers())};
  if (!prototype.isVararg() || prototype.hasVarargTable() || thread.pcOf(frame) == 0) return {};
  const std::size_t count = load<std::uint32_t>(frame.address() + at::frame.varargCount);
  return {slot - std::min(count, slot), slot};
}

}  // namespace

void StackReader::nameCells(RawThread thread, RawFrame frame, std::size_t end,
                            const RegistersInUse* running) {
  const ScopeNames& scope = running != nullptr
                                ? running->scope
                                : shapes_.of(frame.prototype()).scopeAt(thread.pcOf(frame));
  const std::size_t base = (frame.registers() - thread.stack()) / at::valueBytes;
  const auto [firstVararg, endOfVarargs] = varargSlotsOf(thread, frame);
  for (std::size_t slot = std::max<std::size_t>(firstVararg, from_);
       slot < std::min(endOfVarargs, end); ++slot) {
    links_[slot - from_].role = LinkRole::Vararg;
    links_[slot - from_].name = Value::integer(slotOfFrame(thread, frame));
  }
  for (std::size_t index = 0; base + index < end; ++index) {
    ObjectLink& link = links_[base + index - from_];
    if (index < scope.size()) {
      if (!scope[index].isNil())
        link = {LinkRole::Local, scope[index],
                session.identities.valueOf(cellOf(thread, base + index))};
    } else if (running == nullptr) {
      return;
    } else if (index < running->point.live.size() && !running->point.live[index]) {
      link.target = {};
    }
  }
}

std::span<const ObjectLink> StackReader::read(Mirrored& thread, const RegistersInUse* running) {
  const RawThread raw{pointerTo<lua_State>(thread.raw.bits)};
  std::size_t end = (endOfCells(raw, running) - raw.stack()) / at::valueBytes;
  from_ = std::min(thread.lowestChanged, slotOfFrame(raw, raw.frame()));
  links_.assign(end - from_, {LinkRole::Temporary});
  for (std::size_t slot = from_; slot < end; ++slot) {
    const Raw cell = cellOf(raw, slot);
    if (cell.type() >= LUA_TTABLE && cell.type() <= LUA_TTHREAD)
      links_[slot - from_].target = session.identities.valueOf(cell);
  }
  // The outermost frame belongs to no function.
  for (RawFrame frame = raw.frame(); raw.callerOf(frame) && slotOfFrame(raw, frame) >= from_;
       frame = *raw.callerOf(frame)) {
    const std::uint32_t slot = slotOfFrame(raw, frame);
    if (cellOf(raw, slot).isLuaFunction())
      nameCells(raw, frame, end, std::exchange(running, nullptr));
    if (slot < end) links_[slot - from_].role = LinkRole::Frame;
    end = slot;
  }
  if (from_ == 0 && at::thread.globals != at::none)
    links_.at(0) = {LinkRole::Environment, {}, mirror_.meet(raw.globals())};
  return links_;
}

void StackReader::commit(Mirrored& thread) {
  const RawThread raw{pointerTo<lua_State>(thread.raw.bits)};
  for (std::size_t slot = from_; slot < from_ + links_.size(); ++slot) {
    const ObjectLink& link = links_[slot - from_];
    if (!isNodeKind(link.target.kind()) ||
        (slot < thread.links.size() && thread.links[slot] == link))
      continue;
    mirror_.meet(cellOf(raw, slot));
    mirror_.name(cellOf(raw, slot), link.name);
  }
  mirror_.relink(thread, from_, links_, from_ + links_.size());
  thread.lowestChanged = slotOfFrame(raw, raw.frame());
}

}  // namespace moonscope::worker::objects

#include "core/record/worker/api/instruction_hook.h"

#include "core/platform/host.h"
#include "core/record/process/channel.h"
#include "core/record/worker/api/operator_hook.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/raw/stock.h"
#include "core/record/worker/session.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

// An instruction that is about to run.
class Upcoming {
 public:
  Upcoming(lua_State* thread, RawFrame frame, CodePosition position)
      : thread_(thread), frame_(frame), position_(position), registers_(frame.registers()) {}

  void observe() const {
    const CodePoint& point = *position_.point;
    observeVarargs();
    for (const VariableWatch& watch : point.watches) {
      const Raw held = read(watch.place);
      if (held.isTable()) session.variables.noteHolding(*watch.variable, held.bits);
    }
    if (point.concernsMetamethods) [[unlikely]]
      observeOperator(thread_, position_);
    if (point.effect.action == Action::None) return;
    session.check.setSite(session.program.siteOf(position_));
    observe(point.effect);
  }

  // A loop can lead back to this instruction, with the table already known.
  void observeVarargs() const {
    if (!position_.point->followsVarargPacking) [[likely]]
      return;
    const Raw table = read({Operand::From::Register, position_.function->parameterCount});
    if (!table.isTable() || WatchedTables::isWatched(table.bits)) return;
    session.check.setSite(
        session.program.site(position_.function->source, position_.point->line, "..."));
    session.observer.packedVarargs(table.bits);
  }

 private:
  void observe(const Effect& effect) const {
    Observer& observer = session.observer;
    Identities& identities = session.identities;
    switch (effect.action) {
      case Action::Get:
        expect(observer.get(read(effect.table), observer.keyOf(read(effect.key)),
                            Access::WithMetamethods));
        return;
      case Action::Set: {
        const Key key = observer.keyOf(read(effect.key));
        observer.set(read(effect.table), key, identities.valueOf(read(effect.value)),
                     Access::WithMetamethods);
        return;
      }
      case Action::Length:
        expect(observer.length(read(effect.table), Access::WithMetamethods));
        return;
      case Action::Create:
        observer.expectCreation(cellOf(effect.target), effect.arrayCount, effect.otherCount);
        return;
      case Action::SetList:
        observeList(effect);
        return;
      case Action::None:
        return;
    }
  }

  void observeList(const Effect& effect) const {
    const Raw table = read(effect.table);
    const Address items = addressOf(effect.table) + at::valueBytes;
    if (!table.isTable()) return;
    const auto open = convert<std::uint32_t>((topAtHook.address() - items) / at::valueBytes);
    session.observer.setList(table.bits, effect.arrayCount, items,
                             effect.otherCount != 0 ? effect.otherCount : open);
  }

  void expect(const std::optional<Value>& result) const {
    if (result) session.observer.expectResult(cellOf(position_.point->effect.target), *result);
  }

  Address addressOf(Operand inRegister) const {
    return registers_ + inRegister.index * at::valueBytes;
  }
  StackCell cellOf(Operand inRegister) const {
    return StackCell::of(thread_, addressOf(inRegister));
  }

  Raw read(Operand operand) const {
    return readOperand(frame_, position_.function->constants, operand);
  }

  lua_State* thread_;
  RawFrame frame_;
  CodePosition position_;
  Address registers_;
};

[[gnu::noinline, gnu::flatten]] void attend(lua_State* thread, RawFrame frame,
                                            CodePosition position) {
  const Channel::Busy busy(channel);
  session.observer.catchUp();
  if (position.point->matters) Upcoming{thread, frame, position}.observe();
}

void onInstruction(lua_State* thread, lua_Debug* /*event*/) { recordTableOperation(thread); }

void onTopicEvent(lua_State* thread, lua_Debug* event) { recordEvent(thread, event->event); }

}  // namespace

void recordTableOperation(lua_State* thread) {
  if (!session.recording) return;
  host::countInstruction();
  const RawThread raw{thread};
  const RawFrame frame = raw.frame();
  const CodePosition position = session.program.positionOf(raw, frame);
  session.program.noteInstruction();
  if (position.point->matters || session.observer.hasPending()) attend(thread, frame, position);
}

void followObjects(lua_State* thread, int event) {
  if (!objects::active) return;
  if (event == LUA_HOOKCALL) objects::onCall(thread);
  if (event == LUA_HOOKRET) objects::onReturn(thread);
  if (event != LUA_HOOKCOUNT || !objects::needsLook(thread)) return;
  settleBeforeScriptHook(thread);
  objects::look(thread, topAtHook.address());
}

void recordEvent(lua_State* thread, int event) {
  objects::unhooked = false;
  if (event == LUA_HOOKCALL) observeHandlerCall(thread);
  followObjects(thread, event);
  if (topics::active) topics::onHook(thread, event);
  if (event == LUA_HOOKCOUNT) recordTableOperation(thread);
}

void settleBeforeScriptHook(lua_State* thread) {
  if (!session.recording) return;
  const Channel::Busy busy(channel);
  session.observer.catchUp();
  const RawThread raw{thread};
  if (!raw.frame().function().isLuaFunction()) return;
  Upcoming{thread, raw.frame(), session.program.positionOf(raw, raw.frame())}.observeVarargs();
}

void hookInstructions(lua_State* thread, lua_Hook hook, int otherEvents) {
  if (topics::active || objects::active) otherEvents |= LUA_MASKCALL | LUA_MASKRET;
  STOCK(lua_sethook)(thread, hook, LUA_MASKCOUNT | otherEvents, 1);
}

lua_Hook recordingHook() {
  return topics::active || objects::active ? onTopicEvent : onInstruction;
}

}  // namespace moonscope::worker

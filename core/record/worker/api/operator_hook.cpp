// Most searches follow from an instruction's operands before it runs. Those for __concat depend on
// earlier results of the same instruction, and those for __close also happen as an error unwinds
// the stack. So these two are seen as their handler begins.
#include "core/record/worker/api/operator_hook.h"

#include "core/record/process/channel.h"
#include "core/record/worker/raw/operators.h"
#include "core/record/worker/session.h"

namespace moonscope::worker {
namespace {

constexpr const Encoding& operandBits = linked.instructions.encoding;

struct Closable {
  StackCell cell;
  SiteId site;
};
auto& closables = *new std::vector<Closable>;  // the latest last
Address announcedHandler = 0;  // the frame of a __concat whose search was recorded at its call

bool isNumberOrString(Raw value) { return value.type() == LUA_TNUMBER || value.isString(); }

std::int64_t signedIn(BitRange bits, std::uint32_t word) {
  return std::int64_t{bits.in(word)} - ((std::int64_t{1} << (bits.count - 1)) - 1);
}

Opcode opcodeOf(RawThread thread, RawFrame frame) {
  if (!frame.function().isLuaFunction()) return Opcode::None;
  return linked.instructions.opcodeIn(load<std::uint32_t>(thread.instructionOf(frame)));
}

// The first instruction that a hook sees.
std::uint32_t entryOf(Address prototype) {
  const Opcode first = linked.instructions.opcodeIn(RawPrototype{prototype}.code()[0]);
  return first == opcode("VARARGPREP") ? 1 : 0;
}

// Whether being at its first instruction means that it has just been called, with both operands in
// its registers.
bool showsOperandsOnEntry(Raw handler) {
  if (!handler.isLuaFunction()) return false;
  const RawPrototype prototype{RawClosure{handler.bits}.prototype()};
  const std::int64_t entry = entryOf(RawClosure{handler.bits}.prototype());
  std::int64_t next = 0;
  for (const std::uint32_t word : prototype.code()) {
    ++next;
    if (linked.instructions.opcodeIn(word) == opcode("JMP") &&
        next + signedIn(defersArithmetic ? operandBits.ax : operandBits.bx, word) == entry)
      return false;
  }
  return prototype.parameterCount() >= 2;
}

void watchEntryOf(Raw handler) {
  const Address prototype = RawClosure{handler.bits}.prototype();
  session.program.watchForMetamethods(prototype, entryOf(prototype));
}

class OperatorObserver {
 public:
  OperatorObserver(lua_State* thread, CodePosition position)
      : thread_(thread), position_(position) {}

  void observe() {
    if (position_.point - position_.function->points.data() == entryOf(frame_.prototype()))
      observeEntry();
    const Opcode code = linked.instructions.opcodeIn(word_);
    if (familyOf(code) == OpcodeFamily::Metamethod) return observeDeferred(code);
    const std::optional<Metamethod> metamethod = metamethodsByOpcode.at(ordinal(code));
    if (!metamethod) return;
    if (code == opcode("TFORPREP")) {
      const std::uint32_t fourth = a_ + 3;
      observeClosable(inRegister(fourth), linked.traits.swapsLoopCloser ? fourth - 1 : fourth);
    }
    switch (*metamethod) {
      case Metamethod::Close:
        return observeClosable(inRegister(a_), a_);
      case Metamethod::Call:
        if (!inRegister(a_).isFunction() && locate(inRegister(a_)))
          metatables_.call(inRegister(a_));
        return;
      case Metamethod::Negate:
      case Metamethod::BitNot:
        if (!isNumberOrString(inRegister(b_)) && locate(inRegister(b_)))
          metatables_.ask(*metamethod, inRegister(b_));
        return;
      case Metamethod::Concat:
        return observeConcatenation();
      default:
        return observeBinary(*metamethod, code);
    }
  }

  // Only for a handler whose first instruction would record it too, so that no topic adds a step.
  void observeCall(RawFrame caller) {
    if (!position_.function->points[entryOf(frame_.prototype())].concernsMetamethods) return;
    observeConcatenator(caller);
    announcedHandler = frame_.address();
  }

 private:
  Address cellOf(std::uint32_t index) const { return frame_.registers() + index * at::valueBytes; }
  Raw inRegister(std::uint32_t index) const { return Raw::at(cellOf(index)); }
  Raw read(Operand operand) const {
    return readOperand(frame_, position_.function->constants, operand);
  }
  Raw immediate() const { return Raw::integer(signedIn(operandBits.b, word_)); }

  // False if there is nothing to record.
  bool locate(Raw object) const {
    if (!metatables_.hasOwn(object)) return false;
    session.check.setSite(session.program.siteOf(position_));
    return true;
  }

  bool locateString(Raw object) const {
    if (!object.isString()) return false;
    session.check.setSite(session.program.siteOf(position_));
    return session.observer.takesStringLookup(object);
  }

  void apply(Metamethod metamethod, Raw left, Raw right) {
    if (isNumberOrString(left) && isNumberOrString(right)) return;
    if (locate(left) || locate(right)) metatables_.apply(metamethod, left, right);
  }

  void observeDeferred(Opcode code) {
    Raw left = inRegister(a_);
    Raw right = code == opcode("MMBIN")    ? inRegister(b_)
                : code == opcode("MMBINI") ? immediate()
                                           : read({Operand::From::Constant, b_});
    if (code != opcode("MMBIN") && operandBits.k.in(word_) != 0) std::swap(left, right);
    const Metamethod metamethod = metatables_.numbered(c_);
    if (locate(left) || locate(right) || locateString(left) || locateString(right))
      metatables_.apply(metamethod, left, right);
  }

  std::pair<Raw, Raw> operandsOf(Opcode code) const {
    if (!defersArithmetic) return {read(registerOrConstant(b_)), read(registerOrConstant(c_))};
    if (code == opcode("EQ") || code == opcode("LT") || code == opcode("LE"))
      return {inRegister(a_), inRegister(b_)};
    const auto asFloat = convert<double>(signedIn(operandBits.b, word_));
    const Raw number =
        c_ != 0 ? Raw{std::bit_cast<std::uint64_t>(asFloat), linked.tags.real} : immediate();
    if (code == opcode("GTI") || code == opcode("GEI")) return {number, inRegister(a_)};
    return {inRegister(a_), number};
  }

  void observeBinary(Metamethod metamethod, Opcode code) {
    const auto [left, right] = operandsOf(code);
    const bool alike = left.type() == right.type();
    if (metamethod == Metamethod::Equal) {
      const bool areObjects = left.isTable() || left.type() == LUA_TUSERDATA;
      if (!alike || !areObjects || left.bits == right.bits) return;
    } else if (metamethod >= Metamethod::Less && linked.traits.ordersByOneHandler && !alike) {
      return;
    }
    apply(metamethod, left, right);
  }

  Raw concatenatorOf(Raw left, Raw right) {
    const Raw handler = metatables_.handlerOf(left, Metamethod::Concat);
    return handler.isNil() ? metatables_.handlerOf(right, Metamethod::Concat) : handler;
  }

  // Lua joins from the right.
  void observeConcatenation() {
    const Aside range = decodeAside(word_);
    bool hasObject = false;
    for (std::uint32_t index = range.first.index; index <= range.second.index; ++index) {
      if (!metatables_.hasOwn(inRegister(index))) continue;
      hasObject = true;
      const Raw handler = metatables_.handlerOf(inRegister(index), Metamethod::Concat);
      if (handler.isLuaFunction()) watchEntryOf(handler);
    }
    const Raw left = inRegister(range.second.index - 1);
    const Raw right = inRegister(range.second.index);
    if (hasObject && !showsOperandsOnEntry(concatenatorOf(left, right)))
      apply(Metamethod::Concat, left, right);
  }

  void observeClosable(Raw object, std::uint32_t index) {
    if (object.isNil() || (object.type() == LUA_TBOOLEAN && !object.truth())) return;
    if (!locate(object)) return;
    metatables_.checkClosable(object);
    const Raw handler = metatables_.handlerOf(object, Metamethod::Close);
    if (!handler.isLuaFunction()) return;
    watchEntryOf(handler);
    const StackCell cell = StackCell::of(thread_, cellOf(index));
    std::erase_if(closables, [&](const Closable& each) {
      return each.cell.thread == thread_ && each.cell.offset >= cell.offset;
    });
    closables.push_back({cell, session.check.site()});
  }

  void observeEntry() {
    const std::optional<RawFrame> caller = raw_.callerOf(frame_);
    if (!caller) return;
    const Opcode waiting = opcodeOf(raw_, *caller);
    if (waiting == opcode("CONCAT")) {
      if (std::exchange(announcedHandler, 0) != frame_.address()) observeConcatenator(*caller);
    } else if (waiting == Opcode::None || waiting == opcode("CLOSE") ||
               waiting == opcode("RETURN")) {
      observeCloser(*caller);
    }
  }

  void observeConcatenator(RawFrame caller) {
    if (!showsOperandsOnEntry(frame_.function())) return;
    const Raw left = inRegister(0);
    const Raw right = inRegister(1);
    if (concatenatorOf(left, right).bits != frame_.function().bits) return;
    if (!metatables_.hasOwn(left) && !metatables_.hasOwn(right)) return;
    session.check.setSite(session.program.siteOf(session.program.positionOf(raw_, caller)));
    metatables_.apply(Metamethod::Concat, left, right);
  }

  // The variable lies between the caller's function and the handler's.
  void observeCloser(RawFrame caller) {
    const auto latest = std::find_if(closables.rbegin(), closables.rend(), [&](const auto& each) {
      return each.cell.thread == thread_ && each.cell.address() < raw_.functionCell(frame_);
    });
    if (latest == closables.rend() || latest->cell.address() <= raw_.functionCell(caller)) return;
    const Raw object = Raw::at(latest->cell.address());
    if (!metatables_.hasOwn(object) ||
        metatables_.handlerOf(object, Metamethod::Close).bits != frame_.function().bits)
      return;
    session.check.setSite(latest->site);
    closables.erase(std::prev(latest.base()));
    metatables_.ask(Metamethod::Close, object);
  }

  lua_State* thread_;
  CodePosition position_;
  Metatables& metatables_ = session.observer.metatables();
  RawThread raw_{thread_};
  RawFrame frame_ = raw_.frame();
  std::uint32_t word_ = load<std::uint32_t>(raw_.instructionOf(frame_));
  std::uint32_t a_ = operandBits.a.in(word_);
  std::uint32_t b_ = operandBits.b.in(word_);
  std::uint32_t c_ = operandBits.c.in(word_);
};

}  // namespace

void observeOperator(lua_State* thread, CodePosition position) {
  OperatorObserver{thread, position}.observe();
}

void observeHandlerCall(lua_State* thread) {
  announcedHandler = 0;
  const RawThread raw{thread};
  if (!session.recording || !raw.frame().function().isLuaFunction()) return;
  const std::optional<RawFrame> caller = raw.callerOf(raw.frame());
  if (!caller || opcodeOf(raw, *caller) != opcode("CONCAT")) return;
  const Channel::Busy busy(channel);
  session.observer.catchUp();
  OperatorObserver{thread, session.program.positionOf(raw, raw.frame())}.observeCall(*caller);
}

}  // namespace moonscope::worker

#include <algorithm>

#include "app/scene/stack/stack_parts.h"
#include "core/lua/register_use.h"

namespace moonscope::scene {
namespace {

class ActivityFinder {
 public:
  ActivityFinder(const Canvas& canvas, const StackReading& reading, const ThreadStack& stack)
      : canvas_(canvas),
        step_(reading.step),
        inHand_(reading.inHand),
        stack_(stack),
        earlier_(step_.before.thread(stack.thread)) {}

  SlotActivity find() {
    const event::Stack& event = step_.event;
    if (event.api && factsOf(event.api->function).effect == ApiEffect::Transfer) {
      markChanges();
      findMoves();
    } else if (stack_.status != ThreadStatus::Running) {
      markChanges();
    } else if (event.change == StackChange::Executed) {
      executed();
    } else if (event.change == StackChange::Api) {
      usedApi(*event.api);
    } else {
      if (event.change == StackChange::Called) markRange(stack_.frame().base, stack_.top());
      if (event.results) markRange(event.results->first, event.results->end());
      if (!event.results && event.change != StackChange::Called) markChanges();
      findMoves();
    }
    return std::move(found_);
  }

 private:
  void executed() {
    markChanges();
    if (inHand_.function == nullptr) return;
    const InstructionSet& set = canvas_.release.instructions;
    const RegisterUse use = registerUse(set, inHand_.function->code, inHand_.pc - 1);
    const Opcode code = set.opcodeIn(inHand_.function->code[inHand_.pc - 1]);
    // A result can be the value that was there already.
    const bool surelyWrites = familyOf(code) <= OpcodeFamily::Closure &&
                              (familyOf(code) != OpcodeFamily::Binary ||
                               !set.has(opcode("MMBIN")) || step_.event.next != inHand_.pc + 1);
    for (std::uint32_t index = 0; index < use.reads.size(); ++index) {
      if (use.reads[index]) found_.read.push_back(inHand_.base + index);
      if (use.writes[index] && surelyWrites) found_.written.push_back(inHand_.base + index);
    }
    if (code == opcode("MOVE") || code == opcode("SELF")) findCopies(found_.read);
    if (code != opcode("VARARG")) return;
    const SlotRange varargs = varargsOf(canvas_.trace, stack_.frame());
    for (std::uint32_t slot = std::max(varargs.first, stack_.floor); slot < varargs.end(); ++slot)
      found_.read.push_back(slot);
    findCopies(found_.read);
  }

  void usedApi(const ApiCall& call) {
    const ApiFacts& facts = factsOf(call.function);
    const SlotRange frame = indexedBefore(step_);
    for (std::size_t which = 0; which < facts.indices && which < call.arguments.size(); ++which) {
      if (const auto slot = slotOfIndex(frame, call.arguments[which])) found_.read.push_back(*slot);
    }
    const bool calls = facts.effect == ApiEffect::Call || facts.effect == ApiEffect::ProtectedCall;
    if (calls && !call.arguments.empty()) {
      const auto taken = std::min<std::uint64_t>(call.arguments[0].bits() + 1, stack_.slots.size());
      for (std::uint32_t slot = stack_.top() - taken; slot < stack_.top(); ++slot)
        found_.read.push_back(slot);
    }
    markChanges();
    if (facts.effect == ApiEffect::Rearrange) findMoves();
    if (facts.effect == ApiEffect::Duplicate || call.function == api("lua_copy"))
      findCopies(found_.read);
  }

  bool hasChanged(std::uint32_t slot) const {
    return slot >= earlier_.floor && stack_.at(slot) && stack_.at(slot) != earlier_.at(slot);
  }

  void markChanges() {
    for (std::uint32_t slot = stack_.floor; slot < stack_.top() && !earlier_.slots.empty();
         ++slot) {
      if (hasChanged(slot)) found_.written.push_back(slot);
    }
  }

  void markRange(std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t slot = std::max(first, stack_.floor); slot < std::min(end, stack_.top());)
      found_.written.push_back(slot++);
  }

  void findCopies(const std::vector<std::uint32_t>& sources) {
    for (const std::uint32_t slot : found_.written) {
      const auto source = std::ranges::find_if(sources, [&](std::uint32_t each) {
        return each != slot && earlier_.at(each) == stack_.at(slot);
      });
      if (source != sources.end()) found_.arrivals.push_back({slot, stack_.thread, *source, true});
    }
  }

  // Lua does not say where each came from, so it is the highest slot that has lost the same value.
  void findMoves() {
    std::vector<SlotActivity::Arrival> vacated;
    for (const ThreadStack& was : step_.before.threads) {
      const ThreadStack& now = step_.after.thread(was.thread);
      for (std::uint32_t slot = was.top(); slot-- > std::max(was.floor, now.floor);) {
        if (was.at(slot) && was.at(slot) != now.at(slot)) vacated.push_back({0, was.thread, slot});
      }
    }
    for (std::uint32_t slot = stack_.top(); slot-- > stack_.floor;) {
      if (!hasChanged(slot)) continue;
      const auto source = std::ranges::find_if(vacated, [&](const SlotActivity::Arrival& each) {
        return step_.before.thread(each.fromThread).at(each.fromSlot) == stack_.at(slot);
      });
      if (source == vacated.end()) continue;
      found_.arrivals.push_back({slot, source->fromThread, source->fromSlot});
      vacated.erase(source);
    }
  }

  const Canvas& canvas_;
  const StackStep& step_;
  const InstructionInHand& inHand_;
  const ThreadStack& stack_;
  const ThreadStack& earlier_;
  SlotActivity found_;
};

}  // namespace

SlotActivity activityOf(const Canvas& canvas, const StackReading& reading,
                        const ThreadStack& stack) {
  return ActivityFinder{canvas, reading, stack}.find();
}

}  // namespace moonscope::scene

// What a C function does through Lua's API.
#include "core/explain/narration/stack/stack_teller.h"

namespace moonscope {
namespace {

class ApiTeller {
 public:
  explicit ApiTeller(const StackTeller& teller)
      : teller_(teller),
        narrator_(teller.narrator),
        call_(*teller.step.event.api),
        facts_(factsOf(call_.function)),
        before_(indexedBefore(teller.step)),
        now_{before_.first, std::max(teller.stack.top(), before_.first) - before_.first} {
    narrator_.know({{"name", teller.nameOf(teller.frame)},
                    {"subject", indexed(0)},
                    {"other", indexed(1)},
                    {"key", narrator_.code(narrator_.of(argument(1)))},
                    {"popped", oldTop(1)},
                    {"under", oldTop(2)},
                    {"pushed", newTop(1)},
                    {"first", newTop(2)},
                    {"top", now_.count}});
  }

  void tell() {
    const std::string statement = apiCallText(narrator_.trace(), teller_.step.event);
    narrator_.state(statement);
    narrator_.know({{"function", statement.substr(0, statement.find('('))}});
    narrator_.title("stack.api.title");
    tellEffect();
    const std::optional<std::uint32_t> slot = slotOfIndex(before_, argument(0));
    if (facts_.indices > 0 && slot && argument(0).asInteger() < 0) {
      narrator_.know({{"negative", argument(0).asInteger()}, {"positive", *slot - now_.first + 1}});
      narrator_.remark("stack.api.negative");
    }
    teller_.at(CallLine::Run, facts_.name);
  }

 private:
  void tellEffect() {
    switch (facts_.effect) {
      case ApiEffect::Push:
        return pushes("stack.api.push");
      case ApiEffect::Make:
        return pushes("stack.api.make");
      case ApiEffect::Duplicate:
        return pushes("stack.api.duplicate");
      case ApiEffect::Get:
        return pushes("stack.api.get");
      case ApiEffect::Combine:
        return pushes("stack.api.combine");
      case ApiEffect::Fetch:
        return tellFetch();
      case ApiEffect::SetTop:
        return tellNewTop();
      case ApiEffect::Rearrange:
        return tellRearrangement();
      case ApiEffect::Transfer:
        return tellTransfer();
      case ApiEffect::Read:
        return tellRead();
      case ApiEffect::Compare:
        return narrator_.say("stack.api.compare");
      case ApiEffect::GetByTop:
        return narrator_.say("stack.api.get_by_top");
      case ApiEffect::Next:
        return narrator_.say(grew() ? "stack.api.next" : "stack.api.next_ends");
      case ApiEffect::Set:
        return narrator_.say("stack.api.set");
      case ApiEffect::SetByTop:
        return narrator_.say("stack.api.set_by_top");
      case ApiEffect::SetMetatable:
        return narrator_.say("stack.api.set_metatable");
      case ApiEffect::Store:
        return shrank() ? narrator_.say("stack.api.store") : tellContents();
      case ApiEffect::Call:
      case ApiEffect::ProtectedCall:
        return tellCall();
      case ApiEffect::Raise:
        narrator_.about(Mechanism::Fault, "stack.api.label");
        return narrator_.say("stack.api.raise",
                             {{"value", teller_.errorValueOf(teller_.stack.at(now_.end() - 1))}});
    }
  }

  void pushes(std::string_view sentence) {
    narrator_.say(sentence);
    narrator_.say("stack.api.on_top");
  }

  void tellFetch() {
    if (grew()) return pushes("stack.api.fetch");
    narrator_.say(call_.function == api("lua_getmetatable") ? "stack.api.no_metatable"
                                                            : "stack.api.fetch_nothing");
  }

  void tellRead() {
    if (namesNothing(0)) return narrator_.say("stack.api.read_nothing");
    const std::optional<std::uint32_t> slot = slotOfIndex(before_, argument(0));
    const std::optional<Value> was = slot ? teller_.earlier.at(*slot) : std::nullopt;
    const std::optional<Value> held = slot ? teller_.stack.at(*slot) : std::nullopt;
    if (!was || !held || was == held) return narrator_.say("stack.api.read");
    narrator_.know({{"string", teller_.valueOf(held)}});
    narrator_.say("stack.api.converts");
  }

  void tellRearrangement() {
    if (call_.function == api("lua_getinfo")) {
      narrator_.say("stack.api.info");
      if (teller_.stack.slots == teller_.earlier.slots) return;
    }
    if (call_.function == api("lua_insert")) tellRotation(1);
    if (call_.function == api("lua_rotate") && argument(1).is(Kind::Integer))
      tellRotation(argument(1).asInteger());
    tellContents();
  }

  void tellRotation(std::int64_t by) {
    const std::optional<std::uint32_t> slot = slotOfIndex(before_, argument(0));
    if (!slot) return;
    const std::int64_t span = before_.end() - *slot;
    if (by <= -span || by >= span || by == 0) return narrator_.say("stack.api.rotate_nothing");
    const auto count = convert<std::uint32_t>(by > 0 ? by : -by);
    const SlotRange moved{by > 0 ? before_.end() - count : *slot, count};
    narrator_.say(by > 0 ? "stack.api.rotate_down" : "stack.api.rotate_up",
                  {{"values", teller_.valuesIn(teller_.earlier, moved)},
                   {"index", *slot - before_.first + 1}});
  }

  void tellNewTop() {
    if (shrank()) {
      const SlotRange gone{now_.end(), before_.count - now_.count};
      narrator_.say("stack.api.pop", {{"values", teller_.valuesIn(teller_.earlier, gone)}});
    } else if (grew()) {
      narrator_.say("stack.api.pad");
    } else {
      narrator_.say("stack.api.same_top");
    }
  }

  void tellContents() {
    if (now_.count == 0) return narrator_.say("stack.api.empty");
    narrator_.say("stack.api.contents", {{"values", teller_.valuesIn(teller_.stack, now_)}});
  }

  void tellTransfer() {
    if (!grew() && !shrank()) return narrator_.say("stack.api.move_nothing");
    const std::string values =
        grew() ? teller_.valuesIn(teller_.stack, {before_.end(), now_.count - before_.count})
               : teller_.valuesIn(teller_.earlier, {now_.end(), before_.count - now_.count});
    narrator_.say(grew() ? "stack.api.move_here" : "stack.api.move_away", {{"values", values}});
  }

  void tellCall() {
    const auto given =
        convert<std::uint32_t>(std::min<std::uint64_t>(argument(0).bits(), now_.count));
    const std::uint32_t callee = now_.end() - given - 1;
    narrator_.know({{"callee", teller_.valueOf(teller_.stack.at(callee))},
                    {"index", now_.count - given},
                    {"arguments", teller_.valuesIn(teller_.stack, {callee + 1, given})}});
    narrator_.say(given > 0 ? "stack.api.call" : "stack.api.call_bare");
    if (facts_.effect == ApiEffect::ProtectedCall) narrator_.say("stack.api.protected");
  }

  bool grew() const { return now_.count > before_.count; }
  bool shrank() const { return now_.count < before_.count; }
  Value argument(std::size_t which) const {
    return which < call_.arguments.size() ? call_.arguments[which] : Value{};
  }
  bool namesNothing(std::size_t which) const {
    return argument(which).is(Kind::Integer) && !slotOfIndex(before_, argument(which));
  }
  std::string oldTop(std::uint32_t depth) const {
    return teller_.valueOf(teller_.earlier.at(before_.end() - depth));
  }
  std::string newTop(std::uint32_t depth) const {
    return teller_.valueOf(teller_.stack.at(now_.end() - depth));
  }

  // `t` at index 1, or a pseudo-index by its name.
  std::string indexed(std::size_t which) const {
    const Value index = argument(which);
    if (which >= facts_.indices) return {};
    if (!index.is(Kind::Integer)) return narrator_.code(narrator_.nameOf(index));
    const std::optional<std::uint32_t> slot = slotOfIndex(before_, index);
    if (!slot) return narrator_("stack.api.index", {{"index", index.asInteger()}});
    return narrator_("stack.api.value_at", {{"value", teller_.valueOf(teller_.earlier.at(*slot))},
                                            {"index", index.asInteger()}});
  }

  const StackTeller& teller_;
  TopicNarrator& narrator_;
  const ApiCall& call_;
  const ApiFacts& facts_;
  SlotRange before_;
  SlotRange now_;
};

}  // namespace

void tellApi(const StackTeller& teller) {
  teller.narrator.about(Mechanism::Traversal, "stack.api.label");
  ApiTeller{teller}.tell();
}

}  // namespace moonscope

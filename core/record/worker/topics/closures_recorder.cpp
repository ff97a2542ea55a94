// The script's newest closures and their upvalues, read again at every look.
#include <algorithm>
#include <unordered_map>

#include "core/record/worker/topics/look.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t shownClosures = 6;

// The local that is about to come into scope with it, or the field that it is about to go into.
Value nameOfNewClosure(const Look& look, const InstructionAt& upcoming, Operand closure) {
  const RawPrototype prototype{upcoming.prototype};
  const std::vector<const RawLocal*> locals = prototype.localsAt(upcoming.pc);
  if (closure.index < locals.size()) return nameValue(locals[closure.index]->name);
  const Effect next = effectOf(prototype.code().subspan(upcoming.pc));
  const bool storesIt = next.action == Action::Set && next.value.from == Operand::From::Register &&
                        next.value.index == closure.index;
  return storesIt && look.read(next.key).isString() ? nameValue(look.read(next.key).bits) : Value{};
}

class ClosuresRecorder : public TopicRecorder {
 public:
  void freed(Address block) override {
    if (const auto upvalue = upvalueIds_.extract(block)) homes_.erase(upvalue.mapped());
    prototypeIds_.erase(block);
    for (Tracked& each : tracked_) {
      if (each.address == block) each.address = 0;
    }
  }

  void look(const Look& look) override {
    reportFreed(look);
    // First, as an upvalue that holds the new closure would make it known, like a reused one.
    const Aside aside = look.executed ? decodeAside(look.executed->word) : Aside{};
    if (aside.kind == Aside::Kind::Closure) reportCreated(look, aside.result);
    reportUpvalueChanges(look);
  }

 private:
  struct Tracked {
    Address address = 0;  // 0 once freed
    ClosureImage image;
  };

  // Where an upvalue was seen open.
  struct Home {
    lua_State* thread = nullptr;
    std::uint32_t slot = 0;
  };

  static std::uint32_t idIn(std::unordered_map<Address, std::uint32_t>& ids, Address address,
                            std::uint32_t& last) {
    std::uint32_t& id = ids[address];
    if (id == 0) id = ++last;
    return id;
  }

  UpvalueImage* shownUpvalue(std::uint32_t id) {
    const auto found = std::ranges::find(upvalues_, id, &UpvalueImage::id);
    return found == upvalues_.end() ? nullptr : &*found;
  }

  std::uint32_t showUpvalue(const Look& look, RawClosure closure, std::uint32_t index) {
    const RawUpvalue upvalue = closure.upvalue(index);
    const std::uint32_t id = idIn(upvalueIds_, upvalue.address(), lastUpvalue_);
    if (shownUpvalue(id) == nullptr) {
      upvalues_.push_back({id, nameValue(RawPrototype{closure.prototype()}.upvalueName(index)),
                           session.identities.valueOf(upvalue.value()), upvalue.isOpen()});
    }
    if (const std::uint32_t slot = RawThread{look.thread}.slotOf(upvalue.cell()); slot != 0)
      homes_[id] = {look.thread, slot};
    return id;
  }

  void reportCreated(const Look& look, Operand target) {
    const Raw raw = look.read(target);
    if (!raw.isLuaFunction()) return;
    const bool reused = tagOf(raw.bits).role != Role::Unknown;
    const RawClosure closure{raw.bits};
    const RawPrototype prototype{closure.prototype()};
    ClosureImage image{session.identities.valueOf(raw),
                       nameOfNewClosure(look, *look.upcoming, target),
                       idIn(prototypeIds_, closure.prototype(), lastPrototype_),
                       prototype.firstLine(),
                       convert<std::uint32_t>(prototype.code().size()),
                       {}};
    for (std::uint32_t index = 0; index < std::min(closure.upvalueCount(), mostUpvaluesShown);
         ++index) {
      image.upvalues.push_back(showUpvalue(look, closure, index));
    }
    if (std::ranges::count(tracked_, raw.bits, &Tracked::address) == 0) {
      if (tracked_.size() == shownClosures) tracked_.erase(tracked_.begin());
      tracked_.push_back({raw.bits, image});
    }
    report(look, reused ? ClosureChange::Reused : ClosureChange::Created, image.closure, 0);
  }

  void reportFreed(const Look& look) {
    while (true) {
      const auto gone = std::ranges::find(tracked_, Address{0}, &Tracked::address);
      if (gone == tracked_.end()) return;
      const Value closure = gone->image.closure;
      tracked_.erase(gone);
      report(look, ClosureChange::Freed, closure, 0);
    }
  }

  void reportUpvalueChanges(const Look& look) {
    for (Tracked& each : tracked_) {
      // What a dead closure points to may have been swept before it.
      if (session.global.isDead(each.address)) continue;
      for (std::uint32_t index = 0; index < each.image.upvalues.size(); ++index) {
        const RawUpvalue real = RawClosure{each.address}.upvalue(index);
        // After debug.upvaluejoin it is another one.
        const std::uint32_t id = showUpvalue(look, RawClosure{each.address}, index);
        each.image.upvalues[index] = id;
        const Value value = session.identities.valueOf(real.value());
        if (std::exchange(shownUpvalue(id)->value, value) != value)
          report(look, ClosureChange::Assigned, {}, id);
        if (std::exchange(shownUpvalue(id)->open, real.isOpen()) && !real.isOpen()) {
          report(look, ClosureChange::Closed, {}, id);
        }
      }
    }
  }

  void report(const Look& look, ClosureChange change, Value closure, std::uint32_t upvalue) {
    std::erase_if(upvalues_, [&](const UpvalueImage& shown) {
      return std::ranges::none_of(tracked_, [&](const Tracked& each) {
        return std::ranges::count(each.image.upvalues, shown.id) > 0;
      });
    });
    for (UpvalueImage& shown : upvalues_) {
      const Home& home = homes_[shown.id];
      shown.slot = home.thread == look.thread ? home.slot : 0;
    }
    event::Closures closures{change, closure, upvalue, {}, upvalues_};
    for (const Tracked& each : tracked_) closures.closures.push_back(each.image);
    look.report(closures);
  }

  std::vector<Tracked> tracked_;
  std::vector<UpvalueImage> upvalues_;
  std::unordered_map<Address, std::uint32_t> upvalueIds_;
  std::unordered_map<Address, std::uint32_t> prototypeIds_;
  std::unordered_map<std::uint32_t, Home> homes_;  // by id
  std::uint32_t lastUpvalue_ = 0;
  std::uint32_t lastPrototype_ = 0;
};

}  // namespace

std::unique_ptr<TopicRecorder> closuresRecorder() { return std::make_unique<ClosuresRecorder>(); }

}  // namespace moonscope::worker

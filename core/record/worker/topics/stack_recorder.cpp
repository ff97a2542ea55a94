// The stacks of the main thread and the latest coroutines, after each instruction, call, return and
// use of the API.
#include "core/record/worker/topics/stack_recorder.h"

#include <algorithm>

#include "core/model/standard_functions.h"
#include "core/record/worker/topics/stack_mirror.h"

namespace moonscope::worker {
namespace {

// Of a thread that does not run.
ThreadStatus waitingStatusOf(lua_State* thread) {
  if (lua_status(thread) != 0)
    return lua_status(thread) == LUA_YIELD ? ThreadStatus::Suspended : ThreadStatus::Dead;
  const RawThread raw{thread};
  if (raw.callerOf(raw.frame())) return ThreadStatus::Normal;
  // One that has not begun holds only its function.
  return lua_gettop(thread) > 0 ? ThreadStatus::Suspended : ThreadStatus::Dead;
}

class StackRecorder final : public TopicRecorder {
 public:
  void freed(Address block) override {
    if (tagOf(block).role == Role::Prototype) return listings_.freed(block);
    if (tagOf(block).role != Role::Value || mirrors_.size() == 1) return;
    const auto mirror = mirrors_.find(pointerTo<lua_State>(block + at::thread.extraSpace));
    if (mirror == mirrors_.end()) return;
    listsThreads_ = std::erase(shown_, &mirror->second) > 0 || listsThreads_;
    if (running_ == &mirror->second) running_ = nullptr;
    mirrors_.erase(mirror);
  }

  void look(const Look& look) override {
    site_ = look.site;
    if (look.occasion == Occasion::Instruction) return beforeInstruction(look);
    if (look.occasion == Occasion::Return) return beforeReturn(look.thread);
    if (look.occasion != Occasion::Call) return;
    // Up to 5.3 the hook comes before a tail call moves its frame, so that waits for the next look.
    callWaits_ = runs(look.thread) && running_->hasFrames() &&
                 running_->innermost().listing != nullptr &&
                 running_->innermost().upcoming->opcode == opcode("TAILCALL") &&
                 look.frame().function().isLuaFunction();
    if (!callWaits_) called(look.thread, false);
  }

  bool beforeApi(lua_State* thread) {
    const RawThread raw{thread};
    if (!runs(thread) && !hasRegainedControl(thread)) return false;
    if (raw.frame().function().isLuaFunction() || !raw.callerOf(raw.frame())) return false;
    if (runs(thread) && !raw.allowsHooks()) return false;
    site_ = session.program.siteOfCall(raw);
    catchUpWith(thread);
    // The handler of uncaught errors is the worker's own.
    return running_->innermost().hooked &&
           standardNameOf(running_->innermost().image.function) != "message handler";
  }

  ApiCall& describeApi(ApiFunction function) {
    call_.function = function;
    call_.arguments.clear();
    return call_;
  }

  void reportApi(lua_State* thread) {
    if (!beforeApi(thread)) return;
    const ApiFunction function = call_.function;
    if (function == api("lua_newthread"))
      show(mirrorOf(pointerTo<lua_State>(load(RawThread{thread}.top() - at::valueBytes))));
    if (function == api("lua_xmove") || function == api("lua_setlocal") ||
        function == api("lua_setupvalue")) {
      listsThreads_ = true;
    }
    reportWithCall(StackChange::Api);
  }

  void reportReturnToC(lua_State* thread, bool failed) {
    if (!runs(thread)) return;
    const RawThread raw{thread};
    site_ = session.program.siteOfCall(raw);
    if (!failed) event_.results = resultsUpTo(running_->innermost().image.origin, raw.top());
    running_->follow(raw.frame());
    running_->innermost().end = noSlot;
    reportWithCall(failed ? StackChange::Unwound : StackChange::Returned);
  }

 private:
  bool runs(lua_State* thread) const { return running_ != nullptr && running_->thread() == thread; }

  // Whether the coroutine that it resumed has stopped.
  bool hasRegainedControl(lua_State* thread) const {
    return !resumers_.empty() && resumers_.back() == thread &&
           (running_ == nullptr || waitingStatusOf(running_->thread()) != ThreadStatus::Normal);
  }

  StackMirror& mirrorOf(lua_State* thread) {
    return mirrors_.try_emplace(thread, thread, listings_).first->second;
  }

  // The main thread is first, and the others are in the order in which they were last used.
  void show(StackMirror& mirror) {
    listsThreads_ = true;
    if (!shown_.empty() && shown_.front() == &mirror) return;
    if (std::erase(shown_, &mirror) == 0) mirror.forget();
    if (shown_.size() == mostThreadsRecorded)
      shown_.erase(shown_.begin() + (shown_[1] == running_ ? 2 : 1));
    shown_.push_back(&mirror);
  }

  // Gives the step that this is, unless the run is only beginning.
  std::optional<StackChange> switchTo(lua_State* thread) {
    const bool begins = shown_.empty();
    lua_State* left = running_ != nullptr ? running_->thread() : nullptr;
    const ThreadStatus status = left != nullptr ? waitingStatusOf(left) : ThreadStatus::Dead;
    show(mirrorOf(thread));
    running_ = &mirrorOf(thread);
    if (begins) return std::nullopt;
    if (status == ThreadStatus::Normal) {
      resumers_.push_back(left);
      return StackChange::Resumed;
    }
    resumers_.erase(std::ranges::find(resumers_, thread), resumers_.end());
    if (left != nullptr && lua_status(left) == LUA_YIELD) return StackChange::Yielded;
    failed_ = left != nullptr && lua_status(left) > LUA_YIELD;
    return StackChange::Finished;
  }

  // Reports a switch of threads or an error that has led to the running frame.
  void catchUpWith(lua_State* thread) {
    const std::optional<StackChange> switched = runs(thread) ? std::nullopt : switchTo(thread);
    const bool unwound = running_->follow(RawThread{thread}.frame()).has_value();
    if (running_->innermost().listing == nullptr) running_->innermost().end = noSlot;
    if (switched) report(*switched);
    if (unwound && !switched) report(StackChange::Unwound);
  }

  void called(lua_State* thread, bool tail) {
    const RawThread raw{thread};
    const std::optional<StackChange> switched = runs(thread) ? std::nullopt : switchTo(thread);
    if (tail) running_->innermost().ending = true;
    // Lua calls the __close methods of an error's frames above what is left of them.
    if (const auto unwound = running_->follow(*raw.callerOf(raw.frame()))) {
      if (running_->hasFrames()) running_->innermost().end = *unwound;
      if (!switched) report(StackChange::Unwound, raw.stack() + *unwound * at::valueBytes);
    }
    running_->enter(raw.frame(), tail);
    if (switched) report(*switched);
    report(StackChange::Called);
  }

  void beforeInstruction(const Look& look) {
    const RawThread raw{look.thread};
    if (std::exchange(callWaits_, false))
      return called(look.thread, frameKeyOf(look.thread) == running_->innermost().key);
    if (!look.latest && runs(look.thread)) return;

    StackChange change = StackChange::Executed;
    std::uint32_t origin = 0;
    if (!look.executed || !runs(look.thread) ||
        running_->innermost().key != frameKeyOf(look.thread)) {
      if (runs(look.thread) && running_->innermost().ending) {
        change = StackChange::Returned;
        origin = running_->innermost().image.origin;
      }
      catchUpWith(look.thread);
    }
    MirroredFrame& frame = running_->innermost();
    const ListedInstruction& finished = *frame.upcoming;
    event_.pc = frame.image.pc;
    frame.image.pc = look.upcoming->pc + 1;
    frame.upcoming = &frame.listing->instructions[look.upcoming->pc];
    // Arithmetic that leaves its operands to a metamethod has no result yet.
    const bool defers = familyOf(frame.upcoming->opcode) == OpcodeFamily::Metamethod;
    frame.finished = defers ? nullptr : &finished;
    frame.end = frame.upcoming->takesTop ? raw.slotOf(topAtHook.address()) : noSlot;
    if (change == StackChange::Returned && look.latest) noteResultsIn(frame, finished, origin);
    if (look.latest) noteUpvalues(look, finished.opcode, look.latest->word);
    report(change);
  }

  void noteUpvalues(const Look& look, Opcode finished, std::uint32_t word) {
    const Encoding& bits = linked.instructions.encoding;
    if (finished == opcode("CLOSURE")) {
      running_->noteClosure(
          session.identities.valueOf(look.read({Operand::From::Register, bits.a.in(word)})));
    } else if (finished == opcode("SETUPVAL")) {
      const RawUpvalue upvalue = look.frame().closure().upvalue(bits.b.in(word));
      if (!upvalue.isOpen()) return;
      const std::uint32_t slot = RawThread{look.thread}.slotOf(upvalue.cell());
      running_->reviewFrom(slot);
      listsThreads_ = listsThreads_ || slot == 0;  // on another thread's stack
    }
  }

  SlotRange resultsUpTo(std::uint32_t first, Address top) const {
    return {first, std::max(RawThread{running_->thread()}.slotOf(top), first) - first};
  }

  // A metamethod's result is not left at its origin.
  void noteResultsIn(const MirroredFrame& frame, const ListedInstruction& call,
                     std::uint32_t origin) {
    const Opcode code = call.opcode;
    const std::uint32_t wanted = linked.instructions.encoding.c.in(call.word);
    if (code == opcode("TFORCALL") || code == opcode("TFORLOOP")) {
      event_.results = SlotRange{origin, wanted};
    } else if (frame.end != noSlot) {
      event_.results = resultsUpTo(origin, topAtHook.address());
    } else if (code == opcode("CALL")) {
      event_.results = SlotRange{origin, wanted - 1};
    }
  }

  void beforeReturn(lua_State* thread) {
    const RawThread raw{thread};
    catchUpWith(thread);
    MirroredFrame& frame = running_->innermost();
    event_.pc = frame.image.pc;
    event_.results = frame.listing != nullptr ? resultsOfLua(raw, frame) : resultsOfC(thread);
    if (event_.results && frame.listing != nullptr &&
        frame.upcoming->opcode == opcode("TAILCALL")) {
      passesOn_.after.set = ~RegisterSet{} << (event_.results->first - frame.image.base);
      frame.finished = &passesOn_;
      frame.end = event_.results->end();
    }
    latestResults_ = event_.results;
    report(StackChange::Returning);
    frame.ending = true;
  }

  std::optional<SlotRange> resultsOfLua(RawThread raw, const MirroredFrame& frame) const {
    const Encoding& bits = linked.instructions.encoding;
    const auto word = load<std::uint32_t>(raw.instructionOf(raw.frame()));
    const std::uint32_t first = frame.image.base + bits.a.in(word);
    const Opcode code = frame.upcoming->opcode;
    if (code == opcode("RETURN0")) return SlotRange{first, 0};
    if (code == opcode("RETURN1")) return SlotRange{first, 1};
    // From 5.4 the results of a C function that is called in tail position are passed straight on.
    if (code == opcode("TAILCALL"))
      return latestResults_ ? std::optional{SlotRange{first, latestResults_->count}} : std::nullopt;
    return SlotRange{first, frame.end != noSlot ? frame.end - first : bits.b.in(word)-1};
  }

  // Only from 5.4 does Lua tell a hook how many there are, and 5.4 only up to 65,535.
  std::optional<SlotRange> resultsOfC([[maybe_unused]] lua_State* thread) const {
#if LUA_VERSION_NUM >= 504
    const RawThread raw{thread};
    const std::uint32_t top = raw.slotOf(raw.top());
    if (top - running_->innermost().image.base > std::numeric_limits<std::uint16_t>::max())
      return std::nullopt;
    lua_Debug record;
    raw.selectFrame(record, raw.frame());
    lua_getinfo(thread, "r", &record);
    const auto count = convert<std::uint32_t>(record.ntransfer);
    return SlotRange{top - count, count};
#else
    return std::nullopt;
#endif
  }

  void listThreads(bool whole) {
    std::erase_if(shown_, [&](const StackMirror* each) {
      return each != running_ && each != shown_.front() &&
             session.global.isDead(addressOf(each->thread()));
    });
    ThreadList& list = event_.threads.emplace();
    list.whole = whole;
    list.failed = std::exchange(failed_, false);
    for (StackMirror* mirror : shown_) {
      ThreadEdit& listed = list.threads.emplace_back();
      listed.thread = mirror->identity();
      if (whole) mirror->forget();
      if (mirror != running_) mirror->follow(RawThread{mirror->thread()}.frame());
      mirror->reviewFrom(0);
      if (mirror == running_) continue;
      listed.status = waitingStatusOf(mirror->thread());
      mirror->edit(listed.edit.emplace(), RawThread{mirror->thread()}.top());
    }
    // The main thread is number 0.
    std::ranges::sort(list.threads, {}, [](const ThreadEdit& each) { return each.thread.bits(); });
  }

  void reportWithCall(StackChange change) {
    event_.api = std::move(call_);
    report(change);
  }

  void report(StackChange change) { report(change, RawThread{running_->thread()}.top()); }

  void report(StackChange change, Address top) {
    const bool whole = channel.step() >= wholeIsDue_;
    if (whole) wholeIsDue_.number = channel.step().number + stepsPerWholeStack;
    if (whole || listsThreads_ || stack_steps::unseenCodeRan) [[unlikely]] {
      listsThreads_ = stack_steps::unseenCodeRan = false;
      listThreads(whole);
    }
    event_.change = change;
    event_.next = running_->hasFrames() ? running_->innermost().image.pc : 0;
    running_->edit(event_.edit, top);
    if (!listings_.unsent.empty()) event_.prototypes = std::exchange(listings_.unsent, {});
    send();
  }

  // The one event is used again, for the room that its lists have.
  [[gnu::flatten, gnu::noinline]] void send() {
    channel.begin({OperationKind::Observe, {}, site_, {}, {}, false});
    channel.add(event_);
    if (event_.api) call_ = std::move(*event_.api);
    event_.pc = 0;
    event_.edit.frames.clear();
    event_.edit.slots.clear();
    event_.edit.upvalues.reset();
    event_.results.reset();
    event_.api.reset();
    event_.threads.reset();
    event_.prototypes.reset();
  }

  Listings listings_;
  std::unordered_map<lua_State*, StackMirror> mirrors_;
  std::vector<StackMirror*> shown_;
  StackMirror* running_ = nullptr;
  std::vector<lua_State*> resumers_;  // the threads that wait for coroutines, outermost first
  event::Stack event_;
  ApiCall call_;
  SiteId site_;
  std::optional<SlotRange> latestResults_;
  ListedInstruction passesOn_;  // stands for a tail call of C that has left its results
  Step wholeIsDue_;
  bool listsThreads_ = false;
  bool failed_ = false;
  bool callWaits_ = false;
};

StackRecorder* theStackRecorder = nullptr;

}  // namespace

std::unique_ptr<TopicRecorder> stackRecorder() {
  auto recorder = std::make_unique<StackRecorder>();
  theStackRecorder = recorder.get();
  stack_steps::active = true;
  return recorder;
}

namespace stack_steps {

// The worker's own uses of the API are made while the channel is busy.
bool beforeApi(lua_State* thread) {
  if (!session.recording || channel.isBusy()) return false;
  const Channel::Busy busy(channel);
  session.observer.catchUp();
  return theStackRecorder->beforeApi(thread);
}

ApiCall& describeApi(ApiFunction function) { return theStackRecorder->describeApi(function); }

void reportApi(lua_State* thread) {
  session.observer.catchUp();
  theStackRecorder->reportApi(thread);
}

void reportReturnToC(lua_State* thread, bool failed) {
  session.observer.catchUp();
  theStackRecorder->reportReturnToC(thread, failed);
}

}  // namespace stack_steps
}  // namespace moonscope::worker

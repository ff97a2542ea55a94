// The stacks of the main thread and the latest coroutines, after each instruction, call and return.
#include <algorithm>
#include <iterator>

#include "core/record/worker/topics/look.h"
#include "core/record/worker/topics/thread_image.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t shownCoroutines = 3;

class StackRecorder : public TopicRecorder {
 public:
  void freed(Address block) override {
    lua_State* thread = pointerTo<lua_State>(block + at::thread.extraSpace);
    std::erase(coroutines_, thread);
    if (thread_ == thread) thread_ = nullptr;
  }

  void look(const Look& look) override {
    if (look.occasion == Occasion::Output) return;
    names_.look(look);
    if (look.thread != thread_) {
      tailCall_.reset();
      reportSwitch(look);
    } else if (look.occasion == Occasion::Return && occasion_ != Occasion::Return &&
               frameKeyOf(look.thread) != frame_) {
      report(look, StackChange::Unwound);
    }
    // Up to 5.3 the hook comes before the frame is moved, so the call waits for the next look.
    if (tailCall_ && look.occasion == Occasion::Call && look.frame().function().isLuaFunction())
      return;

    if (look.occasion != Occasion::Instruction) {
      report(look, look.occasion == Occasion::Call ? StackChange::Called : StackChange::Returning);
    } else if (look.executed) {
      report(look, StackChange::Executed);
    } else if (tailCall_) {
      report(look, StackChange::Called);
    } else if (occasion_ == Occasion::Return && look.thread == thread_) {
      report(look, StackChange::Returned);
    }
    thread_ = look.thread;
    threadValue_ = session.identities.valueOf({addressOf(thread_), LUA_TTHREAD});
    frame_ = frameKeyOf(look.thread);
    occasion_ = look.occasion;
    const bool tailCalls =
        look.upcoming && linked.instructions.opcodeIn(look.upcoming->word) == opcode("TAILCALL");
    tailCall_ = tailCalls ? look.upcoming : std::nullopt;
  }

 private:
  // A thread that waits for a coroutine.
  struct Resumer {
    Value thread;
    Address frame = 0;    // of the C function that it waits in
    bool hooked = false;  // that function's return will be seen
  };

  void reportSwitch(const Look& look) {
    std::erase(coroutines_, look.thread);
    remember(look.thread);
    if (frame_ == 0) return;
    const ThreadStatus left =
        thread_ != nullptr ? statusOf(thread_, look.thread) : ThreadStatus::Dead;
    if (left == ThreadStatus::Normal) {
      resumers_.push_back({threadValue_, frameKeyOf(thread_), RawThread{thread_}.allowsHooks()});
      return report(look, StackChange::Resumed);
    }
    // Those in between have run no instruction since, so an error has passed through them.
    const Value running = session.identities.valueOf({addressOf(look.thread), LUA_TTHREAD});
    const auto resumer = std::ranges::find(resumers_, running, &Resumer::thread);
    std::vector failed{threadValue_};
    bool raisedAgain = false;
    if (resumer != resumers_.end()) {
      std::transform(resumers_.rbegin(), std::make_reverse_iterator(resumer + 1),
                     std::back_inserter(failed), [](const Resumer& each) { return each.thread; });
      raisedAgain = resumer->hooked && (look.occasion != Occasion::Return ||
                                        frameKeyOf(look.thread) != resumer->frame);
      resumers_.erase(resumer, resumers_.end());
    }
    if (left == ThreadStatus::Suspended) return report(look, StackChange::Yielded);
    // From 5.4 coroutine.wrap clears the status of a coroutine that has failed.
    const bool fails =
        failed.size() > 1 || raisedAgain || (thread_ != nullptr && lua_status(thread_) > LUA_YIELD);
    report(look, StackChange::Finished, fails ? std::optional{failed} : std::nullopt);
    if (raisedAgain && look.occasion == Occasion::Return) report(look, StackChange::Unwound);
  }

  void remember(lua_State* thread) {
    if (thread == session.mainThread || std::ranges::count(coroutines_, thread) > 0) return;
    if (coroutines_.size() == shownCoroutines) coroutines_.erase(coroutines_.begin());
    coroutines_.push_back(thread);
  }

  // For a call, and for the return of a C function, it is the calling instruction.
  std::optional<InstructionAt> instructionBehind(const Look& look) const {
    const RawThread raw{look.thread};
    if (look.upcoming) return tailCall_ ? tailCall_ : look.latest;
    std::optional frame =
        look.occasion == Occasion::Call ? raw.callerOf(look.frame()) : look.frame();
    while (frame && !frame->function().isLuaFunction()) frame = raw.callerOf(*frame);
    return frame ? std::optional{instructionAt(raw, *frame)} : std::nullopt;
  }

  void report(const Look& look, StackChange change, std::optional<std::vector<Value>> failed = {}) {
    event::Stack stack{change, {}, 0, {}};
    stack.failed = std::move(failed);
    if (const std::optional<InstructionAt> behind = instructionBehind(look)) {
      stack.instruction = linked.instructions.decode(behind->word);
      stack.pc = behind->pc + 1;
    }
    if (change == StackChange::Executed)
      stack.next = linked.instructions.decode(look.upcoming->word);
    if (change == StackChange::Called && look.frame().function().isLuaFunction()) {
      stack.call = {RawPrototype{look.frame().prototype()}.parameterCount(),
                    tailCall_ && frameKeyOf(look.thread) == frame_};
    }
    std::vector<lua_State*> held;
    stack.threads.push_back(imageOfThread(session.mainThread, look.thread, names_, held));
    // Only while there is room: those that have run matter more than those merely held.
    for (lua_State* thread : held) {
      if (coroutines_.size() < shownCoroutines) remember(thread);
    }
    for (lua_State* thread : coroutines_) {
      if (!session.global.isDead(addressOf(thread)))
        stack.threads.push_back(imageOfThread(thread, look.thread, names_, held));
    }
    for (ThreadImage& thread : stack.threads) {
      // The hook is at the next instruction, and the step is about the one that has run.
      if (thread.status == ThreadStatus::Running && look.latest)
        thread.frames.back().line = look.latest->line;
    }
    // The main thread is number 0.
    std::ranges::sort(stack.threads, {}, [](const auto& each) { return each.thread.bits(); });
    look.report(stack);
  }

  FrameNames names_;
  std::vector<Resumer> resumers_;  // outermost first
  lua_State* thread_ = nullptr;
  Value threadValue_;  // which lasts when the thread is freed
  Address frame_ = 0;
  Occasion occasion_ = Occasion::Call;
  std::optional<InstructionAt> tailCall_;  // if that was about to run, in `frame_`
  std::vector<lua_State*> coroutines_;     // the one that ran last is last
};

}  // namespace

std::unique_ptr<TopicRecorder> stackRecorder() { return std::make_unique<StackRecorder>(); }

}  // namespace moonscope::worker

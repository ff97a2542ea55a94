// The stacks of the main thread and the latest coroutines, after each instruction, call and return.
#include <algorithm>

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
    frame_ = frameKeyOf(look.thread);
    occasion_ = look.occasion;
    const bool tailCalls =
        look.upcoming && linked.instructions.opcodeIn(look.upcoming->word) == opcode("TAILCALL");
    tailCall_ = tailCalls ? look.upcoming : std::nullopt;
  }

 private:
  void reportSwitch(const Look& look) {
    std::erase(coroutines_, look.thread);
    remember(look.thread);
    if (frame_ == 0) return;
    const ThreadStatus left =
        thread_ != nullptr ? statusOf(thread_, look.thread) : ThreadStatus::Dead;
    const bool yielded = left == ThreadStatus::Suspended;
    report(look, left == ThreadStatus::Normal ? StackChange::Resumed
                 : yielded                    ? StackChange::Yielded
                                              : StackChange::Finished);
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

  void report(const Look& look, StackChange change) {
    event::Stack stack{change, {}, 0, {}};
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
    stack.threads.push_back(imageOfThread(session.mainThread, look.thread, held));
    // Only while there is room: those that have run matter more than those merely held.
    for (lua_State* thread : held) {
      if (coroutines_.size() < shownCoroutines) remember(thread);
    }
    for (lua_State* thread : coroutines_) {
      if (!session.global.isDead(addressOf(thread)))
        stack.threads.push_back(imageOfThread(thread, look.thread, held));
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

  lua_State* thread_ = nullptr;
  Address frame_ = 0;
  Occasion occasion_ = Occasion::Call;
  std::optional<InstructionAt> tailCall_;  // if that was about to run, in `frame_`
  std::vector<lua_State*> coroutines_;     // the one that ran last is last
};

}  // namespace

std::unique_ptr<TopicRecorder> stackRecorder() { return std::make_unique<StackRecorder>(); }

}  // namespace moonscope::worker

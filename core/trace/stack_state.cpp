#include "core/trace/stack_state.h"

#include <algorithm>

namespace moonscope {
namespace {

const ThreadStack noThread;

void moveFloor(ThreadStack& stack, std::uint32_t floor) {
  std::vector<std::optional<Value>> slots(mostSlotsRecorded);
  for (std::uint32_t index = 0; index < slots.size(); ++index)
    slots[index] = stack.at(floor + index);
  stack.slots = std::move(slots);
  stack.floor = floor;
}

void applyEdit(ThreadStack& stack, const StackEdit& edit) {
  if (edit.floor != stack.floor) moveFloor(stack, edit.floor);
  stack.slots.resize(edit.top - edit.floor);
  for (const SlotImage& each : edit.slots) stack.slots.at(each.slot - edit.floor) = each.value;

  std::vector<FrameImage>& frames = stack.frames;
  stack.depth = edit.depth;
  while (!frames.empty() && frames.back().depth > edit.depth) frames.pop_back();
  for (const FrameImage& frame : edit.frames) {
    const auto place = std::ranges::lower_bound(frames, frame.depth, {}, &FrameImage::depth);
    if (place != frames.end() && place->depth == frame.depth) {
      *place = frame;
    } else {
      frames.insert(place, frame);
    }
  }
  auto lowest = frames.begin();
  while (frames.end() - lowest > 1 && lowest[1].origin <= edit.floor) ++lowest;
  frames.erase(frames.begin(), lowest);
  if (edit.upvalues) stack.upvalues = *edit.upvalues;
}

std::vector<ThreadStack> listedThreads(std::vector<ThreadStack> earlier, const ThreadList& list) {
  std::vector<ThreadStack> threads;
  for (const ThreadEdit& each : list.threads) {
    const auto known = std::ranges::find(earlier, each.thread, &ThreadStack::thread);
    ThreadStack& stack = threads.emplace_back();
    if (!list.whole && known != earlier.end()) std::swap(stack, *known);
    stack.thread = each.thread;
    stack.status = each.status;
    if (each.edit) applyEdit(stack, *each.edit);
  }
  return threads;
}

}  // namespace

const FrameImage& ThreadStack::frameAt(std::uint32_t wanted) const {
  static const FrameImage blank;
  const auto found = std::ranges::lower_bound(frames, wanted, {}, &FrameImage::depth);
  return found != frames.end() && found->depth == wanted ? *found : blank;
}

void StackState::apply(const event::Stack& event) {
  if (event.threads) threads = listedThreads(std::move(threads), *event.threads);
  const auto stack = std::ranges::find(threads, ThreadStatus::Running, &ThreadStack::status);
  if (stack == threads.end()) return;
  applyEdit(*stack, event.edit);
  if (!stack->frames.empty()) stack->frames.back().pc = event.next;
}

const ThreadStack& StackState::running() const {
  const auto found = std::ranges::find(threads, ThreadStatus::Running, &ThreadStack::status);
  return found != threads.end() ? *found : noThread;
}

const ThreadStack& StackState::thread(Value wanted) const {
  const auto found = std::ranges::find(threads, wanted, &ThreadStack::thread);
  return found != threads.end() ? *found : noThread;
}

StackStep stackStepAt(const EventReader& events, Step step) {
  const std::vector<Step>& steps = events.trace().topicSteps[ordinal(Topic::Stack)];
  const auto eventAt = [&](Step at) -> const event::Stack& {
    return std::get<event::Stack>(events.at(at).event);
  };
  const auto last = std::ranges::lower_bound(steps, step);
  auto first = last;
  while (first != steps.begin() && last - first <= stepsPerWholeStack) {
    const event::Stack& earlier = eventAt(*--first);
    if (earlier.threads && earlier.threads->whole) break;
  }
  StackStep found{eventAt(step), {}, {}, {}};
  if (first != last) found.previous = eventAt(last[-1]).change;
  for (; first != last; ++first) found.before.apply(eventAt(*first));
  found.after = found.before;
  found.after.apply(found.event);
  return found;
}

Instruction instructionOf(const Trace& trace, const FrameImage& frame, std::uint32_t pc) {
  const PrototypeImage* prototype = trace.prototype(frame.prototype);
  if (prototype == nullptr || pc - 1 >= prototype->code.size()) return {};
  return releaseOf(trace.info.version).instructions.decode(prototype->code[pc - 1]);
}

Instruction instructionBehind(const Trace& trace, const StackStep& step) {
  if (step.event.instruction) return *step.event.instruction;
  return instructionOf(trace, step.after.running().frame(), step.event.pc);
}

std::vector<Value> localsOf(const Trace& trace, const FrameImage& frame, std::uint32_t pc) {
  if (frame.unlisted) return frame.unlisted->locals;
  std::vector<Value> names;
  if (const PrototypeImage* prototype = trace.prototype(frame.prototype)) {
    for (const LocalImage& local : prototype->locals) {
      if (local.first < pc && pc <= local.end) names.push_back(local.name);
    }
  }
  return names;
}

SlotRange varargsOf(const Trace& trace, const FrameImage& frame) {
  const PrototypeImage* prototype = trace.prototype(frame.prototype);
  if (prototype == nullptr) return {};
  return {frame.origin + 1 + prototype->parameters, frame.varargs};
}

}  // namespace moonscope

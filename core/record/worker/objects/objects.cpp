// Follows the script, and chooses its steps. It looks at the running frame when a line ends, and
// before a call, a return or a jump back. Other objects are read when something may have changed
// them.
#include "core/record/worker/objects/objects.h"

#include <algorithm>

#include "core/model/standard_functions.h"
#include "core/record/process/channel.h"
#include "core/record/worker/objects/graph_writer.h"
#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

// These can change frames below their caller's, and the roots.
bool reachesFar(std::string_view function) {
  return function.starts_with("debug.set") || function == "setfenv" || function == "module" ||
         function == "coroutine.close";
}

// Any other standard function makes a userdata only for its own work.
bool givesUserdata(std::string_view function) {
  constexpr auto makers = std::to_array<std::string_view>(
      {"", "io.input", "io.lines", "io.open", "io.output", "io.popen", "io.tmpfile"});
  return std::ranges::count(makers, function) > 0;
}

// A plain value in a variable, such as a loop's count, matters less than a store.
std::size_t rankOf(const Highlight& highlight) {
  const bool isPlain = highlight.change == ObjectChange::Assigned &&
                       !isNodeKind(highlight.link.target.kind()) &&
                       !isNodeKind(highlight.previous.kind());
  return isPlain ? 2 * ordinal(ObjectChange::LeftScope) + 1 : 2 * ordinal(highlight.change);
}

class Follower {
 public:
  explicit Follower(bool followsCollector) : graph(followsCollector) {}

  bool needsLook(lua_State* thread) {
    const RawThread raw{thread};
    const RawFrame frame = raw.frame();
    const bool continues = moveTo(raw, frame);
    const ShapePoint& point = (*shape_)[pc_];
    const ShapePoint& before = (*shape_)[from_];
    if (closure_ && closure_->thread == thread && closure_->frame == slotOfFrame(raw, frame))
      noteClosure(frame);
    const bool due = !continues || std::exchange(forced_, false) || point.looksBefore ||
                     before.looksAfter || point.line != before.line ||
                     (pc_ <= from_ && !before.looksBefore) ||
                     (chosen_ && chosen_->change >= ObjectChange::ClosureReused);
    if (!due || point.namesClosure) {
      noteUpcoming(thread);
      return false;
    }
    graph.beforeHeapChanges();
    if (!mayPassOver(raw, point)) return true;
    passOver(thread, point);
    return false;
  }

  void look(lua_State* thread, Address top) {
    // An error in a finalizer can end a collection without its return.
    if (!unhooked) graph.endFullCollection();
    const RawThread raw{thread};
    const ShapePoint& point = (*shape_)[pc_];
    const bool returns = returnsFromFrame(point.opcode);
    const ScopeNames arriving = arrivalKnown_ && shape_->endsScopeAt(pc_)
                                    ? shape_->scopeOnArrival(pc_, from_)
                                    : ScopeNames{};
    const RegistersInUse registers{point, arriving.empty() ? shape_->scopeAt(pc_) : arriving, top};
    // Upvalues close as it returns, which is a step that does not read the frame.
    step(thread, &registers, returns && !graph.mirrorOf(thread).openUpvalues.empty());
    const RegistersInUse inScope{point, shape_->scopeAt(pc_), top};
    // In 5.1 a function's own scope ends before its last instruction, as a block's does.
    if (!arriving.empty() && !(returns && LUA_VERSION_NUM == 501)) step(thread, &inScope);
    if (returns && thread == session.mainThread && isOutermost(raw))
      end(thread, LUA_VERSION_NUM == 501 ? &registers : &inScope);
    if (returns) noteChangedFrom(thread, luaCallerOf(raw));
    noteUpcoming(thread);
  }

  void onCall(lua_State* thread) {
    const Raw function = RawThread{thread}.frame().function();
    if (thread_ != nullptr && !function.isLuaFunction() && nameOf(function) == "message handler")
      end(thread, nullptr);
  }

  void onReturn(lua_State* thread) {
    const RawThread raw{thread};
    const Raw function = Raw::at(raw.functionCell(raw.frame()));
    if (thread_ == nullptr) return;
    noteClosed(thread);
    if (!function.isLuaFunction()) {
      noteChangedFrom(thread, luaCallerOf(raw));
      suspectArguments(thread, function);
    } else if (thread == session.mainThread && isOutermost(raw)) {
      return;  // the graph stays as it was just before
    } else if (chosen_ && chosen_->change == ObjectChange::UpvalueClosed) {
      graph.catchUp(thread);
      graph.write(*std::exchange(chosen_, std::nullopt));
    }
    graph.readPending(thread);
  }

  void onStore(const Watched& table, Value key, Value value, Value previous) {
    if (value == previous) return;
    offer({ObjectChange::Stored, Value::table(table.id), {LinkRole::Entry, key, value}, previous});
    graph.touch(Raw::table(table.address), LinkRole::Entry);
    if (chosen_->change == ObjectChange::ClosureMade && chosen_->subject == value)
      graph.mirror.name(newClosure_, key);
    if (!listsFinalizable && table.isMetatable && key == session.identities.keyOf("__gc").value)
      gcField_ = true;
  }

  void beforeSetMetatable(Raw object, Address metatable) {
    if (!object.isTable() && object.type() != LUA_TUSERDATA) return;
    graph.addLatest();
    const Mirrored* known = object.isTable() ? nullptr : graph.mirror.find(object);
    if (known != nullptr && known->facts.library && tagOf(object.bits).duringScript) {
      if (metatable != 0) graph.mirror.noteBufferMetatable(metatable);
      if (chosen_ && chosen_->change == ObjectChange::Stored) chosen_.reset();
      return graph.mirror.readLater(object.bits);
    }
    const auto valueOf = [&](Address table) {
      return table == 0 ? Value{} : graph.mirror.meet(Raw::table(table));
    };
    offer({ObjectChange::Stored,
           session.identities.valueOf(object),
           {LinkRole::Metatable, {}, valueOf(metatable)},
           valueOf(session.global.metatableOf(object))});
    graph.mirror.readLater(object.bits);
    // Up to 5.2 it is a table's own barrier.
    graph.touch(object, LinkRole::Entry);
    if (metatable != 0) graph.touch(Raw::table(metatable), LinkRole::Metatable);
  }

  void beforeRequest(lua_State* thread, Request request) {
    step(thread, nullptr);
    if (request != Request::FullCollection) return;
    graph.readEverything(thread);
    step(thread, nullptr, true);
    graph.beginFullCollection(thread);
  }

  void afterRequest(lua_State* thread, Request request) {
    unhooked = !RawThread{thread}.allowsHooks();
    graph.noteRequest();
    noteChangedFrom(thread, RawThread{thread}.frame());
    if (const auto position = session.program.innermostPosition(RawThread{thread}))
      graph.site = session.program.siteOf(*position);
    const bool rests = request == Request::FullCollection && graph.followsCollector();
    step(thread, nullptr, rests);
    if (graph.endFullCollection() && rests) graph.write({ObjectChange::Rested});
  }

  // After a tail call of a C function, the script's frame is gone, and stays as last seen.
  void finish() {
    if (thread_ == nullptr || ended_) return;
    const RawThread main{session.mainThread};
    if (main.callerOf(main.frame())) return end(thread_, nullptr);
    graph.catchUp(session.mainThread);
    graph.write({ObjectChange::Ended});
  }

  // In 5.1, which does not tell the type, buffers are strings.
  void onAllocation(Address block, std::size_t size, std::size_t typeHint) {
    const bool isBuffer = linked.traits.tellsAllocatorTypes && typeHint == LUA_TUSERDATA &&
                          thread_ != nullptr && session.recording &&
                          !givesUserdata(nameOf(RawThread{thread_}.frame().function()));
    graph.onAllocation(block, size, typeHint, isBuffer);
  }

  void onFree(Address block) {
    if (tagOf(block).role == Role::Prototype && shape_ == graph.shapes.find(block))
      shape_ = nullptr;
    if (addressOf(thread_) == block + at::thread.extraSpace) thread_ = session.mainThread;
    graph.onFree(block);
  }

  GraphWriter graph;

 private:
  struct AwaitedClosure {
    lua_State* thread = nullptr;
    std::uint32_t frame = 0;
    std::uint32_t target = 0;
    SiteId site;
  };
  struct AwaitedUpvalue {
    Address address = 0;
    Value previous;
  };

  static bool isOutermost(RawThread thread) {
    return !thread.callerOf(*thread.callerOf(thread.frame()));
  }
  static std::string_view nameOf(Raw function) {
    return standardNameOf(session.identities.valueOf(function)).value_or("");
  }

  bool mayPassOver(RawThread thread, const ShapePoint& point) {
    constexpr std::uint64_t firstLooks = 4096;
    constexpr std::uint64_t oneLookIn = 256;
    return session.settings.graphSteps == GraphSteps::Few && ++looks_ > firstLooks &&
           looks_ % oneLookIn != 0 && !unhooked && !graph.hasMarked() &&
           !(returnsFromFrame(point.opcode) && isOutermost(thread));
  }

  // Notes only what the next look must read.
  void passOver(lua_State* thread, const ShapePoint& point) {
    const RawThread raw{thread};
    if (thread != thread_) switchTo(thread);
    if (upvalue_) noteUpvalueSet();
    noteChangedFrom(thread, returnsFromFrame(point.opcode) ? luaCallerOf(raw) : raw.frame());
    chosen_.reset();
    noteUpcoming(thread);
  }

  void offer(const Highlight& highlight) {
    if (!chosen_) {
      also_.clear();
      chosen_ = highlight;
      return;
    }
    const Highlight lesser =
        rankOf(highlight) >= rankOf(*chosen_) ? std::exchange(*chosen_, highlight) : highlight;
    // Filling a new table goes without saying.
    const bool drops = lesser.change == ObjectChange::Stored &&
                       lesser.link.role == LinkRole::Entry && isNodeKind(lesser.previous.kind());
    if ((drops || lesser.change == ObjectChange::Assigned) && also_.size() < mostSideChanges)
      also_.push_back({lesser.subject, lesser.link, lesser.previous});
  }

  // Or the outermost frame.
  static RawFrame luaCallerOf(RawThread thread) {
    RawFrame frame = thread.frame();
    while (const std::optional<RawFrame> caller = thread.callerOf(frame)) {
      frame = *caller;
      if (frame.function().isLuaFunction()) break;
    }
    return frame;
  }

  // False if the last instruction was in another frame. Calls and returns are told by this alone,
  // because Lua reports none inside a finalizer.
  bool moveTo(RawThread thread, RawFrame frame) {
    const Address instruction = thread.instructionOf(frame);
    const bool sameFrame = std::exchange(frameAddress_, frame.address()) == frame.address();
    if (const auto pc = sameFrame && shape_ != nullptr && !hasLeft_ ? shape_->pcOf(instruction)
                                                                    : std::nullopt) {
      from_ = std::exchange(pc_, *pc);
      arrivalKnown_ = true;
      return true;
    }
    shape_ = &graph.shapes.of(frame.prototype());
    pc_ = shape_->pcOf(instruction).value_or(0);
    entered_ = pc_ <= shape_->firstPc();
    from_ = entered_ ? pc_ : pc_ - 1;
    arrivalKnown_ = !entered_ && (*shape_)[from_].opcode == opcode("CALL");
    graph.site = entered_ ? shape_->siteOfDefinition() : shape_->siteOf(from_);
    return false;
  }

  void noteUpcoming(lua_State* thread) {
    const ShapePoint& point = (*shape_)[pc_];
    graph.site = shape_->siteOf(pc_);
    graph.birthplace = {shape_->source(), point.line};
    hasLeft_ = returnsFromFrame(point.opcode) || point.opcode == opcode("TAILCALL");
    if (point.opcode == opcode("CLOSURE")) {
      const RawThread raw{thread};
      closure_ = {thread, slotOfFrame(raw, raw.frame()), point.a, graph.site};
    } else if (point.opcode == opcode("SETUPVAL")) {
      const RawUpvalue upvalue = RawThread{thread}.frame().closure().upvalue(point.b);
      upvalue_ = {upvalue.address(), session.identities.valueOf(upvalue.value())};
    }
  }

  void noteClosure(RawFrame frame) {
    const AwaitedClosure awaited = *std::exchange(closure_, std::nullopt);
    graph.addLatest();
    const Raw closure = Raw::at(frame.registers() + awaited.target * at::valueBytes);
    Mirrored* known = closure.isLuaFunction() ? graph.mirror.find(closure) : nullptr;
    if (known == nullptr) return;
    newClosure_ = closure;
    const bool reused = std::exchange(known->announced, true);
    if (!known->described)
      known->facts.line = RawPrototype{RawClosure{closure.bits}.prototype()}.firstLine();
    offer({reused ? ObjectChange::ClosureReused : ObjectChange::ClosureMade,
           known->facts.object,
           {},
           {},
           awaited.site});
  }

  void noteUpvalueSet() {
    const auto [address, previous] = *std::exchange(upvalue_, std::nullopt);
    const Raw raw = RawUpvalue{address}.value();
    const Value value = session.identities.valueOf(raw);
    const Mirrored* known = graph.mirror.find(address);
    if (known == nullptr || value == previous) return;
    offer({ObjectChange::UpvalueSet,
           known->facts.object,
           {LinkRole::Content, known->facts.name, value},
           previous});
    graph.mirror.readLater(address);
    graph.mirror.name(raw, known->facts.name);
    graph.touch(raw, LinkRole::Content);
  }

  void noteClosed(lua_State* thread) {
    Mirrored& mirrored = graph.mirrorOf(thread);
    if (mirrored.openUpvalues.empty()) return;
    for (const Address upvalue : graph.mirror.noteClosed(mirrored)) {
      offer({ObjectChange::UpvalueClosed, graph.mirror.find(upvalue)->facts.object});
      graph.touch(RawUpvalue{upvalue}.value(), LinkRole::Content);
    }
  }

  void noteChangedFrom(lua_State* thread, RawFrame frame) {
    std::uint32_t& lowest = graph.mirrorOf(thread).lowestChanged;
    lowest = std::min(lowest, slotOfFrame(RawThread{thread}, frame));
  }

  // A C function can change its own upvalues, and the objects that it is given.
  void suspectArguments(lua_State* thread, Raw function) {
    const RawThread raw{thread};
    const bool far = function.isFunction() && reachesFar(nameOf(function));
    const Address first = far ? raw.stack() : raw.functionCell(raw.frame());
    for (Address cell = first; cell < raw.top(); cell += at::valueBytes) {
      const Raw value = Raw::at(cell);
      if (value.type() < LUA_TFUNCTION || value.type() > LUA_TTHREAD || !value.isCollectable())
        continue;
      graph.mirror.readLater(blockOf(value));
      if (Mirrored* known = far ? graph.mirror.find(value) : nullptr) known->lowestChanged = 0;
    }
    if (!far) return;
    graph.mirrorOf(thread).lowestChanged = 0;
    graph.mirror.readRoots();
    forced_ = true;
  }

  void compareFrames(const Mirrored& thread, std::span<const ObjectLink> now, std::size_t from) {
    const Value subject = thread.facts.object;
    const std::vector<ObjectLink>& known = thread.links;
    std::size_t gone = SIZE_MAX;  // from here on, the slots were of a frame that has ended
    for (std::size_t slot = from; slot < std::max(known.size(), from + now.size()); ++slot) {
      const ObjectLink was = slot < known.size() ? known[slot] : ObjectLink{};
      const ObjectLink is = slot - from < now.size() ? now[slot - from] : ObjectLink{};
      if (entered_ && slot == frame_) return offer(callOf(now.subspan(slot - from)));
      if (was == is) continue;
      if (was.role == LinkRole::Frame && was.target.is(Kind::LuaFunction)) {
        if (!entered_) offer({ObjectChange::Returned, was.target});
        gone = std::min(gone, slot);
      }
      const bool wasLocal = was.role == LinkRole::Local && slot < gone;
      if (is.role == LinkRole::Local) {
        offer({ObjectChange::Assigned, subject, is,
               wasLocal && was.name == is.name ? was.target : Value{}});
      } else if (wasLocal && isNodeKind(was.target.kind())) {
        offer({ObjectChange::LeftScope, subject, {LinkRole::Local, was.name}, was.target});
      }
    }
  }

  static Highlight callOf(std::span<const ObjectLink> frame) {
    const auto parameter = std::ranges::find_if(frame, [](const ObjectLink& link) {
      return link.role == LinkRole::Local && isNodeKind(link.target.kind());
    });
    return {ObjectChange::Called, frame.front().target,
            parameter != frame.end() ? *parameter : ObjectLink{}};
  }

  void switchTo(lua_State* thread) {
    if (lua_State* former = std::exchange(thread_, thread))
      graph.mirror.readLater(blockOf({addressOf(former), LUA_TTHREAD}));
    graph.running = graph.mirrorOf(thread).facts.object;
    offer({ObjectChange::Switched, graph.running});
  }

  // With `tellsAll`, the next step has the stack as it is now, even if this look makes none.
  void step(lua_State* thread, const RegistersInUse* registers, bool tellsAll = false) {
    const bool begins = thread_ == nullptr;
    if (begins) graph.mirror.readRoots();
    if (thread != thread_) switchTo(thread);
    if (upvalue_) noteUpvalueSet();
    noteClosed(thread);
    graph.catchUp(thread);
    if (std::exchange(gcField_, false)) graph.finalizers.noteGcField();
    std::vector<Highlight> collectors = graph.collectorSteps();
    if (begins) collectors.clear();

    const RawThread raw{thread};
    Mirrored& mirrored = graph.mirrorOf(thread);
    frame_ = slotOfFrame(raw, raw.frame());
    noteChangedFrom(thread, raw.frame());
    compareFrames(mirrored, graph.stacks.read(mirrored, registers), mirrored.lowestChanged);
    entered_ = false;
    if (begins) chosen_ = Highlight{ObjectChange::Began};
    // The call of a finalizer needs no second step.
    const bool finalizes =
        std::ranges::count(collectors, ObjectChange::Finalizing, &Highlight::change) > 0;
    if (finalizes && chosen_ && chosen_->change <= ObjectChange::Called) chosen_.reset();
    if (chosen_ || !collectors.empty() || tellsAll) {
      graph.stacks.commit(mirrored);
      graph.readPending(thread);
    }
    for (const Highlight& each : collectors) graph.write(each);
    if (chosen_) {
      if (chosen_->change != ObjectChange::Assigned && chosen_->change != ObjectChange::Stored)
        also_.clear();
      graph.write(*std::exchange(chosen_, std::nullopt), also_);
    }
    graph.writeBarrier();
  }

  void end(lua_State* thread, const RegistersInUse* registers) {
    graph.readEverything(thread);
    step(thread, registers, true);
    graph.write({ObjectChange::Ended});
    ended_ = true;
  }

  // Where the last look and the last instruction were.
  lua_State* thread_ = nullptr;
  std::uint32_t frame_ = 0;
  Address frameAddress_ = 0;
  CodeShape* shape_ = nullptr;
  std::uint32_t pc_ = 0;
  std::uint32_t from_ = 0;
  std::uint64_t looks_ = 0;
  bool arrivalKnown_ = false;
  bool entered_ = false;  // a Lua function has been called since the last look
  bool forced_ = false;
  bool hasLeft_ = false;
  bool ended_ = false;
  bool gcField_ = false;
  std::optional<Highlight> chosen_;
  std::vector<SideChange> also_;  // what it has displaced
  std::optional<AwaitedClosure> closure_;
  Raw newClosure_;
  std::optional<AwaitedUpvalue> upvalue_;
};

Follower* follower = nullptr;

// For what can happen outside the script's run, and can write to the channel.
void whileRecording(auto action) {
  if (!active || !session.recording) return;
  const Channel::Busy busy(channel);
  action();
}

}  // namespace

void start(Topics wanted) {
  active = std::ranges::any_of(allTopics,
                               [&](Topic each) { return showsGraph(each) && wanted.has(each); });
  if (!active) return;
  follower = new Follower{wanted.has(Topic::Gc)};
  session.identities.onLongString = [](Address string, StringId text) {
    follower->graph.longStrings.add(string, text);
  };
  session.observer.onStore = [](const Watched& table, Value key, Value value, Value previous) {
    follower->onStore(table, key, value, previous);
  };
}

void finish() {
  whileRecording([] { follower->finish(); });
  active = false;
}

bool needsLook(lua_State* thread) {
  const Channel::Busy busy(channel);
  return session.recording && follower->needsLook(thread);
}
void look(lua_State* thread, Address top) {
  whileRecording([=] { follower->look(thread, top); });
}
void onCall(lua_State* thread) {
  whileRecording([=] { follower->onCall(thread); });
}
void onReturn(lua_State* thread) {
  whileRecording([=] { follower->onReturn(thread); });
}

void beforeSetMetatable(Raw object, Address metatable) {
  whileRecording([=] { follower->beforeSetMetatable(object, metatable); });
}
void beforeRequest(lua_State* thread, Request request) {
  whileRecording([=] { follower->beforeRequest(thread, request); });
}
void afterRequest(lua_State* thread, Request request) {
  whileRecording([=] { follower->afterRequest(thread, request); });
}

void beforeHeapChanges() {
  const Channel::Busy busy(channel);
  follower->graph.beforeHeapChanges();
}
void onAllocation(Address block, std::size_t size, std::size_t typeHint) {
  follower->onAllocation(block, size, typeHint);
}
void onFree(Address block) { follower->onFree(block); }

}  // namespace moonscope::worker::objects

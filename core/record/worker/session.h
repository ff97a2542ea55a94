// The parts of the one run that a worker records. Lua's hooks carry no context, so they find
// them here.
#pragma once

#include "core/record/process/heap.h"
#include "core/record/worker/observer.h"
#include "core/record/worker/program.h"

namespace moonscope::worker {

struct Session {
  protocol::Settings settings{};
  Heap heap;
  RawGlobal global;
  Identities identities{settings.rules, settings.seed};
  Variables variables{identities};
  Program program{identities, variables};
  MemoryCheck check{settings.rules, identities, global};
  WatchedTables tables{identities, check, global};
  Observer observer{settings, identities, variables, check, tables, global};
  lua_State* mainThread = nullptr;
  bool recording = false;
  std::optional<Site> exitedAt;  // the main thread's line, if the run ended with one under way
};

// Never destroyed, because a script can end the process from anywhere.
inline Session& session = *new Session;

// The stack's top as the interpreter's loop left it, which says how many values a call has left.
// From 5.4 Lua raises it before it calls a hook.
inline StackCell topAtHook;

// Checks every table once more. Nothing after this is recorded but output.
void stopRecording();

}  // namespace moonscope::worker

// The worker: one process that runs one script on stock Lua. See core/record/protocol.h.
#include <cstdio>

#include "core/platform/host.h"
#include "core/record/process/budget.h"
#include "core/record/process/channel.h"
#include "core/record/process/file_access.h"
#include "core/record/worker/api/repeatable.h"
#include "core/record/worker/session.h"
#include "core/record/worker/startup/bundled_module.h"
#include "core/record/worker/startup/library_names.h"
#include "core/record/worker/startup/sandbox.h"
#include "core/record/worker/startup/script_run.h"
#include "core/record/worker/startup/self_test.h"

namespace moonscope::worker {
namespace {

template <class T>
T insist(Result<T> result) {
  if (result) return std::move(*result);
  channel.note(protocol::Note::Unfit, result.failure().message);
  channel.end(Ending::Crashed);
}

Result<> provided(bool condition, const char* otherwise) {
  return condition ? Result<>{} : Failure{otherwise};
}

std::string modulePath(lua_State* thread) {
  lua_getglobal(thread, "package");
  lua_getfield(thread, -1, "path");
  std::string path = lua_tostring(thread, -1);
  lua_pop(thread, 2);
  return path;
}

[[noreturn]] void serve() {
  const std::string request = Channel::receive();
  protocol::Fields fields{request};
  session.settings = fields.take<protocol::Settings>();
  const Script script{fields.text(), fields.text(), fields.text()};
  std::vector<std::string> arguments;
  while (!fields.empty()) arguments.push_back(fields.text());

  std::optional<Channel::Busy> starting{channel};
  channel.open(session.settings.limits, finishOnExit);
  budget::open(session.settings.limits.workerMib());
  const std::string release = insist(checkRelease());
  insist(provided(session.heap.open(session.settings.limits.memoryMib),
                  "the system refuses the addresses of its heap"));
  lua_State* thread = luaL_newstate();
  luaL_openlibs(thread);
  insist(checkLayout(thread));
  session.global = RawGlobal{RawThread{thread}.global()};

  setArguments(thread, script, arguments);
  makeRepeatable(thread);
  offerBundledModule(thread);
  setScriptFolder(script.folder);
  if (!session.settings.trusted) {
    guardLibraries(thread);
    insist(provided(confineWorker(),
                    "the kernel has no seccomp filter for the sandbox; "
                    "--trust runs a script without one"));
  }
  nameLibraries(thread);
#if LUA_VERSION_NUM >= 504
  // As the stock interpreter of these releases does.
  lua_gc(thread, LUA_GCGEN, 0, 0);
#endif
  channel.noteAtOnce(protocol::Note::Ready, release, modulePath(thread));
  starting.reset();
  runScript(thread, script, arguments);
}

}  // namespace
}  // namespace moonscope::worker

int main(int count, char** arguments) {
  if (!moonscope::host::attach(count, arguments)) {
    std::fputs("This program is part of Moonscope, which starts it to run a script.\n", stderr);
    return 2;
  }
  moonscope::worker::serve();
}

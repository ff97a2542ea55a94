#include "core/record/worker/startup/script_run.h"

#include <cstdlib>

#include "core/base/parse_number.h"
#include "core/record/process/channel.h"
#include "core/record/worker/api/instruction_hook.h"
#include "core/record/worker/api/script_name.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/session.h"
#include "core/record/worker/startup/library_names.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

Outcome& outcome = *new Outcome;
Site& lastRaised = *new Site;

[[noreturn]] void finishRun() {
  stopRecording();
  if (session.exitedAt) {
    outcome.source = session.exitedAt->source;
    outcome.line = session.exitedAt->line;
  }
  std::fflush(nullptr);
  channel.end(outcome.ending, outcome.message, outcome.source, outcome.line);
}

// The line stays, so that the lines after it keep their numbers.
std::string_view withoutShebang(std::string_view text) {
  const std::size_t start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  if (!text.substr(start).starts_with('#')) return text;
  return text.substr(std::min(text.find_first_of("\r\n"), text.size()));
}

// Runs where the error was raised, before the stack unwinds.
int describeError(lua_State* thread) {
  if (const auto position = session.program.innermostPosition(RawThread{thread})) {
    lastRaised.source = position->function->source;
    lastRaised.line = position->point->line;
  }
  if (lua_isstring(thread, 1) != 0) return 1;
  if (luaL_callmeta(thread, 1, "__tostring") != 0 && lua_isstring(thread, -1) != 0) return 1;
  lua_pushfstring(thread, "(error object is a %s value)", luaL_typename(thread, 1));
  return 1;
}

enum class Stage : std::uint8_t { Compiling, Running };

// A message that starts "file:line:" knows best: error(message, 2) blames the caller.
void locateByMessage(Stage stage) {
  const std::string_view message = outcome.message;
  for (std::size_t colon = message.find(':'); colon != std::string_view::npos;
       colon = message.find(':', colon + 1)) {
    const std::size_t end = message.find(':', colon + 1);
    const auto line = parseNumber<std::uint32_t>(message.substr(colon + 1, end - colon - 1));
    if (!line || end == std::string_view::npos) continue;
    const SourceId source = stage == Stage::Running
                                ? session.program.sourceShownAs(message.substr(0, colon))
                                : SourceId{0};
    if (!source) continue;
    outcome.source = source;
    outcome.line = *line;
    return;
  }
}

void noteError(lua_State* thread, Stage stage) {
  std::size_t length = 0;
  const char* message = lua_tolstring(thread, -1, &length);
  outcome.ending = Ending::ScriptError;
  outcome.message = length > 0 ? std::string{message, length} : "(no error message)";
  outcome.source = lastRaised.source;
  outcome.line = lastRaised.line;
  locateByMessage(stage);
}

void pushText(lua_State* thread, std::string_view text) {
  lua_pushlstring(thread, text.data(), text.size());
}

}  // namespace

void finishOnExit(int status) {
  if (status != 0) {
    outcome.ending = Ending::ScriptError;
    outcome.message = std::string{failedExit} + std::to_string(status);
  }
  finishRun();
}

void setArguments(lua_State* thread, const Script& script,
                  const std::vector<std::string>& arguments) {
  lua_createtable(thread, convert<int>(arguments.size()), 2);
  pushText(thread, "lua" + std::string{linked.name});
  lua_rawseti(thread, -2, -1);
  pushScriptName(thread, script.name);
  lua_rawseti(thread, -2, 0);
  int position = 0;
  for (const std::string& argument : arguments) {
    pushText(thread, argument);
    lua_rawseti(thread, -2, ++position);
  }
  lua_setglobal(thread, "arg");
}

void runScript(lua_State* thread, const Script& script, const std::vector<std::string>& arguments) {
  lua_pushcfunction(thread, describeError);
  nameMessageHandler(thread);
  const int handler = lua_gettop(thread);
  session.heap.beginScript();
  session.identities.numbering().beginCompiling();
  topics::start(session.settings.topics);
  objects::start(session.settings.topics);
  const std::string_view text = withoutShebang(script.text);
  const auto compile = [&] {
    return luaL_loadbuffer(thread, text.data(), text.size(), ('@' + script.name).c_str()) == 0;
  };
  if (!compile()) {
    // Only the first attempt has a stand-in for a long name, which a message must not show.
    compile();
    noteError(thread, Stage::Compiling);
    finishRun();
  }
  lua_checkstack(thread, convert<int>(arguments.size()));
  for (const std::string& argument : arguments) pushText(thread, argument);

  session.check.setSite(session.program.site(SourceId{0}, 0, {}));
  session.identities.numbering().beginRunning();
  session.recording = true;
  hookInstructions(thread);
  if (lua_pcall(thread, convert<int>(arguments.size()), 0, handler) != 0)
    noteError(thread, Stage::Running);
  // Closing runs the remaining finalizers, and they may print.
  lua_close(thread);
  finishRun();
}

}  // namespace moonscope::worker

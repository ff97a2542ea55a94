#include "core/record/worker/startup/self_test.h"

#include <cstdio>

#include "core/record/worker/api/call.h"
#include "core/record/worker/api/instruction_hook.h"
#include "core/record/worker/raw/prototype.h"

#if LUA_VERSION_NUM == 501
extern "C" const char lua_ident[];  // NOLINT(modernize-avoid-c-arrays): Lua's own symbol
#endif

namespace moonscope::worker {
namespace {

constexpr std::string_view sample =
    "local probe = setmetatable({7, 8, 9, key = 0.5}, _G)\n"
    "return probe";

struct Sighting {
  bool hookedFrames = true;
  bool lines = true;
  bool locals = false;
  bool stores = false;
};
Sighting sighting;

void inspectFrame(lua_State* thread, lua_Debug* event) {
  const RawThread raw{thread};
  const RawPrototype prototype{raw.frame().prototype()};
  const std::size_t pc = raw.pcOf(raw.frame());
  sighting.hookedFrames =
      sighting.hookedFrames && !raw.allowsHooks() && pc < prototype.code().size();
  if (!sighting.hookedFrames) return;
  lua_getinfo(thread, "l", event);
  sighting.lines = sighting.lines && convert<int>(prototype.lines()[pc]) == event->currentline;
  const Effect effect = effectOf(prototype.code().subspan(pc));
  sighting.stores = sighting.stores || (effect.action == Action::SetList && effect.otherCount == 3);
  if (event->currentline == 2) {
    sighting.locals = prototype.locals().size() == 1 &&
                      bytesOf(prototype.locals()[0].name) == "probe" &&
                      Raw::at(raw.frame().registers()).isTable();
  }
}

Result<> checkTable(Raw probe, const RawGlobal& global) {
  const RawTable table{probe.bits};
  const TableShape shape = table.shape();
  if (shape.arraySize != 3 || shape.nodeCount != 1 || table.slot(2).bits != Raw::integer(8).bits ||
      table.slot(2).tag != linked.tags.integer || table.metatable() == 0) {
    return Failure{"its tables are laid out differently"};
  }
  const RawNode node = table.node(NodeIndex{0});
  if (!node.key.isString() || bytesOf(node.key.bits) != "key" || node.next ||
      node.value.tag != linked.tags.real || std::bit_cast<double>(node.value.bits) != 0.5) {
    return Failure{"its nodes are laid out differently"};
  }
  if (load<std::uint32_t>(node.key.bits + at::stringHash) !=
      hashString(linked.rules, "key", session.settings.seed)) {
    return Failure{"its string hash or seed is different"};
  }
  if (bytesOf(global.nameOf(MetaField::Mode)) != "__mode" || global.nextToFinalize() != 0 ||
      !std::has_single_bit<unsigned>(global.white() & linked.gc.whiteBits) ||
      global.metatableOf(node.key) == 0) {
    return Failure{"its global state is laid out differently"};
  }
  return {};
}

}  // namespace

Result<std::string> checkRelease() {
  const std::string_view identity{lua_ident};
  const std::size_t start = identity.find("5.");
  const std::string release{identity.substr(start, identity.find(' ', start) - start)};
  const std::string series = std::string{linked.name} + '.';
  if (!release.starts_with(series) ||
      std::stoul(release.substr(series.size())) < linked.oldestPatch) {
    return Failure{"it is " + release + ", and " + series + std::to_string(linked.oldestPatch) +
                   " is the oldest that is supported"};
  }
  return release;
}

Result<> checkLayout(lua_State* thread) {
  lua_newtable(thread);
  RawTable::sharedEmptyNode = RawTable{stackValue(thread, -1).bits}.firstNode();
  lua_pop(thread, 1);

  hookInstructions(thread, inspectFrame);
  const bool ran = luaL_loadbuffer(thread, sample.data(), sample.size(), "=") == 0 &&
                   lua_pcall(thread, 0, 1, 0) == 0;
  hookInstructions(thread, nullptr);
  if (!ran || !RawThread{thread}.allowsHooks() || !sighting.hookedFrames || !sighting.lines ||
      !sighting.locals || !sighting.stores) {
    return Failure{"its functions or call frames are laid out differently"};
  }
  Result<> fits = checkTable(stackValue(thread, -1), RawGlobal{RawThread{thread}.global()});
  lua_pop(thread, 1);
  return fits;
}

}  // namespace moonscope::worker

// The bytes of each value that a variable or a table entry receives.
#include <map>

#include "core/record/worker/topics/look.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t mostTextBytes = 16;

MemoryBlock blockAt(BlockRole role, Struct layout, Address address, std::size_t extraBytes = 0) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hexadecimal;
  const std::size_t size = linked.structs[layout].size + extraBytes;
  for (std::size_t offset = 0; offset < size; ++offset) {
    const auto byte = load<std::uint8_t>(address + offset);
    hexadecimal += {digits[byte / 16], digits[byte % 16]};
  }
  return {role, layout, address, textValue(hexadecimal).asString()};
}

MemoryBlock stringBlock(BlockRole role, Address string) {
  const bool isLong = isLongString(string);
  // Its text lies elsewhere in a long string of 5.5. Otherwise a zero byte ends it.
  const std::size_t text = isLong && linked.traits.hasExternalStrings
                               ? 0
                               : std::min(bytesOf(string).size() + 1, mostTextBytes);
  return blockAt(role, isLong ? Struct::LongString : Struct::ShortString, string, text);
}

void addObject(event::Bytes& bytes, BlockRole role, Raw value) {
  if (!value.isCollectable() || value.isDeadKey()) return;
  if (value.isString()) return bytes.blocks.push_back(stringBlock(role, value.bits));
  Struct layout = value.isLuaFunction() ? Struct::LuaClosure : Struct::CClosure;
  if (value.isTable()) layout = Struct::Table;
  if (value.type() == LUA_TUSERDATA) layout = Struct::Userdata;
  if (value.type() == LUA_TTHREAD) layout = Struct::Thread;
  bytes.blocks.push_back(blockAt(role, layout, value.bits));
}

void addCell(event::Bytes& bytes, const RawTable& table, Place place) {
  if (!place.inArray()) {
    const RawNode node = table.node(place.node());
    bytes.value = session.identities.valueOf(node.value);
    bytes.blocks.push_back(blockAt(BlockRole::Cell, Struct::Node, table.nodeAddress(place.node())));
    addObject(bytes, BlockRole::Key, node.key);
    addObject(bytes, BlockRole::Value, node.value);
    return;
  }
  bytes.value = session.identities.valueOf(table.slot(place.index));
  const Address slot = table.slotAddress(place.index);
  if (linked.traits.splitsArray) {
    bytes.blocks.push_back(blockAt(BlockRole::Cell, Struct::ArrayValue, slot));
    bytes.blocks.push_back(
        blockAt(BlockRole::Cell, Struct::ArrayTag, table.slotTagAddress(place.index)));
  } else {
    bytes.blocks.push_back(blockAt(BlockRole::Cell, Struct::TValue, slot));
  }
  addObject(bytes, BlockRole::Value, table.slot(place.index));
}

void reportEntry(const Look& look, const Observer::Store& store) {
  const Tag& tag = tagOf(store.table);
  const bool gone =
      tag.role != Role::Table || tag.id != store.id.value || session.global.isDead(store.table);
  if (gone || (!tag.duringScript && store.table != session.variables.globals())) return;

  const Rules& rules = session.settings.rules;
  const model::Table& table = session.tables.at(store.table).model;
  const Key key = model::normalized(rules, store.key, model::silently);
  const NodeIndex node = model::findNode(rules, table, key, model::silently).found;
  if (!table.inArray(key.value) && !node) return;
  event::Bytes bytes{store.id, key.value, {}, {}};
  addCell(bytes, RawTable{store.table},
          table.inArray(key.value) ? model::slotOf(key.value) : Place::at(node));
  bytes.blocks.push_back(blockAt(BlockRole::Owner, Struct::Table, store.table));
  look.report(bytes);
}

class BytesRecorder : public TopicRecorder {
 public:
  void look(const Look& look) override {
    for (const Observer::Store& store : session.observer.takeStores()) reportEntry(look, store);
    if (look.upcoming) reportVariables(look, *look.upcoming);
  }

 private:
  struct Seen {
    const RawLocal* variable = nullptr;
    Value value;
  };

  void reportVariables(const Look& look, const InstructionAt& upcoming) {
    Address cell = look.frame().registers();
    for (const RawLocal* local : RawPrototype{upcoming.prototype}.localsAt(upcoming.pc)) {
      const Value value = session.identities.valueOf(Raw::at(cell));
      Seen& seen = seen_[{look.thread, StackCell::of(look.thread, cell).offset}];
      if ((seen.variable != local || seen.value != value) &&
          !bytesOf(local->name).starts_with('(')) {
        event::Bytes bytes{
            {}, nameValue(local->name), value, {blockAt(BlockRole::Cell, Struct::TValue, cell)}};
        addObject(bytes, BlockRole::Value, Raw::at(cell));
        look.report(bytes);
      }
      seen = {local, value};
      cell += at::valueBytes;
    }
  }

  std::map<std::pair<lua_State*, std::size_t>, Seen> seen_;
};

}  // namespace

std::unique_ptr<TopicRecorder> bytesRecorder() { return std::make_unique<BytesRecorder>(); }

}  // namespace moonscope::worker

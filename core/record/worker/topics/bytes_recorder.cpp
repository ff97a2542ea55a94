// The bytes of each value that a variable or a table entry receives.
#include <map>
#include <unordered_map>

#include "core/record/worker/topics/look.h"

namespace moonscope::worker {
namespace {

StringId hexadecimalOf(Address address, std::size_t size) {
  constexpr std::string_view digits = "0123456789abcdef";
  static std::string& hexadecimal = *new std::string;
  hexadecimal.resize(2 * size);
  for (std::size_t offset = 0; offset < size; ++offset) {
    const auto byte = load<std::uint8_t>(address + offset);
    hexadecimal[2 * offset] = digits[byte / 16];
    hexadecimal[2 * offset + 1] = digits[byte % 16];
  }
  return session.identities.intern(hexadecimal);
}

MemoryBlock blockAt(BlockRole role, Struct layout, Address address, std::size_t extraBytes = 0) {
  return {role, layout, address, hexadecimalOf(address, linked.structs[layout].size + extraBytes)};
}

// Where a payload begins depends on how Lua was built, so Lua is asked. Stacks keep spare cells.
Address payloadAddressOf(lua_State* thread, Address userdata) {
  lua_pushnil(thread);
  const Address cell = RawThread{thread}.top() - at::valueBytes;
  store(cell, userdata);
  store(cell + at::valueTag, std::uint8_t{LUA_TUSERDATA});
  const Address payload = addressOf(lua_touserdata(thread, -1));
  store(cell + at::valueTag, std::uint8_t{LUA_TNIL});
  lua_pop(thread, 1);
  return payload;
}

MemoryBlock stringBlock(BlockRole role, Address string) {
  const bool isLong = isLongString(string);
  // Its text lies elsewhere in a long string of 5.5. Otherwise a zero byte ends it.
  const std::size_t text = isLong && linked.traits.hasExternalStrings
                               ? 0
                               : std::min(bytesOf(string).size() + 1, mostContentBytes);
  return blockAt(role, isLong ? Struct::LongString : Struct::ShortString, string, text);
}

// Whether the instruction can have led here from outside the block that ends here.
bool mayHaveJumped(Opcode code) {
  const OpcodeFamily family = familyOf(code);
  return code != opcode("TESTSET") && family >= OpcodeFamily::Jump && family <= OpcodeFamily::Loop;
}

class BytesRecorder : public TopicRecorder {
 public:
  void look(const Look& look) override {
    for (const Observer::Store& store : session.observer.takeStores()) reportEntry(look, store);
    if (look.occasion == Occasion::Return) ++returns_;
    if (look.upcoming) reportVariables(look, *look.upcoming);
  }

  void freed(Address block) override {
    payloads_.erase(block);
    if (seenByThread_.size() <= 1) return;  // the main thread's alone
    if (seenByThread_.erase(block + at::thread.extraSpace) > 0) thread_ = nullptr;
  }

 private:
  struct Seen {
    const RawLocal* variable = nullptr;
    Value value;
    StringId payload;
    std::uint32_t returns = 0;  // when that was read
  };

  struct Payload {
    Address address = 0;
    Value owner;
  };

  void begin(TableId owner, Value subject, Raw value) {
    bytes_.owner = owner;
    bytes_.subject = subject;
    bytes_.value = session.identities.valueOf(value);
    bytes_.blocks.clear();
    bytes_.payloadOf = value.type() == LUA_TLIGHTUSERDATA ? ownerOf(value.bits) : std::nullopt;
  }

  StringId payloadOf(lua_State* thread, Address userdata) {
    constexpr std::size_t length = linked.structs.userdata["len"].offset;
    const Address payload = payloadAddressOf(thread, userdata);
    payloads_[userdata] = {payload, session.identities.valueOf({userdata, LUA_TUSERDATA})};
    return hexadecimalOf(payload, std::min(load<std::size_t>(userdata + length), mostContentBytes));
  }
  std::optional<Value> ownerOf(Address pointer) const {
    const auto beyond = payloads_.lower_bound(pointer);
    if (beyond == payloads_.begin()) return std::nullopt;
    const Payload& nearest = std::prev(beyond)->second;
    return nearest.address == pointer ? std::optional{nearest.owner} : std::nullopt;
  }

  void addCell(Struct layout, Address address) {
    bytes_.blocks.push_back(blockAt(BlockRole::Cell, layout, address));
  }
  void addObject(const Look& look, BlockRole role, Raw value) {
    if (!value.isCollectable() || value.isDeadKey()) return;
    if (value.isString()) return bytes_.blocks.push_back(stringBlock(role, value.bits));
    Struct layout = value.isLuaFunction() ? Struct::LuaClosure : Struct::CClosure;
    if (value.isTable()) layout = Struct::Table;
    if (value.type() == LUA_TUSERDATA) layout = Struct::Userdata;
    if (value.type() == LUA_TTHREAD) layout = Struct::Thread;
    bytes_.blocks.push_back(blockAt(role, layout, value.bits));
    if (layout == Struct::Table)
      bytes_.blocks.back().dummyNode = RawTable{value.bits}.nodeCount() == 0;
    if (layout == Struct::Userdata)
      bytes_.blocks.back().payload = payloadOf(look.thread, value.bits);
  }

  void reportEntry(const Look& look, const Observer::Store& store) {
    const Tag& tag = tagOf(store.table);
    const bool gone =
        tag.role != Role::Table || tag.id != store.id.value || session.global.isDead(store.table);
    if (gone || (!tag.duringScript && store.table != session.variables.globals())) return;

    const Rules& rules = session.settings.rules;
    const model::Table& model = session.tables.at(store.table).model;
    const RawTable table{store.table};
    const Key key = model::normalized(rules, store.key, model::silently);
    if (model.inArray(key.value)) {
      const std::uint32_t slot = model::slotOf(key.value).index;
      begin(store.id, key.value, table.slot(slot));
      addCell(linked.traits.splitsArray ? Struct::ArrayValue : Struct::TValue,
              table.slotAddress(slot));
      if (linked.traits.splitsArray) addCell(Struct::ArrayTag, table.slotTagAddress(slot));
      addObject(look, BlockRole::Value, table.slot(slot));
    } else if (const NodeIndex index = model::findNode(rules, model, key, model::silently).found) {
      const RawNode node = table.node(index);
      begin(store.id, key.value, node.value);
      addCell(Struct::Node, table.nodeAddress(index));
      addObject(look, BlockRole::Key, node.key);
      addObject(look, BlockRole::Value, node.value);
    } else {
      return;
    }
    look.report(bytes_);
  }

  // By stack slot.
  Seen* seenFrom(const Look& look, const RawPrototype& prototype) {
    if (std::exchange(thread_, look.thread) != look.thread)
      seen_ = &seenByThread_[addressOf(look.thread)];
    const std::size_t first =
        StackCell::of(thread_, look.frame().registers()).offset / at::valueBytes;
    const std::size_t end = first + prototype.locals().size();
    if (seen_->size() < end) seen_->resize(end);
    return seen_->data() + first;
  }

  // A block's last statement takes effect as its scope ends, so a variable is looked at once more.
  void reportVariables(const Look& look, const InstructionAt& upcoming) {
    const RawPrototype prototype{upcoming.prototype};
    const Opcode latest =
        look.latest ? linked.instructions.opcodeIn(look.latest->word) : opcode("JMP");
    const std::uint32_t firstEnd = upcoming.pc + (mayHaveJumped(latest) ? 1 : 0);
    Seen* nextSeen = seenFrom(look, prototype);
    Address nextCell = look.frame().registers();
    for (const RawLocal& local : prototype.locals()) {
      if (local.first > upcoming.pc) break;
      if (local.end < firstEnd) continue;
      const Address cell = std::exchange(nextCell, nextCell + at::valueBytes);
      Seen& seen = *nextSeen++;
      // One LOADNIL can serve blocks that follow each other, whose variables share a register.
      if (latest == opcode("LOADNIL") && local.first == upcoming.pc && !Raw::at(cell).isNil() &&
          cell >= look.frame().registers() +
                      linked.instructions.encoding.a.in(look.latest->word) * at::valueBytes)
        break;
      if (hasChanged(seen, local, Raw::at(cell))) reportVariable(look, local, cell);
    }
  }

  bool hasChanged(Seen& seen, const RawLocal& local, Raw raw) {
    const Value value = session.identities.valueOf(raw);
    const bool isSame = seen.variable == &local && seen.value == value;
    if (isSame && (!value.is(Kind::Userdata) || seen.returns == returns_)) return false;
    const StringId payload = value.is(Kind::Userdata) ? payloadOf(thread_, raw.bits) : StringId{};
    return std::exchange(seen, {&local, value, payload, returns_}).payload != payload || !isSame;
  }

  void reportVariable(const Look& look, const RawLocal& local, Address cell) {
    // The compiler's own variables have names in parentheses.
    if (bytesOf(local.name).starts_with('(')) return;
    begin({}, session.identities.valueOf({local.name, LUA_TSTRING}), Raw::at(cell));
    addCell(Struct::TValue, cell);
    addObject(look, BlockRole::Value, Raw::at(cell));
    look.report(bytes_);
  }

  event::Bytes bytes_;
  std::map<Address, Payload> payloads_;  // of the full userdata that have been shown
  std::unordered_map<Address, std::vector<Seen>> seenByThread_;
  lua_State* thread_ = nullptr;
  std::vector<Seen>* seen_ = nullptr;  // of that thread
  std::uint32_t returns_ = 0;
};

}  // namespace

std::unique_ptr<TopicRecorder> bytesRecorder() { return std::make_unique<BytesRecorder>(); }

}  // namespace moonscope::worker

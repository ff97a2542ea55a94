#include "core/model/struct_layout.h"

#include <algorithm>
#include <charconv>

namespace moonscope {
namespace {

using enum FieldKind;
using enum LuaVersion;

// Places each field after the last, aligned to its size as a C compiler would.
class Builder {
 public:
  explicit Builder(std::string_view name) { layout_.name = name; }

  Builder& add(std::string_view name, std::uint32_t size, FieldKind kind) {
    alignTo(size);
    layout_.fields.push_back({name, layout_.size, size, kind});
    layout_.size += size;
    return *this;
  }
  Builder& pointer(std::string_view name) { return add(name, 8, Pointer); }
  Builder& byte(std::string_view name) { return add(name, 1, Unsigned); }
  Builder& header() { return pointer("next").add("tt", 1, ObjectTag).add("marked", 1, Marks); }
  // Before 5.4 the bytes follow the struct, and only a macro names them.
  Builder& text(LuaVersion version) {
    alignTo(8);
    layout_.fields.push_back({version >= Lua54 ? "contents" : "getstr()", layout_.size, 0, Text});
    return *this;
  }

  StructLayout done() {
    if (layout_.size > 1) alignTo(8);
    return layout_;
  }

 private:
  void alignTo(std::uint32_t size) { layout_.size = (layout_.size + size - 1) / size * size; }

  StructLayout layout_;
};

StructLayout valueLayout(LuaVersion version) {
  if (version == Lua51) return Builder("TValue").add("value", 8, Payload).add("tt", 4, Tag).done();
  return Builder("TValue")
      .add("value_", 8, Payload)
      .add("tt_", version >= Lua54 ? 1 : 4, Tag)
      .done();
}

StructLayout nodeLayout(LuaVersion version) {
  Builder node("Node");
  if (version >= Lua54) {
    node.add("value_", 8, Payload).add("tt_", 1, Tag).add("key_tt", 1, Tag);
    return node.add("next", 4, Signed).add("key_val", 8, Payload).done();
  }
  if (version == Lua51) {
    node.add("i_val.value", 8, Payload).add("i_val.tt", 4, Tag);
    node.add("i_key.nk.value", 8, Payload).add("i_key.nk.tt", 4, Tag);
  } else {
    node.add("i_val.value_", 8, Payload).add("i_val.tt_", 4, Tag);
    node.add("i_key.nk.value_", 8, Payload).add("i_key.nk.tt_", 4, Tag);
  }
  return (version == Lua53 ? node.add("next", 4, Signed) : node.pointer("next")).done();
}

StructLayout tableLayout(LuaVersion version) {
  Builder table("Table");
  table.header().add("flags", 1, Bits).byte("lsizenode");
  if (version == Lua51) {
    table.pointer("metatable").pointer("array").pointer("node").pointer("lastfree");
    return table.pointer("gclist").add("sizearray", 4, Unsigned).done();
  }
  table.add(version == Lua55 ? "asize" : version == Lua54 ? "alimit" : "sizearray", 4, Unsigned);
  table.pointer("array").pointer("node");
  if (version != Lua55) table.pointer("lastfree");
  return table.pointer("metatable").pointer("gclist").done();
}

StructLayout stringLayout(LuaVersion version, bool isLong) {
  Builder string("TString");
  string.header().byte(version == Lua51 ? "reserved" : "extra");
  if (version <= Lua52)
    return string.add("hash", 4, Unsigned).add("len", 8, Unsigned).text(version).done();
  string.add("shrlen", 1, version == Lua55 ? Signed : Unsigned).add("hash", 4, Unsigned);
  if (!isLong) return string.pointer("hnext").text(version).done();
  string.add("lnglen", 8, Unsigned);
  return (version == Lua55 ? string.pointer("contents") : string.text(version)).done();
}

StructLayout closureLayout(LuaVersion version, bool isC) {
  Builder closure(isC ? "CClosure" : "LClosure");
  closure.header();
  if (version == Lua51) closure.byte("isC");
  closure.byte("nupvalues").pointer("gclist");
  if (version == Lua51) closure.pointer("env");
  return closure.pointer(isC ? "f" : "p").done();
}

StructLayout userdataLayout(LuaVersion version) {
  Builder data("Udata");
  data.header();
  if (version <= Lua52)
    return data.pointer("metatable").pointer("env").add("len", 8, Unsigned).done();
  if (version == Lua53) {
    data.add("ttuv_", 1, Tag).pointer("metatable").add("len", 8, Unsigned);
    return data.add("user_", 8, Payload).done();
  }
  return data.add("nuvalue", 2, Unsigned).add("len", 8, Unsigned).pointer("metatable").done();
}

StructLayout threadLayout(LuaVersion version) {
  Builder thread("lua_State");
  thread.header();
  if (version == Lua53) thread.add("nci", 2, Unsigned);
  if (version == Lua55) thread.byte("allowhook");
  thread.byte("status");
  if (version == Lua54) thread.byte("allowhook").add("nci", 2, Unsigned);
  thread.pointer("top");
  if (version == Lua51) thread.pointer("base");
  return thread.pointer("l_G").pointer("ci").done();
}

}  // namespace

StructLayout layoutOf(LuaVersion version, Struct which) {
  switch (which) {
    case Struct::TValue:
      return valueLayout(version);
    case Struct::Node:
      return nodeLayout(version);
    case Struct::ArrayValue:
      return Builder("Value").add("value", 8, Payload).done();
    case Struct::ArrayTag:
      return Builder("lu_byte").add("tag", 1, Tag).done();
    case Struct::Table:
      return tableLayout(version);
    case Struct::ShortString:
    case Struct::LongString:
      return stringLayout(version, which == Struct::LongString);
    case Struct::LuaClosure:
    case Struct::CClosure:
      return closureLayout(version, which == Struct::CClosure);
    case Struct::Userdata:
      return userdataLayout(version);
    case Struct::Thread:
      return threadLayout(version);
  }
  return {};
}

std::uint64_t fieldValue(std::string_view hexadecimal, const StructField& field) {
  std::uint64_t value = 0;
  for (std::size_t byte = field.offset + field.size; byte-- > field.offset;) {
    const std::string_view digits = hexadecimal.substr(std::min(2 * byte, hexadecimal.size()), 2);
    std::uint8_t part = 0;
    std::from_chars(digits.begin(), digits.end(), part, 16);
    value = (value << 8U) | part;
  }
  return value;
}

}  // namespace moonscope

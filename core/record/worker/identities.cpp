#include "core/record/worker/identities.h"

#include "core/model/standard_functions.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {

void Identities::nameLibraryTable(Address table, const std::string& name) {
  // In 5.1 the first tables are made before the numbering can follow.
  numbering_.numberOf(table, LUA_TTABLE);
  libraryNames_.try_emplace(table, name);
}

void Identities::nameStandardFunction(Raw function, std::uint32_t index) {
  if (function.tag == raw_tag::lightFunction) {
    std::uint64_t& id = lightFunctions_[function.bits];
    if (id < firstStandardId) id = firstStandardId + index;
  } else if (Tag& tag = tagOf(function.bits); tag.detail == 0) {
    tag.detail = index + 1;
  }
}

StringId Identities::intern(std::string_view bytes) {
  const std::uint32_t known = strings_.size();
  std::optional<Kinship> kin;
  const StringId id = strings_.intern(bytes, &kin);
  if (kin) {
    channel.note(protocol::Note::Kin, kin->base, kin->from, kin->length, kin->before, kin->after);
  } else if (id.value == known) {
    channel.note(protocol::Note::String, bytes);
  }
  return id;
}

Key Identities::keyOf(std::string_view bytes) {
  return {Value::string(intern(bytes)), hashString(rules_, bytes, seed_)};
}

[[gnu::noinline]] void Identities::introduceString(Address string) {
  Tag& tag = tagOf(string);
  tag = Tag{Role::Value, tag.duringScript, intern(bytesOf(string)).value, 0};
  if (onLongString != nullptr && isLongString(string)) onLongString(string, StringId{tag.id});
}

[[gnu::noinline]] void Identities::hashAsKey(Address string) {
  tagOf(string).detail = hashString(rules_, bytesOf(string), seed_);
}

[[gnu::noinline]] void Identities::introduceTable(Address table) {
  Tag& tag = tagOf(table);
  tag = Tag{Role::Table, tag.duringScript, numbering_.numberOf(table, LUA_TTABLE), 0};
  if (tag.duringScript) return;
  if (const auto named = libraryNames_.extract(table)) {
    const StringId name = intern(named.mapped());
    channel.note(protocol::Note::Binding,
                 Binding{channel.step(), TableId{tag.id}, name, Scope::Library});
  }
}

[[gnu::noinline]] Value Identities::objectOf(Raw raw) {
  switch (raw.type()) {
    case LUA_TLIGHTUSERDATA:
      return byPointer(Kind::LightUserdata, raw.bits);
    case LUA_TUSERDATA:
      return byTag(Kind::Userdata, raw.bits, LUA_TUSERDATA);
    case LUA_TTHREAD:
      // The main thread is part of the global state's block.
      return raw.bits == numbering_.mainThread()
                 ? Value{Kind::Thread, 0}
                 : byTag(Kind::Thread, raw.bits - at::thread.extraSpace, LUA_TTHREAD);
    case LUA_TFUNCTION:
      if (raw.tag == raw_tag::lightFunction) return byPointer(Kind::CFunction, raw.bits);
      return byTag(raw.isLuaFunction() ? Kind::LuaFunction : Kind::CFunction, raw.bits,
                   LUA_TFUNCTION);
    default:
      return {Kind::DeadKey, raw.bits};
  }
}

Value Identities::byTag(Kind kind, Address block, int type) {
  Tag& tag = tagOf(block);
  tag.role = Role::Value;
  if (kind == Kind::CFunction && tag.detail != 0) return {kind, firstStandardId + tag.detail - 1};
  return {kind, numbering_.numberOf(block, type)};
}

// A light C function is shown as a C closure is, so they share their numbers.
Value Identities::byPointer(Kind kind, Address pointer) {
  const bool isFunction = kind == Kind::CFunction;
  std::uint64_t& id = (isFunction ? lightFunctions_ : lightUserdata_)[pointer];
  if (id == 0) id = isFunction ? numbering_.next(LUA_TFUNCTION) : lightUserdata_.size();
  return {kind, id};
}

}  // namespace moonscope::worker

#include "core/record/worker/identities.h"

#include "core/record/process/channel.h"

namespace moonscope::worker {

void Identities::nameLibraryTable(Address table, const std::string& name) {
  libraryNames_.try_emplace(table, name);
}

StringId Identities::intern(std::string_view bytes) {
  const std::uint32_t known = strings_.size();
  const std::size_t shared = strings_.sharedLength(bytes);
  const StringId id = strings_.intern(bytes);
  if (id.value == known) {
    channel.note(shared > 0 ? protocol::Note::Continuation : protocol::Note::String,
                 bytes.substr(shared));
  }
  return id;
}

Key Identities::keyOf(std::string_view bytes) {
  return {Value::string(intern(bytes)), hashString(rules_, bytes, seed_)};
}

[[gnu::noinline]] void Identities::introduceString(Address string) {
  Tag& tag = tagOf(string);
  tag = Tag{Role::Value, tag.duringScript, intern(bytesOf(string)).value, 0};
}

[[gnu::noinline]] void Identities::hashAsKey(Address string) {
  tagOf(string).detail = hashString(rules_, bytesOf(string), seed_);
}

[[gnu::noinline]] void Identities::introduceTable(Address table) {
  Tag& tag = tagOf(table);
  tag = Tag{Role::Table, tag.duringScript, nextId(Kind::Table), 0};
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
      return byTag(Kind::Userdata, raw.bits);
    case LUA_TTHREAD:
      // The main thread is part of the global state's block.
      return raw.bits == mainThread_ ? Value{Kind::Thread, 0}
                                     : byTag(Kind::Thread, raw.bits - at::threadExtraSpace);
    case LUA_TFUNCTION:
      if (raw.tag == raw_tag::lightFunction) return byPointer(Kind::CFunction, raw.bits);
      return byTag(raw.isLuaFunction() ? Kind::LuaFunction : Kind::CFunction, raw.bits);
    default:
      return {Kind::DeadKey, raw.bits};
  }
}

// Each kind is numbered apart, so the library's many functions leave the script's numbers small.
// Both kinds of userdata are shown by one word.
std::uint32_t Identities::nextId(Kind kind) {
  return ++counts_.at(ordinal(kind == Kind::LightUserdata ? Kind::Userdata : kind));
}

Value Identities::byTag(Kind kind, Address block) {
  Tag& tag = tagOf(block);
  if (tag.role == Role::Unknown) tag = Tag{Role::Value, tag.duringScript, nextId(kind), 0};
  return {kind, tag.id};
}

Value Identities::byPointer(Kind kind, Address pointer) {
  std::uint32_t& id = (kind == Kind::CFunction ? lightFunctions_ : lightUserdata_)[pointer];
  if (id == 0) id = nextId(kind);
  return {kind, id};
}

}  // namespace moonscope::worker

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
  tag = Tag{Role::Table, tag.duringScript, ++tables_, 0};
  if (tag.duringScript) return;
  if (const auto named = libraryNames_.extract(table)) {
    const StringId name = intern(named.mapped());
    channel.note(protocol::Note::Binding,
                 Binding{channel.step(), TableId{tables_}, name, Scope::Library});
  }
}

[[gnu::noinline]] Value Identities::objectOf(Raw raw) {
  switch (raw.type()) {
    case LUA_TLIGHTUSERDATA:
      return {Kind::LightUserdata, pointerId(raw.bits)};
    case LUA_TUSERDATA:
      return {Kind::Userdata, objectId(raw.bits)};
    case LUA_TTHREAD:
      // The main thread is part of the global state's block.
      return {Kind::Thread, raw.bits == mainThread_ ? pointerId(raw.bits)
                                                    : objectId(raw.bits - at::threadExtraSpace)};
    case LUA_TFUNCTION:
      if (raw.tag == raw_tag::lightFunction) return {Kind::CFunction, pointerId(raw.bits)};
      return {raw.isLuaFunction() ? Kind::LuaFunction : Kind::CFunction, objectId(raw.bits)};
    default:
      return {Kind::DeadKey, raw.bits};
  }
}

std::uint32_t Identities::objectId(Address block) {
  Tag& tag = tagOf(block);
  if (tag.role == Role::Unknown) tag = Tag{Role::Value, tag.duringScript, ++objects_, 0};
  return tag.id;
}

std::uint32_t Identities::pointerId(Address pointer) {
  std::uint32_t& id = pointers_[pointer];
  if (id == 0) id = ++objects_;
  return id;
}

}  // namespace moonscope::worker

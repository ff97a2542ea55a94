#include "core/trace/json/first_pictures.h"

#include <algorithm>

#include "core/trace/former_names.h"

namespace moonscope::json {
namespace {

// For the fields that the graph has no use for.
void pass(Fields& fields, std::initializer_list<std::string_view> names) {
  const Node* unused = nullptr;
  for (const std::string_view name : names) fields.unlessDefault(name, unused);
}

struct PicturedUpvalue {
  std::uint32_t id = 0;
  Value name;
  Value value;
  bool open = false;

  static void fields(PicturedUpvalue& self, Fields& field) {
    field("id", self.id);
    field("name", self.name);
    field("value", self.value);
    field("open", self.open);
    pass(field, {"slot"});
  }
};

struct PicturedClosure {
  Value closure;
  Value name;
  std::uint32_t line = 0;
  std::vector<std::uint32_t> upvalues;

  static void fields(PicturedClosure& self, Fields& field) {
    field("closure", self.closure);
    field("name", self.name);
    field("first_line", self.line);
    field("upvalues", self.upvalues);
    pass(field, {"prototype", "instructions"});
  }
};

struct PicturedObject {
  Value value;
  GcColor color = GcColor::White;
  bool old = false;
  bool finalizable = false;
  bool compiled = false;

  static void fields(PicturedObject& self, Fields& field) {
    field("value", self.value);
    field("color", self.color);
    field("old", self.old);
    field("finalizable", self.finalizable);
    field("compiled", self.compiled);
    pass(field, {"type", "address"});
  }
};

ObjectChange changeIn(Fields& fields, std::string_view type) {
  const Node* word = nullptr;
  fields("change", word);
  const std::optional<ObjectChange> change = changeFormerlyCalled(type, wordOf(*word));
  if (!change) throw BadValue{quotedWord(word->text) + " is not a kind of change", ".change"};
  return *change;
}

}  // namespace

void PictureConverter::describe(const ObjectFacts& facts, event::Objects& objects) {
  const auto [entry, isNew] =
      names_.try_emplace({facts.object.kind(), facts.object.bits()}, facts.name);
  if (!isNew && (facts.name.isNil() || entry->second == facts.name)) return;
  entry->second = facts.name;
  objects.described.push_back(facts);
}

void PictureConverter::fromClosures(Fields& fields, event::Objects& objects) {
  std::uint32_t changed = 0;
  std::vector<PicturedClosure> closures;
  std::vector<PicturedUpvalue> upvalues;
  fields("closure", objects.subject);
  fields("upvalue", changed);
  fields("closures", closures);
  fields("upvalues", upvalues);
  if (changed != 0) objects.subject = {Kind::Upvalue, changed};
  if (objects.change == ObjectChange::Swept) objects.freed.push_back(objects.subject);

  // What an upvalue holds is not known once it has left the picture.
  for (const Value upvalue : std::exchange(upvalues_, {})) objects.relinks.push_back({upvalue});
  for (const PicturedUpvalue& each : upvalues) {
    const Value upvalue = upvalues_.emplace_back(Kind::Upvalue, each.id);
    describe({upvalue, each.name}, objects);
    objects.relinks.push_back(
        {upvalue, 1, 0, {{each.open ? LinkRole::Open : LinkRole::Content, {}, each.value}}});
  }
  for (const PicturedClosure& each : closures) {
    objects.described.push_back({each.closure, each.name, SourceId{0}, each.line});
    names_[{each.closure.kind(), each.closure.bits()}] = each.name;
    Relink& relink = objects.relinks.emplace_back(
        Relink{each.closure, convert<std::uint32_t>(each.upvalues.size())});
    for (const std::uint32_t id : each.upvalues)
      relink.links.push_back({LinkRole::Upvalue, names_[{Kind::Upvalue, id}], {Kind::Upvalue, id}});
  }
}

void PictureConverter::fromHeap(Fields& fields, event::Objects& objects) {
  constexpr std::uint64_t kibibyte = 1024;
  bool generational = false;
  std::uint32_t kilobytes = 0;
  std::vector<PicturedObject> pictured;
  std::vector<PicturedObject> freed;
  fields("phase", collector_.phase);
  fields("generational", generational);
  fields("kilobytes", kilobytes);
  fields("objects", pictured);
  fields("freed", freed);
  pass(fields, {"others", "mode", "tally"});
  collector_.mode = generational ? GcMode::Minor : GcMode::Incremental;
  collector_.bytes = kilobytes * kibibyte;
  if (generational && collector_.phase == GcPhase::Mark) collector_.phase = GcPhase::Pause;

  const std::vector<Coloring> before = std::exchange(colors_, {});
  for (const PicturedObject& each : pictured) {
    if (!isNodeKind(each.value.kind()) || each.compiled) continue;
    if (!each.value.is(Kind::Table)) describe({each.value}, objects);
    objects.finalizers.push_back({each.value, each.finalizable ? Finalizer::Set : Finalizer::None});
    const Coloring& now =
        colors_.emplace_back(Coloring{each.value, each.color, each.old ? GcAge::Old : GcAge::New});
    if (std::ranges::count(before, now) == 0) objects.colors.push_back(now);
  }
  // The colours of those that have left the picture are no longer known.
  const auto hasLeft = [&](const Coloring& each) {
    return std::ranges::count(colors_, each.object, &Coloring::object) == 0 &&
           std::ranges::count(freed, each.object, &PicturedObject::value) == 0;
  };
  if (std::ranges::any_of(before, hasLeft)) {
    objects.otherColors = OtherColors::Unread;
    objects.colors = colors_;
  }
  for (const PicturedObject& each : freed) {
    if (isNodeKind(each.value.kind()) && !each.compiled) objects.freed.push_back(each.value);
  }
}

std::optional<event::Objects> PictureConverter::stepOf(std::string_view type, Fields& fields) {
  if (type != "closures" && type != "heap") return std::nullopt;
  event::Objects objects{changeIn(fields, type)};
  type == "heap" ? fromHeap(fields, objects) : fromClosures(fields, objects);
  objects.collector = collector_;
  return objects;
}

}  // namespace moonscope::json

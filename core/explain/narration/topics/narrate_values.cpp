// What the bytes of a value mean.
#include "core/explain/narration/topic_narrator.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

enum class ValueLine : std::uint8_t { Tag, Inline, Pointer, Header };

const MemoryBlock* objectOf(const event::Bytes& bytes) {
  const auto block = std::ranges::find(bytes.blocks, BlockRole::Value, &MemoryBlock::role);
  return block != bytes.blocks.end() ? &*block : nullptr;
}

std::string_view nodeSentence(const StructLayout& node) {
  const StructField& link = node["next"];
  if (link.kind == FieldKind::Pointer) return "topics.values.wide_node";
  return link.offset > node.last(FieldKind::Payload).offset ? "topics.values.offset_node"
                                                            : "topics.values.packed_node";
}

std::string_view cellSentence(const TopicNarrator& narrator, const event::Bytes& bytes) {
  if (!bytes.owner) return "topics.values.local";
  switch (bytes.blocks.front().layout) {
    case Struct::TValue:
      return "topics.values.slot";
    case Struct::Node:
      return nodeSentence(narrator.release().structs.node);
    default:
      return "topics.values.split_slot";
  }
}

std::string_view objectSentence(Struct layout) {
  switch (layout) {
    case Struct::ShortString:
      return "topics.values.short_string";
    case Struct::LongString:
      return "topics.values.long_string";
    case Struct::LuaClosure:
      return "topics.values.lua_function";
    case Struct::CClosure:
      return "topics.values.c_closure";
    case Struct::Userdata:
      return "topics.values.userdata";
    case Struct::Thread:
      return "topics.values.thread";
    default:
      return "topics.values.table";
  }
}

std::string_view inlineSentence(const TopicNarrator& narrator, Value value) {
  switch (value.kind()) {
    case Kind::Boolean:
      return narrator.traits().booleansInTag ? "topics.values.boolean_in_tag"
                                             : "topics.values.boolean";
    case Kind::Integer:
    case Kind::Float:
      if (!narrator.rules().hasIntegers()) return "topics.values.number";
      return value.is(Kind::Integer) ? "topics.values.integer" : "topics.values.float";
    case Kind::CFunction:
      return "topics.values.light_function";
    case Kind::LightUserdata:
      return "topics.values.light_userdata";
    default:
      return "topics.values.nil";
  }
}

}  // namespace

void tell(TopicNarrator& narrator, const event::Bytes& bytes) {
  const std::string subject = bytes.owner ? indexing(narrator.trace(), bytes.owner, bytes.subject)
                                          : narrator.nameOf(bytes.subject);
  const std::uint64_t tag = tagOfValue(narrator.trace(), bytes).value_or(0);
  const std::uint64_t variant = tag / 16 % 4;
  const MemoryBlock* object = objectOf(bytes);
  narrator.about(Mechanism::Store, "topics.values.label");
  narrator.state(subject + " = " + literalIn(narrator.trace(), subject, bytes.value));
  narrator.know({{"subject", subject},
                 {"tag", fmt::format("0x{:02x}", tag)},
                 {"type", tag % 16},
                 {"variant", variant}});
  narrator.title("topics.values.title");
  narrator.say(cellSentence(narrator, bytes));
  narrator.say(object != nullptr ? objectSentence(object->layout)
                                 : inlineSentence(narrator, bytes.value));
  if (bytes.payloadOf)
    narrator.say("topics.values.payload_of", {{"userdata", narrator.of(*bytes.payloadOf)}});

  if (bytes.blocks.front().layout == Struct::Node) narrator.remark("topics.values.node_history");
  if (object != nullptr) {
    narrator.remark(narrator.traits().tagsHaveVariants ? "topics.values.collectable_tag"
                                                       : "topics.values.plain_tag");
  }
  if (variant > 0) narrator.remark("topics.values.variant_tag");
  narrator.spot = {"outline.value", "TValue",
                   ordinal(object != nullptr ? ValueLine::Pointer : ValueLine::Inline),
                   object != nullptr ? lineSet(ValueLine::Inline) : ~lineSet(ValueLine::Tag)};
}

}  // namespace moonscope

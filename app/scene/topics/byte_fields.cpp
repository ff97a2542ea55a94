// What each field's bytes mean, in words.
#include "app/scene/topics/byte_fields.h"

#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

struct FieldMeaning {
  std::string_view name;
  std::string_view key;
};

// Of the objects of all releases, the most telling first.
constexpr auto fieldMeanings = std::to_array<FieldMeaning>({{"tt", "bytes.field.type"},
                                                            {"len", "bytes.field.length"},
                                                            {"lnglen", "bytes.field.length"},
                                                            {"shrlen", "bytes.field.short_length"},
                                                            {"metatable", "bytes.field.metatable"},
                                                            {"p", "bytes.field.prototype"},
                                                            {"f", "bytes.field.code"},
                                                            {"contents", "bytes.field.text"},
                                                            {"hash", "bytes.field.hash"},
                                                            {"array", "bytes.field.array"},
                                                            {"node", "bytes.field.node"},
                                                            {"nupvalues", "bytes.field.upvalues"},
                                                            {"marked", {}},
                                                            {"next", "bytes.field.next"},
                                                            {"sizearray", "bytes.field.slots"},
                                                            {"asize", "bytes.field.slots"},
                                                            {"alimit", "bytes.field.limit"},
                                                            {"lsizenode", "bytes.field.log_nodes"},
                                                            {"status", "bytes.field.status"},
                                                            {"top", "bytes.field.top"},
                                                            {"base", "bytes.field.base"},
                                                            {"ci", "bytes.field.frame"},
                                                            {"l_G", "bytes.field.global"},
                                                            {"env", "bytes.field.environment"},
                                                            {"hnext", "bytes.field.bucket"},
                                                            {"lastfree", "bytes.field.lastfree"},
                                                            {"flags", "bytes.field.flags"},
                                                            {"extra", "bytes.field.reserved"},
                                                            {"reserved", "bytes.field.reserved"},
                                                            {"nuvalue", "bytes.field.user_values"},
                                                            {"user_", "bytes.field.user_value"},
                                                            {"ttuv_", "bytes.field.user_tag"},
                                                            {"isC", "bytes.field.is_c"},
                                                            {"nci", "bytes.field.frames"},
                                                            {"allowhook", "bytes.field.hooks"},
                                                            {"gclist", "bytes.field.grey_list"}});

std::string kindInWords(const Canvas& canvas, Value value) {
  static constexpr auto byKind = std::to_array<std::string_view>(
      {"", "bytes.kind.boolean", "bytes.kind.integer", "bytes.kind.float", "bytes.kind.string",
       "bytes.kind.table", "bytes.kind.function", "bytes.kind.c_function", "bytes.kind.userdata",
       "bytes.kind.light_userdata", "bytes.kind.thread"});
  const Traits& traits = canvas.release.traits;
  if (value.isNil() || (value.is(Kind::Boolean) && traits.booleansInTag))
    return literal(canvas.trace, value);
  if (typeNameOf(value) == "number" && !canvas.release.rules.hasIntegers())
    return canvas.text["bytes.kind.number"];
  if (value.is(Kind::CFunction) && !traits.tagsHaveVariants)
    return canvas.text["bytes.kind.function"];
  return canvas.text[byKind.at(ordinal(value.kind()))];
}

ByteField plainField(const Canvas& canvas, const StructField& field, std::string_view hex) {
  const std::size_t size = field.kind == FieldKind::Text ? mostContentBytes : field.size;
  return {.name = std::string{field.name},
          .kind = field.kind,
          .digits = displayable(
              hex.substr(std::min<std::size_t>(2 * field.offset, hex.size()), 2 * size)),
          .color = colorOfField(canvas.theme, field)};
}

const MemoryBlock* blockOf(const event::Bytes& bytes, BlockRole role) {
  const auto block = std::ranges::find(bytes.blocks, role, &MemoryBlock::role);
  return block != bytes.blocks.end() ? &*block : nullptr;
}

void explainUnion(const Canvas& canvas, ByteField& field, const event::Bytes& bytes, BlockRole role,
                  std::uint64_t number) {
  const Text& text = canvas.text;
  const Value value = role == BlockRole::Key ? bytes.subject : bytes.value;
  const std::string address = fmt::format("0x{:x}", number);
  const std::string words = literal(canvas.trace, value, mostContentBytes);
  if (value.isNil() || (value.is(Kind::Boolean) && canvas.release.traits.booleansInTag)) {
    field.meaning = text["scene.unused"];
    field.unusedBytes = sizeof number;
    field.color = canvas.theme.muted;
  } else if (value.kind() < Kind::String) {
    field.meaning = text(role == BlockRole::Key ? "bytes.the_key" : "bytes.the_value",
                         fmt::arg("value", words));
    if (value.is(Kind::Boolean)) field.unusedBytes = sizeof number - sizeof(std::int32_t);
  } else if (blockOf(bytes, role) != nullptr) {
    field.meaning = role == BlockRole::Key ? text("bytes.key_pointer", fmt::arg("value", words))
                                           : text("bytes.pointer", fmt::arg("address", address));
    field.pointsTo = role;
    field.color = canvas.theme.accent;
  } else if (role == BlockRole::Value && bytes.payloadOf) {
    field.meaning =
        text("bytes.payload_of", fmt::arg("value", literal(canvas.trace, *bytes.payloadOf)));
  } else {
    field.meaning = text(value.is(Kind::CFunction) ? "bytes.code" : "bytes.pointer",
                         fmt::arg("address", address));
  }
}

std::string linkInWords(const Text& text, const StructField& field, std::uint64_t number) {
  if (number == 0) return text["bytes.chain_end"];
  if (field.kind == FieldKind::Pointer) return text["bytes.chain_next"];
  return text("bytes.chain_offset",
              fmt::arg("offset", fmt::format("{:+}", convert<std::int32_t>(number))));
}

std::string_view colourKey(const GcFacts& gc, std::uint64_t marks) {
  if ((marks & gc.whiteBits) != 0) return "bytes.white";
  return (marks & gc.blackBit) != 0 ? "bytes.black" : "bytes.grey";
}

// Some fields mean another thing in a long string, or for one of their values.
std::string_view specialMeaning(const Canvas& canvas, const MemoryBlock& block,
                                const StructField& field) {
  const StructLayout& layout = canvas.release.structs[block.layout];
  const auto valueOf = [&](const StructField& each) {
    return fieldValue(canvas.trace.strings[block.bytes], each);
  };
  if (field.kind == FieldKind::Marks) return colourKey(canvas.release.gc, valueOf(field));
  if (block.dummyNode.value_or(false) && field.name == "node") return "bytes.field.dummy_node";
  if (block.dummyNode.value_or(false) && field.name == "lsizenode") return "bytes.field.no_nodes";
  if (block.layout != Struct::LongString)
    return field.kind == FieldKind::Extra && valueOf(field) == 0 ? "bytes.field.not_reserved" : "";
  const bool isHashed = valueOf(layout.first(FieldKind::Extra)) != 0;
  if (field.kind == FieldKind::Extra)
    return isHashed ? "bytes.field.hashed" : "bytes.field.not_hashed";
  if (field.name == "shrlen")
    return canvas.release.traits.hasExternalStrings ? "bytes.field.long_kind" : "bytes.field.long";
  return field.name == "hash" && !isHashed ? "bytes.field.seed" : "";
}

}  // namespace

Color colorOfField(const Theme& theme, const StructField& field) {
  switch (field.kind) {
    case FieldKind::Payload:
    case FieldKind::Text:
      return theme.good;
    case FieldKind::Tag:
    case FieldKind::ObjectTag:
      return theme.active;
    case FieldKind::Marks:
      return theme.rehash;
    default:
      // A node's link looks the same whether it is a pointer or a distance.
      return field.kind == FieldKind::Pointer || field.name == "next" ? theme.accent : theme.number;
  }
}

std::vector<ByteField> cellFieldsOf(const Canvas& canvas, const event::Bytes& bytes) {
  std::vector<ByteField> fields;
  // The value's union and tag come before the key's.
  BlockRole nextUnion = BlockRole::Value;
  Value nextTagged = bytes.value;
  for (const MemoryBlock& block : bytes.blocks) {
    if (block.role != BlockRole::Cell) continue;
    const StructLayout& layout = canvas.release.structs[block.layout];
    const std::string_view hex = canvas.trace.strings[block.bytes];
    std::size_t end = 0;
    const auto padTo = [&](std::size_t offset) {
      if (offset > end)
        fields.push_back({.digits = std::string(2 * (offset - end), ' '),
                          .meaning = canvas.text["bytes.padding"],
                          .color = canvas.theme.muted});
    };
    for (const StructField& field : layout.fields()) {
      padTo(field.offset);
      end = field.offset + field.size;
      ByteField& shown = fields.emplace_back(plainField(canvas, field, hex));
      const std::uint64_t number = fieldValue(hex, field);
      if (field.kind == FieldKind::Payload) {
        explainUnion(canvas, shown, bytes, std::exchange(nextUnion, BlockRole::Key), number);
      } else if (field.kind == FieldKind::Tag) {
        shown.meaning = kindInWords(canvas, std::exchange(nextTagged, bytes.subject));
      } else {
        shown.meaning = linkInWords(canvas.text, field, number);
      }
    }
    padTo(layout.size);
  }
  return fields;
}

std::optional<ObjectFields> objectFieldsOf(const Canvas& canvas, const event::Bytes& bytes,
                                           BlockRole role) {
  const MemoryBlock* block = blockOf(bytes, role);
  if (block == nullptr) return std::nullopt;
  ObjectFields object{block, role == BlockRole::Key ? bytes.subject : bytes.value};
  const std::string_view hex = canvas.trace.strings[block->bytes];
  for (const StructField& field : canvas.release.structs[block->layout].fields()) {
    ByteField shown = plainField(canvas, field, hex);
    const std::uint64_t number = fieldValue(hex, field);
    if (field.kind == FieldKind::Length || field.name == "shrlen") object.contentBytes = number;
    if (field.kind == FieldKind::Text) {
      object.content = std::move(shown);
      ++object.contentBytes;  // a zero ends it
      continue;
    }
    const auto meaning = std::ranges::find(fieldMeanings, field.name, &FieldMeaning::name);
    shown.rank = convert<std::size_t>(meaning - fieldMeanings.begin());
    if (const std::string_view key = specialMeaning(canvas, *block, field); !key.empty()) {
      shown.meaning = canvas.text[key];
    } else if (meaning != fieldMeanings.end()) {
      shown.meaning = canvas.text(meaning->key, fmt::arg("number", number),
                                  fmt::arg("type", typeNameOf(object.value)));
    }
    object.fields.push_back(std::move(shown));
  }
  if (block->payload) {
    object.content = {.name = canvas.text["bytes.payload"],
                      .kind = FieldKind::Payload,
                      .digits = displayable(
                          canvas.trace.strings[*block->payload].substr(0, 2 * mostContentBytes)),
                      .color = canvas.theme.good};
  }
  return object;
}

}  // namespace moonscope::scene

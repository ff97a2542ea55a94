// A run of packed events: the unit that the worker sends and the store keeps. Each record is a tag
// byte and fields. An operation can go on into the next chunk.
#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "core/trace/store/packing.h"

namespace moonscope {

inline constexpr std::uint32_t eventsPerChunk = 8192;

namespace tag {

template <class E, class... All>
constexpr std::uint8_t indexIn(std::type_identity<std::variant<All...>> /*events*/) {
  std::uint8_t index = 0;
  const bool found = ((std::is_same_v<E, All> || (++index, false)) || ...);
  return found ? index : 0;
}
template <class E>
inline constexpr std::uint8_t of = indexIn<E>(std::type_identity<Event>{});

// An operation's tag is this bit, its flags and its kind.
inline constexpr std::uint8_t operation = 0x80;
inline constexpr std::uint8_t externalKey = 0x40;
inline constexpr std::uint8_t chained = 0x20;
inline constexpr std::uint8_t kind = 0x1F;

}  // namespace tag

constexpr bool hasKey(OperationKind kind) {
  return kind == OperationKind::Get || kind == OperationKind::Set || kind == OperationKind::Next ||
         kind == OperationKind::Metamethod;
}
constexpr bool hasValue(OperationKind kind) {
  return kind == OperationKind::Set || kind == OperationKind::Metamethod;
}

class ChunkWriter {
 public:
  ChunkWriter() { packer_.at = buffer_.data(); }
  ChunkWriter(const ChunkWriter&) = delete;
  ChunkWriter& operator=(const ChunkWriter&) = delete;

  // At least one event must follow before the next operation.
  void begin(const Operation& operation) {
    Packer packer = packer_;
    *packer.at++ =
        convert<char>(tag::operation | (operation.chained ? tag::chained : 0U) |
                      (operation.externalKey ? tag::externalKey : 0U) | ordinal(operation.kind));
    packer.put(operation.table);
    packer.put(operation.site);
    if (hasKey(operation.kind)) packer.put(operation.key);
    if (hasValue(operation.kind)) packer.put(operation.value);
    packer_ = packer;
  }

  template <class E>
  void add(const E& event) {
    if constexpr (!std::is_trivially_copyable_v<E>) {
      Sizer sizer;
      E::fields(event, sizer);
      makeRoom(sizer.bytes);
    }
    // A local copy stays in registers; members would be read again after every byte.
    Packer packer = packer_;
    *packer.at++ = convert<char>(tag::of<E>);
    E::fields(event, packer);
    packer_ = packer;
    ++events_;
  }

  std::uint32_t events() const { return events_; }
  bool full() const { return events_ >= eventsThisChunk_; }
  std::string_view bytes() const { return {buffer_.data(), packer_.at}; }

  void endEarly() { eventsThisChunk_ = events_; }

  void restart() {
    packer_ = {buffer_.data(), {}};
    events_ = 0;
    eventsThisChunk_ = eventsPerChunk;
  }

 private:
  static constexpr std::size_t roomForChunk = (eventsPerChunk + 2) * largestRecord * 2;

  void makeRoom(std::size_t extra) {
    const std::size_t used = bytes().size();
    // Large events end a chunk early, so that unpacking one stays quick.
    if (used > std::size_t{1} << 17U) endEarly();
    const std::size_t needed = used + extra + (eventsPerChunk + 2 - events_) * largestRecord * 2;
    if (buffer_.size() >= needed) return;
    buffer_.resize(needed + roomForChunk);
    packer_.at = buffer_.data() + used;
  }

  std::string buffer_ = std::string(roomForChunk, '\0');
  Packer packer_;
  std::uint32_t events_ = 0;
  std::uint32_t eventsThisChunk_ = eventsPerChunk;
};

namespace detail {

template <class E>
[[gnu::always_inline]] inline bool unpackAs(Unpacker& unpacker, auto& onEvent) {
  E event;
  E::fields(event, unpacker);
  onEvent(event);
  return true;
}

// Compilers turn the chain of comparisons into one jump.
template <std::size_t... Tags>
[[gnu::always_inline]] inline bool unpackEvent(std::uint8_t tag, Unpacker& unpacker, auto& onEvent,
                                               std::index_sequence<Tags...> /*tags*/) {
  return ((tag == Tags && unpackAs<std::variant_alternative_t<Tags, Event>>(unpacker, onEvent)) ||
          ...);
}

[[gnu::always_inline]] inline Operation unpackOperation(std::uint8_t tag, Unpacker& unpacker) {
  Operation operation;
  require((tag & tag::kind) < namesOf(operation.kind).size(), "its operation is unknown");
  operation.kind = convert<OperationKind>(tag & tag::kind);
  operation.chained = (tag & tag::chained) != 0;
  operation.externalKey = (tag & tag::externalKey) != 0;
  unpacker.take(operation.table);
  unpacker.take(operation.site);
  if (hasKey(operation.kind)) unpacker.take(operation.key);
  if (hasValue(operation.kind)) unpacker.take(operation.value);
  return operation;
}

}  // namespace detail

// Calls onOperation(operation) and onEvent(event), the latter with the event's own
// type. largestRecord readable bytes must follow `bytes`.
void readChunk(std::string_view bytes, auto&& onOperation, auto&& onEvent) {
  Unpacker unpacker{bytes.data(), bytes.data() + bytes.size(), {}};
  while (unpacker.at < unpacker.end) {
    const std::uint8_t tag = unpacker.byte();
    if ((tag & tag::operation) != 0) {
      onOperation(detail::unpackOperation(tag, unpacker));
    } else {
      require(detail::unpackEvent(tag, unpacker, onEvent,
                                  std::make_index_sequence<std::variant_size_v<Event>>{}),
              "its type is unknown");
    }
  }
}

}  // namespace moonscope

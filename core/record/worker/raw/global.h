// The state that all threads share, as it lies in the interpreter's memory.
#pragma once

#include "core/record/worker/raw/table.h"

namespace moonscope::worker {

class RawStringTable {
 public:
  explicit RawStringTable(Address address) : address_(address) {}

  std::uint32_t stringCount() const { return load<std::uint32_t>(address_ + 8); }
  std::uint32_t bucketCount() const { return load<std::uint32_t>(address_ + 12); }
  Address front(std::uint32_t bucket) const {
    return load(load(address_) + bucket * sizeof(Address));
  }
  static Address after(Address string) { return load(string + at::stringNext); }

  // `block` need not be a string.
  bool contains(Address block) const {
    Address string = front(load<std::uint32_t>(block + at::stringHash) % bucketCount());
    while (string != 0 && string != block) string = after(string);
    return string != 0;
  }

 private:
  Address address_;
};

// In the order of the interpreter's list of event names, which has __eq fifth in 5.1.
enum class MetaField : std::uint8_t { Index, NewIndex, Gc, Mode, Length };

class RawGlobal {
 public:
  RawGlobal() = default;
  explicit RawGlobal(Address address) : address_(address) {}

  explicit operator bool() const { return address_ != 0; }

  // Changes once a collection, when marking ends and weak tables are cleared.
  std::uint8_t white() const { return load<std::uint8_t>(address_ + at::global.white); }

  // Unreachable, and waiting to be swept. What it refers to may be gone already.
  bool isDead(Address object) const {
    return (marksOf(object) & (white() ^ linked.gc.whiteBits) & linked.gc.whiteBits) != 0;
  }

  Address nextToFinalize() const {
    const Address list = load(address_ + at::global.toFinalize);
    // 5.1 points to the last of a ring.
    return listsFinalizable || list == 0 ? list : load(list);
  }

  GcColor colorOf(Address object) const {
    if (isDead(object)) return GcColor::Dead;
    if ((marksOf(object) & linked.gc.whiteBits) != 0) return GcColor::White;
    return (marksOf(object) & linked.gc.blackBit) != 0 ? GcColor::Black : GcColor::Gray;
  }
  // 5.2 has one bit for old. Later releases count up to the three kinds of old, and two of touched.
  GcAge ageOf(Address object) const {
    using enum GcAge;
    constexpr std::array ages{New, Survival, Old, Old, Old, Touched, Touched, Touched};
    if (kind() != linked.gc.minorKind) return New;
    if (LUA_VERSION_NUM >= 504) return ages.at(marksOf(object) % ages.size());
    return (marksOf(object) & linked.gc.oldBits) != 0 ? Old : New;
  }
  // Between major collections 5.4 sets its kind to incremental, and lastatomic tells them apart.
  GcMode mode() const {
    const MajorCollections majors = linked.gc.majors;
    const bool major = majors == MajorCollections::InOneGo
                           ? load(address_ + at::global.lastAtomic) != 0
                           : majors == MajorCollections::Stepwise && kind() > linked.gc.minorKind;
    if (major) return GcMode::Major;
    return kind() == linked.gc.minorKind ? GcMode::Minor : GcMode::Incremental;
  }
  GcPhase phase() const {
    return linked.gc.states[load<std::uint8_t>(address_ + at::global.white + 1)];
  }

  // 5.1 keeps the total itself. Later releases keep how far it is from the threshold.
  std::uint64_t bytes() const {
    const auto threshold = load<std::uint64_t>(address_ + at::global.threshold);
    const auto debt = load<std::uint64_t>(address_ + at::global.debt);
    if (at::global.stopped == at::none) return debt;
    return LUA_VERSION_NUM >= 505 ? threshold - debt : threshold + debt;
  }
  // None while the script has stopped the collector.
  std::optional<std::uint64_t> threshold() const {
    const auto threshold = load<std::uint64_t>(address_ + at::global.threshold);
    if (at::global.stopped == at::none)
      return threshold > INT64_MAX ? std::nullopt : std::optional{threshold};
    const bool bit = (load<std::uint8_t>(address_ + at::global.stopped) & 1U) != 0;
    return bit == (LUA_VERSION_NUM >= 504) ? std::nullopt : std::optional{threshold};
  }

  Address newestObject() const { return load(address_ + at::global.objects); }
  // Where an object that may need a finalizer goes first. In 5.1 that is any userdata.
  Address newestFinalizable() const {
    return listsFinalizable ? load(address_ + at::global.finalizable)
                            : load(load(address_ + at::global.mainThread));
  }
  // From 5.2, until its finalizer is called. In 5.1, until it is found unreachable.
  static bool isMarkedToFinalize(Address object) {
    return ((marksOf(object) & linked.gc.finalizerBit) != 0) == listsFinalizable;
  }
  RawStringTable strings() const { return RawStringTable{address_ + at::global.strings}; }

  Address metatableOf(Raw value) const {
    if (value.isTable()) return RawTable{value.bits}.metatable();
    if (value.tag == LUA_TUSERDATA) return load(value.bits + at::userdataMetatable);
    return metatableOfType(value.type());
  }
  Address metatableOfType(int type) const {
    return load(address_ + at::global.metatables + type * sizeof(Address));
  }
  Raw registry() const { return Raw::at(address_ + at::global.registry); }

  Address eventName(std::size_t number) const {
    return load(address_ + at::global.eventNames + number * sizeof(Address));
  }
  Address nameOf(MetaField field) const { return eventName(ordinal(field)); }
  Raw metaField(Address metatable, MetaField field) const {
    return metatable == 0 ? Raw{} : RawTable{metatable}.field(nameOf(field));
  }

 private:
  std::uint8_t kind() const { return load<std::uint8_t>(address_ + at::global.white + 2); }
  static std::uint8_t marksOf(Address object) {
    return load<std::uint8_t>(object + at::objectMarks);
  }

  Address address_ = 0;
};

}  // namespace moonscope::worker

// The topics of strings and of values.
#include <algorithm>

#include "core/explain/narration/topics/topic_facts.h"
#include "core/explain/source/stop_finder.h"

namespace moonscope {
namespace {

void findComparisonStop(StopFinder& at, const StringImage& one, const StringImage& other) {
  at.know(Quantity::OtherString, other.string);
  if (one.isLong != other.isLong) {
    at.offer(Stop::CompareShortAndLong);
  } else {
    at.offer(one.isLong ? Stop::CompareLong : Stop::CompareShort);
  }
}

void findStringStop(StopFinder& at, const event::Strings& strings) {
  const Trace& trace = at.events().trace();
  at.know(Quantity::Seed, trace.info.seed);
  at.know(Quantity::Buckets, strings.bucketCount);
  if (strings.change == StringChange::Resized) at.offer(Stop::ResizeStrings);
  if (strings.change == StringChange::Swept) at.offer(Stop::SweepString);
  if (strings.subjects.empty()) return;

  const StringImage& subject = strings.subjects[0];
  const std::size_t length = trace.strings[subject.string.asString()].size();
  at.know(Quantity::String, subject.string);
  at.know(Quantity::Length, convert<std::int64_t>(length));
  at.know(Quantity::Hash, subject.hash);
  at.know(Quantity::Bucket, subject.hash % strings.bucketCount);
  switch (strings.change) {
    case StringChange::Hashed:
      if (length > 0) at.offer(Stop::HashBytes);
      at.offer(Stop::HashString);
      break;
    case StringChange::Interned:
      at.offer(Stop::LinkString);
      break;
    case StringChange::Found:
      at.offer(Stop::FindString);
      break;
    case StringChange::MadeLong:
      // An old trace does not say whether a string is external.
      if (isExternal(trace, subject)) {
        at.offer(Stop::MakeExternal);
      } else if (subject.external || !at.release().traits.hasExternalStrings) {
        at.offer(Stop::MakeLong);
      }
      break;
    case StringChange::HashedLong:
      at.offer(Stop::HashLong);
      break;
    case StringChange::Compared:
      findComparisonStop(at, subject, strings.subjects.at(1));
      break;
    case StringChange::Resized:
    case StringChange::Swept:
      break;
  }
}

// The member of the union that holds a value which is no object.
void offerMember(StopFinder& at, Kind kind) {
  if (kind == Kind::Integer) at.offer(Stop::IntegerMember);
  if (kind == Kind::Integer || kind == Kind::Float) at.offer(Stop::FloatMember);
  if (kind == Kind::Boolean) at.offer(Stop::BooleanMember);
  if (kind == Kind::CFunction) at.offer(Stop::FunctionMember);
  if (kind == Kind::LightUserdata) at.offer(Stop::PointerMember);
  at.offer(Stop::TagAlone);
}

void findValueStop(StopFinder& at, const event::Bytes& bytes) {
  const auto declare = [&](CName type) {
    if (std::ranges::find(at.types, type) == at.types.end()) at.types.push_back(type);
  };
  const auto isObject = [](const MemoryBlock& block) { return block.layout >= Struct::Table; };
  for (const MemoryBlock& block : bytes.blocks) {
    if (block.layout <= Struct::Node) declare(at.release().structs[block.layout].name);
    if (block.layout == Struct::Node) at.offer(Stop::NodeValue);
  }
  declare("TValuefields");
  declare("Value");
  for (const MemoryBlock& block : bytes.blocks) {
    if (!isObject(block)) continue;
    const CName type = at.release().structs[block.layout].name;
    declare(type);
    if (block.role == BlockRole::Value) at.offer(Stop::ObjectHeader, type);
  }
  if (std::ranges::any_of(bytes.blocks, isObject)) declare("CommonHeader");
  offerMember(at, bytes.value.kind());
}

}  // namespace

void findTopicStop(StopFinder& at) {
  std::visit(Overloaded{[&](const event::Strings& strings) { findStringStop(at, strings); },
                        [&](const event::Bytes& bytes) { findValueStop(at, bytes); },
                        [](const auto& /*event*/) {}},
             at.moment().event);
}

}  // namespace moonscope

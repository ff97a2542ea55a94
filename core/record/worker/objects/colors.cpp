#include "core/record/worker/objects/colors.h"

#include <algorithm>

#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

// Hash maps are in no order that the desktop and the page share.
void sortColorings(std::vector<Coloring>& colorings, std::size_t from) {
  std::sort(colorings.begin() + convert<std::ptrdiff_t>(from), colorings.end(),
            [](const Coloring& one, const Coloring& other) {
              return std::pair{one.object.kind(), one.object.bits()} <
                     std::pair{other.object.kind(), other.object.bits()};
            });
}

}  // namespace

void Colors::forEachObject(auto&& visit) {
  session.tables.forEach([&](Watched& table) {
    if (tagOf(table.address).duringScript && !mirror_.isBufferMetatable(table.address))
      visit(table.address, Value::table(table.id), table.marks);
  });
  for (auto& [block, object] : mirror_.objects()) {
    if (!object.raw.isNil() && !object.facts.library)
      visit(object.raw.bits, object.facts.object, object.marks);
  }
}

std::int64_t Colors::cost() const {
  return convert<std::int64_t>(session.tables.capacity() + mirror_.objects().size()) - alwaysRead;
}

// White and new, as every object starts, is 0.
std::optional<Coloring> Colors::read(Address object, Value value, std::uint8_t& marks) {
  const Coloring now{value, session.global.colorOf(object), session.global.ageOf(object)};
  const auto packed =
      convert<std::uint8_t>(ordinal(now.color) + ordinal(now.age) * namesOf(now.color).size());
  if (std::exchange(marks, packed) == packed) return std::nullopt;
  return next_.colors.emplace_back(now);
}

std::optional<Coloring> Colors::read(Raw object) {
  if (!current_ || !object.isCollectable() || object.isString()) return std::nullopt;
  if (object.isTable()) {
    if (!WatchedTables::isWatched(object.bits) || !tagOf(object.bits).duringScript ||
        mirror_.isBufferMetatable(object.bits))
      return std::nullopt;
    Watched& table = session.tables.at(object.bits);
    return read(object.bits, Value::table(table.id), table.marks);
  }
  Mirrored* known = mirror_.find(object);
  if (known == nullptr || known->facts.library) return std::nullopt;
  return read(object.bits, known->facts.object, known->marks);
}

void Colors::readAll() {
  const bool afresh = !std::exchange(current_, cost() <= credit_);
  if (afresh || !current_) next_.colors.clear();
  if (!current_) {
    if (!std::exchange(saidUnread_, true)) next_.otherColors = OtherColors::Unread;
    return;
  }
  credit_ -= std::max<std::int64_t>(cost(), 0);
  saidUnread_ = false;
  if (afresh) next_.otherColors = OtherColors::White;
  const std::size_t from = next_.colors.size();
  forEachObject([&](Address object, Value value, std::uint8_t& marks) {
    if (afresh) marks = 0;
    read(object, value, marks);
  });
  sortColorings(next_.colors, from);
}

void Colors::readAllIfUnread() {
  if (!current_) readAll();
}

Colors::Census Colors::takeCensus() {
  Census census;
  forEachObject([&](Address object, Value value, std::uint8_t& /*marks*/) {
    if (session.global.isDead(object)) return census.dead.push_back({value, GcColor::Dead});
    ++census.alive;
  });
  sortColorings(census.dead, 0);
  next_.colors.clear();
  current_ = saidUnread_ = false;
  return census;
}

}  // namespace moonscope::worker::objects

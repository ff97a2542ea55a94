#include "core/player/cursor.h"

#include <algorithm>
#include <utility>

namespace moonscope {

const Site* Cursor::site() const {
  return moment_ && moment_->operation.site ? &trace().site(moment_->operation.site) : nullptr;
}

void Cursor::moveTo(Step step, Motion motion) {
  if (step == this->step() && motion != Motion::Forward) return;
  const TableId shown = table();
  std::optional<Moment> left = std::exchange(moment_, std::nullopt);
  leaving_.reset();
  chosen_ = {};
  replay_.seek(step);
  if (replay_.step() != Step{}) moment_ = replay_.moment();
  progress_ = motion == Motion::Forward ? 0 : 1;
  previousTable_ = motion == Motion::Backward ? table() : shown;
  if (motion == Motion::Backward && left) {
    replay_.seek(left->step);
    leaving_ = std::move(left);
  }
}

void Cursor::animate(float share) {
  progress_ = std::clamp(progress_ + (leaving_ ? -share : share), 0.0F, 1.0F);
  if (leaving_ && progress_ == 0) {
    leaving_.reset();
    replay_.seek(step());
    progress_ = 1;
  }
}

TableId Cursor::table() const { return tableOf(moment()); }

TableId Cursor::tableOf(const Moment* moment) const {
  for (const TableId wanted : {chosen_, pinned}) {
    if (topic == Topic::Tables && wanted && replay_.table(wanted)) return wanted;
  }
  return moment != nullptr ? moment->operation.table : TableId{};
}

TableId Cursor::fadingTable() const {
  return animating() && previousTable_ != picturedTable() ? previousTable_ : TableId{};
}

}  // namespace moonscope

#include "app/export/stage.h"

#include "core/explain/literal.h"

namespace moonscope::figure {

void Stage::turnTo(std::size_t index) {
  const auto tableAt = [this](std::size_t at) {
    const TableId chosen = job_.request.table;
    return chosen ? chosen : replay_.events().at(job_.steps[at]).operation.table;
  };
  table_ = tableAt(index);
  previousTable_ = index > 0 && tableAt(index - 1) != table_ ? tableAt(index - 1) : TableId{};
  replay_.seek(job_.steps[index]);
  moment_ = replay_.moment();
  narration_ = {};
  if (moment_.operation.table == table_) {
    narration_ = narrate(moment_, replay_.events(), job_.text);
  } else {
    narration_.title = job_.text("export.at_rest", fmt::arg("name", tableName(*job_.trace, table_)),
                                 fmt::arg("step", moment_.step.number));
  }
}

std::vector<scene::Shape> Stage::shapes(float width, float height, float progress) const {
  const scene::Subject subject{replay_,       &moment_, table_, progress, scene::Showing::Step,
                               previousTable_};
  return buildScene(subject, {width, height}, {job_.theme(), job_.text, job_.painter}).shapes;
}

}  // namespace moonscope::figure

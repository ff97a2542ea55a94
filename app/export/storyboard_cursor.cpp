#include "app/export/storyboard_cursor.h"

#include "core/explain/narration/ending.h"
#include "core/text/literal.h"

namespace moonscope::figure {
namespace {

Topic topicOf(const Event& event) {
  return std::visit(Overloaded{[]<TopicEvent E>(const E& /*each*/) { return E::topic; },
                               []<class E>(const E& /*each*/) { return Topic::Tables; }},
                    event);
}

}  // namespace

void StoryboardCursor::turnTo(std::size_t index) {
  const auto tableAt = [this](std::size_t at) {
    const TableId chosen = storyboard_.request.table;
    return chosen ? chosen : replay_.events().at(storyboard_.steps[at]).operation.table;
  };
  table_ = tableAt(index);
  previousTable_ = index > 0 && tableAt(index - 1) != table_ ? tableAt(index - 1) : TableId{};
  replay_.seek(storyboard_.steps[index]);
  moment_ = replay_.moment();
  // A single step that was named can be of any topic.
  topic_ = table_ ? storyboard_.request.topic : topicOf(moment_.event);
  ended_ = false;
  narration_ = {};
  if (moment_.operation.table == table_) {
    narration_ = narrate(moment_, replay_.events(), storyboard_.text);
  } else {
    narration_.title =
        storyboard_.text("export.at_rest", fmt::arg("name", tableName(*storyboard_.trace, table_)),
                         fmt::arg("step", moment_.step.number));
  }
}

void StoryboardCursor::turnToEnding() {
  ended_ = true;
  narration_ = narrateEnding(*storyboard_.trace, storyboard_.text);
}

std::string StoryboardCursor::counter() const {
  return storyboard_.text("export.step", fmt::arg("step", moment_.step.number),
                          fmt::arg("last", storyboard_.trace->lastStep().number));
}

scene::Scene StoryboardCursor::sceneIn(const scene::View& view, float progress) const {
  const scene::Subject subject{replay_,  ended_ ? nullptr : &moment_, table_,
                               progress, scene::Showing::Step,        previousTable_,
                               topic_};
  return buildScene(subject, view, {storyboard_.theme(), storyboard_.text, storyboard_.painter});
}

}  // namespace moonscope::figure

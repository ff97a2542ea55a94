#include "app/export/storyboard_cursor.h"

#include <algorithm>
#include <utility>

#include "app/scene/prose.h"
#include "app/scene/source/source_card.h"
#include "core/explain/narration/ending.h"
#include "core/text/literal.h"

namespace moonscope::figure {
namespace {

constexpr float sourceShare = 0.34F;
constexpr float sourceMargin = 14;
constexpr float sourceSize = 16;

Topic topicOf(const Event& event) {
  return std::visit(Overloaded{[]<TopicEvent E>(const E& /*each*/) { return E::topic; },
                               []<class E>(const E& /*each*/) { return Topic::Tables; }},
                    event);
}

}  // namespace

void StoryboardCursor::turnTo(std::size_t index) {
  if (!storyboard_.pages.empty()) return turnToPage(storyboard_.pages[index]);
  const auto tableAt = [this](std::size_t at) {
    const TableId chosen = storyboard_.request.table;
    return chosen ? chosen : replay_.events().at(storyboard_.steps[at]).operation.table;
  };
  previousTable_ =
      index > 0 && tableAt(index - 1) != tableAt(index) ? tableAt(index - 1) : TableId{};
  turnToStep(storyboard_.steps[index], tableAt(index));
}

void StoryboardCursor::turnToPage(const LessonPage& page) {
  page_ = &page;
  moment_ = {};
  if (page.step != Step{}) {
    replay_.seek(page.step);
    const EventReader& events = replay_.events();
    const TableId spokenOf = page.lit != Step{} ? events.at(page.lit).operation.table : TableId{};
    turnToStep(page.step, spokenOf && replay_.table(spokenOf)
                              ? spokenOf
                              : events.at(page.step).operation.table);
  }
  if (page.kind == LessonPage::Kind::Stop) {
    narration_.label = storyboard_.request.lesson->title + " · " + page.heading;
    narration_.aside = std::exchange(narration_.body, page.words);
    return;
  }
  atRest_ = page.step != page.lit;
  source_.reset();
  pointers_.clear();
  narration_ = {.label = page.heading,
                .title = storyboard_.request.lesson->title,
                .body = page.words,
                .aside = page.task};
}

Site StoryboardCursor::site() const {
  const Trace& trace = *storyboard_.trace;
  if (page_ == nullptr) return trace.site(moment_.operation.site);
  return page_->lit == Step{} ? Site{} : trace.site(replay_.events().at(page_->lit).operation.site);
}

void StoryboardCursor::turnToStep(Step step, TableId table) {
  table_ = table;
  replay_.seek(step);
  moment_ = replay_.moment();
  // A single step that was named can be of any topic.
  topic_ = storyboard_.request.topic;
  if (!table_ && topic_ == Topic::Tables) topic_ = topicOf(moment_.event);
  if (showsGraph(topic_)) findSelection();
  atRest_ = false;
  narration_ = {};
  source_.reset();
  previousPointers_ = std::exchange(pointers_, {});
  if (moment_.operation.table == table_) {
    narration_ = narrate(moment_, replay_.events(), storyboard_.text);
    if (storyboard_.request.source)
      source_ = shelf_.viewOf(moment_, replay_.events(), storyboard_.text);
    if (source_ && *source_) pointers_ = scene::pointersOf(**source_);
  } else {
    narration_.title =
        storyboard_.text("export.at_rest", fmt::arg("name", tableName(*storyboard_.trace, table_)),
                         fmt::arg("step", moment_.step.number));
  }
}

// A large heap is searched for one figure, but not for each of many.
void StoryboardCursor::findSelection() {
  const Request& request = storyboard_.request;
  exploration_ = {request.outlook, request.selected, {}, moment_.step};
  const ObjectGraph graph{*storyboard_.trace, replay_.world()};
  if (graph.hasRoots() && graph.has(request.selected) &&
      (graph.isQuickToSearch() || storyboard_.steps.size() == 1))
    exploration_.path = graph.reach().pathTo(request.selected);
}

void StoryboardCursor::turnToEnding() {
  atRest_ = true;
  source_.reset();
  pointers_.clear();
  narration_ = narrateEnding(*storyboard_.trace, storyboard_.text);
}

std::string StoryboardCursor::counter() const {
  const EventReader& events = replay_.events();
  StepFilter filter{.topic = topic_};
  if (!events.shows(filter, moment_.step)) filter.library = LibraryTables::Shown;
  const std::uint32_t position = events.countShown(filter, moment_.step);
  const std::uint32_t withEnding = events.countShown(filter, storyboard_.trace->lastStep()) + 1;
  return storyboard_.text("export.step", fmt::arg("step", position), fmt::arg("last", withEnding)) +
         (position == moment_.step.number ? "" : fmt::format(" (--step {})", moment_.step.number));
}

// Without the source, the outline's line stands in.
std::vector<scene::Shape> StoryboardCursor::sourceShapes(scene::Rect area, float size) const {
  if (!source_) return {};
  const scene::Theme& theme = storyboard_.theme();
  const scene::TextMetrics& metrics = storyboard_.painter;
  if (*source_) {
    return scene::buildSourceCard(**source_, {area, size, colorOf(theme, narration_.mechanism)},
                                  {theme, storyboard_.text, metrics})
        .shapes;
  }
  std::vector<scene::Shape> shapes;
  const scene::Pen pen{scene::Font::Sans, size, theme.text, scene::Align::Left};
  area = area.inset(size, size / 2);
  for (const std::string& line :
       wrapped(scene::standIn(narration_.outline, source_->failure()), area.width, pen, metrics)) {
    const scene::Rect row = area.cutTop(1.4F * size);
    std::ranges::move(proseShapes({row.left, row.centre().y}, line, pen, metrics),
                      std::back_inserter(shapes));
  }
  return shapes;
}

scene::Scene StoryboardCursor::pictureIn(const scene::View& view, float progress) const {
  if (moment_.step == Step{}) return {};
  const bool asks = page_ != nullptr && page_->kind == LessonPage::Kind::Question;
  const scene::Subject subject{
      replay_,
      atRest_ ? nullptr : &moment_,
      table_,
      progress,
      asks && showsGraph(topic_) ? scene::Showing::Question : scene::Showing::Step,
      previousTable_,
      topic_,
      pointers_,
      previousPointers_,
      &exploration_};
  return buildScene(
      subject, view,
      {storyboard_.theme(), storyboard_.text, storyboard_.painter, nullptr, &graphs_});
}

scene::Scene StoryboardCursor::sceneIn(scene::View view, float progress) const {
  const scene::Theme& theme = storyboard_.theme();
  scene::Rect area{0, 0, view.width, view.height};
  scene::Rect listing = area.cutBottom(source_ ? view.height * sourceShare : 0);
  view.height = area.height;
  scene::Scene scene = pictureIn(view, progress);
  if (!source_) return scene;
  scene.shapes.emplace_back(scene::Box{listing, 0, theme.panel});
  listing.cutBottom(sourceMargin / 2);
  scene.shapes.emplace_back(scene::Box{listing.inset(sourceMargin, 0), 8, {}, {theme.border}});
  std::ranges::move(sourceShapes(listing.inset(sourceMargin, 4), sourceSize),
                    std::back_inserter(scene.shapes));
  return scene;
}

}  // namespace moonscope::figure

// A C function has no listing, so its latest calls of the API stand in for one.
#include <algorithm>

#include "app/scene/bytecode/listing_row.h"
#include "app/scene/stack/stack_parts.h"

namespace moonscope::scene {
namespace {

// Looking back ends here, even if what the function has called since fills all these steps.
constexpr int stepsSearchedForCalls = 200;

struct ApiRow {
  Step step;
  std::string words;
};

// The latest first.
std::vector<ApiRow> latestCalls(const EventReader& events, Step step, std::uint32_t depth,
                                std::size_t most) {
  std::vector<ApiRow> rows;
  std::optional<Step> at = step;
  for (int searched = 0; at && searched < stepsSearchedForCalls && rows.size() < most; ++searched) {
    const auto& event = std::get<event::Stack>(events.at(*at).event);
    const bool own = event.edit.depth == depth;
    const bool switches = event.change >= StackChange::Resumed && event.change != StackChange::Api;
    if (switches || event.edit.depth < depth || (own && event.change == StackChange::Called)) break;
    if (own && event.change == StackChange::Api)
      rows.push_back({*at, apiCallText(events.trace(), event)});
    at = events.previousShown({Topic::Stack}, *at);
  }
  return rows;
}

}  // namespace

void drawApiCalls(Canvas& canvas, const StackReading& reading, const FrameImage& frame,
                  const EventReader& events, Step step, Rect area) {
  ListingRows listing{canvas};
  if (area.height < 2 * listing.height()) return;
  const Rect heading = area.cutTop(listing.height());
  canvas.heading(spriteId("api calls"), Layer::Board, within(heading, 0, 0.5F),
                 titleOf(canvas, reading, frame), canvas.text["stack_picture.api_calls"],
                 heading.width);
  const std::vector<ApiRow> rows =
      latestCalls(events, step, frame.depth, howManyFit(area.height, listing.height(), 1));
  for (auto each = rows.rbegin(); each != rows.rend(); ++each) {
    const Rect row = area.cutTop(listing.height());
    const bool isAtWork = reading.step.event.api || reading.step.event.edit.depth > frame.depth;
    const bool lit = each->step == rows.front().step && isAtWork;
    if (lit) listing.light(spriteId("api call light"), row, canvas.theme.active);
    const Rect words = row.inset(listing.letter() / 2, 0);
    canvas.begin(spriteId("api call", each->step.number), Layer::Board, row);
    const Pen pen{Font::Mono, text_size::body * canvas.unit,
                  lit ? canvas.theme.text : canvas.theme.muted, Align::Left};
    canvas.write(within(words, 0, 0.5F), each->words,
                 penForCode(canvas, each->words, pen, words.width), words.width);
  }
}

}  // namespace moonscope::scene

#include "tests/app/scene/stage.h"

#include <gtest/gtest.h>

#include "app/export/linux/cairo_painter.h"

namespace moonscope::test {
namespace {

const CairoPainter& sharedPainter() {
  static const CairoPainter painter;
  return painter;
}

}  // namespace

const std::string_view tourScript = R"lua(
local t = {10, 20, nil, 40, nil, nil, 70, 80}
t[1.5] = "x"; t["1"] = 1; t[true] = {}; t.name = "a value that is too long for any cell"
t["中文"] = print; t[("abcdefghij"):rep(7)] = 2; t[-3] = 1e100
t[2.0] = 5; t.name = nil; t[8] = nil
local seen = {#t, t[8], t[1.5], t.absent}
for _ in pairs(t) do end
pcall(function() t[0/0] = 1 end)
local weak = setmetatable({{}}, {__mode = "v"})
local key = {}; t[key] = 1; t[key] = nil; key = nil
collectgarbage(); collectgarbage()
local Base = {hello = print}
local Class = setmetatable({kind = "dog"}, {__index = Base})
local object = setmetatable({x = 1, y = 2}, {__index = Class, __newindex = function() end})
object.z = object.hello
local Sum = {__concat = math.type or type, __lt = rawequal, __call = type}
local one, other = setmetatable({}, Sum), setmetatable({1}, {})
pcall(function() return 1 .. one, other .. one, one(), one <= one, other + other end)
local sparse = {}
for i = 1, 8 do sparse[i] = i end
for i = 2, 7 do sparse[i] = nil end
sparse[100] = #sparse
for i = 1, 8 do sparse["k" .. i] = i end
)lua";

const std::string_view relocationScript = R"lua(
t = {"red", "green", "blue"}
t[100] = true; t[107] = true; t[121] = true; t[109] = true; t[101] = true
t[104] = "new"
)lua";

Stage::Stage(SharedTrace trace, Language language, Topic topic)
    : replay_(std::move(trace)),
      text_(*Text::load(sourceFolder() / "assets", language)),
      topic_(topic) {}

void Stage::forEachStep(const std::function<void()>& check, std::uint32_t stride,
                        std::uint32_t dense) {
  std::uint32_t count = 0;
  const EventReader& events = replay_.events();
  for (auto step = events.nextShown({topic_}, {}); step && !testing::Test::HasFailure();
       step = events.nextShown({topic_}, *step)) {
    if (++count > dense && count % stride != 0) continue;
    seek(*step);
    SCOPED_TRACE(fmt::format("Lua {}, step {}, {}", replay_.trace().info.release, step->number,
                             nameOf(moment_.event)));
    check();
  }
  EXPECT_TRUE(count > 0 || testing::Test::HasFailure());
}

void Stage::seekLast(std::string_view eventName) {
  Step step = replay_.trace().lastStep().next();
  do {
    step = replay_.events().previousShown({topic_}, step).value();
  } while (nameOf(replay_.events().at(step).event) != eventName);
  seek(step);
}

void Stage::seek(Step step) {
  replay_.seek(step);
  moment_ = replay_.moment();
}

scene::Subject Stage::subject(float progress) const {
  return {
      replay_, &moment_,    moment_.operation.table, progress, scene::Showing::Step, {}, topic_, {},
      {},      &exploration};
}

scene::Scene Stage::build(const scene::Subject& subject, const scene::View& view) const {
  return buildScene(subject, view,
                    {themeNamed(scene::ThemeName::Dark), text_, sharedPainter(), nullptr,
                     &graphs_[{view.width, view.height}]});
}

scene::Rect Stage::inkOf(const scene::Label& label) const {
  const float width = sharedPainter().width(label.text, label.font, label.size);
  const float left = label.at.x - width * convert<float>(label.align) / 2;
  return scene::around({left + width / 2, label.at.y}, width - 0.1F * label.size,
                       0.8F * label.size);
}

std::string_view nameOf(const Event& event) {
  return std::visit([](const auto& each) { return each.name; }, event);
}

std::vector<std::string> wordsOf(const scene::Scene& picture) {
  return wordsIn(picture, scene::around({}, 1e9F, 1e9F));
}

std::vector<std::string> wordsIn(const scene::Scene& picture, const scene::Rect& area) {
  std::vector<std::string> words;
  for (const scene::Shape& shape : picture.shapes) {
    const auto* label = std::get_if<scene::Label>(&shape);
    if (label != nullptr && overlap(area, around(label->at))) words.push_back(label->text);
  }
  return words;
}

scene::Rect cellOf(const scene::Scene& picture, Place place) {
  for (const scene::Target& target : picture.targets) {
    if (target.place == place && overlap(around(target.rect.centre()), picture.viewport))
      return target.rect;
  }
  throw std::runtime_error(fmt::format("place {} is not in view", place.index));
}

bool encloses(const scene::Rect& outer, const scene::Rect& inner) {
  const scene::Rect both = united(outer, inner);
  return both.width <= outer.width + 0.01F && both.height <= outer.height + 0.01F;
}

}  // namespace moonscope::test

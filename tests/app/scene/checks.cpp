#include "tests/app/scene/checks.h"

#include <gtest/gtest.h>

namespace moonscope::test {
namespace {

using namespace scene;

bool crosses(Point from, Point to, const Rect& rect) {
  if (!overlap(united(around(from), around(to)), rect)) return false;
  const int samples = convert<int>(distance(from, to)) + 1;
  for (int sample = 0; sample <= samples; ++sample) {
    if (overlap(around(mix(from, to, convert<float>(sample) / convert<float>(samples))), rect))
      return true;
  }
  return false;
}

struct Inked {
  Rect ink;
  const Label* label;
  std::optional<std::size_t> tab;  // the shape that it stands on, which hides all earlier ones
};

std::optional<std::size_t> tabUnder(const Scene& picture, std::size_t index, const Rect& ink) {
  while (index > 0 && std::holds_alternative<Label>(picture.shapes[index])) --index;
  const auto* box = std::get_if<Box>(&picture.shapes[index]);
  const bool isTab = box != nullptr && box->fill.alpha == 255 && encloses(box->rect, ink) &&
                     box->rect.height < 1.35F * ink.height;
  return isTab ? std::optional{index} : std::nullopt;
}

struct Arrow {
  std::vector<Point> points;
  Rect reach;
  std::size_t shape = 0;
  bool isLink = false;  // from node to node
};

// An arrow is a line followed by its head.
std::vector<Arrow> arrowsOf(const Scene& picture) {
  const Color accent = themeNamed(ThemeName::Dark).accent;
  std::vector<Arrow> arrows;
  for (std::size_t index = 0; index + 1 < picture.shapes.size(); ++index) {
    const auto* line = std::get_if<Line>(&picture.shapes[index]);
    const auto* head = std::get_if<Triangle>(&picture.shapes[index + 1]);
    if (line == nullptr || head == nullptr || distance(line->points.back(), head->a) > 20) continue;
    Arrow arrow{
        line->points, around(head->a), index,
        !picture.targets.empty() && head->fill.red == accent.red && head->fill.blue == accent.blue};
    arrow.points.push_back(head->a);
    for (const Point point : arrow.points) arrow.reach = united(arrow.reach, around(point));
    arrows.push_back(std::move(arrow));
  }
  return arrows;
}

void expectArrowsClear(const std::vector<Arrow>& arrows, const std::vector<Inked>& labels) {
  for (const auto& [points, reach, shape, isLink] : arrows) {
    for (const Inked& each : labels) {
      if (each.tab > shape) continue;
      for (std::size_t end = 1; end < points.size() && overlap(reach, each.ink); ++end) {
        ASSERT_FALSE(crosses(points[end - 1], points[end], each.ink))
            << "an arrow crosses " << each.label->text;
      }
    }
  }
}

// Links may cross, but no two run along each other, level or upright.
void expectLinksApart(const std::vector<Arrow>& arrows) {
  constexpr float leastRun = 4;
  constexpr float leastDistance = 1.5F;
  std::vector<Rect> earlier;
  for (const Arrow& arrow : arrows) {
    const std::size_t others = earlier.size();
    for (std::size_t end = 1; arrow.isLink && end < arrow.points.size(); ++end) {
      const Rect run = united(around(arrow.points[end - 1]), around(arrow.points[end]));
      if (std::min(run.width, run.height) > 0.001F || std::max(run.width, run.height) < leastRun)
        continue;
      for (const Rect& other : std::span{earlier}.first(others)) {
        const float across = std::min(run.right(), other.right()) - std::max(run.left, other.left);
        const float down = std::min(run.bottom(), other.bottom()) - std::max(run.top, other.top);
        ASSERT_FALSE(std::max(across, down) > leastRun && std::min(across, down) > -leastDistance)
            << "two links merge at " << run.left << ", " << run.top;
      }
      earlier.push_back(run);
    }
  }
}

// Where a shape is and how strongly it shows.
struct Presence {
  std::size_t kind = 0;
  Rect extent;
  int alpha = 0;
  std::string text;
};

std::vector<Presence> presencesOf(const Scene& picture) {
  const Overloaded measure{
      [](const Box& box) {
        return Presence{0, box.rect, std::max(box.fill.alpha, box.stroke.color.alpha)};
      },
      [](const Label& label) {
        return Presence{1, around(label.at, label.size), label.color.alpha, label.text};
      },
      [](const Line& line) {
        return Presence{2, united(around(line.points.front()), around(line.points.back())),
                        line.stroke.color.alpha};
      },
      [](const Triangle& triangle) {
        return Presence{3, around(triangle.a), triangle.fill.alpha};
      },
  };
  std::vector<Presence> presences;
  for (const scene::Shape& shape : picture.shapes) {
    Presence presence = std::visit(measure, shape);
    if (presence.alpha > 12) presences.push_back(std::move(presence));
  }
  std::sort(presences.begin(), presences.end(),
            [](const Presence& a, const Presence& b) { return a.extent.top < b.extent.top; });
  return presences;
}

void expectAllFoundIn(const std::vector<Presence>& wanted, const std::vector<Presence>& others) {
  auto first = others.begin();
  for (const Presence& each : wanted) {
    while (first != others.end() && first->extent.top < each.extent.top - 1) ++first;
    const auto same = [&](const Presence& other) {
      return other.kind == each.kind && other.text == each.text &&
             std::abs(other.alpha - each.alpha) < 12 &&
             encloses(inflated(other.extent, 1), each.extent) &&
             encloses(inflated(each.extent, 1), other.extent);
    };
    ASSERT_TRUE(std::any_of(first, others.end(), same))
        << "a shape of kind " << each.kind << " jumps at " << each.extent.left << ", "
        << each.extent.top << " " << each.text;
  }
}

void expectAlike(const Scene& a, const Scene& b) {
  const std::vector<Presence> inA = presencesOf(a);
  const std::vector<Presence> inB = presencesOf(b);
  expectAllFoundIn(inA, inB);
  expectAllFoundIn(inB, inA);
}

}  // namespace

void expectTidy(const Stage& stage, const View& view) {
  SCOPED_TRACE(fmt::format("{}x{}", view.width, view.height));
  expectTidy(stage, stage.picture(view), view);
}

void expectTidy(const Stage& stage, const Scene& picture, const View& view) {
  std::vector<Inked> labels;
  for (std::size_t index = 0; index < picture.shapes.size(); ++index) {
    const auto* label = std::get_if<Label>(&picture.shapes[index]);
    if (label == nullptr) continue;
    const Rect ink = stage.inkOf(*label);
    labels.push_back({ink, label, tabUnder(picture, index, ink)});
  }
  std::sort(labels.begin(), labels.end(),
            [](const Inked& a, const Inked& b) { return a.ink.top < b.ink.top; });
  for (auto each = labels.begin(); each != labels.end(); ++each) {
    const std::string& text = each->label->text;
    ASSERT_TRUE(encloses({0, 0, view.width, view.height}, each->ink)) << text << " is clipped";
    for (auto other = each + 1; other != labels.end() && other->ink.top < each->ink.bottom();
         ++other) {
      ASSERT_FALSE(overlap(each->ink, other->ink)) << text << " overlaps " << other->label->text;
    }
    for (const Target& cell : picture.targets) {
      if (!each->tab && overlap(cell.rect, each->ink)) {
        ASSERT_TRUE(encloses(cell.rect, each->ink)) << text << " straddles a cell's edge";
      }
    }
  }
  const std::vector<Arrow> arrows = arrowsOf(picture);
  expectArrowsClear(arrows, labels);
  expectLinksApart(arrows);
}

void expectSeamless(Stage& stage) {
  std::optional<Scene> previous;
  TableId previousTable;
  stage.forEachStep([&] {
    for (const float progress : {0.0F, 0.002F}) {
      Subject subject = stage.subject(progress);
      subject.previousTable = previousTable;
      if (previous) expectAlike(*previous, stage.build(subject));
    }
    previous = stage.picture();
    previousTable = stage.moment().operation.table;
    expectAlike(*previous, stage.picture(smallPanel, 0.998F));
  });
}

}  // namespace moonscope::test

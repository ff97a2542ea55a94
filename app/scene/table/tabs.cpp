// Tabs on the edges of cells, for names and indices. A tab may hide lines, but never text or marks.
#include "app/scene/table/tags.h"

namespace moonscope::scene {
namespace {

// In ems.
constexpr float tabPadding = 0.22F;
constexpr float tabHeight = 1.05F;
constexpr float inkHeight = 0.8F;

constexpr int tabNudges = 5;  // either way across its edge
constexpr float pointerDotSize = 9;

// What the picture so far has in this area that must stay in sight.
std::vector<Rect> obstaclesIn(const Canvas& canvas, const Rect& area) {
  std::vector<Rect> found;
  for (const Sprite& sprite : canvas.still.sprites) {
    for (const Shape& shape : sprite.shapes) {
      if (const auto* box = std::get_if<Box>(&shape);
          box != nullptr && sprite.layer >= Layer::Heading)
        found.push_back(box->rect);
      if (const auto* mark = std::get_if<Triangle>(&shape);
          mark != nullptr && sprite.layer == Layer::Mark)
        found.push_back(united(around(mark->a), united(around(mark->b), around(mark->c))));
      const auto* label = std::get_if<Label>(&shape);
      if (label == nullptr || label->at.y < area.top || label->at.y > area.bottom()) continue;
      const float width = canvas.widthOf(label->text, {label->font, label->size});
      const float left = label->at.x - width * convert<float>(label->align) / 2;
      found.push_back(around({left + width / 2, label->at.y}, width, inkHeight * label->size));
    }
  }
  std::erase_if(found, [&](const Rect& rect) { return !overlap(rect, area); });
  return found;
}

// The best first: on the upper edge and away from where links leave, and then on the lower one.
std::vector<Point> spotsOnEdges(const Rect& cell, Point size, float radius) {
  const float aside = std::max((cell.width - size.x) / 2 - radius, 0.0F);
  std::vector<Point> spots;
  for (const float down : {0.0F, 1.0F}) {
    for (int nudges = 0; nudges <= tabNudges; ++nudges) {
      const float inwards = (0.5F - down) * size.y * convert<float>(nudges) / tabNudges;
      for (const float across : {aside, 0.0F, -aside}) {
        for (const float shift : {inwards, -inwards})
          spots.push_back(within(cell, 0.5F, down) + Point{across, shift});
      }
    }
  }
  return spots;
}

// On a map, the hand points at the ring from above or below.
std::vector<Point> spotsBeside(const Rect& ring, Point size) {
  const float aside = (ring.width + size.x) / 2;
  std::vector<Point> spots;
  for (const float down : {0.0F, 0.55F, -0.55F, 1.1F, -1.1F}) {
    for (const float across : {aside, -aside})
      spots.push_back(ring.centre() + Point{across, down * size.y});
  }
  return spots;
}

class TabPainter {
 public:
  TabPainter(Canvas& canvas, const Pane& pane, CellId cell)
      : canvas_(canvas),
        pane_(pane),
        cell_(cell),
        grid_(pane.bandOf(cell.place.part, cell.age).grid),
        rect_(pane.rectOf(cell.place, cell.age)) {
    const float least = smallestRing * canvas.unit;
    rect_ = around(rect_.centre(), std::max(rect_.width, least), std::max(rect_.height, least));
  }

  // The last names give way, until the tab finds a clear spot.
  void paint(std::vector<Tag> names) {
    const std::optional<Color> outline =
        names.empty() ? std::nullopt : std::optional{names.front().pen.color};
    if (outline) {
      canvas_.begin(idOf("tabbed"), Layer::Link, rect_);
      canvas_.outline(rect_, radius(), {*outline, stroke_width::cell * canvas_.spacing});
    }
    std::vector<Tag> unnamed;
    while (!paintTab(names, outline.value_or(canvas_.theme.muted)) && !names.empty()) {
      unnamed.insert(unnamed.begin(), std::move(names.back()));
      names.pop_back();
    }
    paintDots(unnamed);
  }

 private:
  SpriteId idOf(std::string_view role) const {
    return pane_.id(role, cell_.place.part, cell_.place.index, cell_.age);
  }
  float radius() const { return cellRadius * grid_.scale; }

  bool paintTab(std::vector<Tag> tags, Color outline) {
    if (grid_.detail() != CellDetail::Full) {
      tags.insert(tags.begin(), {idOf("tab index"), indexText(cell_.place),
                                 tagPen(grid_, Font::Mono, canvas_.theme.text)});
    }
    if (tags.empty()) return false;
    TagRow row = rowOf(canvas_, std::move(tags), {});
    const float em = row.rect.height;
    const std::optional<Rect> tab =
        clearSpot({row.rect.width + 2 * tabPadding * em, tabHeight * em});
    if (!tab) return false;
    canvas_.beginWith(idOf("tab"), Layer::Heading,
                      {*tab, tabPadding * em, canvas_.theme.panel, {outline, canvas_.spacing}});
    row.rect = row.rect.moved(tab->centre());
    drawTagRow(canvas_, row, Layer::Heading);
    return true;
  }

  std::optional<Rect> clearSpot(Point size) const {
    const std::vector<Rect> obstacles = obstaclesIn(canvas_, rect_.inset(-size.x, -3 * size.y));
    for (const Point spot : grid_.detail() == CellDetail::Map
                                ? spotsBeside(rect_, size)
                                : spotsOnEdges(rect_, size, radius())) {
      const Rect tab = around(spot, size.x, size.y);
      const auto hides = [&](const Rect& obstacle) { return overlap(obstacle, tab); };
      if (pane_.viewport.contains(tab.corner()) && pane_.viewport.contains(within(tab, 1, 1)) &&
          std::ranges::none_of(obstacles, hides))
        return tab;
    }
    return std::nullopt;
  }

  // Without room for its name, a pointer is a dot of its colour on the cell's lower edge.
  void paintDots(const std::vector<Tag>& tags) {
    const float size = pointerDotSize * canvas_.spacing;
    Point centre = within(rect_, 0.5F, 1) - Point{size * convert<float>(tags.size()) / 2, 0};
    for (const Tag& tag : tags) {
      canvas_.beginWith(tag.id, Layer::Heading,
                        {around(centre + Point{size / 2, 0}, size, size),
                         size / 2,
                         tag.pen.color,
                         {canvas_.theme.panel, canvas_.spacing}});
      centre.x += size;
    }
  }

  Canvas& canvas_;
  const Pane& pane_;
  CellId cell_;
  const Grid& grid_;
  Rect rect_;
};

}  // namespace

void drawTabs(Canvas& canvas, const Pane& pane, std::span<const CellId> marked) {
  std::vector<TaggedCell> cells = taggedCells(canvas, pane);
  for (const CellId cell : marked) {
    if (pane.shows(cell) && std::ranges::count(cells, cell, &TaggedCell::cell) == 0)
      cells.push_back({cell});
  }
  for (TaggedCell& tagged : cells) {
    if (tagged.tags.empty() || !rowOverNode(canvas, pane, tagged))
      TabPainter{canvas, pane, tagged.cell}.paint(std::move(tagged.tags));
  }
}

}  // namespace moonscope::scene

// Draws a card: rows of a label, a value and a remark.
#include "app/scene/board/board.h"
#include "core/model/hash.h"

namespace moonscope::scene {
namespace {

constexpr float narrowestByte = 3.5F;
constexpr float narrowestLetter = 9;
constexpr float tallestRow = 32;
constexpr float largestRowText = 16.5F;
constexpr float labelShrink = 0.92F;
constexpr float labelGap = 0.8F;      // in ems
constexpr float barsShare = 0.3F;     // of a row's width
constexpr float wordsAfterBars = 12;  // in ems

// The end of the string, where hashing starts. Bytes that count are tall and lit.
void drawHashedBytes(Canvas& canvas, std::string_view bytes, const Rect& area) {
  const Theme& theme = canvas.theme;
  const std::size_t stride = stringHashStride(canvas.release.rules, bytes.size());
  const std::size_t shown =
      std::min(bytes.size(), howManyFit(area.width, narrowestByte * canvas.unit, 1));
  const float pitch =
      std::min(area.width / convert<float>(std::max(shown, std::size_t{1})), area.height * 0.85F);
  for (std::size_t column = 0; column < shown; ++column) {
    const std::size_t remaining = bytes.size() - shown + column + 1;
    const bool counts = remaining >= stride && (bytes.size() - remaining) % stride == 0;
    const Point centre{area.left + pitch * (convert<float>(column) + 0.5F), area.centre().y};
    const char byte = bytes[remaining - 1];
    const bool lettered =
        pitch >= std::max(narrowestLetter * canvas.unit, 0.76F * canvas.leastText);
    const Color lit = lettered ? mix(theme.panel, theme.active, 0.3F) : theme.active;
    canvas.add(Box{around(centre, pitch * 0.84F, area.height * (counts ? 0.88F : 0.3F)),
                   pitch * 0.15F, counts ? lit : theme.border});
    if (!lettered || !counts) continue;
    canvas.write(centre, byteText(byte),
                 {Font::Mono, std::min(pitch * 1.2F, area.height * 0.62F), theme.text},
                 pitch * 0.8F);
  }
}

void drawBars(Canvas& canvas, const std::vector<Bar>& bars, const Rect& area) {
  const float pitch = area.height * (bars.size() > 1 ? 0.8F : 0.6F) / convert<float>(bars.size());
  float top = area.centre().y - pitch * convert<float>(bars.size()) / 2 + pitch * 0.1F;
  for (const Bar& bar : bars) {
    const auto part = [&](float share) {
      return Rect{area.left, top, std::max(area.width * share, 2 * canvas.unit), pitch * 0.76F};
    };
    canvas.add(Box{part(bar.filled), 2 * canvas.unit, bar.filled > 0 ? bar.color : Color{}});
    canvas.outline(part(bar.length), 2 * canvas.unit,
                   {bar.length > 0 ? bar.color : Color{}, 1.2F * canvas.unit});
    top += pitch;
  }
}

void drawRow(Canvas& canvas, const CardRow& row, Rect area, float size) {
  if (row.hashed) return drawHashedBytes(canvas, canvas.trace.strings[*row.hashed], area);
  const float gap = 0.6F * size;
  if (!row.bars.empty())
    drawBars(
        canvas, row.bars,
        area.cutLeft(keptWithin(area.width - wordsAfterBars * size, size, area.width * barsShare),
                     gap));
  if (!row.value.empty()) {
    const Pen pen{row.color ? Font::MonoBold : Font::Mono, size,
                  row.color.value_or(canvas.theme.text), Align::Left};
    area.cutLeft(canvas.write(within(area, 0, 0.5F), row.value, pen, area.width).width, gap);
  }
  if (row.remark.empty()) return;
  // Half a remark would only puzzle.
  const Pen pen{Font::Sans, size * 0.88F, canvas.theme.muted, Align::Left};
  canvas.write(within(area, 0, 0.5F), canvas.fitting({row.remark}, pen, area.width), pen,
               area.width);
}

// Of rows that are needed alike, the last goes first.
void keepRows(Card& card, std::size_t most) {
  while (card.rows.size() > most) {
    const auto row =
        std::ranges::min_element(card.rows.rbegin(), card.rows.rend(), {}, &CardRow::need);
    if (!row->noteInstead.empty()) card.note = row->noteInstead;
    card.rows.erase(std::prev(row.base()));
  }
}

// The items, as many to a line as fit.
std::vector<std::string> listLines(const Canvas& canvas, std::span<const std::string> items,
                                   const Pen& pen, float room) {
  std::vector<std::string> lines(1);
  for (const std::string& item : items) {
    const std::string words = item + (&item == &items.back() || item == "…" ? "" : ",");
    if (!lines.back().empty() && canvas.widthOf(lines.back() + " " + words, pen) > room)
      lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + words;
  }
  return lines;
}

// Turns a row's list into its value. It takes a second row if one is spare or least needed.
void setList(const Canvas& canvas, Card& card, std::size_t most, const Pen& pen, float room) {
  std::vector<CardRow>& rows = card.rows;
  const auto row =
      std::ranges::find_if(rows, [](const CardRow& each) { return !each.list.empty(); });
  if (row == rows.end()) return;
  const bool twoRows =
      rows.size() < most || std::ranges::count(rows, Need::Least, &CardRow::need) > 0;
  std::vector<std::string>& list = row->list;
  std::vector<std::string> lines = listLines(canvas, list, pen, room);
  while (lines.size() > (twoRows ? 2U : 1U) && list.size() > 2) {
    if (list.front() == "…") list.erase(list.begin());
    list.front() = "…";
    lines = listLines(canvas, list, pen, room);
  }
  row->value = lines.front();
  if (lines.size() == 1 || !twoRows) return;
  rows.insert(std::next(row), {.value = lines[1]});
  keepRows(card, most);
}

float widthOfLabels(const Canvas& canvas, const Card& card, float size) {
  float width = 0;
  for (const CardRow& row : card.rows)
    width = std::max(width, canvas.widthOf(row.label, {Font::Sans, size * labelShrink}));
  return width;
}

// Broken after spaces and Chinese punctuation.
std::vector<std::string> noticeLines(const Canvas& canvas, std::string_view words, const Pen& pen,
                                     float room) {
  std::vector<std::string> lines(1);
  while (!words.empty()) {
    std::size_t length = words.size();
    for (const std::string_view mark : {" ", "：", "，"}) {
      if (const std::size_t at = words.find(mark); at < length) length = at + mark.size();
    }
    const std::string word{words.substr(0, length)};
    if (!lines.back().empty() && canvas.leastWidthOf(lines.back() + word, pen) > room)
      lines.emplace_back();
    lines.back() += word;
    words.remove_prefix(length);
  }
  return lines;
}

}  // namespace

void drawNotice(Canvas& canvas, SpriteId id, const Rect& rect, const std::string& words) {
  const Stroke dashed{canvas.theme.border, stroke_width::faint * canvas.unit, 5 * canvas.unit};
  canvas.beginWith(id, Layer::Entry, {rect, 10 * canvas.unit, {}, dashed});
  const Pen pen{Font::Sans, text_size::notice * canvas.unit, canvas.theme.muted};
  const float room = rect.width - 16 * canvas.unit;
  const std::vector<std::string> lines = noticeLines(canvas, words, pen, room);
  const float pitch = lineHeight * pen.size;
  Point at = rect.centre() - Point{0, pitch * convert<float>(lines.size() - 1) / 2};
  for (const std::string& line : lines) {
    canvas.write(at, line, pen, room);
    at.y += pitch;
  }
}

void drawRule(Canvas& canvas, const Rect& board) {
  canvas.begin(spriteId("rule"), Layer::Board, board);
  canvas.add(Box{{board.left, board.top, board.width, canvas.unit},
                 0,
                 faded(canvas.theme.border, ruleOpacity)});
}

std::string byteText(char byte) {
  return byte >= ' ' && byte <= '~' ? std::string{byte}
                                    : fmt::format("{:02x}", convert<std::uint8_t>(byte));
}

Rect boardHeading(Canvas& canvas, SpriteId id, const Rect& area, std::string title,
                  std::string note) {
  const float height = boardHeadingHeight * canvas.spacing;
  canvas.heading(id, Layer::Board, {area.left, area.top + height * 0.45F}, std::move(title),
                 std::move(note), area.width);
  return {area.left, area.top + height, area.width, area.height - height};
}

void drawCard(Canvas& canvas, Card card, const Rect& area) {
  const std::size_t most = howManyFit(area.height - boardHeadingHeight * canvas.spacing,
                                      std::max(lineHeight * canvas.leastText, 1.0F), 1);
  const float largest = canvas.legible(largestRowText * canvas.spacing);
  keepRows(card, most);
  setList(canvas, card, most, {Font::Mono, largest},
          area.width - widthOfLabels(canvas, card, largest) - labelGap * largest);
  const SpriteId id = spriteId(card.title);
  const Rect body = boardHeading(canvas, id, area, card.title, card.note);
  const std::vector<CardRow>& rows = card.rows;
  const float pitch =
      std::min(body.height / convert<float>(std::max(rows.size(), std::min(most, std::size_t{3}))),
               tallestRow * canvas.spacing);
  const float size = std::min(canvas.legible(pitch * 0.7F), largest);
  const Pen labelPen{Font::Sans, size * labelShrink, canvas.theme.muted, Align::Left};
  const float indent = std::min(widthOfLabels(canvas, card, size), body.width * 0.4F);
  float top = body.top;
  for (const CardRow& row : rows) {
    const Rect rest{body.left + indent + labelGap * size, top,
                    body.width - indent - labelGap * size, pitch};
    canvas.begin(spriteId(row.label, id), Layer::Board, rest);
    canvas.write({body.left, top + pitch / 2}, row.label, labelPen, indent);
    drawRow(canvas, row, rest, size);
    top += pitch;
  }
}

}  // namespace moonscope::scene

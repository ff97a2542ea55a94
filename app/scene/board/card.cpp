// Draws a card: rows of a label, a value and a remark.
#include "app/scene/board/board.h"
#include "core/model/hash.h"

namespace moonscope::scene {
namespace {

constexpr float narrowestByte = 3.5F;
constexpr float narrowestLetter = 9;
constexpr float tallestRow = 32;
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

// Minor rows go first, and each kind from the last.
std::vector<CardRow> rowsWithin(std::vector<CardRow> rows, std::size_t most) {
  while (rows.size() > most) {
    const auto minor = std::ranges::find(rows.rbegin(), rows.rend(), true, &CardRow::minor);
    rows.erase(std::prev(minor == rows.rend() ? rows.end() : minor.base()));
  }
  return rows;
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

void drawCard(Canvas& canvas, const Card& card, const Rect& area) {
  const SpriteId id = spriteId(card.title);
  const Rect body = boardHeading(canvas, id, area, card.title, card.note);
  const std::size_t most =
      howManyFit(body.height, std::max(lineHeight * canvas.leastText, 1.0F), 1);
  const std::vector<CardRow> rows = rowsWithin(card.rows, most);
  const float pitch =
      std::min(body.height / convert<float>(std::max(rows.size(), std::min(most, std::size_t{3}))),
               tallestRow * canvas.spacing);
  const float size = canvas.legible(std::min(pitch * 0.7F, 16.5F * canvas.spacing));
  const Pen labelPen{Font::Sans, size * 0.92F, canvas.theme.muted, Align::Left};
  float indent = 0;
  for (const CardRow& row : rows) indent = std::max(indent, canvas.widthOf(row.label, labelPen));
  indent = std::min(indent, body.width * 0.4F);
  float top = body.top;
  for (const CardRow& row : rows) {
    const Rect rest{body.left + indent + 0.8F * size, top, body.width - indent - 0.8F * size,
                    pitch};
    canvas.begin(spriteId(row.label, id), Layer::Board, rest);
    canvas.write({body.left, top + pitch / 2}, row.label, labelPen, indent);
    drawRow(canvas, row, rest, size);
    top += pitch;
  }
}

}  // namespace moonscope::scene

#include "app/scene/prose.h"

#include <optional>

#include "app/scene/kit/geometry.h"
#include "core/text/characters.h"
#include "core/text/prose.h"

namespace moonscope::scene {
namespace {

// In ems.
constexpr float plateMargin = 0.16F;
constexpr float plateHeight = 1.2F;
constexpr float plateRadius = 0.2F;
constexpr float plateOpacity = 0.13F;

Font codeFontBeside(Font font) {
  return font == Font::SansBold || font == Font::MonoBold ? Font::MonoBold : Font::Mono;
}

float widthOfRun(const TextRun& run, const Pen& pen, const TextMetrics& metrics) {
  if (!run.isCode) return metrics.width(run.text, pen.font, pen.size);
  return metrics.width(run.text, codeFontBeside(pen.font), pen.size) + 2 * plateMargin * pen.size;
}

struct Letter {
  std::string_view bytes;
  Character character;
  bool isCode = false;
  float width = 0;
};
using Letters = std::vector<Letter>;

Letters lettersOf(std::string_view sentences, const Pen& pen, const TextMetrics& metrics) {
  Letters letters;
  letters.reserve(sentences.size());
  for (const TextRun& run : runsOf(sentences)) {
    const Font font = run.isCode ? codeFontBeside(pen.font) : pen.font;
    for (std::size_t at = 0; at < run.text.size(); at += letters.back().character.length) {
      const Character character = characterAt(run.text, at);
      const std::string_view bytes = run.text.substr(at, character.length);
      const float plate = run.isCode && at == 0 ? 2 * plateMargin * pen.size : 0;
      letters.push_back(
          {bytes, character, run.isCode, metrics.width(bytes, font, pen.size) + plate});
    }
  }
  return letters;
}

std::string lineOf(Letters::const_iterator letter, Letters::const_iterator end) {
  std::string line;
  bool inCode = false;
  for (; letter != end; ++letter) {
    if (letter->isCode != inCode) line += inCode ? codeEnds : codeBegins;
    inCode = letter->isCode;
    line += letter->bytes;
  }
  return inCode ? line.append(codeEnds) : line;
}

bool mayBreakBetween(Character before, Character after) {
  constexpr std::u32string_view closing = U"，。、；：？！）》」”,.;:?!) ";
  constexpr std::u32string_view opening = U"（《「“(";
  if (before.code == ' ') return after.code != ' ';
  return (before.isWide() || after.isWide()) && closing.find(after.code) == closing.npos &&
         opening.find(before.code) == opening.npos;
}

Letters::const_iterator endOfLine(Letters::const_iterator first, Letters::const_iterator end,
                                  float width) {
  std::optional<Letters::const_iterator> betweenWords;
  std::optional<Letters::const_iterator> withinCode;
  for (auto letter = first; letter != end; ++letter) {
    if (letter->character.code == '\n') return letter;
    width -= letter->width;
    if (letter == first) continue;
    const Letter& before = *std::prev(letter);
    if (mayBreakBetween(before.character, letter->character))
      (before.isCode && letter->isCode ? withinCode : betweenWords) = letter;
    if (width < 0 && letter->character.code != ' ')
      return betweenWords.value_or(withinCode.value_or(letter));
  }
  return end;
}

}  // namespace

float proseWidth(std::string_view line, const Pen& pen, const TextMetrics& metrics) {
  float width = 0;
  for (const TextRun& run : runsOf(line)) width += widthOfRun(run, pen, metrics);
  return width;
}

std::vector<std::string> wrapped(std::string_view sentences, float width, const Pen& pen,
                                 const TextMetrics& metrics) {
  const Letters letters = lettersOf(sentences, pen, metrics);
  std::vector<std::string> lines;
  for (auto first = letters.begin(); first != letters.end();) {
    const auto end = endOfLine(first, letters.end(), width);
    lines.push_back(lineOf(first, end));
    first = end != letters.end() && end->character.code == '\n' ? std::next(end) : end;
  }
  return lines;
}

std::string shortened(std::string_view line, float width, const Pen& pen,
                      const TextMetrics& metrics) {
  constexpr float unseen = 0.5F;
  if (proseWidth(line, pen, metrics) <= width + unseen) return std::string{line};
  const Letters letters = lettersOf(line, pen, metrics);
  width -= metrics.width("…", pen.font, pen.size);
  auto end = letters.begin();
  for (; end != letters.end() && end->width <= width; ++end) width -= end->width;
  return end == letters.begin() ? "" : lineOf(letters.begin(), end) + "…";
}

std::vector<Shape> proseShapes(Point at, std::string_view line, const Pen& pen,
                               const TextMetrics& metrics) {
  if (pen.align != Align::Left)
    at.x -= proseWidth(line, pen, metrics) / (pen.align == Align::Centre ? 2.0F : 1.0F);
  std::vector<Shape> shapes;
  for (const TextRun& run : runsOf(line)) {
    const float width = widthOfRun(run, pen, metrics);
    Label label{at, std::string{run.text}, pen.font, pen.size, Align::Left, pen.color};
    if (run.isCode) {
      const float height = plateHeight * pen.size;
      shapes.emplace_back(Box{{at.x, at.y - height / 2, width, height},
                              plateRadius * pen.size,
                              faded(pen.color, plateOpacity)});
      label.at.x += plateMargin * pen.size;
      label.font = codeFontBeside(pen.font);
    }
    shapes.emplace_back(std::move(label));
    at.x += width;
  }
  return shapes;
}

}  // namespace moonscope::scene

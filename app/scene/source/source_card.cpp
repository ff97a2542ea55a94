#include "app/scene/source/source_card.h"

#include <array>
#include <set>

#include "app/scene/kit/geometry.h"
#include "app/scene/prose.h"
#include "app/scene/source/listing.h"

namespace moonscope::scene {
namespace {

// In ems.
constexpr float cardHeading = 1.7F;
constexpr float chipPitch = 1.75F;
constexpr float chipMargin = 0.4F;
constexpr float sideMargin = 0.6F;
constexpr float heightForTwoChipRows = 14;

constexpr std::size_t fewRows = 12;
constexpr float outsideOpacity = 0.7F;

bool isLabelled(const CVariable& variable) {
  // The picture has its own mark for that field.
  return variable.place && !variable.name.ends_with("lastfree");
}

std::vector<ListedLine> linesToList(const SourceView& view, const CDefinition* followed) {
  std::vector<ListedLine> lines;
  const auto add = [&lines](const CFile* file, CLines range) {
    for (std::uint32_t number = range.first; number <= range.last; ++number)
      lines.push_back({file, number});
  };
  if (followed != nullptr || view.declarations.empty()) {
    const CFile* file = followed != nullptr ? followed->file : &view.file();
    add(file, {1, file->lineCount()});
    return lines;
  }
  add(&view.file(), view.definition->lines);
  for (const CDefinition* declared : view.declarations) {
    if (declared != view.definition) add(declared->file, declared->lines);
  }
  return lines;
}

std::size_t commentAbove(const CDefinition& definition) {
  std::uint32_t number = definition.lines.first;
  for (; number > 1; --number) {
    const std::span<const CToken> tokens = definition.file->tokens(number - 1);
    if (tokens.empty() || tokens.front().kind != CTokenKind::Comment) break;
  }
  return definition.lines.first - number;
}

class SourcePainter {
 public:
  SourcePainter(const SourceView& view, const SourceFrame& frame, const Style& style)
      : view_(view),
        frame_(frame),
        style_(style),
        theme_(style.theme),
        shown_(frame.followed != nullptr ? frame.followed : view.definition),
        lit_{&view.file(), view.line.value_or(0)},
        size_(frame.size),
        cell_(style.metrics.width("0", Font::Mono, frame.size)) {}

  SourceCard paint() {
    Rect area = frame_.area;
    const Rect top = area.cutTop(cardHeading * size_).inset(sideMargin * size_, 0);
    const bool hasVariables = view_.declarations.empty() && view_.line;
    const float rows = hasVariables && area.height > heightForTwoChipRows * size_ ? 2 : 1;
    const Rect foot =
        area.cutBottom((rows * chipPitch + 0.15F) * size_).inset(sideMargin * size_, 0);
    listing(area);
    heading(top);
    hasVariables && !card_.isAway ? chips(foot) : legend(foot);
    return std::move(card_);
  }

 private:
  float write(Point at, std::string_view words, Font font, Color color, Align align = Align::Left) {
    card_.shapes.emplace_back(Label{at, std::string{words}, font, size_, align, color});
    return style_.metrics.width(words, font, size_);
  }

  void heading(Rect row) {
    row.cutLeft(card_.isAway ? frame_.roomForBack : 0);
    row.cutRight(
        write(within(row, 1, 0.5F), shown_->file->name(), Font::Mono, theme_.muted, Align::Right),
        size_);
    write(within(row, 0, 0.5F),
          shortened(shown_->name, row.width, {Font::MonoBold, size_}, style_.metrics),
          Font::MonoBold, theme_.text);
  }

  void chips(Rect area) {
    Rect row = area.cutTop(chipPitch * size_);
    std::size_t pointers = 0;
    for (const CVariable& variable : view_.variables) {
      const bool labelled = isLabelled(variable);
      const Color color = labelled ? pointerColor(theme_, pointers++) : theme_.border;
      const float before =
          style_.metrics.width(variable.name, Font::Mono, size_) + 2 * chipMargin * size_;
      const Pen pen{Font::Sans, size_};
      const std::string value =
          shortened(variable.value, area.width - before - chipMargin * size_, pen, style_.metrics);
      const float width = before + proseWidth(value, pen, style_.metrics) + chipMargin * size_;
      if (width > row.width && area.height >= row.height) row = area.cutTop(row.height);
      if (width > row.width + 1) continue;
      const Rect chip = row.cutLeft(width, 0.3F * size_).inset(0, 0.13F * size_);
      card_.shapes.emplace_back(Box{chip, 0.3F * size_, theme_.raised, {color, size_ / 14}});
      const Point start = within(chip, 0, 0.5F);
      write(start + Point{chipMargin * size_, 0}, variable.name, Font::Mono,
            labelled ? color : theme_.muted);
      write(start + Point{before, 0}, value, Font::Sans, theme_.text);
    }
  }

  // The whole definition if it fits, or else its start or its lit line with what leads up to it.
  std::size_t usualTop(const std::vector<ListedLine>& lines, std::size_t rows) const {
    const bool lights = frame_.followed == nullptr && view_.line;
    const auto indexOf = [&](ListedLine line) {
      return convert<std::size_t>(std::ranges::find(lines, line) - lines.begin());
    };
    const std::size_t start = indexOf({shown_->file, shown_->lines.first});
    if (!lights) return start - std::min({start, commentAbove(*shown_), rows / 3});
    std::size_t top = indexOf(lit_);
    std::size_t used = rowsOf(lit_, columns_).size();
    std::size_t below = 0;
    for (std::uint32_t number = lit_.number + 1; number <= shown_->lines.last && below < rows;
         ++number)
      below += rowsOf({lit_.file, number}, columns_).size();
    // Where rows are few, the condition above the line says more than what follows it.
    const std::size_t spare = rows - std::min(used, rows);
    const std::size_t room = rows - std::min(below, spare / (rows < fewRows ? 4 : 2));
    while (top > start && (used += rowsOf(lines[top - 1], columns_).size()) <= room) --top;
    return top;
  }

  // Wrapping leaves fewer lines in view than rows, so the upper half decides.
  void nameWhatIsInView(std::uint32_t top, std::size_t rows) {
    if (shown_->lines.last >= top && shown_->lines.first <= top + rows / 2 + 1) return;
    card_.isAway = true;
    const std::vector<CDefinition>& all = shown_->file->definitions();
    const auto first = std::ranges::find_if(
        all, [top](const CDefinition& each) { return each.lines.last >= top; });
    shown_ = first != all.end() ? &*first : &all.back();
  }

  void listing(Rect area) {
    const std::vector<ListedLine> lines = linesToList(view_, frame_.followed);
    numbersWidth_ = sideMargin * size_ + cell_ * (shown_->file->lineCount() > 999 ? 4.0F : 3.0F);
    columns_ = howManyFit(area.width - numbersWidth_ - cell_ - sideMargin * size_, cell_, 1);
    std::size_t room = howManyFit(area.height + 1, listingPitch * size_, 1);
    card_.top = std::min(frame_.top.value_or(usualTop(lines, room)), lines.size() - 1);
    card_.isAway = frame_.followed != nullptr;
    if (card_.isAway || view_.declarations.empty()) nameWhatIsInView(lines[card_.top].number, room);
    if (lines.size() > room) thumb(area, convert<float>(card_.top) / convert<float>(lines.size()));
    for (std::size_t index = card_.top; index < lines.size() && room > 0; ++index) {
      if (index > card_.top && lines[index].number != lines[index - 1].number + 1)
        card_.shapes.emplace_back(Box{{area.left, area.top, area.width, 1}, 0, theme_.border});
      for (const ListingRow& row : rowsOf(lines[index], columns_)) {
        if (room == 0) break;
        --room;
        paintRow(row, area.cutTop(listingPitch * size_));
      }
      if (lines[index] == lit_) card_.showsLitLine = index > card_.top && room > 0;
    }
  }

  // How far down the listing the view is.
  void thumb(Rect area, float share) {
    const Rect track = area.cutRight(sideMargin * size_ / 2);
    card_.shapes.emplace_back(Box{
        {track.left, track.top + (track.height - 2 * size_) * share, track.width / 2, 2 * size_},
        track.width / 4,
        theme_.border});
  }

  void paintRow(const ListingRow& row, Rect area) {
    const auto [file, number] = row.line;
    const bool lit = row.line == lit_;
    const bool inside =
        (frame_.followed == nullptr && !view_.declarations.empty()) || shown_->lines.has(number);
    const auto ink = [&](Color color) {
      return inside || lit ? color : faded(color, outsideOpacity);
    };
    if (lit) {
      card_.shapes.emplace_back(Box{area, 0, faded(frame_.lit, 0.18F)});
      card_.shapes.emplace_back(Box{{area.left, area.top, size_ / 6, area.height}, 0, frame_.lit});
    }
    const std::string_view text = file->line(number);
    if (row.isCut) card_.cutLines.emplace_back(area, text.substr(text.find_first_not_of(' ')));
    const Rect numbers = area.cutLeft(numbersWidth_, cell_);
    if (!row.continues)
      write(within(numbers, 1, 0.5F), std::to_string(number), Font::Mono,
            lit ? frame_.lit : ink(theme_.muted), Align::Right);

    // By ordinal(CTokenKind).
    const std::array colors{theme_.keyword, theme_.muted,  theme_.string,
                            theme_.number,  theme_.rehash, theme_.text};
    const auto placeOf = [&](std::size_t from, std::size_t to) {
      return Rect{area.left + convert<float>(row.indent + from - row.from) * cell_, area.top,
                  convert<float>(to - from) * cell_, area.height};
    };
    std::size_t done = row.from;
    const auto paintUpTo = [&](std::size_t end, Color color) {
      if (end > done)
        write(within(placeOf(done, end), 0, 0.5F), text.substr(done, end - done), Font::Mono,
              ink(color));
      done = std::max(done, end);
    };
    for (const CToken& token : file->tokens(number)) {
      const std::size_t from = std::max<std::size_t>(token.column, row.from);
      const std::size_t to = std::min<std::size_t>(token.column + token.length, row.to);
      if (from >= to) continue;
      if (token.kind == CTokenKind::Name) {
        card_.names.push_back({placeOf(from, to), file->textOf(number, token), file});
        continue;
      }
      paintUpTo(from, theme_.text);
      paintUpTo(to, colors.at(ordinal(token.kind)));
    }
    paintUpTo(row.to, theme_.text);
    const Rect end = placeOf(row.to, row.to + 1);
    if (row.isCut) write(within(end, 0, 0.5F), "…", Font::Mono, ink(theme_.muted));
    for (const CRegion& region : file->regions()) {
      if (!region.lines.has(number)) continue;
      markRegion(region.kind, region.kind == CRegionKind::Union ? area : placeOf(row.from, row.to));
      marked_.insert(region.kind);
    }
  }

  Color colorOf(CRegionKind kind) const {
    return kind == CRegionKind::Union ? theme_.accent : theme_.good;
  }

  // A union has a bar beside its lines, and the common header a frame.
  void markRegion(CRegionKind kind, const Rect& rect) {
    const Color color = colorOf(kind);
    card_.shapes.emplace_back(
        kind == CRegionKind::Union
            ? Box{{rect.left - cell_ / 2, rect.top, size_ / 6, rect.height}, 0, color}
            : Box{rect.inset(-cell_ / 4, size_ / 14), size_ / 5, {}, {color, size_ / 14}});
  }

  void legend(Rect row) {
    row = row.withHeight(listingPitch * size_);
    row.cutLeft(cell_ / 2);
    for (const CRegionKind kind : marked_) {
      const std::string& name =
          style_.text[kind == CRegionKind::Union ? "listing.union" : "listing.header"];
      const Rect place = row.cutLeft(style_.metrics.width(name, Font::Sans, size_), 2 * cell_);
      markRegion(kind, place);
      write(within(place, 0, 0.5F), name, Font::Sans, colorOf(kind));
    }
  }

  const SourceView& view_;
  const SourceFrame& frame_;
  const Style& style_;
  const Theme& theme_;
  const CDefinition* shown_;
  ListedLine lit_;
  float size_;
  float cell_;
  float numbersWidth_ = 0;
  std::size_t columns_ = 0;
  std::set<CRegionKind> marked_;
  SourceCard card_;
};

}  // namespace

SourceCard buildSourceCard(const SourceView& view, const SourceFrame& frame, const Style& style) {
  return SourcePainter{view, frame, style}.paint();
}

std::string standIn(const Outline& outline, const Failure& why) {
  const auto line = std::ranges::find(outline.lines, Progress::Current, &OutlineLine::progress);
  return (line != outline.lines.end() ? outline.title + " · " + line->text + "\n" : "") +
         why.message;
}

std::vector<Pointer> pointersOf(const SourceView& view) {
  std::vector<Pointer> pointers;
  for (const CVariable& variable : view.variables) {
    if (!isLabelled(variable)) continue;
    pointers.push_back(
        {variable.name, *variable.place, variable.inOldParts ? Age::Old : Age::Current});
  }
  return pointers;
}

}  // namespace moonscope::scene

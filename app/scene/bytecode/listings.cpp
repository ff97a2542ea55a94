// The listings of the running function and of those that wait for it.
#include "app/scene/bytecode/bytecode.h"
#include "app/scene/bytecode/listing_row.h"

namespace moonscope::scene {
namespace {

constexpr std::size_t usualCallerRows = 3;
constexpr std::size_t fewestRunningRows = 5;

// How many instructions each frame shows. Each also needs a row for its name.
std::vector<std::size_t> shareRows(std::span<const ListedFrame> frames, std::size_t left) {
  std::vector<std::size_t> shares(frames.size());
  const auto grant = [&](std::size_t index, std::size_t wanted) {
    wanted = std::min(wanted, frames[index].function.code.size());
    const std::size_t name = shares[index] == 0 ? 1 : 0;
    if (wanted <= shares[index] || left <= name) return;
    const std::size_t more = std::min(wanted - shares[index], left - name);
    shares[index] += more;
    left -= more + name;
  };
  const std::size_t innermost = frames.size() - 1;
  grant(innermost, fewestRunningRows);
  if (innermost > 0) grant(innermost - 1, usualCallerRows);
  grant(innermost, SIZE_MAX);
  for (std::size_t index = innermost; index-- > 0;) grant(index, usualCallerRows);
  for (std::size_t index = innermost; index-- > 0;) grant(index, SIZE_MAX);
  return shares;
}

// Where an instruction that can jump has gone, or before it runs, where it may go. 0 for any other.
std::uint32_t landingOf(const Formula& formula, const ListedFrame& frame) {
  if (frame.next == 0) return formula.target.value_or(0);
  return formula.target || formula.opcode == opcode("TFORCALL") ? frame.next : 0;
}

class ListingColumn {
 public:
  ListingColumn(Canvas& canvas, const Rect& area) : canvas_(canvas), rows_(canvas), area_(area) {}

  void draw(std::span<const ListedFrame> frames) {
    const std::vector<std::size_t> shares =
        shareRows(frames, howManyFit(area_.height, rows_.height(), 0));
    std::vector<Window> windows;
    float spare = area_.height;
    for (std::size_t index = 0; index < frames.size(); ++index) {
      if (shares[index] == 0) continue;
      windows.push_back(windowOn(frames[index], shares[index]));
      spare -= convert<float>(shares[index] + 1) * rows_.height();
    }
    for (const Window& window : windows) {
      if (&window != windows.data())
        drawRule(window.frame, std::min(spare / convert<float>(windows.size()), rows_.height()));
      drawName(window, &window == windows.data());
      drawRows(window);
    }
  }

 private:
  struct Window {
    const ListedFrame& frame;
    std::uint32_t first;
    std::vector<Formula> formulas;
  };

  Window windowOn(const ListedFrame& frame, std::size_t count) {
    const std::size_t first =
        firstRowShown(std::max(frame.pc, 1U) - 1, count, frame.function.code.size());
    Window window{frame, convert<std::uint32_t>(first + 1), {}};
    for (std::uint32_t pc = window.first; pc < window.first + count; ++pc) {
      window.formulas.push_back(formulaOf(canvas_.trace, frame.function, pc, canvas_.text));
      rows_.measure(pc, window.formulas.back());
    }
    return window;
  }

  static SpriteId idOf(std::string_view role, const ListedFrame& frame, std::uint32_t pc = 0) {
    return spriteId(role, frame.depth, frame.function.id.value, pc);
  }

  void drawRule(const ListedFrame& frame, float gap) {
    const Rect strip = area_.cutTop(gap);
    canvas_.begin(idOf("listing rule", frame), Layer::Board, strip);
    canvas_.add(Line{{within(strip, 0, 0.5F), within(strip, 1, 0.5F)},
                     {faded(canvas_.theme.border, ruleOpacity), canvas_.unit}});
  }

  void drawName(const Window& window, bool isFirst) {
    const ListedFrame& frame = window.frame;
    const Theme& theme = canvas_.theme;
    Rect row = area_.cutTop(rows_.height());
    canvas_.begin(idOf("listing name", frame), Layer::Board, row);
    const Pen pen{Font::Sans, text_size::note * canvas_.unit, theme.muted, Align::Left};
    const std::string& state =
        canvas_.text[frame.running ? "bytecode.running" : "bytecode.waiting"];
    const auto put = [&](const std::string& words, const Pen& with, float gap) {
      row.cutLeft(canvas_.write(within(row, 0, 0.5F), words, with, row.width).width, gap);
    };
    const auto hasRoom = [&](const std::string& words, const Pen& with) {
      return canvas_.widthOf(words, with) <= row.width;
    };
    const Pen headingPen{Font::SansBold, text_size::body * canvas_.unit, theme.text, Align::Left};
    const std::string& heading = canvas_.text["bytecode.heading"];
    if (isFirst && hasRoom(heading + "  " + frame.name + state, headingPen))
      put(heading, headingPen, rows_.letter());
    put(frame.name, {pen.font, pen.size, frame.running ? theme.active : theme.muted, Align::Left},
        0);
    if (hasRoom(state, pen)) put(state, pen, rows_.letter());
    const std::size_t count = frame.function.code.size();
    const std::string part =
        canvas_.text("bytecode.part", fmt::arg("first", window.first),
                     fmt::arg("last", window.first + window.formulas.size() - 1),
                     fmt::arg("count", grouped(count)));
    if (window.formulas.size() < count && hasRoom(part, pen))
      canvas_.write(within(row, 1, 0.5F), part, pen.aligned(Align::Right), row.width);
  }

  void drawRows(const Window& window) {
    const ListedFrame& frame = window.frame;
    const Theme& theme = canvas_.theme;
    const std::size_t lit = frame.pc - window.first;
    const std::uint32_t target =
        frame.running && lit < window.formulas.size() ? landingOf(window.formulas[lit], frame) : 0;
    const Color light = !frame.running   ? theme.muted
                        : !frame.outcome ? theme.active
                        : *frame.outcome ? theme.good
                                         : theme.bad;
    for (std::uint32_t index = 0; index < window.formulas.size(); ++index) {
      const std::uint32_t pc = window.first + index;
      const Rect row = area_.cutTop(rows_.height());
      const bool isLit = index == lit;
      if (isLit) rows_.light(idOf("lit instruction", frame), row, light);
      canvas_.begin(idOf("instruction", frame, pc), Layer::Board, row);
      rows_.write(row, pc, window.formulas[index],
                  {pc == target ? theme.relocation : theme.muted,
                   pc == target             ? theme.relocation
                   : isLit || frame.running ? theme.text
                                            : theme.muted,
                   isLit ? theme.text : theme.muted, isLit});
    }
  }

  Canvas& canvas_;
  ListingRows rows_;
  Rect area_;
};

}  // namespace

void drawListings(Canvas& canvas, std::span<const ListedFrame> frames, const Rect& area) {
  if (!frames.empty()) ListingColumn{canvas, area}.draw(frames);
}

float listingWidth(const Canvas& canvas) {
  constexpr float usualLetters = 34;
  return usualLetters * canvas.legible(text_size::body * canvas.unit) * monoWidth;
}

}  // namespace moonscope::scene

// The window's widgets, drawn in the theme on Dear ImGui's items, child windows and draw lists.
#pragma once

#include <functional>
#include <optional>

#include "app/scene/theme.h"
#include "app/ui/input.h"
#include "app/ui/painter.h"
#include "core/text/glossary.h"

namespace moonscope::window {

inline Pen sans(float size, Color color) { return {Font::Sans, size, color, Align::Left}; }
inline Pen bold(float size, Color color) { return {Font::SansBold, size, color, Align::Left}; }
inline Pen mono(float size, Color color) { return {Font::Mono, size, color, Align::Left}; }
inline float lineHeight(Pen pen) { return pen.size * 1.42F; }

inline constexpr float buttonHeight = 30;
inline constexpr float panelRadius = 8;

// What the mouse is doing to an area.
struct Touch {
  bool hovered = false;
  bool pressed = false;
  bool held = false;
  bool clicked = false;  // released where it was pressed
  bool doubleClicked = false;
  bool rightClicked = false;
  Point drag;  // since the last frame
  float wheel = 0;
};

enum class Look : std::uint8_t { Plain, Quiet, Chosen, Go, Halt, Disabled };
inline Look chosenIf(bool chosen) { return chosen ? Look::Chosen : Look::Plain; }

enum class Pointer : std::uint8_t { Hand, Text, Sideways, Upright };

class Ui {
 public:
  // Begins the one Dear ImGui window that holds all panels.
  Ui(Glyphs& glyphs, float density, const scene::Theme& colors, const Text& words,
     const Mouse& mouse);
  ~Ui();
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;

  Rect screen() const;
  Point mouse() const;
  bool shiftHeld() const { return mouse_.shift; }
  bool anyPress() const;
  Glyphs& glyphs() const { return glyphs_; }
  Painter painter(Point origin = {}) const;
  // Terms in their labels explain themselves when pointed at, as in all the words below.
  void paint(std::span<const scene::Shape> shapes, Point origin = {}) const;

  void fill(Rect area, Color color, float radius = 0) const;
  void frame(Rect area, Color fill, Color border, float radius = 7) const;
  void panel(Rect area) const { fill(area, theme.panel, panelRadius); }
  void rule(Rect line) const { fill(line, faded(theme.border, 0.7F)); }
  void tick(Point centre, float size, Color color) const;
  void cross(Point centre, float size, Color color) const;

  Pen legible(Pen pen) const;
  float width(std::string_view words, Pen pen) const;
  // One line, in the middle of the area's height, cut short with … to fit. Gives its width.
  float label(Rect area, std::string_view words, Pen pen) const;
  // The same, cut from one end of a row.
  void labelLeft(Rect& row, std::string_view words, Pen pen, float gap) const;
  void labelRight(Rect& row, std::string_view words, Pen pen, float gap = 0) const;
  // Smaller, by a third at most, if one line of these words would not fit.
  Pen shrunk(std::string_view words, float across, Pen pen) const;
  float height(std::string_view words, float across, Pen pen) const;
  // Wrapped, and cut from the top of `column`.
  void paragraph(Rect& column, std::string_view words, Pen pen, float gap = 0) const;
  // Wrapped, in smaller type if that is what it takes.
  void squeeze(Rect area, std::string_view words, Pen pen) const;

  // Areas that answer to the mouse must not overlap, except from different layers. One that
  // moves while it is dragged needs a name.
  Touch touch(Rect area, const char* name = nullptr) const;
  void point(Pointer pointer) const;
  // For what would replace the run that the rest of this frame is drawn from.
  void afterDrawing(std::function<void()> action) { afterDrawing_ = std::move(action); }
  // Shown beside the mouse, over all else.
  void tip(std::string words, std::string heading = {});

  float buttonWidth(std::string_view words) const;
  bool button(Rect area, std::string_view words, Look look = Look::Plain,
              const std::string& hint = {});
  // As wide as its words, cut from one end of a row.
  bool buttonLeft(Rect& row, std::string_view words, Look look = Look::Plain,
                  const std::string& hint = {});
  bool buttonRight(Rect& row, std::string_view words, Look look = Look::Plain,
                   const std::string& hint = {});
  bool closeButton(Rect area);
  // The background of a line in a list.
  Touch row(Rect area, Look look = Look::Plain) const;

  // Clips, and lies over what was drawn before.
  void layer(const char* name, Rect area, const std::function<void()>& draw) const;
  // `draw` cuts what it needs from the top of an endless column. A new `subject` starts at the top.
  void scroll(const char* name, Rect area, std::uint32_t subject,
              const std::function<void(Rect&)>& draw) const;
  // Only the rows in view are drawn. It scrolls to `current` when that or the area changes.
  void list(const char* name, Rect area, std::size_t count, float rowHeight,
            std::optional<std::size_t> current,
            const std::function<void(std::size_t, Rect)>& drawRow) const;

  const scene::Theme& theme;
  const Text& text;
  const Pen title = bold(19, theme.text);
  const Pen body = sans(15, theme.text);
  const Pen note = sans(14, theme.muted);
  const Pen small = sans(13, theme.muted);
  float leastText = 0;         // smaller pens write at this size
  std::optional<Point> caret;  // its foot, if this frame has drawn a text that takes the keys

 private:
  std::vector<std::string> lines(std::string_view words, float across, Pen pen) const;
  void write(Point at, std::string_view line, Pen pen) const;
  void drawTip() const;

  Glyphs& glyphs_;
  float density_;
  const Mouse& mouse_;
  std::function<void()> afterDrawing_;
  std::string tipTitle_;
  std::string tipBody_;
  mutable std::optional<Term> term_;  // under the mouse
};

}  // namespace moonscope::window

// Drawing an Editor, and what the mouse does in it.
#pragma once

#include <span>

#include "app/ui/editor/editor.h"
#include "app/ui/ui.h"

namespace moonscope::window {

struct FieldLook {
  bool focused = true;
  std::string_view placeholder;
  float size = 15;
};

// Whether the mouse was pressed in it.
bool drawField(Ui& ui, Rect area, Editor& editor, FieldLook look);
// The same, wrapped over as many rows as the area has.
bool drawParagraphField(Ui& ui, Rect area, Editor& editor, FieldLook look);
float paragraphFieldHeight(std::size_t rows, FieldLook look = {});

struct CodeMarks {
  std::uint32_t currentLine = 0;
  std::uint32_t errorLine = 0;
  std::uint32_t callerLine = 0;
  bool focused = false;   // so the view follows the caret, and not the current line
  bool hasCaret = false;  // not while a field above it has the keys
  std::function<float(std::uint32_t)> heatOfLine;
  std::span<const std::size_t> matches;  // where each begins
  std::size_t matchLength = 0;
  float size = 13;
  float rowHeight = 17;
};

struct CodeClicks {
  bool inText = false;  // the mouse was pressed there
  bool wantsMenu = false;
  std::optional<std::uint32_t> textLine;
  std::optional<std::uint32_t> marginLine;
};

CodeClicks drawCode(Ui& ui, Rect area, Editor& editor, const CodeMarks& marks);

}  // namespace moonscope::window

// Drawing an Editor, and what the mouse does in it.
#pragma once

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

struct CodeMarks {
  std::uint32_t currentLine = 0;
  std::uint32_t errorLine = 0;
  bool focused = false;
  std::function<float(std::uint32_t)> heatOfLine;
};

struct CodeClicks {
  bool inText = false;  // the mouse was pressed there
  std::optional<std::uint32_t> textLine;
  std::optional<std::uint32_t> marginLine;
};

CodeClicks drawCode(Ui& ui, Rect area, Editor& editor, const CodeMarks& marks);

}  // namespace moonscope::window

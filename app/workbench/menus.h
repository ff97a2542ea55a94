// The menus and forms, as data for the overlay panel to draw.
#pragma once

#include <charconv>

#include "app/workbench/workbench.h"

namespace moonscope::window {

inline constexpr Point underToolbar{150, 50};

void openLessonsMenu(Workbench& bench, Point at = underToolbar);
void openFileMenu(Workbench& bench, Point at = underToolbar);
void openExportMenu(Workbench& bench, Point at = underToolbar);
void openCompareMenu(Workbench& bench, Point at = underToolbar);
void openViewMenu(Workbench& bench, Point at = underToolbar);
void openSpeedMenu(Workbench& bench, Point at);
void openSlotMenu(Workbench& bench, std::size_t side, TableId table, Place place, Point at);
void openRunOptions(Workbench& bench);

std::string speedName(double speed);

// Stores the field's number, or says what it should have been.
template <class Number>
Result<> readNumber(const Form::Field& field, Number least, Number most, const Text& text,
                    Number& into) {
  std::string typed = field.editor.bytes();
  std::erase_if(typed, [](char each) { return each == ',' || each == ' '; });
  const char* end = typed.data() + typed.size();
  const std::from_chars_result read = std::from_chars(typed.data(), end, into);
  if (read.ec == std::errc{} && read.ptr == end && into >= least && into <= most) return {};
  return Failure{text("window.not_in_range", fmt::arg("field", field.label),
                      fmt::arg("least", least), fmt::arg("most", most))};
}

}  // namespace moonscope::window

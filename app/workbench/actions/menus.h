// The menus and forms, as data for the overlay panel to draw.
#pragma once

#include <sstream>

#include "app/workbench/workbench.h"

namespace moonscope::window {

void openLessonsMenu(Workbench& bench, Point at);
void openExportMenu(Workbench& bench, Point at);
void openCompareMenu(Workbench& bench, Point at);
void openSpeedMenu(Workbench& bench, Point at);
void openSlotMenu(Workbench& bench, std::size_t side, TableId table, Place place, Point at);
void openRunOptions(Workbench& bench);

MenuItem startingGroup(MenuItem item);
// Says "edited" if the script with this key has unsaved edits, here or in a draft.
std::string editedRemark(const Workbench& bench, const std::vector<Orphan>& drafts,
                         const std::string& key);
std::string speedName(double speed);

// Stores the field's number, or says what it should have been.
template <class Number>
Result<> readNumber(const Form::Field& field, Number least, Number most, const Text& text,
                    Number& into) {
  std::string typed = field.editor.bytes();
  std::erase_if(typed, [](char each) { return each == ',' || each == ' '; });
  std::istringstream in{typed};
  in.imbue(std::locale::classic());
  // A stream would wrap a negative number round.
  if (!typed.starts_with('-') && in >> into && in.eof() && into >= least && into <= most) return {};
  return Failure{text("window.not_in_range", fmt::arg("field", field.label),
                      fmt::arg("least", least), fmt::arg("most", most))};
}

}  // namespace moonscope::window

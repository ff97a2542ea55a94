// Who is in the class: a spreadsheet's CSV, or one name a line.
#pragma once

#include <filesystem>
#include <vector>

#include "core/text/text.h"

namespace moonscope::homework {

inline constexpr std::size_t mostStudents = 2000;

struct Student {
  std::string numberedName() const;  // "Li Wei (2)" for the second without an id
  std::string label() const;         // that, or "Li Wei (20231)"
  std::string fileStem() const;      // "Li-Wei-20231-3fa9c1d0"

  std::string name;
  std::string id;    // a number or an address; may be empty
  int namesake = 1;  // counts those of one name who have no id
  std::string code;  // follows from the three, unless a folder knows them by another
};

std::string codeFor(const std::string& identity);

Result<std::vector<Student>> readClassList(const std::filesystem::path& file,
                                           const std::string& encoding, const Text& text);

// One line of CSV, whose cells no spreadsheet takes for formulas. A spreadsheet takes a file for
// UTF-8 only if it begins with a byteOrderMark.
std::string csvLine(const std::vector<std::string>& cells);

// For comparing: in lower case and one normal form, with nothing but letters and digits.
std::string folded(std::string_view words);

}  // namespace moonscope::homework

#include "app/homework/class_list.h"

#include <csv.h>
#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <map>

#include "core/base/fnv1a.h"
#include "core/text/characters.h"
#include "core/text/file_name.h"
#include "core/text/literal.h"
#include "core/text/run_text.h"
#include "core/text/written.h"

namespace moonscope::homework {
namespace {

using GlibText = std::unique_ptr<gchar, decltype(&g_free)>;

struct Row {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

enum class Column : std::uint8_t { Name, Given, Family, Id, Address };
using Columns = std::map<Column, std::size_t>;

// By ordinal(Column), as `folded` gives them, the best first.
constexpr auto headings = std::to_array<std::string_view>(
    {" fullname studentname name names student students displayname nom nombre 姓名 学生姓名 学生 "
     "名字 ",
     " firstname first givenname givennames forename forenames vorname prénom 名 ",
     " lastname last surname familyname nachname apellido apellidos 姓 ",
     " studentid studentnumber studentno idnumber sisuserid matriculationnumber matrikelnummer "
     "学号 id "
     "userid username login netid ",
     " email emailaddress mail 邮箱 电子邮件 "});

// One normal form, with single spaces between words and none around them.
std::string tidied(const std::string& cell) {
  const GlibText normal{g_utf8_normalize(displayable(cell).c_str(), -1, G_NORMALIZE_NFC), g_free};
  const std::string_view text = normal.get();
  std::string tidy;
  bool isApart = false;
  for (std::size_t at = 0; at < text.size(); at += characterAt(text, at).length) {
    const Character character = characterAt(text, at);
    if (character.code == U'\u200B' || character.code == U'\uFEFF') continue;
    const bool isBlank =
        g_unichar_isspace(character.code) != 0 || g_unichar_iscntrl(character.code) != 0;
    if (!isBlank) tidy.append(isApart ? " " : "").append(text.substr(at, character.length));
    isApart = isBlank && !tidy.empty();
  }
  return tidy;
}

// Without the empty ones.
std::vector<Row> rowsOf(const std::vector<std::string>& lines, char delimiter) {
  struct Reading {
    std::vector<Row> rows;
    Row row;
  } reading;
  const auto takeCell = [](void* bytes, std::size_t count, void* into) {
    static_cast<Reading*>(into)->row.cells.push_back(
        tidied({static_cast<const char*>(bytes), count}));
  };
  const auto takeRow = [](int /*terminator*/, void* into) {
    auto& [rows, row] = *static_cast<Reading*>(into);
    if (std::ranges::count(row.cells, "") < std::ssize(row.cells)) rows.push_back(row);
    row.cells.clear();
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI);
  csv_set_delim(&parser, delimiter);
  for (const std::string& line : lines) {
    ++reading.row.line;
    csv_parse(&parser, (line + '\n').data(), line.size() + 1, takeCell, takeRow, &reading);
  }
  const bool hasOpenQuote = parser.entry_pos > 0;
  csv_free(&parser);
  if (hasOpenQuote)
    reading.rows.push_back({reading.rows.empty() ? 1 : reading.rows.back().line + 1, {}});
  return reading.rows;
}

Columns columnsNamedIn(const Row& row) {
  Columns columns;
  for (std::size_t kind = 0; kind < headings.size(); ++kind) {
    std::size_t best = std::string_view::npos;
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
      const std::size_t rank = headings[kind].find(' ' + folded(row.cells[cell]) + ' ');
      if (rank >= best) continue;
      best = rank;
      columns[convert<Column>(kind)] = cell;
    }
  }
  // "Name" beside "First name" is the family's, and beside "Surname" the given one.
  if (columns.contains(Column::Name) &&
      columns.contains(Column::Given) != columns.contains(Column::Family)) {
    const std::string heading = folded(row.cells[columns[Column::Name]]);
    if (heading == "name" || heading == "nom" || heading == "nombre") {
      columns[columns.contains(Column::Given) ? Column::Family : Column::Given] =
          columns[Column::Name];
      columns.erase(Column::Name);
    }
  }
  const bool namesPeople = !columns.empty() && columns.begin()->first <= Column::Family;
  return namesPeople ? columns : Columns{};
}

bool looksLikeId(const std::string& cell) {
  return cell.find(' ') == cell.npos && cell.find_first_of("0123456789@") != cell.npos;
}

Student studentUnder(const Columns& columns, const Row& row) {
  const auto cell = [&](Column column) {
    const auto found = columns.find(column);
    return found != columns.end() && found->second < row.cells.size() ? row.cells[found->second]
                                                                      : "";
  };
  Student student{cell(Column::Name),
                  cell(Column::Id).empty() ? cell(Column::Address) : cell(Column::Id)};
  if (!student.name.empty()) return student;
  const std::string family = cell(Column::Family);
  const bool isFamilyFirst = !family.empty() && characterAt(family, 0).isWide();
  student.name =
      tidied(isFamilyFirst ? family + cell(Column::Given) : cell(Column::Given) + ' ' + family);
  return student;
}

// Short numbers count rows or marks, and would change as the list does.
Student studentWithoutHeadings(const Row& row) {
  constexpr std::size_t shortestId = 4;
  Student student;
  for (const std::string& cell : row.cells) {
    if (row.cells.size() > 1 && looksLikeId(cell)) {
      if (student.id.empty() && cell.size() >= shortestId) student.id = cell;
    } else if (!cell.empty()) {
      student.name += (student.name.empty() ? "" : ", ") + cell;
    }
  }
  return student;
}

struct Sheet {
  std::vector<Row> rows;  // under the headings
  Row heading;
  Columns columns;  // none if it has no headings
};

// The delimiter is the one that gives the most headings, or else the most cells.
Sheet sheetOf(const std::vector<std::string>& lines) {
  constexpr std::ptrdiff_t mostTitleRows = 12;
  Sheet best;
  std::pair<std::size_t, std::size_t> bestScore;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    Sheet sheet{rowsOf(lines, delimiter)};
    std::size_t cells = 1;
    for (const Row& row : sheet.rows) cells += row.cells.size();
    std::ptrdiff_t above = 0;
    for (std::ptrdiff_t index = 0; index < std::min(mostTitleRows, std::ssize(sheet.rows));
         ++index) {
      const Columns columns = columnsNamedIn(sheet.rows[index]);
      if (columns.size() <= sheet.columns.size()) continue;
      sheet.columns = columns;
      sheet.heading = sheet.rows[index];
      above = index + 1;
    }
    sheet.rows.erase(sheet.rows.begin(), sheet.rows.begin() + above);
    const std::pair score{sheet.columns.size(),
                          sheet.columns.empty() ? cells : sheet.heading.cells.size()};
    if (score <= bestScore) continue;
    bestScore = score;
    best = std::move(sheet);
  }
  // One column of names such as Lee, Ann.
  if (best.heading.cells.size() == 1) best.columns.clear();
  return best;
}

std::vector<Student> studentsIn(const Sheet& sheet, const Text& text) {
  constexpr std::size_t longestName = 200;
  const auto hasId = [](const Row& row) {
    return row.cells.size() > 1 && std::ranges::any_of(row.cells, looksLikeId);
  };
  if (sheet.heading.cells.empty() && sheet.rows.size() > 1 && !hasId(sheet.rows.front()) &&
      std::all_of(sheet.rows.begin() + 1, sheet.rows.end(), hasId))
    throw WrittenFault{text["homework.list.no_heading"], sheet.rows.front().line};
  std::vector<Student> students;
  std::map<std::string, std::size_t> linesById;
  std::map<std::string, int> namesakes;
  for (const Row& row : sheet.rows) {
    if (row.cells.empty()) throw WrittenFault{text["homework.list.open_quote"], row.line};
    // The second is a row of Canvas's gradebook.
    if (row.cells == sheet.heading.cells || row.cells.front() == "Points Possible") continue;
    Student student =
        sheet.columns.empty() ? studentWithoutHeadings(row) : studentUnder(sheet.columns, row);
    if (student.name.empty()) throw WrittenFault{text["homework.list.no_name"], row.line};
    if (student.label().size() > longestName)
      throw WrittenFault{text["homework.list.long_name"], row.line};
    if (student.id.empty()) {
      student.namesake = ++namesakes[student.name];
    } else if (!linesById.emplace(student.id, row.line).second) {
      throw WrittenFault{text("homework.list.same_id", fmt::arg("id", student.id),
                              fmt::arg("line", linesById[student.id])),
                         row.line};
    }
    // One with an id keeps the same homework when their name is corrected.
    const std::string identity = student.id.empty()
                                     ? fmt::format("{}\n{}", student.name, student.namesake)
                                     : '\n' + student.id;
    student.code = codeFor(identity);
    students.push_back(std::move(student));
  }
  if (students.empty()) throw WrittenFault{text["homework.list.empty"]};
  if (students.size() > mostStudents)
    throw WrittenFault{text("homework.list.too_many", fmt::arg("most", grouped(mostStudents)))};
  return students;
}

}  // namespace

std::string codeFor(const std::string& identity) {
  return fmt::format("{:010x}", fnv1a(identity + "\nstudent") >> 24U);
}

std::string Student::numberedName() const {
  return namesake == 1 ? name : fmt::format("{} ({})", name, namesake);
}

std::string Student::label() const {
  return id.empty() ? numberedName() : fmt::format("{} ({})", name, id);
}

std::string Student::fileStem() const { return fileNameFor(label(), "student") + '-' + code; }

Result<std::vector<Student>> readClassList(const std::filesystem::path& file,
                                           const std::string& encoding, const Text& text) {
  try {
    const std::string bytes = writtenBytes(file);
    if (bytes.starts_with("PK\3\4")) throw WrittenFault{text["homework.list.workbook"]};
    gsize read = 0;
    gsize length = 0;
    const GlibText decoded{g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding.c_str(),
                                     &read, &length, nullptr),
                           g_free};
    if (!decoded || read < bytes.size() || std::string_view{decoded.get()}.size() < length) {
      throw WrittenFault{
          text("homework.list.encoding", fmt::arg("encoding", encoding)),
          convert<std::size_t>(std::ranges::count(bytes.substr(0, decoded ? 0 : read), '\n')) + 1};
    }
    std::vector<std::string> lines = linesOf(decoded.get());
    if (!lines.empty() && lines.front().starts_with("sep=")) lines.front().clear();
    return studentsIn(sheetOf(lines), text);
  } catch (const WrittenFault& fault) {
    return fault.in(file);
  }
}

std::string csvLine(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const std::string safe = (cell.find_first_of("=+-@\t\r") == 0 ? "'" : "") + cell;
    std::string written = safe;
    if (safe.find_first_of(",;\"\r\n\t") != safe.npos) {
      written.resize(csv_write(nullptr, 0, safe.data(), safe.size()));
      csv_write(written.data(), written.size(), safe.data(), safe.size());
    }
    line += (&cell == cells.data() ? "" : ",") + written;
  }
  return line + "\r\n";
}

std::string folded(std::string_view words) {
  const GlibText lower{g_utf8_casefold(tidied(std::string{words}).c_str(), -1), g_free};
  const std::string_view text = lower.get();
  std::string letters;
  for (std::size_t at = 0; at < text.size(); at += characterAt(text, at).length) {
    const Character character = characterAt(text, at);
    if (g_unichar_isalnum(character.code) != 0) letters += text.substr(at, character.length);
  }
  return letters;
}

}  // namespace moonscope::homework

#include "app/homework/hand_ins.h"

#include <algorithm>
#include <set>

#include "core/text/characters.h"
#include "core/text/literal.h"
#include "core/text/typed.h"

namespace moonscope::homework {
namespace {

namespace fs = std::filesystem;

class Collector {
 public:
  Collector(const Assignment& assignment, const Text& text)
      : assignment_(assignment), papers_(assignment.papers), text_(text), found_(papers_.size()) {
    collection_.handIns.resize(papers_.size());
    collection_.notes.resize(papers_.size());
    for (const Paper& paper : papers_) {
      names_.push_back(folded(paper.student.name));
      ids_.push_back(folded(paper.student.id));
    }
  }

  void take(const fs::path& file, const std::string& name) {
    std::vector<std::size_t> named = thoseNamedIn(name);
    std::string bytes;
    try {
      bytes = bytesOf(file);
      read(bytes, name, named);
    } catch (const WrittenFault& fault) {
      for (std::size_t paper = 0; paper < papers_.size() && named.empty(); ++paper) {
        if (bytes.find(papers_[paper].student.code) != bytes.npos) named = {paper};
      }
      const std::string note = text_("homework.file.unused", fmt::arg("file", name),
                                     fmt::arg("cause", displayable(fault.what())));
      const bool isOwned = named.size() == 1 && papers_[named.front()].isListed;
      (isOwned ? collection_.notes[named.front()] : collection_.strays).push_back(note);
    }
  }

  // Of several, one under the student's own name counts, then one that is not blank, and then
  // the one saved last.
  Collection finish() {
    for (std::size_t paper = 0; paper < papers_.size(); ++paper) {
      std::vector<HandIn>& files = found_[paper];
      if (files.empty()) continue;
      std::ranges::stable_sort(files, {}, [](const HandIn& each) {
        return std::tuple{!each.isUnderOtherName, each.answered() > 0, each.saved};
      });
      const HandIn& chosen = collection_.handIns[paper].emplace(files.back());
      files.pop_back();
      for (const HandIn& other : files) {
        collection_.notes[paper].push_back(text_(
            other.answers == chosen.answers ? "homework.file.copy" : "homework.file.superseded",
            fmt::arg("file", other.file), fmt::arg("marked", chosen.file),
            fmt::arg("count", other.answered()), fmt::arg("marked_count", chosen.answered())));
      }
    }
    return collection_;
  }

 private:
  // By code if it has one, else by id, else by name. A name within a longer one does not count.
  std::vector<std::size_t> thoseNamedIn(const std::string& path) const {
    constexpr std::size_t shortestTelling = 4;
    const auto named = [&](const std::string& letters, const auto& nameOf) {
      std::vector<std::size_t> those;
      std::size_t longest = shortestTelling;
      for (std::size_t paper = 0; paper < papers_.size(); ++paper) {
        const std::string name = nameOf(paper);
        if (name.size() < longest || letters.find(name) == letters.npos) continue;
        if (std::exchange(longest, name.size()) < name.size()) those.clear();
        those.push_back(paper);
      }
      return those;
    };
    // What a learning platform puts around the file's own name says who sent it.
    std::string letters = folded(path);
    const std::vector<std::size_t> byCode =
        named(letters, [&](std::size_t paper) { return papers_[paper].student.code; });
    for (const std::size_t paper : byCode) {
      const std::string own = folded(papers_[paper].student.fileStem());
      if (const std::size_t at = letters.rfind(own); at != letters.npos)
        letters.erase(at, own.size());
    }
    std::vector<std::size_t> those = named(letters, [&](std::size_t paper) { return ids_[paper]; });
    if (those.empty()) those = named(letters, [&](std::size_t paper) { return names_[paper]; });
    const auto agrees = [&](std::size_t paper) { return std::ranges::count(those, paper) > 0; };
    return those.empty() || std::ranges::any_of(byCode, agrees) ? byCode : those;
  }

  std::string bytesOf(const fs::path& file) const {
    if (std::error_code ignored; !is_regular_file(symlink_status(file, ignored)))
      throw WrittenFault{text_["homework.file.not_plain"]};
    if (file.extension() == ".zip") throw WrittenFault{text_["homework.file.archive"]};
    return writtenBytes(file);
  }

  Json contentOf(const std::string& bytes) const {
    if (bytes.starts_with("<!DOCTYPE html>")) throw WrittenFault{text_["homework.file.page"]};
    if (bytes.find("moonscope-answers") == bytes.npos)
      throw WrittenFault{text_["homework.file.foreign"]};
    return parseWritten(bytes);
  }

  void read(const std::string& bytes, const std::string& name,
            const std::vector<std::size_t>& named) {
    std::string assignment;
    std::string code;
    std::string savedAs;
    HandIn handIn{name};
    try {
      const Json json = contentOf(bytes);
      const Written written{json};
      assignment = written["assignment"].text();
      code = written["student"].text();
      if (written.has("name")) savedAs = written["name"].text();
      handIn.saved = written["saved"].text();
      for (const Written& answer : written["answers"].items("answer"))
        handIn.answers.push_back(answer.text());
    } catch (const WrittenFault& fault) {
      if (fault.line == 0) throw;
      throw WrittenFault{text_("homework.file.damaged", fmt::arg("line", fault.line))};
    }
    if (assignment != id_) throw WrittenFault{text_["homework.file.other_homework"]};
    const auto owner =
        std::ranges::find(papers_, code, [](const Paper& each) { return each.student.code; });
    if (owner == papers_.end()) throw WrittenFault{text_["homework.file.stranger"]};
    const std::string label = owner->student.label();
    if (handIn.answers.size() != assignment_.exercises.size())
      throw WrittenFault{text_["homework.file.other_count"]};

    const auto paper = convert<std::size_t>(owner - papers_.begin());
    handIn.isUnderOtherName = !named.empty() && std::ranges::count(named, paper) == 0;
    if (handIn.isUnderOtherName) {
      const std::string note =
          text_("homework.file.someone_else", fmt::arg("file", name), fmt::arg("owner", label),
                fmt::arg("named", papers_[named.front()].student.label()));
      for (const std::size_t each : {paper, named.front()}) collection_.notes[each].push_back(note);
    }
    handIn.isRenamed = !handIn.isUnderOtherName && name.find(code) == name.npos;
    if (!savedAs.empty() && folded(savedAs) != names_[paper]) {
      constexpr std::size_t longestName = 80;
      collection_.notes[paper].push_back(
          text_("homework.file.other_name", fmt::arg("file", name),
                fmt::arg("name", beginningOf(displayable(savedAs), longestName))));
    }
    found_[paper].push_back(std::move(handIn));
  }

  const Assignment& assignment_;
  const std::vector<Paper>& papers_;
  const Text& text_;
  std::string id_ = assignment_.id();
  std::vector<std::string> names_;
  std::vector<std::string> ids_;
  std::vector<std::vector<HandIn>> found_;
  Collection collection_;
};

}  // namespace

std::size_t HandIn::answered() const {
  return std::ranges::count_if(answers,
                               [](const std::string& each) { return !trimmed(each).empty(); });
}

bool Collection::hasAnswers() const {
  return std::ranges::any_of(handIns, [](const auto& each) { return each.has_value(); });
}

Result<Collection> collect(const fs::path& place, const Assignment& assignment, const Text& text) {
  constexpr std::size_t mostFiles = 10 * mostStudents;
  Collector collector{assignment, text};
  std::error_code fault;
  if (is_regular_file(place, fault)) {
    collector.take(place, displayable(place.filename().string()));
    return collector.finish();
  }
  std::set<fs::path> files;
  fs::recursive_directory_iterator entry{place, fault};
  for (; !fault && entry != fs::recursive_directory_iterator{}; entry.increment(fault)) {
    // What file managers and archivers leave behind.
    const std::string name = entry->path().filename();
    const bool isLitter = name == "__MACOSX" || name == ".DS_Store" || name.starts_with("._");
    std::error_code unreadable;
    const bool isFolder = is_directory(entry->symlink_status(unreadable));
    if (isFolder) std::ignore = fs::directory_iterator{entry->path(), unreadable};
    if (isLitter || unreadable) entry.disable_recursion_pending();
    if (!isLitter && (!isFolder || unreadable)) files.insert(entry->path());
    if (files.size() > mostFiles)
      return Failure{text("homework.too_many_files", fmt::arg("most", grouped(mostFiles)))};
  }
  if (fault) return WrittenFault{fault.message()}.in(place);
  for (const fs::path& file : files)
    collector.take(file, displayable(file.lexically_relative(place).string()));
  return collector.finish();
}

}  // namespace moonscope::homework

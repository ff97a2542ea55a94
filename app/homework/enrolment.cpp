#include "app/homework/enrolment.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace moonscope::homework {
namespace {

// A namesake may have been taken for them with a new id, while they were off the list.
bool isFirstOwner(const Student& one, const Student& other) {
  return one.name == other.name && one.code == other.code;
}
bool isSame(const Student& one, const Student& other) {
  return one.name == other.name && one.id == other.id && one.namesake == other.namesake;
}
// Ids may be row numbers, which a newcomer shifts.
bool hasSameName(const Student& one, const Student& other) { return one.name == other.name; }
bool hasSameId(const Student& one, const Student& other) {
  return !one.id.empty() && one.id == other.id;
}

}  // namespace

Result<Enrolment> enrol(const std::vector<Student>& students, const std::vector<Paper>& former,
                        const Text& text) {
  std::vector<Paper> left = former;
  Enrolment enrolment;
  for (const Student& student : students) enrolment.papers.push_back({student});
  std::vector<std::string> renamed;
  for (const auto matches : {isFirstOwner, isSame, hasSameName, hasSameId}) {
    for (Paper& paper : enrolment.papers) {
      const auto known = std::ranges::find_if(
          left, [&](const Paper& each) { return matches(paper.student, each.student); });
      if (!paper.variants.empty() || known == left.end()) continue;
      if (!isSame(paper.student, known->student))
        renamed.push_back(known->student.label() + " → " + paper.student.label());
      paper.student.code = known->student.code;
      paper = {paper.student, true, known->variants, known->answers};
      left.erase(known);
    }
  }
  if (former.size() > 1 && left.size() == former.size())
    return Failure{text["homework.other_class"]};

  std::set<std::string> codes;
  for (const Paper& paper : former) codes.insert(paper.student.code);
  std::vector<std::string> added;
  for (Paper& paper : enrolment.papers) {
    if (!paper.variants.empty()) continue;
    Student& student = paper.student;
    while (!codes.insert(student.code).second) student.code = codeFor(student.code);
    if (!former.empty()) added.push_back(student.label());
  }
  std::vector<std::string> dropped;
  for (Paper& paper : left) {
    if (std::exchange(paper.isListed, false)) dropped.push_back(paper.student.label());
    enrolment.papers.push_back(std::move(paper));
  }
  const auto tell = [&](std::string_view key, const std::vector<std::string>& names) {
    if (!names.empty())
      enrolment.changes.push_back(text(key, fmt::arg("names", fmt::join(names, "; "))));
  };
  tell("homework.added", added);
  tell("homework.dropped", dropped);
  tell("homework.renamed", renamed);
  return enrolment;
}

}  // namespace moonscope::homework

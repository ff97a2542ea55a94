// A lecturer's folder, with the program run in it.
#pragma once

#include "app/homework/assignment.h"
#include "tests/app/cli/program.h"

namespace moonscope::homework {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Classroom : public test::Program {
 protected:
  void saveClassOf(int size) const {
    std::string list;
    for (int number = 1; number <= size; ++number) list += fmt::format("Student {}\n", number);
    save("class.txt", list);
  }

  // Gives what it said.
  std::string assign(const std::string& arguments, const std::string& into = "set") const {
    const test::Finished done =
        moonscope(fmt::format("assign --students class.txt -o {} {}", into, arguments));
    if (done.status != 0) throw std::runtime_error(done.error);
    return done.error;
  }

  Assignment assigned(const std::string& in = "set") const {
    return *loadAssignment(folder / in, text);
  }

  std::vector<Problem> problemsOf(const Assignment& assignment, const Paper& paper) const {
    return *problemsOn(paper, assignment, {.version = assignment.version}, text);
  }

  std::string handInOf(const Paper& paper, const std::vector<std::string>& answers,
                       const std::string& saved = "2027-03-01T10:00:00.000Z") const {
    const Json file{{"format", "moonscope-answers"},
                    {"assignment", assigned().id()},
                    {"student", paper.student.code},
                    {"saved", saved},
                    {"answers", answers}};
    return file.dump();
  }

  static std::string fileOf(const Paper& paper) {
    return paper.student.fileStem() + ".answers.json";
  }

  const Text text = *Text::load(assetsFolder(), Language::English);
};

}  // namespace moonscope::homework

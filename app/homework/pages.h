// The offline pages: a student's homework, their feedback, and the lecturer's summary. Their script
// and style are in assets/homework.
#pragma once

#include "app/export/page_parts.h"
#include "app/homework/mark.h"

namespace moonscope::homework {

using figure::PageParts;

Result<PageParts> loadPageParts();

// Only a practice page holds answers.
std::string homeworkPage(const PageParts& parts, const Assignment& assignment,
                         const Student& student, const std::vector<Problem>& problems,
                         const Text& text);
// Without problems, it says that nothing was handed in.
std::string feedbackPage(const PageParts& parts, const Student& student,
                         const std::vector<Problem>& problems,
                         const std::vector<MarkedAnswer>& answers, const Text& text);
std::string summaryPage(const PageParts& parts, const std::string& headline,
                        const std::vector<QuestionTally>& tallies,
                        const std::vector<std::string>& remarks, const Text& text);

}  // namespace moonscope::homework

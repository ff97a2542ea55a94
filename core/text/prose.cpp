#include "core/text/prose.h"

#include <algorithm>

namespace moonscope {

std::string fromBackticks(std::string_view written, Markup markup) {
  std::string sentence;
  for (;;) {
    const std::size_t open = written.find('`');
    const std::size_t close = open == written.npos ? open : written.find('`', open + 1);
    if (close == written.npos) return sentence.append(written);
    sentence += written.substr(0, open);
    if (markup == Markup::Code) sentence += codeBegins;
    sentence += written.substr(open + 1, close - open - 1);
    if (markup == Markup::Code) sentence += codeEnds;
    written.remove_prefix(close + 1);
  }
}

std::string withBackticks(std::string_view sentence) {
  std::string written;
  for (const TextRun& run : runsOf(sentence))
    written += run.isCode ? '`' + std::string{run.text} + '`' : std::string{run.text};
  return written;
}

std::string withoutMarks(std::string_view sentence) {
  std::string plain;
  for (const TextRun& run : runsOf(sentence)) plain += run.text;
  return plain;
}

std::vector<TextRun> runsOf(std::string_view sentence) {
  std::vector<TextRun> runs;
  for (int depth = 0; !sentence.empty();) {
    const std::size_t begins = sentence.find(codeBegins);
    const std::size_t mark = std::min({begins, sentence.find(codeEnds), sentence.size()});
    if (mark > 0) runs.push_back({sentence.substr(0, mark), depth > 0});
    depth = std::max(depth + (mark == begins ? 1 : -1), 0);
    sentence.remove_prefix(std::min(mark + codeBegins.size(), sentence.size()));
  }
  return runs;
}

}  // namespace moonscope

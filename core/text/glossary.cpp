#include "core/text/glossary.h"

#include <algorithm>
#include <cctype>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

// Chinese has no spaces, so only Latin letters make a word go on.
bool isLatinAt(std::string_view text, std::size_t at) {
  return at < text.size() &&
         (std::isalpha(convert<unsigned char>(text[at])) != 0 || text[at] == '_');
}

bool standsAt(std::string_view sentence, std::size_t at, std::string_view form) {
  const auto lower = [](char letter) { return std::tolower(convert<unsigned char>(letter)); };
  return std::ranges::equal(sentence.substr(at, form.size()), form, {}, lower, lower) &&
         !(isLatinAt(form, 0) &&
           (isLatinAt(sentence, at - 1) || isLatinAt(sentence, at + form.size())));
}

}  // namespace

std::optional<Term> termAt(std::string_view sentence, std::size_t offset, const Text& text) {
  std::optional<Term> longest;
  for (const std::string_view entry : text.section("glossary.")) {
    std::string_view forms = entry.substr(0, entry.find('\n'));
    const Term term{forms.substr(0, forms.find('|')), entry.substr(forms.size() + 1)};
    while (!forms.empty()) {
      const std::string_view form = forms.substr(0, forms.find('|'));
      forms.remove_prefix(std::min(form.size() + 1, forms.size()));
      if (longest && longest->length >= form.size()) continue;
      for (std::size_t at = offset + 1 - std::min(form.size(), offset + 1); at <= offset; ++at) {
        if (standsAt(sentence, at, form)) longest = {term.name, term.meaning, at, form.size()};
      }
    }
  }
  return longest;
}

}  // namespace moonscope

#include "app/workbench/actions/addresses.h"

#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/opening.h"
#include "app/workbench/actions/saving.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr const char* linkedName = "linked.lua";

Result<Opening> linkedOpening(const Workbench& bench, const Link& link) {
  const std::string name = link.name.value_or("").empty() ? linkedName : *link.name;
  if (link.script) return linkedScript(name, *link.script);
  if (link.name && !link.lesson)
    return Failure{bench.text()("window.link_lacks_file", fmt::arg("name", displayable(name)))};
  if (!link.lesson) return exampleOpening(bench);
  for (const Lesson& lesson : bench.lessons()) {
    if (lesson.id == *link.lesson) return openingOf(lesson);
  }
  return Failure{bench.text()("window.link_no_lesson",
                              fmt::arg("lesson", displayable(link.lesson->substr(0, 40))))};
}

Result<> follow(Workbench& bench, const Link& link) {
  Result<Opening> opening = linkedOpening(bench, link);
  if (!opening) return opening.failure();
  (*opening).draft.emplace();
  (*opening).place = link;
  leaveScript(bench, [&bench, opening] {
    const bool displaces =
        bench.script().edited() ||
        std::ranges::count(orphanedDrafts(bench), opening->key, &Orphan::key) > 0;
    bench.overlay() = std::monostate{};
    bench.setMode(bench.mode().leaving(Activity::Predict));
    replaceScript(bench, *opening);
    if (displaces) bench.tell("window.drafts_wait");
  });
  return {};
}

// The link has only the text, so the page also notes whose text it is.
Result<> reopen(Workbench& bench, const Link& link, const PageAddress& address) {
  for (const Orphan& orphan : orphanedDrafts(bench)) {
    if (orphan.file == address.draft) return openDraftAt(bench, orphan, link);
  }
  const bool wasFile = address.key.starts_with('/');
  if (wasFile && std::filesystem::exists(address.key))
    return readAndOpen(bench, {.file = address.key, .place = link});
  Opening ground = groundOf(bench, address.key);
  ground.place = link;
  if (link.script ? *link.script == ground.text : !link.lesson && !ground.text.empty())
    return openScript(bench, ground);
  Result<> followed = follow(bench, link);
  if (!wasFile) return followed;
  if (!followed) return notKept(bench, address.key);
  bench.notices().report(notKept(bench, address.key));
  return {};
}

}  // namespace

Result<> openLink(Workbench& bench, const PageAddress& address) {
  const Result<Link> link = parseLink(address.link, bench.text());
  if (!link) return link.failure();
  if (link->language && link->language != bench.text().language())
    bench.notices().report(bench.setLanguage(*link->language));
  return address.key.empty() ? follow(bench, *link) : reopen(bench, *link, address);
}

}  // namespace moonscope::window

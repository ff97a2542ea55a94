#include "app/workbench/actions/sharing.h"

#include "app/workbench/actions/saving.h"
#include "core/platform/files.h"

namespace moonscope::window {
namespace {

// Encoded it is at most three times as long, which every browser takes.
constexpr std::size_t longestLinkedScript = 20'000;

bool needsMoreThanLink(const Workbench& bench, const Link& link) {
  return (bench.run() && bench.run()->usesModules()) ||
         (bench.lesson() != nullptr && !link.lesson) ||
         (bench.mode().rival() != nullptr && !link.rival);
}

}  // namespace

Link linkToHere(const Workbench& bench) {
  const RunOptions& options = bench.options();
  Link link{.version = options.version, .seed = options.seed, .language = bench.text().language()};
  const Lesson* lesson = bench.script().edited() ? nullptr : bench.lesson();
  const bool bundled = lesson != nullptr && !isUsersOwn(*lesson);
  const std::string& script = bench.script().editor.bytes();
  (bundled ? link.lesson : link.name) = bundled ? lesson->id : bench.script().name;
  if (!bundled && !bench.script().isTrace && script.size() <= longestLinkedScript)
    link.script = script;
  if (const Rival* rival = bench.mode().rival()) link.rival = rival->version;
  link.predicts = bench.mode().predicts();
  link.topics = {bench.mode().topic()};
  // A step's number holds only for the run that the rest of the link describes.
  const Run* run = bench.run().get();
  if (run != nullptr && !bench.stale() && bench.tasks().find(TaskKind::Load) == nullptr) {
    if (run->page() != Guide::Page::Question) link.step = run->visibleStep();
    link.ended = run->playback.atEnd();
    for (const Topic topic : allTopics) {
      if (topic != Topic::Tables && topic != link.topics[0] && run->trace->info.topics.has(topic))
        link.topics.push_back(topic);
    }
  }
  if (link.topics == std::vector{bundled ? lesson->topic : Topic::Tables}) link.topics.clear();
  return link;
}

void copyLink(Workbench& bench) {
  const Link link = linkToHere(bench);
  if (!link.lesson && !link.script) {
    return bench.notices().report(Failure{
        bench.text()("window.link_too_long", fmt::arg("most", grouped(longestLinkedScript)))});
  }
  const std::string& address = bench.browser()->address;
  bench.surroundings().clipboard.set(address + '#' + fragmentOf(link));
  const Text& text = bench.text();
  std::string words =
      text[address.starts_with("file:") ? "window.link_copied_local" : "window.link_copied"];
  if (needsMoreThanLink(bench, link)) words += '\n' + text["window.link_partial"];
  bench.notices().show({words, Notice::Kind::Lasting});
}

void savePageForClass(Workbench& bench) {
  const auto page = bytesOnDisk(bench.surroundings().assets.string() + "-web/moonscope.html");
  if (!page) return bench.notices().report(Failure{bench.text()["window.page_missing"]});
  chooseFile(bench, bench.text()["window.save_page"], "moonscope.html",
             [&bench, page](const std::filesystem::path& path) {
               Result<> written = writeBytes(path, *page);
               if (written) bench.tell("window.saved", fmt::arg("file", path.string()));
               return written;
             });
}

}  // namespace moonscope::window

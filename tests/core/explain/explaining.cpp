#include "tests/core/explain/explaining.h"

namespace moonscope::test {

std::filesystem::path sourceAssets() { return sourceFolder() / "assets"; }

const Text& english() {
  static const Text text = *Text::load(sourceAssets(), Language::English);
  return text;
}

const Text& chinese() {
  static const Text text = *Text::load(sourceAssets(), Language::Chinese);
  return text;
}

std::string puzzle(std::string_view name) {
  return readFile(dataFolder() / "puzzles" / fmt::format("{}.lua", name));
}

bool isTried(LuaVersion version) {
  return sanitized ? version == LuaVersion::Lua54 : version <= installedVersions().back();
}

SharedTrace runWith(std::string_view script, const std::vector<Topic>& topics, LuaVersion version) {
  RunOptions options;
  options.version = version;
  for (const Topic topic : topics) options.topics.add(topic);
  return run(script, options);
}

void forEachMoment(const SharedTrace& trace,
                   const std::function<void(const Moment&, Replay&)>& visit, Topic topic) {
  Replay replay{trace};
  for (auto step = replay.events().nextShown({topic}, {}); step;
       step = replay.events().nextShown({topic}, *step)) {
    replay.seek(*step);
    visit(replay.moment(), replay);
  }
}

std::string transcript(const SharedTrace& trace, const Text& text, Topic topic) {
  std::string lines;
  forEachMoment(
      trace,
      [&](const Moment& moment, Replay& replay) {
        const Narration told = narrate(moment, replay.events(), text, Detail::WordsOnly);
        lines += fmt::format("{}. {} {}\n", told.title, told.body, told.aside);
      },
      topic);
  return lines;
}

}  // namespace moonscope::test

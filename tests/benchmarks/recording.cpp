// Recording, against plain Lua, an empty hook and the proxy logger.
#include <fmt/core.h>

#include "tests/benchmarks/measure.h"

namespace moonscope::test {
namespace {

constexpr int rounds = 3;

// The best of each, with the contenders taking turns so that they meet the same machine.
std::map<std::string, Cost> race(const std::map<std::string, std::function<Cost()>>& contenders) {
  std::map<std::string, Cost> best;
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [name, run] : contenders) {
      const Cost cost = run();
      if (round == 0 || cost.milliseconds < best[name].milliseconds) best[name] = cost;
    }
  }
  return best;
}

std::function<Cost()> recording(const std::string& name, int size, Topic topic = Topic::Tables) {
  RunOptions options;
  options.arguments = {std::to_string(size)};
  options.topics.add(topic);
  return [=] { return costInChild([&] { recordNamed(name, options); }); };
}

Figures againstBaselines(const std::string& name, int size, bool logged) {
  const auto command = [&](const std::string& start, const char* beforeArguments = "") {
    const std::string line =
        fmt::format("{} '{}' {} {}", start, scriptNamed(name).string(), beforeArguments, size);
    return [=] { return costOfCommand(line); };
  };
  std::map<std::string, std::function<Cost()>> contenders{
      {"store", recording(name, size)},
      {"profile", command(PROGRAM " profile --timeout 120", "--")},
      {"plain", command("lua5.4")},
      {"hook", command("lua5.4 -e \"package.loadlib('" EMPTY_HOOK "', 'luaopen_empty_hook')()\"")}};
  if (logged)
    contenders["logger"] =
        command("lua5.4 '" + (dataFolder() / "tools/proxy-logger.lua").string() + "'");
  std::map<std::string, Cost> best = race(contenders);

  const Cost store = best["store"];
  Figures figures{{"store_ms", store.milliseconds},
                  {"store_mb", store.megabytes},
                  {"profile_ms", best["profile"].milliseconds},
                  {"x_plain", store.milliseconds / best["plain"].milliseconds},
                  {"profile_x_plain", best["profile"].milliseconds / best["plain"].milliseconds},
                  {"x_hook", store.milliseconds / best["hook"].milliseconds}};
  if (logged) {
    figures["x_logger"] = store.milliseconds / best["logger"].milliseconds;
    figures["profile_x_logger"] = best["profile"].milliseconds / best["logger"].milliseconds;
    figures["memory_x_logger"] = store.megabytes / best["logger"].megabytes;
  }
  return figures;
}

// Plain Lua is there because a large table costs it more than ten small ones, too.
Figures tenfold(const std::string& name, int size) {
  const auto plain = [&](int count) {
    return [=] {
      return costOfCommand(fmt::format("lua5.4 '{}' {}", scriptNamed(name).string(), count));
    };
  };
  std::map<std::string, Cost> best = race({{"small", recording(name, size / 10)},
                                           {"large", recording(name, size)},
                                           {"plain small", plain(size / 10)},
                                           {"plain large", plain(size)}});
  return {{"time_x", best["large"].milliseconds / best["small"].milliseconds},
          {"plain_time_x", best["plain large"].milliseconds / best["plain small"].milliseconds},
          {"memory_x", best["large"].megabytes / best["small"].megabytes}};
}

// Scripts that invite quadratic work, through a command. Plain Lua is quadratic on two-logs too.
Figures tenfoldCommand(const std::string& command, const std::string& name, int size) {
  const TemporaryFolder folder;
  const auto result = [&](int count) { return folder / std::to_string(count); };
  const auto ours = [&](int count) {
    return [&, count] {
      return costOfCommand(fmt::format(PROGRAM " {} '{}' -o '{}' -- {}", command,
                                       scriptNamed(name).string(), result(count).string(), count));
    };
  };
  std::map<std::string, Cost> best = race({{"small", ours(size / 10)}, {"large", ours(size)}});
  return {{"ms", best["large"].milliseconds},
          {"time_x", best["large"].milliseconds / best["small"].milliseconds},
          {"bytes_x", convert<double>(file_size(result(size))) /
                          convert<double>(file_size(result(size / 10)))}};
}

// It must end at a limit.
Figures runaway(const std::string& script) {
  const Cost cost = costInChild([&] {
    RunOptions options;
    options.limits.time = std::chrono::minutes(2);
    if (run(script, options)->outcome.ending != Ending::MemoryLimit)
      throw std::runtime_error(script);
  });
  return {{"ms", cost.milliseconds}, {"mb", cost.megabytes}};
}

Figures withTopic(Topic topic) {
  constexpr int records = 200;
  std::map<std::string, Cost> best = race(
      {{"tables", recording("dkjson", records)}, {"topic", recording("dkjson", records, topic)}});
  RunOptions options;
  options.topics.add(topic);
  return {{"ms", best["topic"].milliseconds},
          {"mb", best["topic"].megabytes},
          {"x_tables", best["topic"].milliseconds / best["tables"].milliseconds},
          {"lesson_ms", costInChild([&] { recordNamed("07-relocation", options); }).milliseconds}};
}

struct Workload {
  const char* name;
  int size;
  bool logged;  // the logger watches only a plain table in the global t
};

}  // namespace

void addRecordingRows() {
  for (const Workload& each : {Workload{"append", 1'000'000, true},
                               {"queue", 1'000'000, true},
                               {"string-keys", 1'000'000, true},
                               {"small-objects", 300'000, false},
                               {"dkjson", 10'000, false},
                               {"graph", 60'000, false},
                               {"word-count", 500'000, false}}) {
    addRow(fmt::format("record/{}", each.name),
           [=] { return againstBaselines(each.name, each.size, each.logged); });
    addRow(fmt::format("tenfold/{}", each.name), [=] { return tenfold(each.name, each.size); });
  }
  for (const auto& [command, name, size] : std::vector<std::tuple<std::string, std::string, int>>{
           {"profile", "peak-then-garbage", 500'000},
           {"profile", "line-hook", 1'000'000},
           {"profile", "count-hook", 1'000'000},
           {"trace", "finalizers", 50'000},
           {"trace", "two-logs", 12'000},
           {"compare --lua 5.3,5.4", "long-key", 200'000}}) {
    addRow("linear/" + name, [command = command, name = name, size = size] {
      return tenfoldCommand(command, name, size);
    });
  }
  addRow("runaway/tables", [] { return runaway("local t = {} while true do t[#t + 1] = {} end"); });
  addRow("runaway/integers", [] { return runaway("local t = {} for i = 1, 1e9 do t[i] = i end"); });
  addRow("runaway/keys",
         [] { return runaway("local t = {} for i = 1, 1e9 do t['k' .. i] = i end"); });
  for (const Topic topic : allTopics) {
    if (topic == Topic::Tables) continue;
    addRow(fmt::format("topic/{}", namesOf(topic).at(ordinal(topic))),
           [=] { return withTopic(topic); });
  }
}

}  // namespace moonscope::test

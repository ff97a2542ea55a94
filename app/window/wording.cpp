#include "app/window/wording.h"

#include "app/window/workbench.h"

namespace moonscope::window {

std::string abbreviated(std::uint64_t number) {
  auto scaled = convert<double>(number);
  std::string_view units = " kMGT";
  for (; scaled >= 999.5 && units.size() > 1; scaled /= 1000) units.remove_prefix(1);
  return fmt::format("{:.3g}{}", scaled, units.front());
}

// How many steps are left would hint at a prediction's answer.
std::string stepCount(const Workbench& bench) {
  const Run& run = *bench.run;
  return bench.text(run.predictor ? "window.step" : "window.step_of",
                    fmt::arg("step", grouped(run.visibleStep().number)),
                    fmt::arg("last", grouped(run.trace->lastStep().number)));
}

std::string score(const Workbench& bench) {
  const Predictor& predictor = *bench.run->predictor;
  return bench.text("window.score", fmt::arg("right", predictor.right()),
                    fmt::arg("answered", predictor.answered()));
}

}  // namespace moonscope::window

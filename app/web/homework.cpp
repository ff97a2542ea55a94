// Homework is folders of files, which a page cannot write.
#include "app/workbench/actions/teach_menu.h"

namespace moonscope::window {

std::vector<MenuItem> homeworkItems(Workbench& bench) {
  const Text& text = bench.text();
  return {{text["homework.assign_item"], {}, text["window.desktop_only"]},
          {text["homework.mark_item"], {}, text["window.desktop_only"]}};
}

}  // namespace moonscope::window

#include "app/workbench/overlays.h"

#include <utility>

#include "app/ui/keys.h"
#include "core/model/events.h"
#include "core/platform/paths.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

void moveHighlight(Overlay& overlay, Direction direction) {
  std::visit(
      Overloaded{
          [&](Menu& menu) {
            menu.highlighted = nextInRing(menu.highlighted, menu.items.size(), direction);
          },
          [&](Form& form) {
            form.focused =
                nextInRing(form.focused, form.fields.size() + form.switches.size(), direction);
            if (form.focused < form.fields.size() && form.fields[form.focused].rows == 0)
              form.fields[form.focused].editor.buffer.selectAll();
          },
          [&](FileChooser& chooser) {
            if (chooser.entries().empty()) return;
            chooser.select(nextInRing(chooser.selected, chooser.entries().size(), direction));
          },
          [](auto& /*other*/) {}},
      overlay);
}

void moveToHeading(Menu& menu, Direction direction) {
  std::optional<std::size_t> index = menu.highlighted;
  for (std::size_t tried = 0; tried < menu.items.size(); ++tried) {
    index = nextInRing(index, menu.items.size(), direction);
    if (menu.items[*index].heading.empty()) continue;
    menu.highlighted = index;
    return;
  }
}

}  // namespace

std::size_t nextInRing(std::optional<std::size_t> index, std::size_t count, Direction direction) {
  const bool down = direction == Direction::Forward;
  if (!index) return down ? 0 : count - 1;
  return (*index + (down ? 1 : count - 1)) % count;
}

Form::FieldId Form::addField(std::string label, std::string text) {
  fields.push_back({std::move(label), Editor{Editing::OneLine, std::move(text)}});
  fields.back().editor.buffer.selectAll();
  return FieldId{convert<std::uint32_t>(fields.size() - 1)};
}

Form::FieldId Form::addParagraph(std::string label, std::string text, std::size_t rows) {
  const FieldId id = addField(std::move(label), std::move(text));
  fields.back().rows = rows;
  TextBuffer& buffer = fields.back().editor.buffer;
  buffer.moveTo(buffer.bytes().size());
  return id;
}

Form::SwitchId Form::addSwitch(Switch added) {
  switches.push_back(std::move(added));
  return SwitchId{convert<std::uint32_t>(switches.size() - 1)};
}

FileChooser::FileChooser(Purpose purpose, const fs::path& start)
    : purpose_(purpose), extension_(start.extension()) {
  enter(start.parent_path());
  name.setText(start.filename().string());
  name.buffer.selectAll();
}

void FileChooser::enter(const fs::path& folder) {
  std::error_code fault;
  const fs::path target = fs::canonical(folder.empty() ? "." : folder, fault);
  fs::directory_iterator files(target, fault);
  error = fault ? folder.string() + ": " + fault.message() : "";
  if (fault) return;
  folder_ = target;
  selected.reset();
  entries_.clear();
  for (; files != fs::directory_iterator{}; files.increment(fault)) {
    const Entry entry{files->path().filename().string(), files->is_directory(fault)};
    const fs::path type = files->path().extension();
    const bool wanted = purpose_ == Purpose::Save ? type == extension_
                        : purpose_ == Purpose::ClassList
                            ? type == ".csv" || type == ".tsv" || type == ".txt"
                            : purpose_ == Purpose::Open && (type == ".lua" || type == ".json");
    if (!entry.name.starts_with('.') && (entry.folder || wanted)) entries_.push_back(entry);
  }
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return a.folder != b.folder ? a.folder : a.name < b.name;
  });
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {"..", true});
}

void FileChooser::select(std::size_t entry) {
  selected = entry;
  if (entries_[entry].folder) return;
  name.setText(entries_[entry].name);
  name.buffer.selectAll();
}

fs::path FileChooser::typedPath() const {
  const bool fromHome = name.bytes().starts_with("~/");
  return fromHome ? homeFolder() / name.bytes().substr(2) : folder_ / name.bytes();
}

std::optional<fs::path> FileChooser::accept() {
  std::error_code ignored;
  if (selected && entries_[*selected].folder) {
    enter(folder_ / entries_[*selected].name);
    return std::nullopt;
  }
  if (purpose_ == Purpose::Folder && name.bytes().empty()) return folder_;
  if (fs::is_directory(typedPath(), ignored)) {
    enter(typedPath());
    name.setText("");
    return std::nullopt;
  }
  if (purpose_ != Purpose::Save) return typedPath();
  if (!typedPath().has_extension()) name.setText(name.bytes() + extension_.string());
  if (!fs::exists(typedPath(), ignored) || asksToReplace()) return typedPath();
  warned_ = typedPath();
  return std::nullopt;
}

// What an overlay does may open the next one, so it is taken out first.
void confirm(Overlay& overlay) {
  Overlay taken = std::exchange(overlay, std::monostate{});
  const auto succeeded = [](const Result<>& result, std::string& error) {
    if (!result) error = result.failure().message;
    return bool{result};
  };
  const bool closes =
      std::visit(Overloaded{[](Menu& menu) {
                              if (!menu.highlighted || !menu.items[*menu.highlighted].action)
                                return false;
                              menu.items[*menu.highlighted].action();
                              return true;
                            },
                            [&](Form& form) { return succeeded(form.submit(form), form.error); },
                            [&](FileChooser& chooser) {
                              const std::optional<fs::path> path = chooser.accept();
                              return path && succeeded(chooser.submit(*path), chooser.error);
                            },
                            [](auto& /*other*/) { return true; }},
                 taken);
  if (!closes) overlay = std::move(taken);
}

void press(Overlay& overlay, KeyPress key, const Clipboard& clipboard) {
  Form* form = std::get_if<Form>(&overlay);
  Menu* menu = std::get_if<Menu>(&overlay);
  if (key.key == keys::escape || key.key == keys::f1) {
    const auto isTyped = [](const Form::Field& field) { return field.editor.buffer.canUndo(); };
    if (form != nullptr && !form->beforeDiscarding.empty() &&
        form->error != form->beforeDiscarding && std::ranges::any_of(form->fields, isTyped)) {
      form->error = form->beforeDiscarding;
    } else {
      overlay = std::monostate{};
    }
  } else if (key.key == keys::enter) {
    confirm(overlay);
  } else if (key.key == keys::up || key.key == keys::down || key.key == keys::tab) {
    const bool back = key.key == keys::up || hasShift(key);
    moveHighlight(overlay, back ? Direction::Backward : Direction::Forward);
  } else if (menu != nullptr && (key.key == keys::left || key.key == keys::right)) {
    moveToHeading(*menu, key.key == keys::left ? Direction::Backward : Direction::Forward);
  } else if (Editor* editor = focusedEditor(overlay)) {
    if (auto* chooser = std::get_if<FileChooser>(&overlay)) chooser->selected.reset();
    editor->press(key, clipboard);
  } else if (form != nullptr && key.key == ' ') {
    bool& on = form->switches[form->focused - form->fields.size()].on;
    on = !on;
  }
}

Editor* focusedEditor(Overlay& overlay) {
  if (auto* chooser = std::get_if<FileChooser>(&overlay)) return &chooser->name;
  auto* form = std::get_if<Form>(&overlay);
  return form != nullptr && form->focused < form->fields.size()
             ? &form->fields[form->focused].editor
             : nullptr;
}

}  // namespace moonscope::window

// What can lie over the panels. One is open at a time, and takes all keys.
#pragma once

#include "app/ui/editor/editor.h"
#include "core/base/index.h"
#include "core/base/result.h"
#include "core/trace/event_reader.h"

namespace moonscope::window {

struct MenuItem {
  std::string label;
  std::function<void()> action;  // none greys it out
  std::string hint;              // its key, or a remark
  bool checked = false;
  bool startsGroup = false;
  std::string heading;  // over it, and over those that follow
};

// With a question it is a dialog, and the items are the answers.
struct Menu {
  bool asks() const { return !question.empty(); }

  Point at;
  std::vector<MenuItem> items;
  std::optional<std::size_t> highlighted;
  std::string title;
  std::string question;
};

struct Form {
  struct Field {
    std::string label;
    Editor editor;
    std::size_t rows = 0;  // under its label, as wide as the form; 0 is a short one beside it
  };
  struct Switch {
    std::string label;
    std::string note;
    bool on = false;
  };

  using FieldId = Index<Field>;
  using SwitchId = Index<Switch>;

  FieldId addField(std::string label, std::string text);
  FieldId addParagraph(std::string label, std::string text, std::size_t rows);
  SwitchId addSwitch(Switch added);
  const Field& field(FieldId id) const { return fields.at(id.value); }
  bool isOn(SwitchId id) const { return id && switches.at(id.value).on; }

  std::string title;
  std::string confirm;
  std::string note;  // under the fields
  std::vector<Field> fields;
  std::vector<Switch> switches;
  // A failure keeps the form open, and is shown in it.
  std::function<Result<>(const Form&)> submit;
  std::size_t focused = 0;  // counting the fields, and then the switches
  std::string error;
  // With a text, the first Esc after typing shows that, and leaves the form open.
  std::string beforeDiscarding;
};

class FileChooser {
 public:
  enum class Purpose : std::uint8_t { Open, Save, ClassList, Folder };
  struct Entry {
    std::string name;
    bool folder = false;
  };

  // `start` is a folder and a file name, which may be empty. Its extension is the one to save with.
  FileChooser(Purpose purpose, const std::filesystem::path& start);

  Purpose purpose() const { return purpose_; }
  const std::filesystem::path& folder() const { return folder_; }
  const std::vector<Entry>& entries() const { return entries_; }

  void enter(const std::filesystem::path& folder);
  void select(std::size_t entry);
  // The file, unless the name was a folder's, or needs a second yes because it would be replaced.
  std::optional<std::filesystem::path> accept();
  bool asksToReplace() const { return warned_ == typedPath(); }

  std::string title;
  std::function<Result<>(const std::filesystem::path&)> submit;
  Editor name;
  std::optional<std::size_t> selected;
  std::string error;

 private:
  std::filesystem::path typedPath() const;

  Purpose purpose_;
  std::filesystem::path folder_;
  std::filesystem::path extension_;
  std::optional<std::filesystem::path> warned_;
  std::vector<Entry> entries_;
};

struct Help {};

struct Report {
  std::string title;
  std::vector<std::string> paragraphs;
};

using Overlay = std::variant<std::monostate, Menu, Form, FileChooser, Help, Report>;

// Where Up or Down leads in a list.
std::size_t nextInRing(std::optional<std::size_t> index, std::size_t count, Direction direction);

// Enter, or a click on what the overlay has chosen. It closes unless that fails.
void confirm(Overlay& overlay);
void press(Overlay& overlay, KeyPress key, const Clipboard& clipboard);
Editor* focusedEditor(Overlay& overlay);

}  // namespace moonscope::window

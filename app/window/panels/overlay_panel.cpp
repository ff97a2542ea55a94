// Menus, forms, the file chooser, reports and the list of keys.
#include <cmath>

#include "app/ui/editor/text_views.h"
#include "app/window/panels/panels.h"

namespace moonscope::window {
namespace {

enum class Choice : std::uint8_t { None, Confirm, Close };
enum class Behind : std::uint8_t { Unchanged, Dimmed };

constexpr float dialogMargin = 22;
constexpr float dialogRowHeight = 32;  // the title, or the buttons
constexpr float widestMenu = 640;
constexpr std::size_t longestColumn = 16;
constexpr Point chooserSize{640, 560};
constexpr Point helpSize{1500, 580};

// Draws the box, with all around it a way to close it.
bool drawBox(const Ui& ui, Rect box, Behind behind) {
  if (behind == Behind::Dimmed) ui.fill(ui.screen(), faded(ui.theme.backdrop, 0.7F));
  ui.fill(box.inset(-3, -2).moved({0, 4}), {0, 0, 0, 40}, 12);
  ui.frame(box, ui.theme.panel, ui.theme.border, 9);
  return ui.anyPress() && !box.contains(ui.mouse());
}

struct MenuRow {
  std::size_t item = 0;
  enum class Shows : std::uint8_t { Label, Heading } shows = Shows::Label;
};
using MenuColumn = std::vector<MenuRow>;

// A second column begins at the first heading of the second half.
std::vector<MenuColumn> columnsOf(const Menu& menu, std::size_t most) {
  std::vector<MenuColumn> columns(1);
  for (std::size_t item = 0; item < menu.items.size(); ++item) {
    if (!menu.items[item].heading.empty()) {
      if (columns.size() < most && 2 * item >= menu.items.size()) columns.emplace_back();
      columns.back().push_back({item, MenuRow::Shows::Heading});
    }
    columns.back().push_back({item});
  }
  return columns;
}

// Whether it was clicked.
bool drawMenuRow(Ui& ui, const Menu& menu, MenuRow shown, Rect row) {
  const MenuItem& item = menu.items[shown.item];
  if (shown.shows == MenuRow::Shows::Heading) {
    ui.label(row.inset(10, 0), item.heading, bold(14, ui.theme.accent));
    return false;
  }
  if (item.startsGroup && shown.item > 0) ui.rule({row.left + 6, row.top, row.width - 12, 1});
  const bool clicked =
      item.action && ui.row(row.inset(0, 1), chosenIf(menu.highlighted == shown.item)).clicked;
  const Rect sign = row.cutLeft(28);
  if (item.checked) ui.tick(sign.centre(), 10, ui.theme.accent);
  row.cutRight(12);
  const Color ink = item.action ? ui.theme.text : faded(ui.theme.muted, 0.6F);
  ui.labelLeft(row, item.label, sans(15, ink), 16);
  ui.labelRight(row, item.hint, ui.small);
  return clicked;
}

Choice drawMenu(Ui& ui, Menu& menu) {
  float across = 60;
  for (const MenuItem& item : menu.items) {
    across = std::max({across, ui.width(item.heading, ui.body),
                       ui.width(item.label, ui.body) + ui.width(item.hint, ui.small) + 28});
  }
  across = std::min(across + 50, widestMenu);
  Rect room = ui.screen().inset(8, 8);
  room.cutTop(40);
  const std::vector<MenuColumn> columns =
      columnsOf(menu, menu.items.size() > longestColumn && 2 * across + 12 <= room.width ? 2 : 1);
  const auto count = convert<float>(std::max(columns.front().size(), columns.back().size()));
  const float rowHeight = std::clamp(std::floor((room.height - 13) / count), 26.0F, 31.0F);
  const float down = std::min(count * rowHeight + 13, room.height);
  Rect box =
      Rect{menu.at.x, menu.at.y, across * convert<float>(columns.size()) + 12, down}.keptIn(room);
  Choice choice = drawBox(ui, box, Behind::Unchanged) ? Choice::Close : Choice::None;
  box = box.inset(6, 6);
  for (const MenuColumn& rows : columns) {
    std::optional<std::size_t> current;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      if (menu.highlighted == rows[index].item) current = index;
    }
    ui.list(&rows == columns.data() ? "menu" : "rest of menu", box.cutLeft(across), rows.size(),
            rowHeight, current, [&](std::size_t index, Rect row) {
              if (!drawMenuRow(ui, menu, rows[index], row)) return;
              menu.highlighted = rows[index].item;
              choice = Choice::Confirm;
            });
  }
  return choice;
}

// No answer is highlighted at first, so a stray Enter chooses nothing.
Choice drawAskingMenu(Ui& ui, Menu& menu) {
  constexpr float across = 520;
  constexpr float rowHeight = 42;
  const float answers = convert<float>(menu.items.size()) * rowHeight;
  const float down = 84 + ui.height(menu.question, across - 2 * dialogMargin, ui.body) + answers;
  Rect box = around(ui.screen().centre(), across, down).keptIn(ui.screen());
  drawBox(ui, box, Behind::Dimmed);
  box = box.inset(dialogMargin, 16);
  ui.label(box.cutTop(dialogRowHeight, 8), menu.title, ui.title);
  Rect rows = box.cutBottom(answers);
  ui.paragraph(box, menu.question, ui.body);
  Choice choice = Choice::None;
  for (std::size_t index = 0; index < menu.items.size(); ++index) {
    const Rect row = rows.cutTop(rowHeight).inset(0, 3);
    ui.frame(row, {}, menu.highlighted == index ? ui.theme.accent : ui.theme.border);
    if (ui.row(row, chosenIf(menu.highlighted == index)).clicked) {
      menu.highlighted = index;
      choice = Choice::Confirm;
    }
    Rect words = row.inset(12, 0);
    ui.label(words, menu.items[index].label, ui.body);
    ui.labelRight(words, menu.items[index].hint, ui.small);
  }
  return choice;
}

// Draws the title, the buttons and any error, and leaves `box` as the room between them.
Choice drawDialog(Ui& ui, Rect& box, const std::string& title, const std::string& confirm,
                  const std::string& error) {
  const Pen errorPen = sans(14, ui.theme.bad);
  const float errorHeight = ui.height(error, box.width - 2 * dialogMargin, errorPen);
  box.height += errorHeight;
  box = box.keptIn(ui.screen());
  drawBox(ui, box, Behind::Dimmed);
  box = box.inset(dialogMargin, 16);
  ui.label(box.cutTop(dialogRowHeight, 10), title, ui.title);
  Rect buttons = box.cutBottom(dialogRowHeight, 10);
  const bool confirmed = ui.buttonRight(buttons, confirm, Look::Chosen);
  const bool cancelled = ui.buttonRight(buttons, ui.text["window.cancel"]);
  Rect words = box.cutBottom(errorHeight);
  ui.paragraph(words, error, errorPen);
  return confirmed ? Choice::Confirm : cancelled ? Choice::Close : Choice::None;
}

Choice drawForm(Ui& ui, Form& form) {
  constexpr float fieldWidth = 170;
  constexpr float labelHeight = 24;
  const auto isWide = [](const Form::Field& field) { return field.rows > 0; };
  const float across = std::ranges::any_of(form.fields, isWide) ? 760 : 500;
  float down = 120 + ui.height(form.note, across - 2 * dialogMargin, ui.note);
  for (const Form::Field& field : form.fields)
    down += 8 + (isWide(field) ? labelHeight + paragraphFieldHeight(field.rows) : 34);
  for (const Form::Switch& each : form.switches)
    down += 36 + ui.height(each.note, across - 2 * dialogMargin, ui.note);
  Rect box = around(ui.screen().centre(), across, down);
  const Choice choice = drawDialog(ui, box, form.title, form.confirm, form.error);
  std::size_t index = 0;
  for (Form::Field& field : form.fields) {
    const FieldLook look{.focused = form.focused == index};
    Rect row = isWide(field) ? box.cutTop(labelHeight) : box.cutTop(34, 8);
    if (isWide(field) ? drawParagraphField(ui, box.cutTop(paragraphFieldHeight(field.rows), 8),
                                           field.editor, look)
                      : drawField(ui, row.cutRight(fieldWidth, 10), field.editor, look))
      form.focused = index;
    ui.label(row, field.label, ui.body);
    ++index;
  }
  for (Form::Switch& each : form.switches) {
    Rect row = box.cutTop(34, 2);
    if (ui.row(row.inset(-8, 0), chosenIf(form.focused == index++)).clicked) each.on = !each.on;
    Rect track = row.cutRight(42, 10).withHeight(22);
    ui.fill(track, each.on ? ui.theme.accent : ui.theme.border, 11);
    ui.fill((each.on ? track.cutRight(22) : track.cutLeft(22)).inset(3, 3), ui.theme.panel, 8);
    ui.label(row, each.label, ui.body);
    ui.paragraph(box, each.note, ui.note);
  }
  ui.paragraph(box, form.note, ui.note);
  return choice;
}

Choice drawReport(Ui& ui, const Report& report) {
  constexpr float across = 760;
  constexpr float gap = 8;
  float down = 84;
  for (const std::string& paragraph : report.paragraphs)
    down += ui.height(paragraph, across - 3 * dialogMargin, ui.body) + gap;
  Rect box = around(ui.screen().centre(), across, std::min(down, ui.screen().height - 60));
  const bool outside = drawBox(ui, box, Behind::Dimmed);
  box = box.inset(dialogMargin, 16);
  Rect header = box.cutTop(dialogRowHeight, gap);
  const bool closed = ui.closeButton(header.cutRight(dialogRowHeight));
  ui.label(header, report.title, ui.title);
  ui.scroll("report", box, 0, [&](Rect& column) {
    for (const std::string& paragraph : report.paragraphs)
      ui.paragraph(column, paragraph, ui.body, gap);
  });
  return outside || closed ? Choice::Close : Choice::None;
}

Choice drawChooser(Ui& ui, FileChooser& chooser) {
  const bool saving = chooser.purpose() == FileChooser::Purpose::Save;
  const bool takesFolder = chooser.purpose() == FileChooser::Purpose::Folder && !chooser.selected &&
                           chooser.name.bytes().empty();
  const bool replacing = chooser.asksToReplace();
  Rect box =
      around(ui.screen().centre(), chooserSize.x, std::min(chooserSize.y, ui.screen().height - 60));
  Choice choice = drawDialog(
      ui, box, chooser.title,
      ui.text[replacing     ? "window.replace"
              : saving      ? "window.save"
              : takesFolder ? "homework.this_folder"
                            : "window.choose"],
      replacing && chooser.error.empty() ? ui.text["window.file_exists"] : chooser.error);
  drawField(ui, box.cutBottom(42, 4).inset(0, 4), chooser.name,
            {.placeholder = ui.text["window.file_hint"]});
  std::string folder = chooser.folder().string();
  const Pen folderPen = mono(14, ui.theme.muted);
  while (ui.width(folder, folderPen) > box.width && folder.find('/', 4) != folder.npos) {
    folder.replace(0, folder.find('/', 4), "…");
  }
  ui.label(box.cutTop(22, 6), folder, folderPen);
  ui.frame(box, {}, faded(ui.theme.border, 0.7F));
  const std::vector<FileChooser::Entry>& entries = chooser.entries();
  ui.list(chooser.folder().c_str(), box.inset(4, 4), entries.size(), 29, chooser.selected,
          [&](std::size_t index, Rect row) {
            const FileChooser::Entry& entry = entries[index];
            const Touch touch = ui.row(row, chosenIf(chooser.selected == index));
            if (touch.pressed) chooser.select(index);
            if (touch.doubleClicked) choice = Choice::Confirm;
            ui.label(row.inset(10, 0), entry.name + (entry.folder ? "/" : ""),
                     sans(15, entry.folder ? ui.theme.accent : ui.theme.text));
          });
  return choice;
}

void drawKeys(const Ui& ui, const CommandGroup& group, Rect& column, float rowHeight) {
  ui.label(column.cutTop(30), ui.text[group.label], bold(15, ui.theme.accent));
  for (const CommandEntry& entry : group.entries) {
    const std::vector<Binding>& bindings = entry.bindings;
    if (bindings.empty()) continue;
    std::string keys = keyName(bindings.front().key);
    if (bindings.size() > 1)
      keys += (bindings.size() > 2 ? " … " : "   ") + keyName(bindings.back().key);
    Rect row = column.cutTop(rowHeight);
    ui.labelRight(row, keys, sans(14, ui.theme.active), 8);
    const std::string& words = ui.text[entry.label];
    ui.label(row, words, ui.shrunk(words, row.width, sans(14.5F, ui.theme.text)));
  }
}

Choice drawHelp(Ui& ui) {
  Rect box = around(ui.screen().centre(), std::min(ui.screen().width - 20, helpSize.x),
                    std::min(ui.screen().height - 20, helpSize.y));
  const bool outside = drawBox(ui, box, Behind::Dimmed);
  box = box.inset(26, 16);
  Rect header = box.cutTop(dialogRowHeight, 4);
  const bool closed = ui.closeButton(header.cutRight(dialogRowHeight));
  ui.label(header, ui.text["window.help"], ui.title);
  ui.squeeze(box.cutBottom(44, 4), ui.text["window.mouse_help"], ui.note);
  constexpr float columnGap = 24;
  const std::vector<CommandGroup>& groups = commandGroups();
  const auto columns = std::ranges::count(groups, false, &CommandGroup::sharesColumn);
  const float across = (box.width + columnGap) / convert<float>(columns) - columnGap;
  std::size_t rows = 0;
  std::size_t mostRows = 0;
  for (const CommandGroup& group : groups) {
    rows = group.entries.size() + (group.sharesColumn ? rows + 1 : 0);
    mostRows = std::max(mostRows, rows);
  }
  Rect column;
  for (const CommandGroup& group : groups) {
    if (!group.sharesColumn) column = box.cutLeft(across, columnGap);
    drawKeys(ui, group, column, (box.height - 34) / convert<float>(mostRows));
  }
  return outside || closed ? Choice::Close : Choice::None;
}

}  // namespace

void drawOverlay(Ui& ui, Overlay& overlay) {
  if (std::holds_alternative<std::monostate>(overlay)) return;
  Choice choice = Choice::None;
  ui.tip("");
  ui.layer("overlay", ui.screen(), [&] {
    choice = std::visit(
        Overloaded{
            [&](Menu& menu) { return menu.asks() ? drawAskingMenu(ui, menu) : drawMenu(ui, menu); },
            [&](Form& form) { return drawForm(ui, form); },
            [&](FileChooser& chooser) { return drawChooser(ui, chooser); },
            [&](Report& report) { return drawReport(ui, report); },
            [&](auto& /*help*/) { return drawHelp(ui); }},
        overlay);
  });
  if (choice == Choice::Close) overlay = std::monostate{};
  if (choice == Choice::Confirm) confirm(overlay);
}

}  // namespace moonscope::window

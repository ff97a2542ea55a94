#include "app/ui/ui.h"

#include <imgui.h>

#include <cmath>

#include "app/scene/prose.h"
#include "app/ui/terms.h"
#include "core/base/index.h"
#include "core/base/numeric.h"

namespace moonscope::window {
namespace {

constexpr float endless = 1e5F;
constexpr ImGuiWindowFlags fixedContent =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void beginChildAt(const char* name, Rect area, ImGuiWindowFlags flags) {
  ImGui::SetCursorScreenPos({area.left, area.top});
  ImGui::BeginChild(name, {std::max(area.width, 1.0F), std::max(area.height, 1.0F)}, false, flags);
}

void endChildAt(float contentHeight) {
  ImGui::SetCursorPos({0, std::max(contentHeight, 0.0F)});
  ImGui::Dummy({0, 0});
  ImGui::EndChild();
}

// Whether this child window was given another value last time.
bool differsFromLastFrame(const char* name, std::size_t value) {
  int& stored = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name), -1);
  const bool differs = stored != convert<int>(value);
  stored = convert<int>(value);
  return differs;
}

}  // namespace

Ui::Ui(Glyphs& glyphs, float density, const scene::Theme& colors, const Text& words,
       const Mouse& mouse)
    : theme(colors), text(words), glyphs_(glyphs), density_(density), mouse_(mouse) {
  for (const auto& [part, color] : {std::pair{ImGuiCol_ScrollbarBg, Color{}},
                                    {ImGuiCol_ScrollbarGrab, faded(theme.border, 0.7F)},
                                    {ImGuiCol_ScrollbarGrabHovered, theme.muted},
                                    {ImGuiCol_ScrollbarGrabActive, theme.accent}}) {
    ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
  }
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({std::ceil(screen().width), std::ceil(screen().height)});
  ImGui::Begin("Moonscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | fixedContent);
}

Ui::~Ui() {
  if (tipBody_.empty() && term_) tip(std::string{term_->meaning}, std::string{term_->name});
  if (!tipBody_.empty()) drawTip();
  ImGui::End();
  if (afterDrawing_) afterDrawing_();
}

Rect Ui::screen() const {
  return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}
Point Ui::mouse() const { return {mouse_.position.x / density_, mouse_.position.y / density_}; }
bool Ui::anyPress() const { return ImGui::IsMouseClicked(ImGuiMouseButton_Left); }

Painter Ui::painter(Point origin) const {
  return {*ImGui::GetWindowDrawList(), glyphs_, density_, origin};
}

void Ui::fill(Rect area, Color color, float radius) const {
  painter()(scene::Box{area, radius, color});
}

void Ui::frame(Rect area, Color fill, Color border, float radius) const {
  painter()(scene::Box{area, radius, fill, {border, 1.2F}});
}

void Ui::tick(Point centre, float size, Color color) const {
  const float half = size / 2;
  painter(centre)(
      scene::Line{{{-half, 0}, {-half / 3, half * 0.7F}, {half, -half * 0.7F}}, {color, size / 7}});
}

void Ui::cross(Point centre, float size, Color color) const {
  const float half = size / 2;
  painter(centre)(scene::Line{{{-half, -half}, {half, half}}, {color, size / 7}});
  painter(centre)(scene::Line{{{-half, half}, {half, -half}}, {color, size / 7}});
}

Pen Ui::legible(Pen pen) const {
  pen.size = std::max(pen.size, leastText);
  return pen;
}

float Ui::width(std::string_view words, Pen pen) const {
  return scene::proseWidth(words, legible(pen), glyphs_);
}

float Ui::label(Rect area, std::string_view words, Pen pen) const {
  const std::string line = scene::shortened(words, area.width, legible(pen), glyphs_);
  Point at = area.centre();
  if (pen.align != Align::Centre) at.x = pen.align == Align::Left ? area.left : area.right();
  write(at, line, pen);
  return width(line, pen);
}

void Ui::write(Point at, std::string_view line, Pen pen) const {
  paint(scene::proseShapes(at, line, legible(pen), glyphs_));
}

void Ui::paint(std::span<const scene::Shape> shapes, Point origin) const {
  painter(origin).paint(shapes);
  if (mouse_.resting || ImGui::IsAnyMouseDown() || !ImGui::IsWindowHovered()) return;
  for (const scene::Shape& shape : shapes) {
    const auto* label = std::get_if<scene::Label>(&shape);
    if (label == nullptr) continue;
    const auto pointed = termUnder(mouse() - origin, *label, text, glyphs_);
    if (!pointed) continue;
    const Rect& word = pointed->rect;
    painter(origin)(scene::Line{{{word.left, word.bottom()}, {word.right(), word.bottom()}},
                                {label->color, 1.2F, 2.5F}});
    term_ = pointed->term;
  }
}

void Ui::labelLeft(Rect& row, std::string_view words, Pen pen, float gap) const {
  row.cutLeft(label(row, words, pen), gap);
}

void Ui::labelRight(Rect& row, std::string_view words, Pen pen, float gap) const {
  row.cutRight(label(row, words, pen.aligned(Align::Right)), gap);
}

Pen Ui::shrunk(std::string_view words, float across, Pen pen) const {
  pen.size *= std::clamp(across / (width(words, pen) + 1), 0.67F, 1.0F);
  return pen;
}

std::vector<std::string> Ui::lines(std::string_view words, float across, Pen pen) const {
  return scene::wrapped(words, across, legible(pen), glyphs_);
}

float Ui::height(std::string_view words, float across, Pen pen) const {
  return convert<float>(lines(words, across, pen).size()) * lineHeight(legible(pen));
}

void Ui::paragraph(Rect& column, std::string_view words, Pen pen, float gap) const {
  for (const std::string& line : lines(words, column.width, pen)) {
    const Rect area = column.cutTop(lineHeight(legible(pen)));
    write({area.left, area.centre().y}, line, pen.aligned(Align::Left));
  }
  if (!words.empty()) column.cutTop(gap);
}

void Ui::squeeze(Rect area, std::string_view words, Pen pen) const {
  constexpr float smallest = 11;
  while (pen.size > smallest && height(words, area.width, pen) > area.height) pen.size -= 1;
  paragraph(area, words, pen);
}

Touch Ui::touch(Rect area, const char* name) const {
  if (area.width <= 0 || area.height <= 0) return {};
  const std::string id = name != nullptr ? name : fmt::format("{:.0f} {:.0f}", area.left, area.top);
  ImGui::SetCursorScreenPos({area.left, area.top});
  const bool released = ImGui::InvisibleButton(id.c_str(), {area.width, area.height});
  const ImGuiIO& io = ImGui::GetIO();
  Touch touch{ImGui::IsItemHovered() && !mouse_.resting, ImGui::IsItemActivated(),
              ImGui::IsItemActive()};
  touch.clicked = released && io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < 64;
  touch.doubleClicked = touch.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  touch.rightClicked = touch.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
  if (touch.held && !touch.pressed) touch.drag = {io.MouseDelta.x, io.MouseDelta.y};
  if (touch.hovered) touch.wheel = io.MouseWheel;
  return touch;
}

void Ui::point(Pointer pointer) const {
  constexpr std::array cursors{ImGuiMouseCursor_Hand, ImGuiMouseCursor_TextInput,
                               ImGuiMouseCursor_ResizeEW, ImGuiMouseCursor_ResizeNS};
  ImGui::SetMouseCursor(cursors.at(ordinal(pointer)));
}

void Ui::tip(std::string words, std::string heading) {
  tipBody_ = std::move(words);
  tipTitle_ = std::move(heading);
}

void Ui::drawTip() const {
  const Pen heading = bold(15, theme.text);
  constexpr float widest = 400;
  float across = std::min(width(tipTitle_, heading), widest) + 1;
  for (const std::string& line : lines(tipBody_, widest, body))
    across = std::max(across, width(line, body) + 1);
  const float down = height(tipTitle_, across, heading) + height(tipBody_, across, body) + 14;
  Rect box{mouse().x + 14, mouse().y + 22, across + 22, down};
  if (box.bottom() > screen().bottom()) box.top = mouse().y - down - 14;
  box = box.keptIn(screen().inset(4, 4));
  beginChildAt("tip", box.inset(-2, -2), fixedContent | ImGuiWindowFlags_NoInputs);
  frame(box, theme.raised, theme.border);
  Rect column = box.inset(11, 7);
  paragraph(column, tipTitle_, heading);
  paragraph(column, tipBody_, body);
  endChildAt(0);
}

float Ui::buttonWidth(std::string_view words) const { return std::ceil(width(words, body)) + 28; }

bool Ui::button(Rect area, std::string_view words, Look look, const std::string& hint) {
  const Touch mouse = touch(area);
  const std::array fills{theme.raised, faded(theme.raised, 0),   theme.accent, theme.good,
                         theme.bad,    faded(theme.raised, 0.4F)};
  const std::array inks{theme.text,  theme.muted, theme.panel,
                        theme.panel, theme.panel, faded(theme.muted, 0.55F)};
  const bool solid = look == Look::Chosen || look == Look::Go || look == Look::Halt;
  Color color = fills.at(ordinal(look));
  if (mouse.hovered && look != Look::Disabled) {
    color = mix(solid ? color : theme.raised, theme.text, mouse.held ? 0.2F : 0.1F);
  }
  fill(area, color, 7);
  label(area, words,
        {solid ? Font::SansBold : Font::Sans, 15, inks.at(ordinal(look)), Align::Centre});
  if (mouse.hovered && !mouse.held && !hint.empty()) tip(hint);
  return mouse.clicked;
}

bool Ui::buttonLeft(Rect& row, std::string_view words, Look look, const std::string& hint) {
  return button(row.cutLeft(buttonWidth(words), 8), words, look, hint);
}

bool Ui::buttonRight(Rect& row, std::string_view words, Look look, const std::string& hint) {
  return button(row.cutRight(buttonWidth(words), 8), words, look, hint);
}

bool Ui::closeButton(Rect area) {
  const bool clicked = button(area, "", Look::Quiet);
  cross(area.centre(), 10, theme.muted);
  return clicked;
}

Touch Ui::row(Rect area, Look look) const {
  const Touch mouse = touch(area);
  const bool selected = look == Look::Chosen;
  if (selected || mouse.hovered) fill(area, faded(theme.accent, selected ? 0.16F : 0.08F), 6);
  return mouse;
}

void Ui::layer(const char* name, Rect area, const std::function<void()>& draw) const {
  beginChildAt(name, area, fixedContent);
  draw();
  endChildAt(0);
}

void Ui::scroll(const char* name, Rect area, std::uint32_t subject,
                const std::function<void(Rect&)>& draw) const {
  beginChildAt(name, area, ImGuiWindowFlags_None);
  if (differsFromLastFrame("subject", subject)) ImGui::SetScrollY(0);
  const float top = area.top - ImGui::GetScrollY();
  Rect column{area.left, top, area.width - ImGui::GetStyle().ScrollbarSize, endless};
  draw(column);
  endChildAt(column.top - top);
}

void Ui::list(const char* name, Rect area, std::size_t count, float rowHeight,
              std::optional<std::size_t> current,
              const std::function<void(std::size_t, Rect)>& drawRow) const {
  beginChildAt(name, area, ImGuiWindowFlags_None);
  const double total = convert<double>(count) * rowHeight;
  double scrolled = std::min<double>(ImGui::GetScrollY(), std::max(total - area.height, 0.0));
  // The rows may have been wrapped anew, or the view cut.
  const bool resized = differsFromLastFrame("size", convert<std::size_t>(area.width + area.height));
  if (current && (differsFromLastFrame("current", *current) || resized)) {
    const double margin = area.height >= 3 * rowHeight ? rowHeight : 0;
    const double top = convert<double>(*current) * rowHeight;
    scrolled = std::max(std::min(scrolled, top - margin), top + rowHeight + margin - area.height);
    scrolled = std::clamp(scrolled, 0.0, std::max(total - area.height, 0.0));
    ImGui::SetScrollY(convert<float>(scrolled));
  }
  const float across = area.width - (total > area.height ? ImGui::GetStyle().ScrollbarSize : 0);
  for (auto index = convert<std::size_t>(scrolled / rowHeight); index < count; ++index) {
    const auto below = convert<float>(convert<double>(index) * rowHeight - scrolled);
    if (below >= area.height) break;
    drawRow(index, {area.left, area.top + below, across, rowHeight});
  }
  endChildAt(convert<float>(total));
}

}  // namespace moonscope::window

#include "app/window/linux/x11_keyboard.h"

#include <GLFW/glfw3.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "app/window/layouts.h"
#include "core/base/numeric.h"

// Last, because Xlib's macros take names such as KeyPress.
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3native.h>
#include <X11/XKBlib.h>

namespace moonscope::window {
namespace {

constexpr const char* noInputMethod = "@im=none";  // dead keys and Compose still work

int doorbell() {
  static const int descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  return descriptor;
}

int placeOf(unsigned keycode) {
  for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key) {
    if (glfwGetKeyScancode(key) == convert<int>(keycode)) return key;
  }
  return GLFW_KEY_UNKNOWN;
}

// For ASCII, a keysym is the character.
char32_t symbolOf(::Display* display, unsigned keycode, unsigned state) {
  KeySym symbol = NoSymbol;
  XkbLookupKeySym(display, convert<KeyCode>(keycode), state, nullptr, &symbol);
  return convert<char32_t>(symbol);
}

Keystroke strokeOf(const XKeyEvent& event) {
  const auto keyA = convert<unsigned>(glfwGetKeyScancode(GLFW_KEY_A));
  const unsigned layoutOnly = XkbBuildCoreState(0, XkbGroupForCoreState(event.state));
  Keystroke stroke{.place = placeOf(event.keycode),
                   .symbol = symbolOf(event.display, event.keycode, event.state),
                   .symbolOfA = symbolOf(event.display, keyA, layoutOnly)};
  for (const auto& [mask, modifier] : {std::pair{ShiftMask, GLFW_MOD_SHIFT},
                                       {ControlMask, GLFW_MOD_CONTROL},
                                       {Mod1Mask, GLFW_MOD_ALT},
                                       {Mod4Mask, GLFW_MOD_SUPER}}) {
    if ((event.state & mask) != 0) stroke.modifiers |= modifier;
  }
  return stroke;
}

}  // namespace

struct X11Keyboard::Connection {
  // The user's input method, or none if it is not running or has ended.
  void openContext() {
    for (const char* choice : {"", noInputMethod}) {
      if (method == nullptr && XSetLocaleModifiers(choice) != nullptr) {
        method = XOpenIM(display, nullptr, nullptr, nullptr);
      }
    }
    if (method == nullptr) return;
    XIMCallback ended{std::bit_cast<XPointer>(this), [](XIM, XPointer self, XPointer) {
                        std::bit_cast<Connection*>(self)->method = nullptr;
                      }};
    XSetIMValues(method, XNDestroyCallback, &ended, nullptr);
    context = XCreateIC(method, XNInputStyle, XIMPreeditNothing | XIMStatusNothing, XNClientWindow,
                        window, XNFocusWindow, window, nullptr);
    if (context != nullptr) XSetICFocus(context);
  }

  // Whether the input method takes the event. Without a caret new keys pass it by, but it must see
  // those that it hands back. Taking its focus away would lose the keys that it still holds.
  bool offer(XEvent& event) {
    const bool isKey = event.type == KeyPress || event.type == KeyRelease;
    const Time time = isKey ? event.xkey.time : 0;
    if (!caret && time > lastKeyTaken) return false;
    if (event.type == KeyPress && isShortcutAfterDeadKey(event.xkey)) return false;
    const bool taken = XFilterEvent(&event, None) == True;
    if (taken && isKey) lastKeyTaken = time;
    return taken;
  }

  // The accent would otherwise go on its letter.
  bool isShortcutAfterDeadKey(XKeyEvent& event) {
    KeySym symbol = NoSymbol;
    XLookupString(&event, nullptr, 0, &symbol, nullptr);
    if (symbol >= XK_Shift_L && symbol <= XK_Hyper_R) return false;
    if ((event.state & ControlMask) != 0) return accentWaits;
    accentWaits = symbol >= XK_dead_grave && symbol <= XK_dead_greek;
    return false;
  }

  std::string textOf(XKeyEvent& event) const {
    std::string text(64, '\0');
    Status status = XBufferOverflow;
    while (status == XBufferOverflow) {
      text.resize(convert<std::size_t>(Xutf8LookupString(
          context, &event, text.data(), convert<int>(text.size()), nullptr, &status)));
    }
    std::erase_if(text, [](unsigned char byte) { return byte < ' ' || byte == '\x7f'; });
    return text;
  }

  // What an input method has composed comes as a press of key 0.
  void take(XKeyEvent& event) {
    const bool composed = event.keycode == 0;
    if (const auto press = composed ? std::nullopt : keyPressOf(strokeOf(event))) {
      input.emplace_back(*press);
    }
    if (!composed && (event.state & (ControlMask | Mod1Mask)) != 0) return;
    if (std::string text = textOf(event); !text.empty()) input.emplace_back(Typed{std::move(text)});
  }

  InputQueue& input;
  ::Window window;
  ::Display* display;
  XIM method = nullptr;
  XIC context = nullptr;  // ends with the method
  std::optional<Point> caret;
  Time lastKeyTaken = 0;
  bool accentWaits = false;
};

bool X11Keyboard::startGlfw() {
  const char* chosen = std::getenv("XMODIFIERS");
  const std::string usersChoice = chosen != nullptr ? chosen : "";
  setenv("XMODIFIERS", noInputMethod, 1);
#ifdef GLFW_PLATFORM_X11
  // On Wayland, GLFW has no input method and does not know which monitor shows the window.
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
#endif
  const bool started = glfwInit() == GLFW_TRUE;
  setenv("XMODIFIERS", usersChoice.c_str(), 1);
  return started;
}

std::unique_ptr<X11Keyboard> X11Keyboard::open(GLFWwindow* window, InputQueue& input) {
  ::Display* display = glfwGetX11Display() != nullptr ? XOpenDisplay(nullptr) : nullptr;
  if (display == nullptr) return nullptr;
  auto keyboard = std::make_unique<X11Keyboard>(
      std::make_unique<Connection>(Connection{input, glfwGetX11Window(window), display}));
  Connection& connection = *keyboard->connection_;
  XSelectInput(display, connection.window, KeyPressMask | KeyReleaseMask);
  connection.openContext();
  return connection.context != nullptr ? std::move(keyboard) : nullptr;
}

X11Keyboard::X11Keyboard(std::unique_ptr<Connection> connection)
    : connection_(std::move(connection)) {}

X11Keyboard::~X11Keyboard() {
  if (connection_->method != nullptr) XCloseIM(connection_->method);
  XCloseDisplay(connection_->display);
}

bool X11Keyboard::takePress() {
  Connection& connection = *connection_;
  while (XPending(connection.display) > 0) {
    XEvent event;
    XNextEvent(connection.display, &event);
    if (event.type == MappingNotify) XRefreshKeyboardMapping(&event.xmapping);
    const bool isPress = event.type == KeyPress;
    const bool taken = connection.offer(event);
    if (connection.method == nullptr) connection.openContext();
    if (!isPress) continue;
    if (!taken) connection.take(event.xkey);
    return true;
  }
  return false;
}

void X11Keyboard::setFocused(bool focused) {
  focused ? XSetICFocus(connection_->context) : XUnsetICFocus(connection_->context);
}

void X11Keyboard::setCaret(std::optional<Point> caret) {
  const std::optional<Point> before = std::exchange(connection_->caret, caret);
  if (before && !caret) XFree(Xutf8ResetIC(connection_->context));  // drops a half-typed word
  if (!caret || (before && before->x == caret->x && before->y == caret->y)) return;
  XPoint spot{convert<short>(caret->x), convert<short>(caret->y)};
  XVaNestedList attributes = XVaCreateNestedList(0, XNSpotLocation, &spot, nullptr);
  XSetICValues(connection_->context, XNPreeditAttributes, attributes, nullptr);
  XFree(attributes);
}

void X11Keyboard::wait(double seconds) {
  ::Display* glfws = glfwGetX11Display();
  if (XPending(glfws) > 0 || XPending(connection_->display) > 0) return;
  std::array<pollfd, 3> sources{{{XConnectionNumber(glfws), POLLIN},
                                 {XConnectionNumber(connection_->display), POLLIN},
                                 {doorbell(), POLLIN}}};
  poll(sources.data(), sources.size(), convert<int>(std::ceil(seconds * 1000)));
  eventfd_t rings = 0;
  eventfd_read(doorbell(), &rings);
}

void X11Keyboard::wake() { eventfd_write(doorbell(), 1); }

}  // namespace moonscope::window

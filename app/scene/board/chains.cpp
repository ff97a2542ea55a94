// The hash part's chains as linked lists, by main position.
#include "app/scene/board/board.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t mostHeadsSearched = 256;
constexpr std::size_t longestChainListed = 512;
constexpr float lowestChainRow = 29;
constexpr Point largestChainPitch{135, 36};

struct Chain {
  NodeIndex head;
  std::vector<NodeIndex> nodes;  // an index of none stands for nodes left out
  std::size_t omittedEarly = 0;
  std::size_t omittedLate = 0;  // 0 also where the chain is too long to count
};

// Between the Link and the Relocate of an eviction, the chain leads to a node that is still free.
// The list shows the guest there already, so that it stays whole.
NodeIndex guestOf(const Pane& pane) {
  if (pane.stepAs<event::Link>() == nullptr || !pane.activity->collision) return {};
  const event::Collision& collision = *pane.activity->collision;
  return collision.evictsGuest() ? collision.node : NodeIndex{};
}

Chain chainAt(const Pane& pane, NodeIndex head) {
  Chain chain{head, chainFrom(pane.state, head, longestChainListed)};
  if (const NodeIndex guest = guestOf(pane);
      guest && !chain.nodes.empty() && chain.nodes.back() == pane.activity->freeNode) {
    chain.nodes.pop_back();
    for (const NodeIndex node : chainFrom(pane.state, guest, longestChainListed))
      chain.nodes.push_back(node);
  }
  return chain;
}

// The chain that the step is about, and the node in it.
struct Highlight {
  NodeIndex head;
  NodeIndex node;
  Color color;
};

Highlight highlightOf(const Canvas& canvas, const Pane& pane) {
  if (pane.activity == nullptr || !pane.activity->position) return {};
  const Activity& activity = *pane.activity;
  const Theme& theme = canvas.theme;
  const NodeIndex home = activity.position->node;
  if (const auto* insert = activity.as<event::Insert>()) return {home, insert->node, theme.good};
  if (const auto* read = activity.as<event::Read>()) return {home, read->place.node(), theme.good};
  if (const auto* write = activity.as<event::Write>())
    return {home, write->place.node(), theme.active};
  if (const auto* resume = activity.as<event::Resume>()) return {home, resume->node, theme.active};
  if (const auto& collision = activity.collision) {
    const bool guest = collision->occupantHome != home;
    return {collision->occupantHome, activity.is<event::Relocate>() ? activity.freeNode : home,
            guest ? theme.relocation : theme.active};
  }
  return {home, activity.passed.empty() ? home : activity.passed.back(), theme.active};
}

// Keeps the head and the nodes around `kept`.
void abridge(Chain& chain, std::size_t most, NodeIndex kept) {
  std::vector<NodeIndex>& nodes = chain.nodes;
  if (nodes.size() <= most) return;
  const bool counted = nodes.size() < longestChainListed;
  const auto found = std::ranges::find(nodes, kept);
  const std::size_t position =
      found == nodes.end() ? 0 : convert<std::size_t>(found - nodes.begin());
  if (position + 1 >= most) {
    const std::size_t dropped = std::min(position + 2 - most, nodes.size() - most);
    nodes.erase(nodes.begin() + 1, nodes.begin() + 1 + convert<std::ptrdiff_t>(dropped));
    nodes[1] = {};
    chain.omittedEarly = dropped + 1;
  }
  if (nodes.size() <= most) return;
  chain.omittedLate = counted ? nodes.size() - most + 1 : 0;
  nodes.resize(most);
  nodes.back() = {};
}

// Few nodes get wide pills. Very many need room for their long numbers.
std::size_t columnsFor(std::size_t nodes, std::size_t rows, float widthInUnits) {
  const auto fitting = convert<std::size_t>(widthInUnits / (nodes > 1000 ? 115 : 80));
  return std::max(std::min(fitting, nodes * 3 / 2 / rows), std::min<std::size_t>(nodes, 3));
}

// Each node takes one place of a small grid: the arrow or main position before it, and its pill.
class ChainList {
 public:
  ChainList(Canvas& canvas, const Pane& pane, const Rect& area)
      : canvas_(canvas),
        pane_(pane),
        area_(area),
        highlight_(highlightOf(canvas, pane)),
        rows_(
            howManyFit(area.height, lowestChainRow * canvas.spacing, canvas.leastText > 0 ? 1 : 2)),
        columns_(columnsFor(pane.state.nodes.size(), rows_, area.width / canvas.unit)),
        pitch_{std::min(area.width / convert<float>(columns_), largestChainPitch.x * canvas.unit),
               std::min(area.height / convert<float>(rows_), largestChainPitch.y * canvas.unit)} {}

  // Returns whether every chain is shown.
  bool draw() {
    std::vector<Chain> chains = nearbyChains();
    const std::size_t found = chains.size();
    if (startsOf(chains).size() < found) putLongestFirst(chains);
    const std::vector<std::size_t> starts = startsOf(chains);
    for (std::size_t listed = 0; listed < starts.size(); ++listed) {
      for (std::size_t index = 0; index < chains[listed].nodes.size(); ++index) {
        drawNode(chains[listed], index, starts[listed] + index);
      }
    }
    return starts.size() == found;
  }

 private:
  std::vector<Chain> nearbyChains() const {
    const TableState& state = pane_.state;
    const std::uint32_t first =
        highlight_.head ? highlight_.head.value - highlight_.head.value % mostHeadsSearched : 0;
    std::vector<Chain> chains;
    for (std::uint32_t index = first;
         index < std::min(first + mostHeadsSearched, state.nodes.size()); ++index) {
      if (state.nodes[index].home == NodeIndex{index})
        chains.push_back(chainAt(pane_, NodeIndex{index}));
    }
    return chains;
  }

  // When not all fit: the longest, and the step's own in the last place at which it still shows.
  void putLongestFirst(std::vector<Chain>& chains) const {
    std::ranges::stable_sort(chains, std::greater{},
                             [](const Chain& each) { return each.nodes.size(); });
    const std::size_t rows = chains.size() > 1 ? rows_ - (rows_ > 2 ? 1 : 0) : rows_;
    for (Chain& chain : chains) abridge(chain, columns_ * rows, highlight_.node);
    const auto own = std::ranges::find(chains, highlight_.head, &Chain::head);
    if (own == chains.end()) return;
    const auto shown = [&] {
      return chains.begin() + convert<std::ptrdiff_t>(startsOf(chains).size());
    };
    for (auto at = own; at != chains.begin() && at >= shown(); --at) std::iter_swap(at, at - 1);
  }

  // Each chain goes to the emptiest row, so that one more leaves those before it where they are.
  // The list ends with the first chain that finds no room.
  std::vector<std::size_t> startsOf(const std::vector<Chain>& chains) const {
    std::vector<std::size_t> filled(rows_);
    std::vector<std::size_t> starts;
    for (const Chain& chain : chains) {
      const auto row = convert<std::size_t>(std::ranges::min_element(filled) - filled.begin());
      const std::size_t room = filled[row] > 0 ? columns_ - filled[row] : (rows_ - row) * columns_;
      if (chain.nodes.size() > room) break;
      starts.push_back(row * columns_ + filled[row]);
      for (std::size_t index = 0; index < chain.nodes.size(); ++index)
        ++filled[(starts.back() + index) / columns_];
    }
    return starts;
  }

  void drawNode(const Chain& chain, std::size_t index, std::size_t position) {
    const Theme& theme = canvas_.theme;
    const float unit = canvas_.spacing;
    const std::size_t row = position / columns_;
    const Rect place{area_.left + pitch_.x * convert<float>(position % columns_),
                     area_.top + pitch_.y * convert<float>(row), pitch_.x, pitch_.y};
    const float lead = pane_.state.nodes.size() > 100 ? 0.4F * place.width
                                                      : std::min(0.27F * place.width, 32 * unit);
    // The gap after a chain's end keeps the next chain's number apart from it.
    const float tail = index + 1 == chain.nodes.size() ? 5 * unit : 0;
    const Rect pill{place.left + lead, place.top + 2.5F * unit, place.width - lead - tail,
                    place.height - 5 * unit};
    const Point middle = within(place, 0, 0.5F);
    canvas_.begin(pane_.id("chain lead", chain.head.value, index), Layer::Board, place);
    if (index == 0) {
      canvas_.write(middle + Point{lead - 3 * unit, 0}, std::to_string(chain.head.value),
                    {Font::Mono, 13.5F * unit, theme.muted, Align::Right}, lead - 3 * unit);
    } else {
      canvas_.arrow({middle, middle + Point{lead, 0}}, {theme.accent, stroke_width::arrow * unit},
                    8 * unit);
    }
    const Pen pen{Font::Mono, std::min(15.5F * unit, pill.height * 0.6F), theme.muted};
    const NodeIndex node = chain.nodes[index];
    if (!node) {
      const std::size_t omitted = index == 1 ? chain.omittedEarly : chain.omittedLate;
      canvas_.write(pill.centre(), omitted > 0 ? fmt::format("+{}", omitted) : "…", pen,
                    pill.width);
      return;
    }
    const NodeState& held = pane_.state[node];
    canvas_.begin(pane_.id("chain key", chain.head.value, held.key.kind(), held.key.bits()),
                  Layer::Board, pill);
    const Color plain = chain.nodes.size() > 1 && held.isLive() ? theme.accent : theme.border;
    const Stroke outline{node == highlight_.node ? highlight_.color : plain,
                         (node == highlight_.node ? 2.6F : 1.5F) * unit,
                         held.isLive() ? 0 : 3.5F * unit};
    canvas_.add(Box{pill, pill.height / 2, held.isLive() ? theme.raised : Color{}, outline});
    if (held.isLive()) {
      canvas_.writeValue(pill.centre(), held.key, pen, pill.width - 9 * unit);
    } else if (held.dead) {
      canvas_.write(pill.centre(), canvas_.text["scene.dead_short"], pen, pill.width - 9 * unit);
    } else if (!held.key.isNil()) {
      canvas_.writeLiteral(pill.centre(), held.key, pen, pill.width - 9 * unit);
    }
    canvas_.still.scene.targets.push_back({pill, pane_.table, Place::at(node)});
  }

  Canvas& canvas_;
  const Pane& pane_;
  Rect area_;
  Highlight highlight_;
  std::size_t rows_;
  std::size_t columns_;
  Point pitch_;
};

}  // namespace

void drawChains(Canvas& canvas, const Pane& pane, const Rect& area) {
  Rect body = area;
  body.cutTop(boardHeadingHeight * canvas.spacing);
  const bool complete = ChainList{canvas, pane, body}.draw();
  std::string_view noteKey = complete ? "scene.by_main_position" : "scene.longest_chains";
  if (pane.state.nodes.size() > mostHeadsSearched) noteKey = "scene.nearby_chains";

  boardHeading(canvas, spriteId("chains"), area, canvas.text["scene.chains"], canvas.text[noteKey]);
}

}  // namespace moonscope::scene

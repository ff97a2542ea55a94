#include "app/scene/objects/cast.h"

#include <cmath>
#include <map>

namespace moonscope::scene::objects {
namespace {

constexpr float narrowestCard = 5.5F;
constexpr float widestCard = 14;
constexpr std::size_t straysPreferred = 3;

// How firmly a card hangs on its parent. A later step only replaces a hold that is no firmer.
enum class Hold : std::uint8_t { None, Stray, Weak, Strong };

struct Descent {
  Hold hold = Hold::None;
  std::size_t row = 0;
};

class Caster {
 public:
  Caster(Search search, Titles titles) : search_(search), titles_(titles) {}

  void add(const Diagram& diagram, std::size_t moment, Value centre, CardRuler& ruler) {
    std::vector<std::size_t> here;
    for (const ObjectCard& card : diagram.cards) {
      const auto [known, isNew] = indices_.try_emplace(keyOf(card.object), members_.size());
      if (isNew) members_.push_back({card.object});
      here.push_back(known->second);
      Member& member = members_[known->second];
      member.width = std::max(member.width, ruler.widthOf(card, titles_));
      member.height = std::max(member.height, heightOf(card));
      member.present.set(moment);
      member.lost[moment] = card.isLost();
      member.isRoot |= card.isRoot || card.object == centre;
      member.isEssential |= card.isEssential;
      if (isNew && (card.isLost() || card.freed))
        member.isSurplus = card.freed || ++strays_ > straysPreferred;
    }
    descents_.resize(members_.size());
    cards_.assign(members_.size(), nullptr);
    for (std::size_t index = 0; index < here.size(); ++index)
      cards_[here[index]] = &diagram.cards[index];
    for (const std::size_t member : here) addTies(member, moment);
    descend(std::move(here));
  }

  std::vector<Member> finish() {
    for (auto& [ends, tie] : ties_) {
      const auto moments = (members_[tie.from].present & members_[tie.to].present).count();
      tie.weight = std::pow(std::min(tie.weight / convert<float>(moments), 1.0F), 0.75F);
      members_[tie.from].ties.push_back(tie);
      members_[tie.to].ties.push_back(tie);
    }
    std::vector<std::vector<std::size_t>> children(members_.size());
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (members_[index].parent) children[*members_[index].parent].push_back(index);
    }
    for (std::vector<std::size_t>& each : children) {
      std::ranges::stable_sort(each, {}, [&](std::size_t child) { return descents_[child].row; });
    }
    // The globals stand above the stack, which grows downwards.
    for (const bool threads : {false, true}) {
      for (std::size_t index = 0; index < members_.size(); ++index) {
        if (members_[index].isRoot && members_[index].object.is(Kind::Thread) == threads)
          number(index, 0, children);
      }
    }
    for (const bool orphans : {true, false}) {
      for (std::size_t index = 0; index < members_.size(); ++index) {
        if (members_[index].rank > 0 || (orphans && members_[index].parent)) continue;
        members_[index].parent.reset();
        number(index, 1, children);
      }
    }
    return std::move(members_);
  }

 private:
  std::optional<std::size_t> pointeeOf(const Row& row) const {
    if (row.pointee.isNil()) return std::nullopt;
    const auto found = indices_.find(keyOf(row.pointee));
    if (found == indices_.end() || cards_[found->second] == nullptr) return std::nullopt;
    return found->second;
  }

  void addTies(std::size_t from, std::size_t moment) {
    constexpr float slightWeight = 0.2F;
    const ObjectCard& card = *cards_[from];
    for (std::size_t index = 0; index < card.rows.size(); ++index) {
      const Row& row = card.rows[index];
      const std::optional<std::size_t> to = pointeeOf(row);
      if (!to || *to == from) continue;
      const auto cell = row.pointsAtCell() ? rowOfCell(*cards_[*to], row) : std::nullopt;
      Tie& tie = ties_[{from, *to}];
      const bool slight = row.pointsAtCell() || row.kind == RowKind::Heading;
      tie = {from,
             *to,
             rowMiddle(card, index),
             cell ? rowMiddle(*cards_[*to], *cell) : ems::title / 2,
             tie.weight + (slight ? slightWeight : 1),
             tie.present.set(moment)};
    }
  }

  // Takes in what the member's references lead to, in the order of the search.
  void adopt(std::size_t member, Hold hold) {
    const std::vector<Row>& rows = cards_[member]->rows;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const std::optional<std::size_t> to = pointeeOf(rows[index]);
      const bool weak = rows[index].reference.strength == Strength::Weak;
      if (!to || seen_[*to] || rows[index].pointsAtCell() || (weak && hold == Hold::Strong))
        continue;
      visit(*to);
      if (hold >= descents_[*to].hold) {
        descents_[*to] = {hold, index};
        members_[*to].parent = member;
      }
      if (search_ == Search::DepthFirst) adopt(*to, hold);
    }
  }

  void visit(std::size_t member) {
    seen_[member] = true;
    queue_.push_back(member);
  }

  // From the roots, then along weak references too, then from the oldest stray.
  void descend(std::vector<std::size_t> here) {
    seen_.assign(members_.size(), false);
    queue_.clear();
    const auto search = [&](std::size_t next, Hold hold) {
      for (; next < queue_.size(); ++next) adopt(queue_[next], hold);
    };
    for (const std::size_t member : here) {
      if (members_[member].isRoot) visit(member);
    }
    search(0, Hold::Strong);
    search(0, Hold::Weak);
    std::ranges::stable_sort(here, {}, [&](std::size_t member) {
      return std::pair{members_[member].object.is(Kind::Upvalue), members_[member].object.bits()};
    });
    for (const std::size_t member : here) {
      if (seen_[member]) continue;
      visit(member);
      search(queue_.size() - 1, Hold::Stray);
    }
  }

  void number(std::size_t index, std::size_t depth,
              const std::vector<std::vector<std::size_t>>& children) {
    if (members_[index].rank > 0) return;
    members_[index].rank = ++ranked_;
    members_[index].depth = depth;
    members_[index].children = children[index].size();
    for (const std::size_t child : children[index]) {
      number(child, depth + 1, children);
      members_[index].generations =
          std::max(members_[index].generations, members_[child].generations + 1);
    }
  }

  Search search_;
  Titles titles_;
  std::size_t strays_ = 0;
  std::vector<Member> members_;
  std::vector<Descent> descents_;
  std::vector<const ObjectCard*> cards_;  // of the members, in the diagram at hand
  std::unordered_map<std::uint64_t, std::size_t> indices_;
  std::map<std::pair<std::size_t, std::size_t>, Tie> ties_;
  std::vector<bool> seen_;
  std::vector<std::size_t> queue_;
  std::size_t ranked_ = 0;
};

}  // namespace

float CardRuler::widthOf(const std::string& words, Font font) {
  constexpr float size = 20;
  if (words.empty()) return 0;
  const auto [known, isNew] = known_.at(ordinal(font)).try_emplace(words);
  if (isNew) known->second = metrics_.width(words, font, size) / size;
  return known->second * (font == Font::Sans || font == Font::SansBold ? smallText_ : 1) +
         ems::wordGap;
}

float CardRuler::widthOf(const ObjectCard& card, Titles titles) {
  float width = widthOf(titles == Titles::Brief ? briefTitleOf(card) : card.title, Font::MonoBold) +
                widthOf(card.tag, Font::Sans);
  for (const Row& row : card.rows) {
    const Font font = isCode(row)                    ? Font::Mono
                      : row.kind == RowKind::Heading ? Font::SansBold
                                                     : Font::Sans;
    width = std::max(
        width,
        widthOf(row.label, font) + widthOf(row.remark, Font::Sans) +
            widthOf(row.text, isCode(row) && row.kind != RowKind::Named ? Font::Sans : Font::Mono) +
            (row.pointee.isNil() ? 0 : ems::dot + ems::wordGap));
  }
  // Painters round their advances, so a little is to spare.
  constexpr float spare = 0.15F;
  return std::clamp(width - ems::wordGap + 2 * ems::padding + spare, narrowestCard, widestCard);
}

std::vector<Member> castOf(std::span<const Diagram> diagrams, Value centre, Search search,
                           Titles titles, CardRuler& ruler) {
  Caster caster{search, titles};
  for (std::size_t moment = 0; moment < diagrams.size(); ++moment)
    caster.add(diagrams[moment], moment, centre, ruler);
  return caster.finish();
}

}  // namespace moonscope::scene::objects

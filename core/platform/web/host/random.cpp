// Before 5.4, math.random is the C library's generator. This one gives the numbers of the
// desktop's: each is the sum of those 31 and 3 before it, without its lowest bit.
#include <array>
#include <cstdint>

#include "core/base/numeric.h"

namespace moonscope::host {
namespace {

class LaggedSums {
 public:
  explicit LaggedSums(std::uint32_t seed) {
    constexpr std::int64_t modulus = INT32_MAX;
    constexpr std::int64_t multiplier = 16807;
    std::int64_t word = seed == 0 ? 1 : convert<std::int32_t>(seed);
    for (std::uint32_t& each : last_) {
      each = convert<std::uint32_t>(word);
      word = (word * multiplier % modulus + modulus) % modulus;
    }
    for (std::size_t discarded = 0; discarded < 10 * longLag; ++discarded) next();
  }

  int next() {
    const std::uint32_t sum = last_.at((at_ + shortLag) % longLag) += last_.at(at_);
    at_ = (at_ + 1) % longLag;
    return convert<int>(sum >> 1U);
  }

 private:
  static constexpr std::size_t longLag = 31;
  static constexpr std::size_t shortLag = 3;

  std::array<std::uint32_t, longLag> last_{};
  std::size_t at_ = 0;
};

LaggedSums generator{1};

}  // namespace

extern "C" {
int __wrap_rand() { return generator.next(); }
long __wrap_random() { return generator.next(); }
void __wrap_srand(unsigned seed) { generator = LaggedSums{seed}; }
void __wrap_srandom(unsigned seed) { generator = LaggedSums{seed}; }
}

}  // namespace moonscope::host

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>

namespace test {

/// Seeded draws that are the same with every standard library.
class random {
public:
    explicit random(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }
    bool one_in(std::size_t chances) { return below(chances) == 0; }

private:
    std::mt19937_64 engine_;
};

/// How many seeds a property test runs. CUSEEK_MOST_SEEDS lowers it, for slow tools such as compute-sanitizer.
inline unsigned seeds(unsigned usual) {
    const char* const most = std::getenv("CUSEEK_MOST_SEEDS");
    return most == nullptr ? usual : std::min(usual, static_cast<unsigned>(std::stoul(most)));
}

}  // namespace test

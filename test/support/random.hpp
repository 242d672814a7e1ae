#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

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

}  // namespace test

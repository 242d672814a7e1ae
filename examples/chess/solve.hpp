// The part of queens that nvcc compiles.
#pragma once

#include "common/executor.hpp"

#include <cstdint>
#include <functional>

namespace chess {

/// Past this, the ranks of the placements do not fit 128 bits.
inline constexpr int most_queens = 26;

struct solution {
    std::uint64_t count;
    double seconds;
};

/// Counts the ways to place 0 to most_queens queens. The empty board has one.
solution solve(app::executor_kind on, int queens, const std::function<void(double fraction_done)>& on_progress);

}  // namespace chess

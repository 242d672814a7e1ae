// Where a walker may stand, and how it may step.
#pragma once

#include <cstdint>
#include <span>

namespace grids {

struct grid {
    int width;
    int height;
    /// Row by row, from the top: 1 where the walker can stand, else 0.
    std::span<const std::uint8_t> passable;
};

/// A straight step is 1 long, and a diagonal one the square root of 2.
struct moves {
    /// 4 or 8.
    int neighbours = 8;
    /// A diagonal step needs only its target to be passable, and not also the two cells beside it.
    bool cut_corners = false;
};

}  // namespace grids

// Boards as people write them: the tiles row by row, with 0 for the blank.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puzzles {

using layout = std::vector<int>;

/// Throws unless the text is each of 0 to 8, 15 or 24 once. `role` names it in the message.
layout parse_layout(std::string_view text, const std::string& role);

/// 0 1 2 ...
layout ordered_layout(int side);

int side_of(const layout& tiles);

/// Whether sliding can turn one into the other.
bool is_solvable(const layout& start, const layout& goal);

/// A puzzle renumbered for `board`, and flipped so that the blank's home is towards the top left.
struct renumbered {
    std::vector<int> start_cell_of_piece;
    std::vector<int> goal_cell_of_piece;
    std::vector<int> tile_of_piece;
};

renumbered renumber(const layout& start, const layout& goal);

}  // namespace puzzles

#include "puzzles/layout.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace puzzles {
namespace {

int cell_of(const layout& tiles, int tile) { return static_cast<int>(std::ranges::find(tiles, tile) - tiles.begin()); }

}  // namespace

layout parse_layout(std::string_view text, const std::string& role) {
    // Rows and lists come with all kinds of punctuation, none of which means anything here.
    std::string spaced{text};
    std::ranges::replace_if(
        spaced, [](char c) { return std::string_view{",;/|[](){}\r\n"}.find(c) != std::string_view::npos; }, ' ');
    const formats::field_list fields = formats::split(spaced);
    const auto count = static_cast<int>(fields.size());
    if (count != 9 && count != 16 && count != 25) {
        throw std::runtime_error(role + " has " + std::to_string(count) +
                                 " tiles, but a board has 9, 16 or 25 numbers, with 0 for the blank");
    }
    layout tiles;
    for (const std::string_view field : fields) {
        const auto tile = formats::parse_whole<int>(field);
        if (!tile || *tile < 0 || *tile >= count) {
            throw std::runtime_error(role + " has the tile " + formats::quote(field) +
                                     ", but tiles go from 0, the blank, to " + std::to_string(count - 1));
        }
        if (std::ranges::count(tiles, *tile) != 0)
            throw std::runtime_error(role + " has the tile " + std::to_string(*tile) + " twice");
        tiles.push_back(*tile);
    }
    return tiles;
}

layout ordered_layout(int side) {
    layout tiles(static_cast<std::size_t>(side) * side);
    std::iota(tiles.begin(), tiles.end(), 0);
    return tiles;
}

int side_of(const layout& tiles) { return static_cast<int>(std::lround(std::sqrt(tiles.size()))); }

bool is_solvable(const layout& start, const layout& goal) {
    // A move is one swap, and takes the blank one step, so the two counts keep the same parity.
    const int side = side_of(start);
    const int from = cell_of(start, 0);
    const int to = cell_of(goal, 0);
    int parity = from / side + from % side + to / side + to % side;
    layout sorting = start;
    for (std::size_t cell = 0; cell < goal.size(); ++cell) {
        parity += sorting[cell] != goal[cell];
        std::swap(sorting[cell], sorting[cell_of(sorting, goal[cell])]);
    }
    return parity % 2 == 0;
}

renumbered renumber(const layout& start, const layout& goal) {
    const int side = side_of(start);
    const int blank = cell_of(goal, 0);
    const auto flip = [&](int line, int blank_line) { return 2 * blank_line >= side ? side - 1 - line : line; };
    const auto flipped = [&](int cell) {
        return flip(cell / side, blank / side) * side + flip(cell % side, blank % side);
    };

    renumbered puzzle{{}, ordered_layout(side), {}};
    std::swap(puzzle.goal_cell_of_piece[0], puzzle.goal_cell_of_piece[flipped(blank)]);
    for (const int home : puzzle.goal_cell_of_piece) {
        puzzle.tile_of_piece.push_back(goal[flipped(home)]);
        puzzle.start_cell_of_piece.push_back(flipped(cell_of(start, puzzle.tile_of_piece.back())));
    }
    return puzzle;
}

}  // namespace puzzles

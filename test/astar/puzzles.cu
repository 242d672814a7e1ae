// The example puzzles, against a breadth-first search on plain boards.
#include "puzzles/board.cuh"
#include "puzzles/layout.hpp"
#include "puzzles/pattern_database.cuh"
#include "support/executors.cuh"
#include "support/random.hpp"

#include <cuseek/astar.cuh>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>

using namespace puzzles;

namespace {

/// Returns false, and leaves the board, if the tile is not beside the blank.
bool slide(layout& tiles, int tile) {
    const int side = side_of(tiles);
    const auto blank = std::find(tiles.begin(), tiles.end(), 0) - tiles.begin();
    const auto at = std::find(tiles.begin(), tiles.end(), tile) - tiles.begin();
    if (std::abs(blank / side - at / side) + std::abs(blank % side - at % side) != 1) return false;
    std::swap(tiles[blank], tiles[at]);
    return true;
}

/// The boards nearest to the goal, in order, with their distances.
std::vector<std::pair<layout, int>> boards_around(const layout& goal, std::size_t count) {
    std::vector<std::pair<layout, int>> found{{goal, 0}};
    std::map<layout, int> seen{{goal, 0}};
    for (std::size_t next = 0; found.size() < count; ++next) {
        for (int tile = 1; tile < static_cast<int>(goal.size()); ++tile) {
            auto [tiles, moves] = found[next];
            if (slide(tiles, tile) && seen.emplace(tiles, moves + 1).second) found.emplace_back(tiles, moves + 1);
        }
    }
    return found;
}

layout shuffled(test::random& draw, int side) {
    layout tiles = ordered_layout(side);
    for (std::size_t left = tiles.size(); left > 1; --left) std::swap(tiles[left - 1], tiles[draw.below(left)]);
    return tiles;
}

template <class Puzzle>
void check_solves(const cuseek::executor auto& on, const Puzzle& puzzle, const layout& start, const layout& goal,
                  int fewest) {
    const renumbered pieces = renumber(start, goal);
    const auto from = Puzzle::state::from(pieces.start_cell_of_piece);
    for (const auto& result : {astar(on, puzzle, from), ida_star(on, puzzle, from)}) {
        layout tiles = start;
        const std::vector<int> moves = tiles_moved(result.path, pieces.tile_of_piece);
        CHECK(std::all_of(moves.begin(), moves.end(), [&](int tile) { return slide(tiles, tile); }));
        CHECK(tiles == goal);
        CHECK(static_cast<int>(moves.size()) == fewest);
        CHECK(result.is_optimal);
    }
}

template <int Side, bool WithTables>
void check_random_goals(const cuseek::executor auto& on, unsigned goals) {
    for (unsigned seed = 0; seed < test::seeds(goals); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const layout goal = shuffled(draw, Side);
        const auto packed_goal = board<Side>::from(renumber(goal, goal).goal_cell_of_piece);
        const auto around = boards_around(goal, 10'000);
        const auto check_some = [&](const auto& puzzle) {
            for (int trial = 0; trial < 4; ++trial) {
                auto [start, fewest] = around[draw.below(around.size())];
                CHECK(is_solvable(start, goal));
                check_solves(on, puzzle, start, goal, fewest);
                std::iter_swap(std::find(start.begin(), start.end(), 1), std::find(start.begin(), start.end(), 2));
                CHECK_FALSE(is_solvable(start, goal));
            }
        };
        if constexpr (WithTables) {
            check_some(pattern_database<Side>(on, packed_goal).puzzle());
        } else {
            check_some(manhattan_puzzle<Side>{{packed_goal}});
        }
    }
}

}  // namespace

TEST_ON_BOTH("puzzles with any goal are solved in the fewest moves") {
    check_random_goals<3, true>(executor, 12);
    check_random_goals<4, false>(executor, 3);
    check_random_goals<5, false>(executor, 3);
}

TEST_ON_BOTH("A* proves that half of the 8-puzzle's boards are out of reach") {
    const renumbered pieces = renumber({0, 2, 1, 3, 4, 5, 6, 7, 8}, ordered_layout(3));
    const pattern_database<3> tables(executor, board<3>::from(pieces.goal_cell_of_piece));
    const auto result = astar(executor, tables.puzzle(), board<3>::from(pieces.start_cell_of_piece));
    CHECK(result.status == cuseek::status::unreachable);
    CHECK(result.expanded >= 181'440);
}

TEST_ON_DEVICE("a search of millions of nodes, shared among all threads, is optimal") {
    // Instance 2 of Korf (1985).
    const layout start{13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6};
    const auto goal = board<4>::from(ordered_layout(4));
    check_solves(executor, manhattan_puzzle<4>{{goal}}, start, ordered_layout(4), 55);
}

TEST_CASE("a board is read through any punctuation, and a bad one is refused by its fault") {
    CHECK(parse_layout("[[1,0,2],\r\n [3;4;5] / 6\t7 8]", "it") == layout{1, 0, 2, 3, 4, 5, 6, 7, 8});
    CHECK_THROWS_WITH(parse_layout("0 1 2 3", "it"), doctest::Contains("it has 4 tiles"));
    CHECK_THROWS_WITH(parse_layout("1 2 3 4 5 6 7 8 9", "it"), doctest::Contains("the tile '9'"));
    CHECK_THROWS_WITH(parse_layout("_ 1 2 3 4 5 6 7 8", "it"), doctest::Contains("from 0, the blank"));
    CHECK_THROWS_WITH(parse_layout("0 1 1 3 4 5 6 7 8", "it"), doctest::Contains("the tile 1 twice"));
}

#include "puzzles/board.cuh"
#include "puzzles/layout.hpp"
#include "puzzles/pattern_database.cuh"
#include "support/table.hpp"
#include "support/timing.cuh"

#include <cuseek/astar.cuh>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

using namespace bench;
using namespace puzzles;

namespace {

struct instance {
    int id;
    layout tiles;
    std::size_t published_length;
};

/// With no `ids`, all of them.
std::vector<instance> read_instances(const std::string& name, const std::vector<int>& ids = {}) {
    std::vector<instance> instances;
    for (const auto& row : read_table("puzzles/" + name)) {
        const int id = std::stoi(row.at("id"));
        if (!ids.empty() && std::count(ids.begin(), ids.end(), id) == 0) continue;
        instances.push_back({id, parse_layout(row.at("tiles"), name), std::stoul(row.at("optimal_length"))});
    }
    return instances;
}

bool replays(layout tiles, const std::vector<int>& moves) {
    const int side = side_of(tiles);
    for (const int tile : moves) {
        const auto blank = std::find(tiles.begin(), tiles.end(), 0) - tiles.begin();
        const auto at = std::find(tiles.begin(), tiles.end(), tile) - tiles.begin();
        if (std::abs(blank / side - at / side) + std::abs(blank % side - at % side) != 1) return false;
        std::swap(tiles[blank], tiles[at]);
    }
    return tiles == ordered_layout(side);
}

/// Times `search(board)` over all the instances, and checks each path.
template <int Side>
void solve_all(const cuseek::device& gpu, const std::string& work, const std::vector<instance>& instances,
               auto search) {
    std::vector<std::vector<board<Side>>> paths(instances.size());
    measure_slow(gpu, work, [&] {
        std::transform(instances.begin(), instances.end(), paths.begin(), [&](const instance& each) {
            return search(board<Side>::from(renumber(each.tiles, ordered_layout(Side)).start_cell_of_piece)).path;
        });
    });
    for (std::size_t number = 0; number < instances.size(); ++number) {
        CAPTURE(work, instances[number].id);
        const std::vector<int> moves = tiles_moved(paths[number], ordered_layout(Side));
        CHECK(moves.size() == instances[number].published_length);
        CHECK(replays(instances[number].tiles, moves));
    }
}

}  // namespace

TEST_CASE("15-puzzles", "[astar][puzzles]") {
    const cuseek::device gpu = gpu_or_skip();
    const auto goal = board<4>::from(ordered_layout(4));
    const manhattan_puzzle<4> manhattan{{goal}};
    const auto all = read_instances("korf100.tsv");
    solve_all<4>(gpu, "Korf's 100, Manhattan, A*", all, [&](board<4> start) { return astar(gpu, manhattan, start); });
    solve_all<4>(gpu, "Korf's 100, Manhattan, IDA*", all,
                 [&](board<4> start) { return ida_star(gpu, manhattan, start); });
    solve_all<4>(gpu, "Korf 1, 2 and 17, Manhattan, A* on heaps", read_instances("korf100.tsv", {1, 2, 17}),
                 [&](board<4> start) { return astar(gpu, manhattan, start, {.open_list = cuseek::open_list::heaps}); });
    for (const int id : {12, 2}) {
        const auto one = read_instances("korf100.tsv", {id});
        const std::string work = "Korf " + std::to_string(id) + ", Manhattan, A*";
        solve_all<4>(gpu, work, one, [&](board<4> start) { return astar(gpu, manhattan, start); });
        solve_all<4>(gpu, work + " | cuseek::host", one,
                     [&](board<4> start) { return astar(cuseek::host{}, manhattan, start); });
    }

    measure(gpu, "15-puzzle pattern databases, building", [&] { const pattern_database<4> again(gpu, goal); });
    const pattern_database<4> tables(gpu, goal);
    solve_all<4>(gpu, "Korf's 100, pattern databases, A*", all,
                 [&](board<4> start) { return astar(gpu, tables.puzzle(), start); });
}

TEST_CASE("24-puzzles", "[astar][puzzles]") {
    const cuseek::device gpu = gpu_or_skip();
    const auto goal = board<5>::from(ordered_layout(5));
    measure_slow(gpu, "24-puzzle pattern databases, building", [&] { const pattern_database<5> again(gpu, goal); });
    const pattern_database<5> tables(gpu, goal);
    for (const instance& each : read_instances("korf_felner50.tsv", {1, 25, 32, 38, 40, 44})) {
        solve_all<5>(gpu, "Korf and Felner " + std::to_string(each.id) + ", IDA*", {each},
                     [&](board<5> start) { return ida_star(gpu, tables.puzzle(), start); });
    }
}

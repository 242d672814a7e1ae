#include "grids/walkers.hpp"

#include "grids/check_path.hpp"

#include <map>
#include <stdexcept>
#include <utility>

namespace grids {
namespace {

/// The queries that stay on one terrain.
struct group {
    std::vector<query> queries;
    solution found;
};

solution solve_and_check(app::executor_kind on, const formats::grid_map& map, moves allowed,
                         std::span<const query> queries) {
    const std::vector<std::uint8_t> passable = passable_for(map, map.letter_at(queries.front().start));
    const grid walkable{map.width, map.height, passable};
    solution found = solve(on, walkable, allowed, queries);
    for (std::size_t index = 0; index < queries.size(); ++index) {
        const auto [start, goal] = queries[index];
        const std::optional<double> cost = found.costs.at(index);
        if (!cost) continue;
        if (const auto fault = check_path(walkable, allowed, start, goal, found.path(index), *cost))
            throw std::logic_error("a bug in the search: the path from " + to_string(start) + " to " + to_string(goal) +
                                   " is wrong, as " + *fault);
    }
    return found;
}

}  // namespace

solution solve_by_terrain(app::executor_kind on, const formats::grid_map& map, moves allowed,
                          std::span<const query> queries) {
    const auto terrain_at = [&](cell at) { return formats::terrain_of(map.letter_at(at)); };
    std::map<std::optional<formats::terrain>, group> groups;
    // Each query's group, if it has one, and its index there.
    std::vector<std::pair<const group*, std::size_t>> places(queries.size());
    for (std::size_t index = 0; index < queries.size(); ++index) {
        const query& each = queries[index];
        if (terrain_at(each.start) != terrain_at(each.goal)) continue;
        group& home = groups[terrain_at(each.start)];
        places[index] = {&home, home.queries.size()};
        home.queries.push_back(each);
    }

    solution all{.costs = {}, .cells = {}, .offsets = {0}};
    for (auto& [terrain, each] : groups) {
        each.found = solve_and_check(on, map, allowed, each.queries);
        if (each.queries.size() == queries.size()) return std::move(each.found);  // paths can take gigabytes to copy
        all.prepare_seconds += each.found.prepare_seconds;
        all.search_seconds += each.found.search_seconds;
    }
    for (const auto& [home, index] : places) {
        const auto path = home ? home->found.path(index) : std::span<const cell>{};
        all.costs.push_back(home ? home->found.costs[index] : std::nullopt);
        all.cells.insert(all.cells.end(), path.begin(), path.end());
        all.offsets.push_back(all.cells.size());
    }
    return all;
}

}  // namespace grids

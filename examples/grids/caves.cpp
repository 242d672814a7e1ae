#include "grids/caves.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <random>

namespace grids {
namespace {

using formats::grid_cell;
using formats::grid_map;

constexpr char ground = '.';
constexpr char water = 'W';
constexpr char rock = '@';

/// Random heights from -1 to 1 at the points of a square lattice, and smooth slopes between them.
class hills {
public:
    hills(int side, double spacing, std::mt19937& random)
        : spacing_(spacing), points_across_(static_cast<std::size_t>(side / spacing) + 2),
          heights_(points_across_ * points_across_) {
        // The standard's distributions differ between its implementations.
        for (double& height : heights_) height = static_cast<double>(random()) * 0x1p-31 - 1;
    }

    double at(grid_cell cell) const {
        const double x = cell.x / spacing_;
        const double y = cell.y / spacing_;
        const double* above = &heights_[static_cast<std::size_t>(y) * points_across_ + static_cast<std::size_t>(x)];
        const double* below = above + points_across_;
        return blend(blend(above[0], above[1], x), blend(below[0], below[1], x), y);
    }

private:
    static double blend(double from, double to, double position) {
        const double part = position - std::floor(position);
        return from + (to - from) * part * part * (3 - 2 * part);
    }

    double spacing_;
    std::size_t points_across_;
    std::vector<double> heights_;
};

/// Gives the letter `to` to the region around `seed`, and returns its size. The region must not touch the map's edge.
std::size_t repaint(grid_map& map, std::size_t seed, char to) {
    const char from = map.letters[seed];
    std::size_t size = 0;
    std::queue<std::size_t> frontier{{seed}};
    map.letters[seed] = to;
    for (; !frontier.empty(); frontier.pop(), ++size) {
        const std::size_t at = frontier.front();
        for (const std::size_t next : {at - 1, at + 1, at - map.width, at + map.width}) {
            if (map.letters[next] != from) continue;
            map.letters[next] = to;
            frontier.push(next);
        }
    }
    return size;
}

void flood_all_but_the_largest_cave(grid_map& map) {
    std::size_t largest_size = 0;
    std::size_t largest_seed = 0;
    for (auto seed = map.letters.find(ground); seed != std::string::npos; seed = map.letters.find(ground, seed)) {
        const std::size_t size = repaint(map, seed, water);
        if (size <= largest_size) continue;
        largest_size = size;
        largest_seed = seed;
    }
    repaint(map, largest_seed, ground);
}

}  // namespace

grid_map generate_caves(int side) {
    std::mt19937 random;  // NOLINT(bugprone-random-generator-seed): the same caves every time
    const double hall_size = 1.3 * std::sqrt(side);
    const hills halls{side, hall_size, random};
    const hills alcoves{side, hall_size / 2.3, random};
    const hills bumps{side, hall_size / 5.1, random};

    grid_map map{side, side, std::string(static_cast<std::size_t>(side) * side, rock)};
    for (int y = 1; y < side - 1; ++y) {
        for (int x = 1; x < side - 1; ++x) {
            const grid_cell cell{x, y};
            const double rim = std::max(0.0, 1 - 2 * std::min({x, y, side - 1 - x, side - 1 - y}) / hall_size);
            if (halls.at(cell) + 0.6 * alcoves.at(cell) + 0.25 * bumps.at(cell) + 1.5 * rim * rim < 0.2)
                map.letters[map.index_of(cell)] = ground;
        }
    }
    map.letters[map.index_of({side / 2, side / 2})] = ground;  // so that even the smallest map has some
    flood_all_but_the_largest_cave(map);
    return map;
}

std::vector<formats::grid_query> generate_queries(const grid_map& caves, std::size_t count) {
    std::mt19937 random;  // NOLINT(bugprone-random-generator-seed): the same queries every time
    const auto anywhere = [&] {
        while (true) {
            const grid_cell cell{static_cast<int>(random() % caves.width), static_cast<int>(random() % caves.height)};
            if (caves.letter_at(cell) == ground) return cell;
        }
    };
    std::vector<formats::grid_query> queries(count);
    for (formats::grid_query& query : queries) query = {anywhere(), anywhere()};
    return queries;
}

}  // namespace grids

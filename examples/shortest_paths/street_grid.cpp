#include "shortest_paths/street_grid.hpp"

#include <random>

namespace app {

formats::graph street_grid(formats::vertex side) {
    constexpr formats::vertex avenue_spacing = 50;
    constexpr int slowest_avenue = 200;
    constexpr int slowest_street = 1000;

    formats::graph grid;
    grid.format = "generated " + std::to_string(side) + " by " + std::to_string(side) + " street grid";
    grid.vertices = formats::vertex_numbering{side * side};
    grid.undirected = true;
    auto& times = std::get<formats::whole_weights>(grid.weights);
    std::mt19937 random;  // NOLINT(bugprone-random-generator-seed): the same city every time
    const auto connect = [&](formats::vertex from, formats::vertex to, formats::vertex road) {
        grid.sources.push_back(from);
        grid.targets.push_back(to);
        times.push_back(1 +
                        static_cast<int>(random() % (road % avenue_spacing == 0 ? slowest_avenue : slowest_street)));
    };
    for (formats::vertex row = 0; row < side; ++row) {
        for (formats::vertex column = 0; column < side; ++column) {
            const formats::vertex junction = row * side + column;
            if (column + 1 < side) connect(junction, junction + 1, row);
            if (row + 1 < side) connect(junction, junction + side, column);
        }
    }
    return grid;
}

}  // namespace app

#include "routes/towns.hpp"

#include <cmath>
#include <random>

namespace routes {

formats::tsp_instance generate_towns(std::size_t cities) {
    constexpr int cities_per_farm = 5;
    // The region grows with the count, so that rounding to whole distances matters equally little at every size.
    const auto scale = static_cast<int>(std::sqrt(cities));
    const int width = 900 * scale;
    const int height = 540 * scale;
    const int town_count = 1 + 2 * scale / 3;
    const int town_reach = static_cast<int>(height / std::sqrt(town_count) / 4);

    std::mt19937 random;  // NOLINT(bugprone-random-generator-seed): the same region every time
    // The standard's distributions differ between its implementations.
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    const auto near = [&](int centre, int reach) {
        for (int term = 0; term < 3; ++term) centre += below(2 * reach + 1) - reach;
        return centre;
    };

    struct town {
        int x;
        int y;
        int reach;
    };
    std::vector<town> towns(town_count);
    for (town& each : towns)
        each = {town_reach + below(width - 2 * town_reach), town_reach + below(height - 2 * town_reach),
                town_reach / 3 + below(town_reach / 3)};

    formats::tsp_instance region;
    region.name = "towns" + std::to_string(cities);
    region.weight_type = "EUC_2D";
    const auto add_city = [&](std::array<int, 2> place) {
        region.numbers.push_back(region.size() + 1);
        region.display.push_back({static_cast<double>(place[0]), static_cast<double>(place[1])});
        region.points.push_back({region.display.back()[0], region.display.back()[1], 0});
    };
    add_city({width / 2, height / 2});
    while (region.size() < cities) {
        const town& home = towns[below(town_count)];
        if (region.size() % cities_per_farm == 0)
            add_city({below(width), below(height)});
        else
            add_city({near(home.x, home.reach), near(home.y, home.reach)});
    }
    return region;
}

}  // namespace routes

#include "formats/scenario.hpp"
#include "grids/check_path.hpp"
#include "support/problems.cuh"
#include "support/roads.cuh"
#include "support/table.hpp"
#include "support/timing.cuh"

#include <cuseek/astar.cuh>
#include <cuseek/distance_matrix.cuh>
#include <cuseek/grid_paths.cuh>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

using namespace bench;
using namespace cuseek;

namespace {

struct test_map {
    int width;
    int height;
    std::vector<std::uint8_t> passable;
    std::vector<float> costs = {};
    std::vector<grid_query> queries = {};
    /// Empty if not known.
    std::vector<double> lengths = {};
};

test_map read_map(const std::string& name) {
    const formats::grid_map file = formats::read_grid_map(data_file("grids/" + name + ".map"));
    const formats::scenario scenario = formats::read_scenario(data_file("grids/" + name + ".map.scen"), file);
    test_map map{file.width, file.height, formats::passable_for(file, '.')};
    for (std::size_t index = 0; index < scenario.queries.size(); ++index) {
        const auto [start, goal] = scenario.queries[index];
        if (map.passable[file.index_of(start)] == 0) continue;
        map.queries.push_back({{start.x, start.y}, {goal.x, goal.y}});
        map.lengths.push_back(scenario.stated_lengths[index]);
    }
    return map;
}

/// So many of a map's queries, drawn at random.
test_map with_batch(const test_map& whole, std::size_t count) {
    test_map map{whole.width, whole.height, whole.passable, whole.costs};
    for (std::mt19937 random(1); map.queries.size() < count;) {
        const std::size_t index = random() % whole.queries.size();
        map.queries.push_back(whole.queries[index]);
        if (!whole.lengths.empty()) map.lengths.push_back(whole.lengths[index]);
    }
    return map;
}

/// Checks every path, and as many costs as are known. The host is the baseline for small batches.
void search(const device& gpu, const std::string& work, const test_map& map, bool times_preparing = false) {
    const auto passable = copy_to(gpu, map.passable);
    const auto costs = copy_to(gpu, map.costs);
    const auto queries = copy_to(gpu, map.queries);
    const grid_view view{map.width, map.height, passable, costs};
    if (times_preparing)
        measure(gpu, work + ", preparing the map", [&] { static_cast<void>(prepared_grid(gpu, view)); });
    const prepared_grid prepared(gpu, view);
    grid_result result;
    measure_slow(gpu, work, [&] { result = {}, result = grid_paths(gpu, prepared, queries); });

    std::vector<double> lengths = map.lengths;
    if (map.queries.size() <= 100 && map.width <= 2048) {
        const prepared_grid on_host(host{}, {map.width, map.height, map.passable, map.costs});
        measure_slow(gpu, work + " | cuseek::host", [&] {
            lengths.clear();
            for (const auto& outcome : grid_paths(host{}, on_host, map.queries).outcomes)
                lengths.push_back(outcome.cost);
        });
    }
    const std::vector cells = to_host(gpu, result.steps);
    std::size_t wrong = 0;
    for (std::size_t index = 0; index < map.queries.size(); ++index) {
        const auto& found = result.outcomes[index];
        const auto path =
            std::span(cells).subspan(found.path_offset, found.status == status::ok ? found.path_length : 0);
        const auto fault = grids::check_path({map.width, map.height, map.passable}, {}, map.queries[index].start,
                                             map.queries[index].goal, path, found.cost, map.costs);
        wrong += fault || (!lengths.empty() && std::abs(found.cost - lengths[index]) > 0.011) ? 1 : 0;
    }
    CHECK(wrong == 0);
}

/// Bounds from the distances to a few far vertices, for a graph whose arcs go both ways.
struct landmarks {
    static constexpr int count = 4;

    const std::uint32_t* distances;
    std::size_t vertices;

    __host__ __device__ std::uint32_t operator()(vertex from, vertex goal) const {
        std::uint32_t bound = 0;
        for (int mark = 0; mark < count; ++mark) {
            const std::uint32_t a = distances[mark * vertices + from];
            const std::uint32_t b = distances[mark * vertices + goal];
            bound = detail::larger(bound, a > b ? a - b : b - a);
        }
        return bound;
    }
};

std::vector<vertex> random_vertices(std::size_t count, std::size_t vertices, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<vertex> chosen(count);
    for (vertex& id : chosen) id = random() % vertices;
    return chosen;
}

}  // namespace

TEST_CASE("scenario files", "[grids][scenarios]") {
    const device gpu = gpu_or_skip();
    for (const std::string name : {"brc202d", "maze512-8-0", "random512-20-0", "16room_000", "Berlin_0_1024"}) {
        const test_map map = read_map(name);
        search(gpu, name + ", " + std::to_string(map.queries.size()) + " queries", map, true);
    }
}

TEST_CASE("other batches, and weighted maps", "[grids]") {
    const device gpu = gpu_or_skip();
    test_map map = read_map("brc202d");
    for (const std::size_t count : {1, 100, 100'000})
        search(gpu, "brc202d, batch of " + std::to_string(count), with_batch(map, count));
    map.lengths.clear();
    for (std::mt19937 random(2); map.costs.size() < map.passable.size();)
        map.costs.push_back(static_cast<float>(1 + random() % 9));
    for (const std::size_t count : {1, 100, 2500})
        search(gpu, "brc202d with costs 1 to 9, batch of " + std::to_string(count), with_batch(map, count));
}

TEST_CASE("one huge query", "[grids][huge]") {
    const device gpu = gpu_or_skip();
    for (const int side : {2048, 8192}) {
        test_map map{side, side, random_obstacles(side), {}, {{{0, 0}, {side - 1, side - 1}}}};
        const auto blocked = copy_to(gpu, map.passable);
        const std::string work = "Corner to corner on " + std::to_string(side) + "^2";
        measure_slow(gpu, work + " | cuseek::astar, cell by cell", [&] {
            map.lengths = {astar(gpu, random_grid<double>{blocked.data(), side, 1, diagonal_step}, {0, 0}).cost};
        });
        for (auto& cell : map.passable) cell = 1 - cell;
        search(gpu, work, map, true);
    }
}

TEST_CASE("many paths on roads", "[roads]") {
    const device gpu = gpu_or_skip();
    const graph roads = road_network(gpu);
    const prepared_graph prepared(gpu, roads.view());
    const std::size_t vertices = prepared.vertex_count();
    buffer<std::uint32_t> distances(gpu, vertices);

    for (const std::size_t count : {50, 200, 1000}) {
        const std::vector stops = random_vertices(count, vertices, 3);
        const auto on_gpu = copy_to(gpu, stops);
        buffer<std::uint32_t> matrix(gpu, count * count);
        buffer<std::uint32_t> plain(gpu, count * count);
        const std::string work = "Distance matrix on road-NE, " + std::to_string(count) + " x " + std::to_string(count);
        measure_slow(gpu, work, [&] { CHECK(distance_matrix(gpu, prepared, on_gpu, on_gpu, matrix) == status::ok); });
        measure_slow(gpu, work + " | a loop of shortest_paths", [&] {
            for (std::size_t row = 0; row < count; ++row) {
                static_cast<void>(shortest_paths(gpu, prepared, stops[row], distances));
                detail::for_each(gpu, count,
                                 detail::matrix::gather_row<std::uint32_t>{distances.data(), span_of(on_gpu),
                                                                           plain.data() + row * count});
            }
        });
        CHECK((to_host(gpu, matrix) == to_host(gpu, plain)));
    }

    // Each landmark is the vertex that is furthest from those before it.
    buffer<std::uint32_t> to_landmarks(gpu, landmarks::count * vertices);
    std::vector<vertex> marks;
    for (int mark = 0; mark < landmarks::count; ++mark) {
        REQUIRE(shortest_paths(gpu, prepared, copy_to(gpu, marks.empty() ? std::vector<vertex>{0} : marks), distances)
                    .status == status::ok);
        const std::vector reach = to_host(gpu, distances);
        marks.push_back(std::ranges::max_element(reach) - reach.begin());
        REQUIRE(shortest_paths(gpu, prepared, marks.back(), span_of(to_landmarks).subspan(mark * vertices, vertices))
                    .status == status::ok);
    }
    for (const std::size_t count : {1, 1000}) {
        const std::vector places = random_vertices(2 * count, vertices, 4);
        std::vector<path_ends<vertex>> ends(count);
        for (std::size_t index = 0; index < count; ++index) ends[index] = {places[2 * index], places[2 * index + 1]};
        const auto on_gpu = copy_to(gpu, ends);
        const std::string work = "A* with 4 landmarks on road-NE, batch of " + std::to_string(count);
        batch_result<std::uint32_t, vertex> found;
        measure_slow(gpu, work,
                     [&] { found = graph_paths(gpu, roads.view(), on_gpu, landmarks{to_landmarks.data(), vertices}); });
        std::size_t wrong = 0;
        measure_slow(gpu, work + " | a loop of shortest_paths with a target", [&] {
            for (std::size_t index = 0; index < count; ++index) {
                static_cast<void>(
                    shortest_paths(gpu, prepared, ends[index].start, distances, {.target = ends[index].goal}));
                wrong += read(gpu, distances.data() + ends[index].goal) != found.outcomes[index].cost ? 1 : 0;
            }
        });
        CHECK(wrong == 0);
    }
}

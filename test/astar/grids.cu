#include "grids/check_path.hpp"
#include "sssp/support.cuh"
#include "support/reliability.cuh"
#include "support/streams.cuh"

#include <cuseek/astar.cuh>
#include <cuseek/grid_paths.cuh>

#include <cmath>
#include <numbers>

using namespace cuseek;

namespace {

struct test_map {
    int width;
    int height;
    grid_moves moves;
    std::vector<std::uint8_t> passable = std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height, 1);
    std::vector<float> costs = {};

    grids::grid plain() const { return {width, height, passable}; }
    grids::moves rules() const {
        return {moves == grid_moves::four ? 4 : 8, moves == grid_moves::eight_cutting_corners};
    }
    grid_cell cell(std::size_t index) const {
        return {static_cast<int>(index % width), static_cast<int>(index / width)};
    }
    vertex index(grid_cell at) const { return at.y * width + at.x; }

    test::graph<double> as_graph() const {
        test::graph<double> made{static_cast<vertex>(passable.size())};
        for (vertex from = 0; from < made.vertices; ++from) {
            for (int step = 0; step < 9 && passable[from] != 0; ++step) {
                const grid_cell to{cell(from).x + step % 3 - 1, cell(from).y + step / 3 - 1};
                if (grids::step_fault(plain(), rules(), cell(from), to) != nullptr) continue;
                made.arcs.push_back(
                    {from, index(to),
                     (step % 2 == 0 ? std::numbers::sqrt2 : 1) * (costs.empty() ? 1 : costs[index(to)])});
            }
        }
        return made;
    }
};

/// Scattered walls, or blocks of them with open space between.
test_map random_map(test::random& draw, int width, int height, grid_moves moves, bool is_weighted) {
    test_map map{width, height, moves};
    const unsigned longest = draw.one_in(2) ? 1 : 1 + draw.below(12);
    for (std::size_t blocks = map.passable.size() * draw.below(40) / (30 * longest * longest + 70); blocks > 0;
         --blocks) {
        const grid_cell corner = map.cell(draw.below(map.passable.size()));
        const int right = std::min<int>(width, corner.x + 1 + static_cast<int>(draw.below(longest)));
        const int bottom = std::min<int>(height, corner.y + 1 + static_cast<int>(draw.below(longest)));
        for (int y = corner.y; y < bottom; ++y)
            std::fill_n(&map.passable[map.index({corner.x, y})], right - corner.x, 0);
    }
    while (is_weighted && map.costs.size() < map.passable.size())
        map.costs.push_back(static_cast<float>(draw.below(30)) / 7);
    return map;
}

struct placed_map {
    placed_map(const executor auto& on, const test_map& map)
        : costs(copy_to(on, map.costs)),
          prepared(on, {map.width, map.height, span_of(copy_to(on, map.passable)), costs, map.moves}) {}

    buffer<float> costs;
    prepared_grid prepared;
};

void check_found(const test_map& map, grid_query query, const query_outcome<double>& found,
                 const std::vector<grid_cell>& cells, double best) {
    CAPTURE(map.index(query.start));
    CAPTURE(map.index(query.goal));
    if (map.passable[map.index(query.start)] == 0 || map.passable[map.index(query.goal)] == 0) {
        REQUIRE(found.status == status::on_a_wall);
    } else if (best == infinite<double>) {
        REQUIRE(found.status == status::unreachable);
    } else {
        REQUIRE(found.status == status::ok);
        REQUIRE(std::abs(found.cost - best) <= 1e-10 * best);
        const auto path = std::span(cells).subspan(found.path_offset, found.path_length);
        REQUIRE(grids::check_path(map.plain(), map.rules(), query.start, query.goal, path, found.cost, map.costs, 1e-10)
                    .value_or("") == "");
    }
}

}  // namespace

TEST_CASE("the check of a path finds each kind of fault" * doctest::test_suite("host")) {
    const test_map map{2, 2, grid_moves::eight, {1, 0, 1, 1}};
    const auto fault = [&](const std::vector<grid_cell>& path, double cost) {
        return grids::check_path(map.plain(), map.rules(), grid_cell{0, 0}, grid_cell{1, 1}, path, cost).value_or("");
    };
    CHECK(fault({{0, 0}, {0, 1}, {1, 1}}, 2).empty());
    CHECK(fault({{0, 0}, {0, 1}, {1, 1}}, 2.1) == doctest::Contains("steps cost"));
    CHECK(fault({{0, 0}, {1, 1}}, std::numbers::sqrt2) == doctest::Contains("cuts a corner"));
    CHECK(fault({{0, 0}, {1, 0}, {1, 1}}, 2) == doctest::Contains("not passable"));
    CHECK(fault({{0, 0}, {0, 1}}, 1) == doctest::Contains("ends at"));
}

TEST_ON_BOTH("paths on random maps equal a plain solver's, step by step") {
    for (unsigned seed = 0; seed < test::seeds(120); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const unsigned longest = seed % 8 == 1 ? 150 : 30;
        const auto width = static_cast<int>(1 + draw.below(longest));
        const test_map map = random_map(draw, width, static_cast<int>(1 + draw.below(longest)),
                                        static_cast<grid_moves>(seed % 3), seed % 5 == 2);
        const test::graph<double> graph = map.as_graph();
        std::vector<grid_query> queries;
        std::vector<double> best;
        for (int start = 0; start < 3; ++start) {
            const vertex from = draw.below(graph.vertices);
            const std::vector distances = test::plain_queue<double>(graph, {from});
            for (unsigned goal = 0; goal < (seed % 40 == 39 ? 3000 : 30); ++goal) {
                const vertex to = goal == 0 ? from : draw.below(graph.vertices);
                queries.push_back({map.cell(from), map.cell(to)});
                best.push_back(distances[to]);
            }
        }
        const placed_map placed(executor, map);
        const grid_result result = grid_paths(executor, placed.prepared, span_of(copy_to(executor, queries)));
        const std::vector cells = to_host(executor, result.steps);
        for (std::size_t index = 0; index < queries.size(); ++index)
            check_found(map, queries[index], result.outcomes[index], cells, best[index]);
    }
}

TEST_ON_BOTH("a long diagonal does not drift, and paths longer than the first guess are whole") {
    const test_map open{3000, 40, grid_moves::eight};
    const std::vector<grid_query> queries(40, {{0, 0}, {2999, 39}});
    const grid_result result =
        grid_paths(executor, placed_map(executor, open).prepared, span_of(copy_to(executor, queries)));
    const std::vector cells = to_host(executor, result.steps);
    for (const auto& found : result.outcomes)
        check_found(open, queries[0], found, cells, 2960 + 39 * std::numbers::sqrt2);
    CHECK(result.path(39).size() == 3000);
    CHECK(std::abs(diagonal_step - std::numbers::sqrt2) < 1.2e-11);
}

TEST_ON_BOTH("a hall of pillars does without jump points, which would take the cube of its side") {
    test_map map{256, 256, grid_moves::four};
    for (std::size_t cell = 0; cell < map.passable.size(); ++cell)
        map.passable[cell] = map.cell(cell).x % 4 != 1 || map.cell(cell).y % 4 != 1;
    const placed_map placed(executor, map);
    CHECK(!placed.prepared.has_jump_points());
    const std::vector<grid_query> query{{{0, 0}, {255, 250}}};
    const grid_result result = grid_paths(executor, placed.prepared, span_of(copy_to(executor, query)));
    check_found(map, query[0], result.outcomes[0], to_host(executor, result.steps), 505);
    CHECK(result.memory.size() == 506);
}

TEST_ON_BOTH("bad maps and queries are named") {
    const auto prepare = [&](const test_map& map) { static_cast<void>(placed_map(executor, map)); };
    CHECK_THROWS_WITH(prepare({32'769, 1, grid_moves::eight}), doctest::Contains("from 1 to 32768"));
    CHECK_THROWS_WITH(prepare({2, 2, grid_moves::eight, {1, 1, 1}}), doctest::Contains("4 cells, not 3"));
    CHECK_THROWS_WITH(prepare({2, 2, grid_moves::eight, {}, {1, 1, -1, 1}}), doctest::Contains("cell 0,1 is negative"));

    const placed_map placed(executor, {3, 1, grid_moves::four, {}, {1, 2, infinite<float>}});
    const std::vector<grid_query> queries{{{-1, 0}, {0, 0}}, {{0, 0}, {0, 65'536}}, {{0, 0}, {2, 0}}, {{0, 0}, {1, 0}}};
    const grid_result result = grid_paths(executor, placed.prepared, span_of(copy_to(executor, queries)));
    CHECK(test::column(result.outcomes, &query_outcome<double>::status) ==
          std::vector{status::off_the_map, status::off_the_map, status::on_a_wall, status::ok});
    CHECK(astar(executor, placed.prepared.problem({1, 0}), {0, 0}).cost == 2);
    CHECK(astar(executor, placed.prepared.problem({1, 0}), {0, -9}).status == status::unreachable);
}

TEST_ON_DEVICE("one query on a large map, which takes the whole GPU, equals the host's") {
    for (const bool is_weighted : {false, true}) {
        test::random draw(1);
        const int side = is_weighted ? 800 : 1400;
        test_map map{side, side, grid_moves::eight};
        for (auto& cell : map.passable) cell = draw.one_in(5) ? 0 : 1;
        while (is_weighted && map.costs.size() < map.passable.size())
            map.costs.push_back(static_cast<float>(1 + draw.below(5)));
        for (int step = 0; step < 20; ++step) map.passable[step] = map.passable[map.passable.size() - 1 - step] = 1;
        const std::vector<grid_query> query{{{0, 0}, {side - 1, side - 1}}};
        const placed_map placed(executor, map);
        REQUIRE((is_weighted || placed.prepared.jumps().count > detail::astar_tuning::huge_nodes));
        const grid_result result = grid_paths(executor, placed.prepared, span_of(copy_to(executor, query)));
        const double best = grid_paths(host{}, placed_map(host{}, map).prepared, query).outcomes[0].cost;
        check_found(map, query[0], result.outcomes[0], to_host(executor, result.steps), best);
    }
}

TEST_ON_DEVICE("grid queries replay from a CUDA graph") {
    const test::own_stream stream;
    const device gpu(stream.get());
    const test_map map{3, 2, grid_moves::eight, {1, 0, 1, 1, 1, 1}};
    const placed_map placed(gpu, map);
    buffer<grid_query> query(gpu, 1);
    buffer<query_outcome<double>> outcome(gpu, 1);
    buffer<grid_cell> cells(gpu, 4);
    const test::captured search(gpu, [&] { grid_paths_async(gpu, placed.prepared, query, outcome, {.steps = cells}); });
    for (const grid_query asked :
         {grid_query{{0, 0}, {2, 1}}, grid_query{{2, 0}, {0, 1}}, grid_query{{0, 0}, {2, 0}}}) {
        gpu.copy_bytes(query.data(), &asked, sizeof(asked));
        search.replay();
        const auto found = read(gpu, outcome.data());
        if (asked.goal.y == 1) check_found(map, asked, found, to_host(gpu, cells), 3);
        if (asked.goal.y == 0) CHECK((found.status == status::out_of_memory && found.path_length == 5));
    }
}

TEST_ON_DEVICE("batches of paths are reliable") {
    test_map map{60, 60, grid_moves::eight};
    for (std::size_t cell = 70; cell < 3500; ++cell) map.passable[cell] = detail::mix(cell) % 6 == 0 ? 0 : 1;
    const std::vector<grid_query> queries(5, {{0, 0}, {59, 59}});
    test::check_reliability([&](const device& gpu) {
        const auto found =
            grid_paths(gpu, placed_map(gpu, map).prepared, span_of(copy_to(gpu, queries))).outcomes.back();
        return test::cost_if(found.status, found.cost);
    });
}

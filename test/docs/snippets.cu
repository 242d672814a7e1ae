// The snippets of the docs that are not from a tutorial, each with what it needs. snippets.py keeps them the same.
#include "support/executors.cuh"

#include <cuseek/astar.cuh>
#include <cuseek/astar_batch.cuh>
#include <cuseek/bulk/argmin.cuh>
#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/components/argmin.cuh>
#include <cuseek/components/segmented_min.cuh>
#include <cuseek/components/subsets.cuh>
#include <cuseek/distance_matrix.cuh>
#include <cuseek/exhaustive.cuh>
#include <cuseek/grid_paths.cuh>
#include <cuseek/join_order.cuh>
#include <cuseek/routing.cuh>
#include <cuseek/sssp.cuh>

#include <cstdint>
#include <vector>

// NOLINTBEGIN(readability-convert-member-functions-to-static,bugprone-narrowing-conversions): they read as users write.
namespace snippets {

using cuseek::join_input;

struct countdown {
    using state = int;
    using cost = int;
    __host__ __device__ void successors(state from, auto&& visit) const {
        visit(from - 1, 1);
        if (from % 2 == 0) visit(from / 2, 1);
    }
    __host__ __device__ cost heuristic(state at) const { return at > 0 ? 1 : 0; }
    __host__ __device__ bool is_goal(state at) const { return at == 0; }
};

struct two_dice {
    using state = int;
    __host__ __device__ int levels() const { return 2; }
    __host__ __device__ int radix(int /*level*/) const { return 6; }
    __host__ __device__ state root() const { return 0; }
    __host__ __device__ state extend(state sum, int /*level*/, unsigned choice) const { return sum + 1 + choice; }
    __host__ __device__ int value(state sum) const { return (sum - 7) * (sum - 7); }
};

struct own_model {
    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        return left.cost + right.cost + rows;
    }
};

__global__ void components(unsigned set, const int* weights, const int* costs, int* lowest) {
    int sum = 0;
    for (int member : cuseek::members(set)) sum += weights[member];
    const auto distance = static_cast<float>(sum);
    const auto depot = static_cast<int>(threadIdx.x);
    __shared__ cuseek::argmin_storage<float> storage;
    auto best = cuseek::block_argmin(storage, cuseek::indexed{distance, depot});

    int value = sum;
    {
        int least = value;
        for (auto part : cuseek::subsets(set, cuseek::warp_share())) least = min(least, costs[part]);
        value = least;
    }
    const int key = best.index;
    bool head = cuseek::warp_segment_head(key);
    int least = cuseek::warp_segmented_min(value, head);
    if (head) atomicMin(&lowest[key], least);
}

}  // namespace snippets
// NOLINTEND(readability-convert-member-functions-to-static,bugprone-narrowing-conversions)

using namespace snippets;

TEST_CASE("the docs' snippets on graphs" * doctest::test_suite("host")) {
    const cuseek::host executor;
    const std::vector offsets{0, 2, 3, 4, 4};
    const std::vector targets{1, 2, 3, 1};
    const std::vector weights{9, 2, 1, 3};
    const std::vector stops{0, 3};
    const int source = 0;
    const int other_source = 2;
    std::vector<int> distances(4);
    std::vector<int> parents(4);
    std::vector<int> matrix(4);

    cuseek::csr_view graph{offsets, targets, weights};
    auto outcome = cuseek::shortest_paths(executor, graph, source, distances, {.predecessors = parents});
    CHECK(outcome.reached == 4);
    cuseek::prepared_graph prepared(executor, graph);
    outcome = cuseek::shortest_paths(executor, prepared, other_source, distances);
    CHECK(outcome.reached == 3);
    const cuseek::status ended = distance_matrix(executor, prepared, stops, stops, matrix, {.cutoff = 3600});
    CHECK((ended == cuseek::status::ok && matrix[1] == 6));

    const auto ends = copy_to(executor, std::vector<cuseek::path_ends<cuseek::vertex>>{{0, 3}, {2, 1}});
    const auto routes = graph_paths(executor, graph, ends, cuseek::no_heuristic{});
    CHECK(routes.outcomes[0].cost == 6);

    const std::vector<std::uint8_t> passable{1, 0, 1, 1, 1, 1};
    const cuseek::prepared_grid map(executor, {.width = 3, .height = 2, .passable = passable});
    const auto trips = copy_to(executor, std::vector<cuseek::grid_query>{{{0, 0}, {2, 0}}});
    const cuseek::grid_result found = grid_paths(executor, map, trips);
    CHECK(found.outcomes[0].cost == 4);
}

TEST_CASE("the docs' snippets on searches" * doctest::test_suite("host")) {
    const cuseek::host executor;
    {
        auto result = cuseek::astar(executor, countdown{}, 90);
        CHECK(result.cost == 10);
        result = cuseek::ida_star(executor, countdown{}, 90);
        CHECK(result.cost == 10);
    }
    const auto queries = copy_to(executor, std::vector<cuseek::search_query<countdown>>{{{}, 90}, {{}, 17}});
    const auto result = astar_batch(executor, queries);
    const std::vector path = to_host(executor, result.path(1));
    CHECK(path.size() == 7);

    const cuseek::best_leaves best = exhaustive_best(executor, two_dice{}, 6);
    CHECK(best.leaves.back().value == 0);

    const cuseek::levels space = cuseek::make_levels({3, 2, 4});
    cuseek::buffer<std::int16_t> table(executor, space.size() * space.count());
    fill_levels(executor, space, table);
    CHECK(to_host(executor, table).back() == 3);
}

TEST_CASE("the docs' snippets on joins, subsets and routes" * doctest::test_suite("host")) {
    const cuseek::host executor;
    const cuseek::join_options options;
    const own_model model;
    const cuseek::independent_predicates cardinalities;
    cuseek::join_query query{.rows = {1e6, 10, 30}, .predicates = {{0b011, 1e-2}, {0b101, 1e-3}}};
    cuseek::join_plan plan = cuseek::order_joins(executor, query, model, cardinalities, options);
    const std::vector queries{query};
    const std::vector cardinalities_of_each{cardinalities};
    std::vector<cuseek::join_plan> plans = order_joins(executor, queries, model, cardinalities_of_each, options);
    CHECK(plans[0].cost == plan.cost);
    const cuseek::prepared_joins batch(executor, queries, options);
    cuseek::buffer<cuseek::join_outcome> outcomes(executor, batch.size());
    cuseek::buffer<cuseek::plan_node> nodes(executor, batch.node_count());
    order_joins_async(executor, batch, outcomes, nodes, model, cardinalities_of_each);
    CHECK(outcomes.data()->cost == plan.cost);

    const int n = 3;
    int calls = 0;
    const auto recurrence = [&](auto... /*set and team*/) { ++calls; };
    cuseek::solve_subsets(executor, n, recurrence);
    cuseek::solve_subsets_in_teams(executor, n, recurrence);
    CHECK(calls == 16);

    const std::vector<cuseek::point<1>> points{{0}, {2}, {1}};
    const cuseek::coordinates distances(points);
    const cuseek::least_latency objective;
    std::vector tour{0, 1, 2};
    cuseek::route_problem problem{distances, objective, cuseek::route_end::closed};
    cuseek::route best = cuseek::solve_route(executor, problem, {.max_seconds = 1});
    cuseek::prepared_routing prepared(executor, problem);
    cuseek::route_move move = best_move(executor, prepared, tour, cuseek::neighbourhood::two_opt);
    if (move.delta < 0) apply_move(executor, tour, move);
    CHECK(tour_cost(executor, prepared, tour) == best.cost);
}

TEST_ON_DEVICE("the docs' snippets on the GPU") {
    cudaStream_t stream = nullptr;
    const auto my_allocate = [](std::size_t /*bytes*/, cudaStream_t /*stream*/) -> void* { return nullptr; };
    const auto my_deallocate = [](void* /*memory*/, std::size_t /*bytes*/, cudaStream_t /*stream*/) {};
    cuseek::device limited(stream, {.limit = 1 << 30});
    cuseek::device pooled(stream, {.allocator = {my_allocate, my_deallocate}});
    CHECK(limited.bytes_left() < pooled.bytes_left());

    const cuseek::device& gpu = executor;
    auto values = copy_to(gpu, std::vector{5, 4, 3, 6});
    cuseek::buffer<cuseek::positioned<int>> result(gpu, 1);
    auto* const result_on_device = result.data();
    auto best = cuseek::argmin(executor, values);
    cuseek::argmin_async(gpu, values, result_on_device);
    CHECK(read(gpu, result_on_device) == best);

    auto lowest = copy_to(gpu, std::vector{99});
    components<<<1, 32>>>(0b11, values.data(), values.data(), lowest.data());
    CHECK(read(gpu, lowest.data()) == 3);
}

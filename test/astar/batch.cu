#include "sssp/properties.cuh"

#include <cuseek/astar_batch.cuh>

#include <map>

using namespace cuseek;

namespace batch_test {

/// A random part of the true distance: admissible, but far from consistent.
template <class Weight>
struct rough_guess {
    const Weight* to_goal;

    __host__ __device__ Weight operator()(vertex from, vertex /*goal*/) const {
        return to_goal[from] == infinite<Weight> ? infinite<Weight>
                                                 : to_goal[from] / static_cast<Weight>(2 + detail::mix(from) % 3);
    }
};

/// A graph's problem without its indices, and with states that are wider than a word.
template <class Inner>
struct unindexed {
    struct state {
        vertex at;
        vertex copies[4];
    };
    using cost = typename Inner::cost;

    Inner inner;

    __host__ __device__ static state wrap(vertex at) { return {at, {at, 1, 2, ~at}}; }
    __host__ __device__ void successors(const state& from, auto&& visit) const {
        inner.successors(from.at, [&](vertex to, cost step) { visit(wrap(to), step); });
    }
    __host__ __device__ cost heuristic(const state& at) const { return inner.heuristic(at.at); }
    __host__ __device__ bool is_goal(const state& at) const { return inner.is_goal(at.at); }
};

/// From 0 to the goal by steps of 1 to 3, with no end if the goal is negative.
struct number_line {
    using state = int;
    using cost = int;

    int goal;
    int step_cost = 1;

    __host__ __device__ void successors(int from, auto&& visit) const {
        for (int step = 1; step <= 3; ++step) visit(goal > 1000 || goal < 0 ? 3 * from + step : from + step, step_cost);
    }
    __host__ __device__ static int heuristic(int /*at*/) { return 0; }
    __host__ __device__ bool is_goal(int at) const { return at == goal; }
};

template <class Weight>
void check_path(const test::graph<Weight>& graph, path_ends<vertex> ends, const query_outcome<Weight>& found,
                const std::vector<vertex>& steps, Weight best) {
    REQUIRE(found.status == (best == infinite<Weight> ? status::unreachable : status::ok));
    if (best == infinite<Weight>) return;
    REQUIRE(found.cost == best);
    const auto path = span_of(steps).subspan(found.path_offset, found.path_length);
    REQUIRE((path.front() == ends.start && path.back() == ends.goal));
    Weight sum = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        Weight lightest = infinite<Weight>;
        for (const auto& [from, to, weight] : graph.arcs)
            lightest = from == path[step - 1] && to == path[step] ? std::min(lightest, weight) : lightest;
        sum = saturating_add(sum, lightest);
    }
    REQUIRE(sum == best);
}

template <class Weight>
void check_random_graph(const auto& on, unsigned seed) {
    test::random draw(seed);
    const auto kind = static_cast<test::shape>(seed % static_cast<unsigned>(test::shape::count));
    const unsigned style = draw.below(3) * 2;
    // Whole numbers, so that every order of adding gives the same sum.
    const auto graph = test::random_graph<Weight>(draw, kind, 1 + draw.below(400), [&](vertex, vertex) {
        return test::random_weight<int>(draw, style + seed % 2);
    });
    auto reversed = graph;
    for (auto& arc : reversed.arcs) std::swap(arc.from, arc.to);
    const vertex goal = draw.below(graph.vertices);
    const std::vector best = test::plain_queue<Weight>(reversed, {goal});
    const test::placed_csr<Weight> placed(on, graph);
    const auto to_goal = copy_to(on, best);
    const rough_guess<Weight> guess{to_goal.data()};

    using problem = unindexed<graph_problem<decltype(placed.view()), rough_guess<Weight>>>;
    std::vector<path_ends<vertex>> ends;
    std::vector<search_query<problem>> queries;
    while (ends.size() < 12) {
        ends.push_back({draw.below(graph.vertices), goal});
        queries.push_back({{{placed.view(), goal, guess}}, problem::wrap(ends.back().start)});
    }
    const auto by_index = graph_paths(on, placed.view(), span_of(copy_to(on, ends)), guess);
    const auto by_hash = astar_batch(on, copy_to(on, queries));
    const std::vector indexed_steps = to_host(on, by_index.steps);
    const std::vector hashed_steps = test::column(to_host(on, by_hash.steps), &problem::state::at);
    for (std::size_t index = 0; index < ends.size(); ++index) {
        check_path(graph, ends[index], by_index.outcomes[index], indexed_steps, best[ends[index].start]);
        check_path(graph, ends[index], by_hash.outcomes[index], hashed_steps, best[ends[index].start]);
    }
}

constexpr search_room line_room{512, 1024};

/// Each team finds two paths in one storage.
template <class Team>
__global__ void search_in_teams(std::byte* memory, int* lengths) {
    __shared__ successor_stage<number_line, 8> stages[2];
    const Team team;
    const auto number = static_cast<int>(threadIdx.x / team.share().stride);
    search_storage<number_line> storage(team, memory + number * search_storage<number_line>::bytes_for(line_room),
                                        line_room);
    for (const int goal : cuda::std::array{200, 30 + 3 * number}) {
        if constexpr (std::same_as<Team, solo_team>) {
            lengths[number] = static_cast<int>(astar_in_kernel(team, number_line{goal}, 0, storage).path_length);
        } else {
            const auto found = astar_in_kernel(team, number_line{goal}, 0, storage, stages[number]);
            if (leads(team)) lengths[number] = static_cast<int>(found.path_length);
        }
    }
}

template <class Team>
void check_in_kernel(const device& gpu, int teams) {
    buffer<std::byte> memory(gpu, teams * search_storage<number_line>::bytes_for(line_room));
    buffer<int> lengths(gpu, teams);
    search_in_teams<Team><<<1, 64, 0, gpu.stream()>>>(memory.data(), lengths.data());
    for (int number = 0; const int length : to_host(gpu, lengths)) CHECK(length == 11 + number++);
}

}  // namespace batch_test

using namespace batch_test;

TEST_ON_BOTH("a batch on a random graph equals a plain solver, with indices and without") {
    for (unsigned seed = 0; seed < test::seeds(40); ++seed) {
        CAPTURE(seed);
        check_random_graph<int>(executor, seed);
        check_random_graph<double>(executor, seed);
    }
}

TEST_ON_BOTH("a query that fails does not spoil the others") {
    const std::vector<search_query<number_line>> queries{{{30}, 0},    {{-1}, 0},         {{20'000}, 0},
                                                         {{5, -1}, 0}, {{9, 1 << 30}, 0}, {{0}, 0}};
    const auto held = copy_to(executor, queries);
    const auto statuses = [](const auto& result) { return test::column(result.outcomes, &query_outcome<int>::status); };
    using enum status;
    const auto result = astar_batch(executor, held, {.max_nodes = 300'000});
    CHECK(statuses(result) == std::vector{ok, out_of_memory, ok, bad_argument, overflow, ok});
    CHECK(test::column(result.outcomes, &query_outcome<int>::path_length) ==
          std::vector<std::uint32_t>{11, 0, 10, 0, 0, 1});
    CHECK(to_host(executor, result.path(0)).back() == 30);
    CHECK(to_host(executor, result.path(2)).back() == 20'000);

    const auto budgeted = astar_batch(executor, held, {.paths = false, .max_expansions = 1000});
    CHECK(statuses(budgeted) == std::vector{ok, budget_spent, budget_spent, bad_argument, overflow, ok});
    CHECK(budgeted.path(0).empty());

    const auto small = test::with_scratch<Executor>({.limit = 2 << 20});
    CHECK(statuses(astar_batch(small, held)).at(0) == ok);
    CHECK(statuses(astar_batch(test::with_scratch<Executor>({.limit = 1000}), held)) == std::vector(6, out_of_memory));
    CHECK(small.bytes_in_use() == 0);
}

TEST_ON_BOTH("one pass has room for as many states as it was given, and for each path that fits") {
    // The first meets the states 0 to 303 at most, and its path does not fit. The others reuse its storage on the host.
    const auto held =
        copy_to(executor, std::vector<search_query<number_line>>{{{299}, 0}, {{3}, 0}, {{6}, 0}, {{3}, 0}});
    buffer<query_outcome<int>> outcomes(executor, 4);
    buffer<int> steps(executor, 7);
    for (const std::uint32_t nodes : {304, 1 << 16}) {
        astar_batch_async(executor, listed_queries<number_line>{span_of(held)}, nodes, outcomes, {.steps = steps});
        const std::vector found = to_host(executor, outcomes);
        CHECK(test::column(found, &query_outcome<int>::cost) == std::vector{100, 1, 2, 1});
        CHECK(test::column(found, &query_outcome<int>::status) ==
              std::vector{status::out_of_memory, status::ok, status::ok, status::ok});
    }
}

TEST_ON_BOTH("a hub can fill the open list at once") {
    test::graph<int> star{600'000};
    for (vertex leaf = 1; leaf < star.vertices; ++leaf) star.arcs.push_back({0, leaf, static_cast<int>(leaf % 1000)});
    const test::placed_csr<int> placed(executor, star);
    const auto ends = copy_to(executor, std::vector<path_ends<vertex>>{{0, 555'555}});
    CHECK(graph_paths(executor, placed.view(), ends).outcomes[0].cost == 555);
}

TEST_ON_BOTH("a vertex that is out of range is off the map") {
    const test::placed_csr<int> placed(executor, test::chain_of(3, 1));
    const auto ends = copy_to(executor, std::vector<path_ends<vertex>>{{3, 0}, {0, no_vertex}, {0, 2}});
    const auto result = graph_paths<std::int64_t>(executor, placed.view(), ends);
    CHECK(test::column(result.outcomes, &query_outcome<std::int64_t>::status) ==
          std::vector{status::off_the_map, status::off_the_map, status::ok});
}

TEST_ON_DEVICE("a thread, a warp or a block searches inside a kernel") {
    check_in_kernel<solo_team>(executor, 64);
    check_in_kernel<warp_team>(executor, 2);
    check_in_kernel<block_team>(executor, 1);
}

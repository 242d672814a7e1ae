// Seeded comparisons of A* and IDA* with a plain solver.
#include "support.cuh"
#include "support/reliability.cuh"

#include <cmath>
#include <type_traits>

using namespace test;

namespace {

/// A random graph and an admissible heuristic: half the true distance if the problem is consistent, and otherwise any
/// share of it at each vertex. Real costs are multiples of 1/64, so that sums are exact.
template <class Problem>
struct instance {
    using cost = typename Problem::cost;
    static constexpr cost unit = std::is_floating_point_v<cost> ? static_cast<cost>(1.0 / 64) : 1;

    instance(unsigned seed, vertex most_vertices) {
        test::random draw(seed);
        const vertex vertices = 1 + draw.below(most_vertices);
        const unsigned dearest[] = {2, 4, 10, 100'000};
        const auto weigh = [&](vertex, vertex) {
            return unit * static_cast<cost>(draw.below(dearest[seed % 4]) + (seed % 3 != 0));
        };
        const auto kind = static_cast<shape>(seed % static_cast<unsigned>(shape::count));
        made =
            random_graph<cost>(draw, Problem::reversible && kind == shape::hubs ? shape::grid : kind, vertices, weigh);
        for (std::size_t one_way = Problem::reversible ? made.arcs.size() : 0; one_way-- > 0;) {
            made.arcs.push_back({made.arcs[one_way].to, made.arcs[one_way].from, made.arcs[one_way].weight});
        }
        first_goal = vertices - std::min(vertices, seed % 11 == 10 ? 0 : 1 + draw.below(3));
        estimates = distances_to_goals(made, first_goal);
        optimum = estimates[0];
        for (cost& estimate : estimates) {
            const double share = Problem::consistent ? 0.5 : draw.below(5) / 4.0;
            if (estimate != infinite<cost>) {
                estimate = unit * static_cast<cost>(std::floor(static_cast<double>(estimate) / unit * share));
            } else if (!Problem::consistent && draw.below(4) != 0) {
                estimate = 0;
            }
        }
    }

    /// Whatever the status, the bound is true and any path is as dear as it says.
    void check(const cuseek::result_of_search<Problem>& got, double weight = 1) const {
        CHECK(got.lower_bound <= optimum);
        CHECK(replay(made, got.path, first_goal) == got.cost);
        if (got.status == status::out_of_memory || got.status == status::budget_spent) return;
        REQUIRE(got.status == (optimum == infinite<cost> ? status::unreachable : status::ok));
        CHECK(got.cost <= weight * static_cast<double>(optimum));
        if (weight == 1) CHECK(got.lower_bound == optimum);
    }

    void check_finished(const cuseek::result_of_search<Problem>& got, double weight = 1) const {
        CHECK((got.status == status::ok || got.status == status::unreachable));
        check(got, weight);
    }

    graph<cost> made;
    vertex first_goal;
    std::vector<cost> estimates;
    cost optimum;
};

template <class Problem, class Executor>
void check_astar(const Executor& on, unsigned usual_seeds, vertex most_vertices) {
    const auto start = Problem::state::of(0);
    unsigned solvable = 0;
    for (unsigned seed = 0; seed < seeds(usual_seeds); ++seed) {
        CAPTURE(seed);
        const instance<Problem> drawn(seed, seed % 7 == 0 ? 5 : most_vertices);
        const placed_problem<Problem> placed(on, drawn.made, drawn.estimates, drawn.first_goal);
        for (const cuseek::open_list kind : open_lists_for<typename Problem::cost>(on)) {
            CAPTURE(kind);
            drawn.check_finished(astar(on, placed.problem, start, {.open_list = kind}));
            drawn.check(astar(on, placed.problem, start, {.max_expansions = seed, .open_list = kind}));
        }
        drawn.check_finished(astar(on, placed.problem, start, {.weight = 1.5}), 1.5);
        solvable += drawn.optimum != infinite<typename Problem::cost>;
    }
    CHECK(2 * solvable > seeds(usual_seeds));
}

template <class Problem, class Executor>
void check_memory_limits(const Executor& on) {
    const auto start = Problem::state::of(0);
    int spent = 0;
    int finished = 0;
    for (const unsigned seed : {1, 2, 3, 10}) {
        CAPTURE(seed);
        const instance<Problem> drawn(seed, 30'000);
        const placed_problem<Problem> placed(on, drawn.made, drawn.estimates, drawn.first_goal);
        for (std::size_t limit = 100; limit < 30'000'000; limit *= 3) {
            const auto limited = with_scratch<Executor>({.limit = limit});
            const auto got = astar(limited, placed.problem, start);
            drawn.check(got);
            CHECK(limited.bytes_in_use() == 0);
            spent += got.status == status::out_of_memory && got.lower_bound > 0;
            finished += got.status == status::ok;
        }
    }
    CHECK(spent > 0);
    CHECK(finished > 0);
}

/// The graphs are small, since iterative deepening follows every path through them.
template <class Problem>
void check_ida(const cuseek::executor auto& on) {
    const auto start = Problem::state::of(0);
    unsigned solved = 0;
    for (unsigned seed = 0; seed < seeds(40); ++seed) {
        CAPTURE(seed);
        const instance<Problem> drawn(seed, 25);
        const placed_problem<Problem> placed(on, drawn.made, drawn.estimates, drawn.first_goal);
        const auto got = ida_star(on, placed.problem, start, {.max_expansions = 20'000});
        drawn.check(got);
        drawn.check(ida_star(on, placed.problem, start, {.max_expansions = seed}));
        drawn.check(ida_star(on, placed.problem, start, {.weight = 2, .max_expansions = 20'000}), 2);
        solved += got.status == status::ok;
    }
    CHECK(2 * solved >= seeds(40));
}

using plain = graph_problem<int>;
using wide_and_real = graph_problem<double, wide_state>;

}  // namespace

TEST_ON_BOTH("A* is optimal under inconsistent heuristics: integer costs") { check_astar<plain>(executor, 40, 1500); }

TEST_ON_BOTH("A* is optimal under inconsistent heuristics: real costs and wide states") {
    check_astar<wide_and_real>(executor, 40, 1500);
}

TEST_ON_BOTH("A* is optimal with reversible moves and a constant hash") {
    check_astar<with_constant_hash<graph_problem<unsigned, narrow_state, false, true>>>(executor, 30, 200);
}

TEST_ON_BOTH("A* is optimal with both traits") {
    check_astar<graph_problem<std::int64_t, narrow_state, true, true>>(executor, 30, 1500);
}

TEST_ON_BOTH("large graphs make A* grow its memory") { check_astar<plain>(executor, 4, 150'000); }

TEST_ON_BOTH("under tiny memory limits A* is right, or says how far it came") {
    check_memory_limits<plain>(executor);
    check_memory_limits<wide_and_real>(executor);
}

TEST_ON_BOTH("IDA* is optimal, with free cycles and real costs too") {
    check_ida<plain>(executor);
    check_ida<wide_and_real>(executor);
}

TEST_ON_DEVICE("A* and IDA* are reliable") {
    graph<int> made = chain_of(6, 2);
    made.arcs.insert(made.arcs.end(), {{0, 3, 5}, {2, 5, 7}, {4, 1, 1}});
    for (const bool deepens : {false, true}) {
        check_reliability([&](const cuseek::device& gpu) {
            const placed_problem<plain> placed(gpu, made, std::vector<int>(6), 5);
            const auto found = deepens ? ida_star(gpu, placed.problem, {0}) : astar(gpu, placed.problem, {0});
            return cost_if(found.status, found.cost);
        });
    }
}

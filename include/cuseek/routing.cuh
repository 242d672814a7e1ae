// Tours of least latency, least length or a mix, and the moves that improve them. See docs/routing.md.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/executors.cuh>
#include <cuseek/routing/check.cuh>
#include <cuseek/routing/distances.cuh>
#include <cuseek/routing/moves.cuh>
#include <cuseek/routing/problem.cuh>
#include <cuseek/routing/solver.cuh>
#include <cuseek/routing/tour_jobs.cuh>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <vector>

namespace cuseek {

/// A tour for each problem, in shared launches. The list and the results are in host memory. Blocks.
template <routing_problem Problem, class Cost = typename Problem::cost>
[[nodiscard]] std::vector<route<Cost>> solve_routes(const executor auto& on, const std::vector<Problem>& problems,
                                                    const route_options<typename Problem::cost>& options = {}) {
    const detail::trace range("cuseek::solve_routes");
    namespace impl = detail::routing;
    const auto start = std::chrono::steady_clock::now();
    const unsigned exact = options.exact_cities.value_or(impl::most_exact_cities);
    detail::require(exact + 1 >= impl::least_searched_cities && exact <= impl::most_exact_cities,
                    "exact_cities must be from ", impl::least_searched_cities - 1, " to ", impl::most_exact_cities,
                    ", not ", exact);
    const std::size_t population = options.population.value_or(1);
    detail::require(population >= 1 && population <= max_cities, "the population must be from 1 to ", max_cities,
                    ", not ", population);
    std::vector<route<Cost>> routes(problems.size());
    detail::fits_in_memory([&] {
        impl::check_problems(on, span_of(problems));
        routes = impl::solver(on, span_of(problems), options).run(start);
    });
    return routes;
}

/// The best tour that the budget finds. Blocks.
template <routing_problem Problem>
[[nodiscard]] route<typename Problem::cost> solve_route(const executor auto& on, const Problem& problem,
                                                        const route_options<typename Problem::cost>& options = {}) {
    return std::move(solve_routes(on, std::vector{problem}, options).front());
}

/// A problem whose numbers have been checked, for the calls on tours. They must not change while it is in use.
template <routing_problem Problem>
class prepared_routing {
public:
    /// Blocks.
    prepared_routing(const executor auto& on, const Problem& problem) : problem_(problem) {
        detail::routing::check_problems(on, span(&problem, 1));
    }

    [[nodiscard]] const Problem& problem() const { return problem_; }

private:
    Problem problem_;
};

namespace detail::routing {

/// Returns the number of tours.
inline std::size_t check_tours(const executor auto& on, span<const city> tours, std::size_t cities) {
    require(cities != 0 && tours.size() % cities == 0, tours.size(), " entries are not whole tours of ", cities,
            " cities");
    on.require_accessible(tours.data(), "tours");
    return tours.size() / cities;
}

inline unsigned check_kinds(neighbourhood kinds) {
    require(kinds <= neighbourhood::all, "unknown kinds of move");
    return static_cast<unsigned>(kinds);
}

inline void require_tour(bool is_tour) {
    require(is_tour, "a tour must hold each city once, and begin at the depot, city index 0");
}

/// How many threads a search of the whole neighbourhood can use.
inline std::size_t threads_for_moves(std::size_t cities, neighbourhood kinds) {
    return kinds == neighbourhood::two_opt ? cities * cities / (route_tuning::two_opt_tile * route_tuning::two_opt_tile)
                                           : cities * job_threads;
}

}  // namespace detail::routing

// The next four calls take any number of tours, end to end. All arrays are in the executor's memory. They do not block,
// and can be captured in a CUDA graph.

/// The cost of each tour, or `infinite` for a bad one.
template <routing_problem Problem>
void tour_costs_async(const executor auto& on, const prepared_routing<Problem>& prepared, id_span<const city> tours,
                      array_view<typename Problem::cost> costs) {
    const detail::trace range("cuseek::tour_costs_async");
    namespace impl = detail::routing;
    const std::size_t cities = prepared.problem().size();
    const impl::pricing<typename Problem::cost> work{
        {}, detail::checked_output(on, costs, impl::check_tours(on, tours, cities), "costs")};
    impl::work_on_tours(on, prepared.problem(), tours, cities, work);
}

/// The move of least delta of each tour, even if it is no gain. Ties go to the lowest kind, then i, then j.
template <routing_problem Problem>
void best_moves_async(const executor auto& on, const prepared_routing<Problem>& prepared, id_span<const city> tours,
                      array_view<route_move<typename Problem::cost>> moves, neighbourhood kinds = neighbourhood::all) {
    const detail::trace range("cuseek::best_moves_async");
    namespace impl = detail::routing;
    const std::size_t cities = prepared.problem().size();
    const impl::overall_search<typename Problem::cost> work{
        {}, impl::check_kinds(kinds), detail::checked_output(on, moves, impl::check_tours(on, tours, cities), "moves")};
    impl::work_on_tours(on, prepared.problem(), tours, impl::threads_for_moves(cities, kinds), work);
}

/// The same for each first position i of each tour: one move for each entry of `tours`.
template <routing_problem Problem>
void best_moves_by_position_async(const executor auto& on, const prepared_routing<Problem>& prepared,
                                  id_span<const city> tours, array_view<route_move<typename Problem::cost>> moves,
                                  neighbourhood kinds = neighbourhood::all) {
    const detail::trace range("cuseek::best_moves_by_position_async");
    namespace impl = detail::routing;
    const std::size_t cities = prepared.problem().size();
    impl::check_tours(on, tours, cities);
    const impl::search_by_position<typename Problem::cost> work{
        {}, impl::check_kinds(kinds), detail::checked_output(on, moves, tours.size(), "moves")};
    impl::work_on_tours(on, prepared.problem(), tours, cities * detail::job_threads, work);
}

/// Makes one move on each tour. A tour whose move is `none`, or does not fit it, stays as it is.
template <contiguous Moves, cost Cost = decltype(element_of<Moves>::delta)>
void apply_moves_async(const executor auto& on, id_span<city> tours, const Moves& moves) {
    const detail::trace range("cuseek::apply_moves_async");
    if (moves.size() == 0 && tours.empty()) return;
    const std::size_t cities = tours.size() / std::max<std::size_t>(moves.size(), 1);
    detail::require(cities <= max_cities, "a tour has at most ", max_cities, " cities, not ", cities);
    const auto* const made =
        detail::checked_output(on, span_of(moves), detail::routing::check_tours(on, tours, cities), "moves");
    buffer<city> before(on, tours.size());
    on.copy_bytes(before.data(), tours.data(), tours.size_bytes());
    detail::for_each(
        on, tours.size(),
        detail::routing::apply_to_position<Cost>{before.data(), tours.data(), made, static_cast<int>(cities)});
}

// The rest block, and throw for a bad tour or move.

template <routing_problem Problem, class Cost = typename Problem::cost>
[[nodiscard]] Cost tour_cost(const executor auto& on, const prepared_routing<Problem>& prepared,
                             id_span<const city> tour) {
    buffer<Cost> result(on, 1);
    tour_costs_async(on, prepared, tour, result);
    const Cost total = read(on, result.data());
    detail::routing::require_tour(total != infinite<Cost>);
    return total;
}

template <routing_problem Problem, class Move = route_move<typename Problem::cost>>
[[nodiscard]] Move best_move(const executor auto& on, const prepared_routing<Problem>& prepared,
                             id_span<const city> tour, neighbourhood kinds = neighbourhood::all) {
    buffer<Move> result(on, 1);
    best_moves_async(on, prepared, tour, result, kinds);
    const Move best = read(on, result.data());
    detail::routing::require_tour(best.kind != move_kind::bad_tour);
    return best;
}

template <cost Cost>
void apply_move(const executor auto& on, id_span<city> tour, const route_move<Cost>& move) {
    const auto cities = static_cast<int>(std::min(tour.size(), max_cities));
    detail::require(move.kind == move_kind::none || detail::routing::is_move(move.kind, move.i, move.j, cities),
                    "positions ", move.i, " and ", move.j, " are no such move in a tour of ", tour.size(), " cities");
    apply_moves_async(on, tour, copy_to(on, span(&move, 1)));
    on.synchronize();
}

/// Improves each tour in place until no move of these kinds gains, and returns their costs.
template <routing_problem Problem, class Cost = typename Problem::cost>
std::vector<Cost> descend(const executor auto& on, const prepared_routing<Problem>& prepared, id_span<city> tours,
                          neighbourhood kinds = neighbourhood::all) {
    const detail::trace range("cuseek::descend");
    namespace impl = detail::routing;
    const Problem& problem = prepared.problem();
    buffer<Cost> costs(on, impl::check_tours(on, tours, problem.size()));
    // Near moves are of every kind.
    const impl::tour_set<Problem> lists(on, span(&problem, kinds == neighbourhood::all ? 1 : 0));
    const impl::descending<Problem> work{{{}, costs.data()},
                                         impl::check_kinds(kinds),
                                         lists.on_host.empty() ? nullptr : lists.on_host[0].near,
                                         tours.data()};
    impl::work_on_tours(on, problem, span<const city>(tours), problem.size() * std::size_t{detail::job_threads}, work);
    std::vector<Cost> totals = to_host(on, costs);
    impl::require_tour(std::ranges::find(totals, infinite<Cost>) == totals.end());
    return totals;
}

}  // namespace cuseek

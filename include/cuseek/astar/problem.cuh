// What a caller supplies to a search of a state space, and what comes back. See docs/astar.md.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/setting.cuh>
#include <cuseek/core/status.cuh>
#include <cuseek/core/warp.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace cuseek {

namespace detail::astar {

/// Stands for the `visit` that `successors` is given.
template <class Problem>
struct any_visit {
    __host__ __device__ void operator()(const typename Problem::state& /*next*/,
                                        typename Problem::cost /*step*/) const {}
};

template <class Problem>
concept has_hash = requires(const Problem& problem, const typename Problem::state& state) {
    { problem.hash(state) } -> std::integral;
};

}  // namespace detail::astar

template <class Problem>
concept search_problem =
    std::copy_constructible<Problem> && trivially_copyable<typename Problem::state> &&
    std::default_initializable<typename Problem::state> && cost<typename Problem::cost> &&
    requires(const Problem& problem, const typename Problem::state& state, detail::astar::any_visit<Problem> visit) {
        problem.successors(state, visit);
        { problem.heuristic(state) } -> std::same_as<typename Problem::cost>;
        { problem.is_goal(state) } -> std::same_as<bool>;
    };

/// The heuristic never falls by more than the cost of the move.
template <class Problem>
concept declares_consistent = Problem::consistent;

/// Every move has a reverse of the same cost, among a state's first 255 successors.
template <class Problem>
concept declares_reversible = Problem::reversible;

/// How the GPU orders the open nodes of A*.
enum class open_list : std::uint8_t { automatic, buckets, heaps };

struct search_options {
    /// Above 1, the heuristic counts this many times, and the path costs at most this many times the best.
    double weight = 1;
    /// The search stops once it has made this many expansions. The GPU looks between rounds.
    setting<std::size_t> max_expansions = {};
    cuseek::open_list open_list = open_list::automatic;
};

template <trivially_copyable State, cost Cost>
struct search_result {
    /// `ok`, `unreachable`, `budget_spent` or `out_of_memory`.
    cuseek::status status = status::out_of_memory;
    /// From the start to a goal. Without `ok`, it is the best found so far, or empty.
    std::vector<State> path;
    Cost cost = infinite<Cost>;
    /// No path to a goal costs less.
    Cost lower_bound = 0;
    /// There is a path, and its cost has met that bound.
    bool is_optimal = false;
    std::size_t expanded = 0;
    std::size_t generated = 0;
    /// What A* ended up using.
    cuseek::open_list open_list = open_list::automatic;
};

template <search_problem Problem>
using result_of_search = search_result<typename Problem::state, typename Problem::cost>;

}  // namespace cuseek

// A problem as the searches see it: with states that compare, sums that are checked, and a weight on the heuristic.
#pragma once

#include <cuseek/astar/problem.cuh>
#include <cuseek/core/error.cuh>
#include <cuseek/detail/hash.cuh>

#include <cuda/std/concepts>
#include <cuda/std/cstring>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek::detail::astar {

/// Bits for what a search found wrong with its problem.
enum problem_fault : unsigned {
    bad_step = 1,
    bad_heuristic = 2,
    not_consistent = 4,
    not_reversible = 8,
    bad_index = 16,
    /// Harmless if a goal is found all the same.
    cost_overflow = 32,
};

__host__ __device__ inline bool is_fatal(unsigned faults) { return (faults & ~cost_overflow) != 0; }

template <trivially_copyable State>
struct words_of {
    std::uint64_t words[(sizeof(State) + 7) / 8] = {};

    __host__ __device__ explicit words_of(const State& state) {
        // Without the promise, nvcc loads a state in memory byte by byte.
        cuda::std::memcpy(words, __builtin_assume_aligned(&state, alignof(State)), sizeof(State));
    }
};

template <search_problem Problem>
struct rules {
    using state = typename Problem::state;
    using cost = typename Problem::cost;

    static_assert(std::has_unique_object_representations_v<state> ||
                      (has_hash<Problem> && std::equality_comparable<state>),
                  "a state with padding or real numbers needs an operator==, and its problem a hash(state)");

    Problem problem;
    double weight;

    __host__ __device__ static bool same(const state& a, const state& b) {
        // Bytes are hashed unless the problem says otherwise, and equality has to agree with the hash.
        if constexpr (has_hash<Problem> && cuda::std::equality_comparable<state>) {
            return a == b;
        } else {
            const words_of first(a);
            const words_of second(b);
            std::uint64_t difference = 0;
            for (std::size_t word = 0; word < sizeof(first) / 8; ++word)
                difference |= first.words[word] ^ second.words[word];
            return difference == 0;
        }
    }

    [[nodiscard]] __host__ __device__ std::uint64_t hash(const state& of) const {
        if constexpr (has_hash<Problem>) {
            return mix(problem.hash(of));
        } else {
            std::uint64_t hashed = 0;
            for (const std::uint64_t word : words_of(of).words) hashed = mix(hashed ^ word);
            return hashed;
        }
    }

    /// Calls `visit(next, cost to it, number of the move)` for each successor of a state reached at `so_far`.
    template <class Visit>
    __host__ __device__ void for_each_move(const state& from, cost so_far, unsigned& faults, Visit visit) const {
        // Never called. Without it, nvcc warns that the concept's call is all that names a local problem's function.
        [[maybe_unused]] const auto as_in_concept = [&](any_visit<Problem> ignored) {
            problem.successors(from, ignored);
        };
        unsigned moves = 0;
        problem.successors(from, [&](const state& next, auto given_step) {
            static_assert(cuda::std::floating_point<cost> || cuda::std::integral<decltype(given_step)>,
                          "a move with a real cost needs a real cost type");
            const auto step = static_cast<cost>(given_step);
            const unsigned number = moves++;
            if (is_negative(step) || is_nan(step)) {
                faults |= bad_step;
            } else if (const cost total = saturating_add(so_far, step); total != infinite<cost>) {
                visit(next, total, number);
            } else if (step != infinite<cost>) {
                faults |= cost_overflow;
            }
        });
    }

    /// No path costs less than nothing, so a negative heuristic is raised to zero.
    __host__ __device__ cost estimate(const state& of, unsigned& faults) const {
        const cost remaining = problem.heuristic(of);
        if (is_nan(remaining)) faults |= bad_heuristic;
        return remaining > 0 ? remaining : 0;
    }

    /// What orders the search: g + weight * h, or `infinite` where no goal can follow.
    __host__ __device__ cost key(const state& of, cost so_far, unsigned& faults) const {
        const cost remaining = estimate(of, faults);
        const cost total = saturating_add(so_far, remaining);
        if (total == infinite<cost> && remaining != infinite<cost>) faults |= cost_overflow;
        if (weight == 1 || total == infinite<cost>) return total;
        const double extra = (weight - 1) * static_cast<double>(remaining);
        const cost room = highest<cost> - total;
        return extra < static_cast<double>(room) ? total + static_cast<cost>(extra) : highest<cost>;
    }
};

/// How far a search has come.
template <cost Cost>
struct progress {
    std::size_t expanded = 0;
    std::size_t generated = 0;
    /// The cost of the best goal found.
    Cost best = infinite<Cost>;
    /// The least key that was open at some time, so at most `weight` times the best path's cost.
    Cost key_bound = 0;
    unsigned faults = 0;
};

template <search_problem Problem>
rules<Problem> checked_rules(const Problem& problem, const search_options& options) {
    require(options.weight >= 1 && std::isfinite(options.weight), "the weight must be finite and at least 1, not ",
            options.weight);
    return {problem, options.weight};
}

/// What no path can beat, if none has a key below `bound`.
template <cost Cost>
Cost unweighted(Cost bound, double weight) {
    if (bound == infinite<Cost> || weight == 1) return bound;
    const long double exact = bound / static_cast<long double>(weight);
    // Keys were rounded in double, so an integer bound is not rounded up from just past a whole number.
    return static_cast<Cost>(std::integral<Cost> ? std::ceil(exact * (1 - 1e-12L)) : exact);
}

/// Fills in all of a result but its path, or throws for a fault of the problem.
template <trivially_copyable State, cost Cost>
void conclude(search_result<State, Cost>& result, const progress<Cost>& reached, double weight) {
    require(!(reached.faults & bad_step), "a move's cost is negative or NaN");
    require(!(reached.faults & bad_heuristic), "the heuristic is NaN");
    require(!(reached.faults & not_consistent), "the problem declares its heuristic consistent, but it is not");
    require(!(reached.faults & not_reversible), "the problem declares its moves reversible, but one is not");
    if (result.status == status::ok && reached.best == infinite<Cost>) {
        if (reached.faults & cost_overflow) {
            throw error(fault::overflow, "a path's cost would overflow its ", 8 * sizeof(Cost), "-bit type");
        }
        result.status = status::unreachable;
    }
    result.expanded = reached.expanded;
    result.generated = reached.generated;
    const Cost bound = result.status == status::ok || result.status == status::unreachable
                           ? reached.best
                           : std::min(reached.best, reached.key_bound);
    result.lower_bound = unweighted(bound, weight);
    result.is_optimal = !result.path.empty() && result.cost <= result.lower_bound;
}

}  // namespace cuseek::detail::astar

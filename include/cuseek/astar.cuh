// Optimal paths through a state space that the caller defines. See docs/astar.md.
#pragma once

#include <cuseek/astar/bucket_queue.cuh>
#include <cuseek/astar/device_search.cuh>
#include <cuseek/astar/heap_queue.cuh>
#include <cuseek/astar/host_search.cuh>
#include <cuseek/astar/ida_search.cuh>
#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/problem.cuh>
#include <cuseek/core/executors.cuh>

#include <concepts>
#include <cstddef>
#include <optional>

namespace cuseek {

namespace detail::astar {

inline constexpr std::size_t no_budget = ~std::size_t{0};

/// Runs `search(memory, run)` from the start. Returns nothing if that does. `spent` carries work and bound onward.
template <executor Executor, search_problem Problem, class Search>
std::optional<result_of_search<Problem>> attempt(const Executor& on, const rules<Problem>& rules,
                                                 const typename Problem::state& start, open_list kind,
                                                 progress<typename Problem::cost>& spent, Search search) {
    result_of_search<Problem> result{.path = {}, .open_list = kind};
    run_state<typename Problem::cost> run;
    run.expanded = spent.expanded;
    run.key_bound = spent.key_bound;
    std::optional<status> ended = status::out_of_memory;
    const bool fits = fits_in_memory([&] {
        node_memory<Executor, Problem> memory(on, rules, start);
        fits_in_memory([&] { ended = search(memory, run); });
        if (ended && run.goal != no_node && !is_fatal(run.faults)) memory.read_path(run.goal, result);
    });
    run.generated += spent.generated;
    spent = run;
    if (!ended) return {};
    result.status = fits ? *ended : status::out_of_memory;
    conclude(result, run, rules.weight);
    return result;
}

}  // namespace detail::astar

/// The cheapest path from `start` to a goal, for any heuristic that never overestimates. Memory grows with the search,
/// up to the executor's limit. Blocks.
template <executor Executor, search_problem Problem>
[[nodiscard]] result_of_search<Problem> astar(const Executor& on, const Problem& problem,
                                              const typename Problem::state& start,
                                              const search_options& options = {}) {
    const detail::trace range("cuseek::astar");
    namespace impl = detail::astar;
    const auto rules = impl::checked_rules(problem, options);
    const std::size_t budget = options.max_expansions.value_or(impl::no_budget);
    constexpr bool has_integer_costs = std::integral<typename Problem::cost>;
    // A weight makes keys fall along a path, and a bucket does not order those below it.
    const bool suits_buckets = has_integer_costs && options.weight == 1;
    detail::require(suits_buckets || options.open_list != open_list::buckets,
                    "buckets need integer costs and no weight");

    impl::progress<typename Problem::cost> spent;
    if constexpr (std::same_as<Executor, device> && has_integer_costs) {
        if (suits_buckets && options.open_list != open_list::heaps) {
            auto result = impl::attempt(on, rules, start, open_list::buckets, spent, [&](auto& memory, auto& run) {
                const bool may_give_up = options.open_list == open_list::automatic;
                return impl::search_on_device(on, memory, impl::bucket_memory<Problem>(may_give_up), run, budget);
            });
            if (result) return *std::move(result);
        }
    }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): only buckets give up
    return *impl::attempt(on, rules, start, open_list::heaps, spent, [&](auto& memory, auto& run) {
        if constexpr (std::same_as<Executor, device>) {
            return impl::search_on_device(on, memory, impl::heap_memory<Problem>(on), run, budget);
        } else {
            return impl::search_on_host(on, memory, run, budget);
        }
    });
}

/// The same answer by iterative deepening, in memory that grows only with the length of the path. It does not
/// recognise a state reached twice, so where moves form cycles and no goal can be reached, only the budget ends it.
template <search_problem Problem>
[[nodiscard]] result_of_search<Problem> ida_star(const executor auto& on, const Problem& problem,
                                                 const typename Problem::state& start,
                                                 const search_options& options = {}) {
    const detail::trace range("cuseek::ida_star");
    namespace impl = detail::astar;
    const auto rules = impl::checked_rules(problem, options);
    result_of_search<Problem> result;
    impl::progress<typename Problem::cost> reached;
    detail::fits_in_memory([&] {
        result.status =
            impl::deepen(on, rules, start, options.max_expansions.value_or(impl::no_budget), reached, result);
    });
    impl::conclude(result, reached, rules.weight);
    return result;
}

}  // namespace cuseek

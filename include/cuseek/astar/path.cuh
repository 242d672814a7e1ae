#pragma once

#include <cuseek/astar/rules.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>

#include <algorithm>
#include <cstddef>

namespace cuseek::detail::astar {

/// A path that is not optimal can be cheaper than the search thought: a parent may have been reopened, or two states
/// joined by a cheaper move than the one taken.
template <search_problem Problem>
struct price_path {
    using state = typename Problem::state;
    using cost = typename Problem::cost;

    astar::rules<Problem> rules;
    span<const state> backwards;
    cost* price;

    __host__ __device__ void operator()(std::size_t /*only_call*/) const {
        cost total = 0;
        for (std::size_t at = backwards.size() - 1; at > 0; --at) {
            cost cheapest = infinite<cost>;
            unsigned faults_seen_before = 0;
            rules.for_each_move(backwards[at], total, faults_seen_before,
                                [&](const state& next, cost reached, unsigned /*number*/) {
                                    if (reached < cheapest && rules.same(next, backwards[at - 1])) cheapest = reached;
                                });
            total = cheapest;
        }
        *price = total;
    }
};

/// Puts a path, which runs from the goal in the executor's memory, into a result. Blocks.
template <search_problem Problem>
void deliver_path(const executor auto& on, const rules<Problem>& rules, span<const typename Problem::state> backwards,
                  result_of_search<Problem>& result) {
    buffer<typename Problem::cost> price(on, 1);
    for_each(on, 1, price_path<Problem>{rules, backwards, price.data()});
    result.path = to_host(on, backwards);
    std::reverse(result.path.begin(), result.path.end());
    result.cost = read(on, price.data());
}

}  // namespace cuseek::detail::astar

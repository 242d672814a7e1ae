// Many A* searches in one call, or one inside your own kernel. See docs/astar_batch.md.
#pragma once

#include <cuseek/astar/batch.cuh>
#include <cuseek/astar/graph_problem.cuh>
#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/team_search.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/graph_check.cuh>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cuseek {

inline constexpr std::uint32_t max_search_nodes = std::uint32_t{1} << 31;

struct batch_options {
    /// Without them, there are only costs and lengths.
    bool paths = true;
    /// For each query. A search looks between rounds, so it may go over by one for each thread of its team.
    setting<std::uint32_t> max_expansions = {};
    /// The most states that one query of a problem without indices may meet. By default 2^22.
    setting<std::uint32_t> max_nodes = {};
};

template <cost Cost, trivially_copyable Step>
struct batch_result {
    /// In host memory.
    std::vector<query_outcome<Cost>> outcomes;
    /// In the executor's memory, in no fixed order.
    span<const Step> steps;
    /// What holds them.
    buffer<Step> memory;

    /// A query's part of `steps`, which is empty unless it has a path.
    [[nodiscard]] span<const Step> path(std::size_t query) const {
        const query_outcome<Cost>& found = outcomes.at(query);
        return found.status == status::ok && !steps.empty() ? steps.subspan(found.path_offset, found.path_length)
                                                            : span<const Step>{};
    }
};

template <search_problem Problem>
using result_of_batch = batch_result<typename Problem::cost, path_step<Problem>>;

/// Queries in an array in the executor's memory.
template <search_problem Problem>
struct listed_queries {
    using problem_type = Problem;

    span<const search_query<Problem>> queries;

    [[nodiscard]] std::size_t size() const { return queries.size(); }
    __host__ __device__ search_query<Problem> operator()(std::size_t number) const { return queries[number]; }
};

namespace detail::astar {

template <query_source Source>
struct count_indices {
    Source source;
    /// The complement of the largest.
    std::uint64_t* least;

    __host__ __device__ void operator()(std::size_t number) const {
        lower_to(least, ~static_cast<std::uint64_t>(source(number).problem.index_count()));
    }
};

template <query_source Source>
std::uint32_t first_nodes(const executor auto& on, const Source& source, std::uint32_t most) {
    if constexpr (indexed_problem<typename Source::problem_type>) {
        buffer<std::uint64_t> least(on, 1);
        on.fill_bytes(least.data(), 0xFF, sizeof(std::uint64_t));
        for_each(on, source.size(), count_indices<Source>{source, least.data()});
        const std::uint64_t count = ~read(on, least.data());
        require(count <= max_search_nodes, "a problem has at most ", max_search_nodes, " indices, not ", count);
        return static_cast<std::uint32_t>(count);
    } else {
        return std::min(astar_tuning::first_batch_nodes, most);
    }
}

template <search_problem Problem>
search_room grown(search_room room, std::uint32_t most_nodes) {
    const std::size_t nodes = indexed_problem<Problem>
                                  ? room.nodes
                                  : std::min<std::size_t>(room.nodes * astar_tuning::room_growth, most_nodes);
    const std::size_t open = std::max(room.open, usual_open(room.nodes, job_threads)) * astar_tuning::room_growth;
    return {static_cast<std::uint32_t>(nodes), static_cast<std::uint32_t>(std::min<std::size_t>(open, infinite<int>))};
}

/// Runs passes until no query lacks room that could be had. Each takes only those that the last one failed.
template <query_source Source, class Problem = typename Source::problem_type>
void answer_all(const executor auto& on, const Source& source, const batch_options& options,
                result_of_batch<Problem>& result) {
    const std::uint32_t most_nodes = options.max_nodes.value_or(astar_tuning::most_batch_nodes);
    require(most_nodes >= 1 && most_nodes <= max_search_nodes, "max_nodes must be from 1 to ", max_search_nodes);
    search_room room{first_nodes(on, source, most_nodes), 0};
    buffer<query_outcome<typename Problem::cost>> outcomes(on, source.size());
    buffer<unsigned long long> steps_used = copy_to(on, std::vector<unsigned long long>{0});
    const auto guess = source.size() * static_cast<std::size_t>(astar_tuning::steps_per_root * std::sqrt(room.nodes));
    std::size_t capacity = std::min({guess + astar_tuning::least_steps, astar_tuning::most_first_steps,
                                     on.bytes_left() / 4 / sizeof(path_step<Problem>)});
    buffer<std::size_t> chosen;
    for (std::size_t count = source.size(); count != 0; count = chosen.size()) {
        if (options.paths) resize_keeping(on, result.memory, capacity, result.steps.size());
        result.steps = span_of(result.memory).first(result.steps.size());
        run_pass(on,
                 batch_pass<Source>{source, chosen.data(), count,
                                    options.max_expansions.value_or(infinite<std::uint32_t>), outcomes.data(),
                                    options.paths, span_of(result.memory), steps_used.data()},
                 room);
        on.copy_bytes(result.outcomes.data(), outcomes.data(), span_of(outcomes).size_bytes());
        const std::size_t used = std::min<std::size_t>(read(on, steps_used.data()), result.memory.size());
        result.steps = span_of(result.memory).first(used);

        const bool can_grow = room.open < infinite<int> &&
                              (indexed_problem<Problem> || room.nodes < most_nodes || room.open < room.nodes);
        bool grows = false;
        std::vector<std::size_t> failed;
        capacity = used;
        for (std::size_t number = 0; number < source.size(); ++number) {
            const auto& found = result.outcomes[number];
            if (found.status != status::out_of_memory || (found.path_length == 0 && !can_grow)) continue;
            failed.push_back(number);
            // Another path of the same cost may be longer.
            capacity += 2 * std::size_t{found.path_length};
            grows = grows || found.path_length == 0;
        }
        if (failed.empty()) return;
        capacity = std::max(capacity, result.memory.size());
        chosen = copy_to(on, failed);
        on.copy_bytes(steps_used.data(), &used, sizeof(used));
        on.synchronize();
        if (grows) room = grown<Problem>(room, most_nodes);
    }
}

}  // namespace detail::astar

/// The cheapest path for each query. Those that need more room than the first pass gave are searched again. Blocks.
template <query_source Source, class Problem = typename Source::problem_type>
[[nodiscard]] result_of_batch<Problem> astar_batch(const executor auto& on, const Source& source,
                                                   const batch_options& options = {}) {
    result_of_batch<Problem> result{std::vector<query_outcome<typename Problem::cost>>(source.size()), {}, {}};
    detail::fits_in_memory([&] { detail::astar::answer_all(on, source, options, result); });
    return result;
}

/// The same for a range of `search_query` in the executor's memory.
template <contiguous Queries, class Problem = typename element_of<Queries>::problem_type>
[[nodiscard]] result_of_batch<Problem> astar_batch(const executor auto& on, const Queries& queries,
                                                   const batch_options& options = {}) {
    on.require_accessible(span_of(queries).data(), "queries");
    return astar_batch(on, listed_queries<Problem>{span_of(queries)}, options);
}

/// One pass in the given room, which leaves its results in the executor's memory. With no `steps`, it writes no paths.
/// Does not block, and can be captured in a CUDA graph.
template <query_source Source, class Problem = typename Source::problem_type>
void astar_batch_async(const executor auto& on, const Source& source, search_room room,
                       array_view<query_outcome<typename Source::problem_type::cost>> outcomes,
                       array_view<path_step<typename Source::problem_type>> steps = {},
                       setting<std::uint32_t> max_expansions = {}) {
    namespace impl = detail::astar;
    detail::require(outcomes.size() == source.size(), "there is room for ", outcomes.size(), " outcomes, not ",
                    source.size());
    detail::require(room.nodes <= max_search_nodes && room.open <= max_search_nodes - 1,
                    "a search has room for at most ", max_search_nodes, " nodes");
    on.require_accessible(outcomes.data(), "outcomes");
    on.require_accessible(steps.data(), "steps");
    buffer<unsigned long long> steps_used(on, 1);
    on.fill_bytes(steps_used.data(), 0, sizeof(unsigned long long));
    impl::run_pass(on,
                   impl::batch_pass<Source>{source, nullptr, source.size(),
                                            max_expansions.value_or(infinite<std::uint32_t>), outcomes.data(),
                                            !steps.empty(), steps, steps_used.data()},
                   room);
}

/// A path for each pair of vertices. `estimate(from, goal)` is the heuristic, and `Cost` may be wider than the weights.
template <class Cost = void, csr_graph Graph, trivially_copyable Heuristic = no_heuristic>
[[nodiscard]] auto graph_paths(const executor auto& on, const Graph& graph, array_view<const path_ends<vertex>> ends,
                               const Heuristic& estimate = {}, const batch_options& options = {}) {
    using problem =
        graph_problem<Graph, Heuristic, std::conditional_t<std::is_void_v<Cost>, typename Graph::weight_type, Cost>>;
    detail::check_structure(on, graph);
    on.require_accessible(ends.data(), "queries");
    return astar_batch(on, detail::astar::graph_queries<problem>{{graph, no_vertex, estimate}, ends}, options);
}

}  // namespace cuseek

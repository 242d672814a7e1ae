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
#include <optional>
#include <vector>

namespace cuseek {

struct batch_options {
    /// Without them, there are only costs and lengths.
    bool paths = true;
    /// For each query. A search looks between rounds, so it may go over by one for each thread of its team.
    setting<std::uint32_t> max_expansions = {};
    /// The most states that one query of a problem without indices may meet. By default 2^22.
    setting<std::uint32_t> max_nodes = {};
};

/// For the batches that do not block.
template <trivially_copyable Step>
struct pass_options {
    /// Gets the paths, if it is given. In the executor's memory.
    array_view<Step> steps = {};
    setting<std::uint32_t> max_expansions = {};
    /// Entries of each open list, for searches that need more than is usual for their nodes.
    setting<std::uint32_t> least_open = {};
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
    if constexpr (requires { source.index_count(); }) {
        return static_cast<std::uint32_t>(source.index_count());
    } else if constexpr (indexed_problem<typename Source::problem_type>) {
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

/// Nothing if no more room is allowed.
template <search_problem Problem>
std::optional<search_room> grown(search_room room, std::uint32_t most_nodes) {
    const bool is_at_limit =
        !indexed_problem<Problem> && room.nodes == most_nodes && room.open / astar_tuning::room_growth >= room.nodes;
    if (is_at_limit || room.open == infinite<int>) return {};
    const std::size_t nodes = indexed_problem<Problem>
                                  ? room.nodes
                                  : std::min<std::size_t>(room.nodes * astar_tuning::room_growth, most_nodes);
    const std::size_t open =
        std::max(room.open, usual_open(room.nodes, astar_tuning::largest_team)) * astar_tuning::room_growth;
    return search_room{static_cast<std::uint32_t>(nodes),
                       static_cast<std::uint32_t>(std::min<std::size_t>(open, infinite<int>))};
}

/// The queries that lacked room: for their paths if there are any such, since those are sure to succeed.
template <cost Cost>
std::vector<std::size_t> queries_to_repeat(const std::vector<query_outcome<Cost>>& outcomes) {
    std::vector<std::size_t> lacking[2];
    for (std::size_t number = 0; number < outcomes.size(); ++number) {
        if (outcomes[number].status == status::out_of_memory)
            lacking[outcomes[number].path_length == 0 ? 1 : 0].push_back(number);
    }
    return lacking[lacking[0].empty() ? 1 : 0];
}

template <cost Cost, class Step>
void resize_steps(const executor auto& on, batch_result<Cost, Step>& result, std::size_t capacity) {
    resize_keeping(on, result.memory, capacity, result.steps.size());
    result.steps = span_of(result.memory).first(result.steps.size());
}

/// Runs passes until no query lacks room that could be had.
template <query_source Source, class Problem = typename Source::problem_type>
void answer_all(const executor auto& on, const Source& source, const batch_options& options,
                result_of_batch<Problem>& result) {
    const std::uint32_t most_nodes = options.max_nodes.value_or(astar_tuning::most_batch_nodes);
    require(most_nodes >= 1 && most_nodes <= max_search_nodes, "max_nodes must be from 1 to ", max_search_nodes);
    search_room room{first_nodes(on, source, most_nodes), 0};
    buffer<query_outcome<typename Problem::cost>> outcomes(on, source.size());
    const auto guess = source.size() * static_cast<std::size_t>(astar_tuning::steps_per_root * std::sqrt(room.nodes));
    if (options.paths)
        resize_steps(on, result,
                     std::min({guess + astar_tuning::least_steps, astar_tuning::most_first_steps,
                               on.bytes_left() / 4 / sizeof(path_step<Problem>)}));

    buffer<std::size_t> chosen;
    for (std::size_t count = source.size(); count != 0; count = chosen.size()) {
        auto steps_used = copy_to(on, std::vector<unsigned long long>{result.steps.size()});
        run_pass(on,
                 batch_pass<Source>{source, chosen.data(), count,
                                    options.max_expansions.value_or(infinite<std::uint32_t>), outcomes.data(),
                                    options.paths, span_of(result.memory), steps_used.data()},
                 room);
        on.copy_bytes(result.outcomes.data(), outcomes.data(), span_of(outcomes).size_bytes());
        on.synchronize();
        std::size_t used = 0;
        std::size_t missing = 0;
        for (const auto& found : result.outcomes) {
            if (found.status == status::ok && options.paths)
                used = std::max(used, found.path_offset + found.path_length);
            if (found.status == status::out_of_memory) missing += found.path_length;
        }
        result.steps = span_of(result.memory).first(used);

        const std::vector<std::size_t> repeated = queries_to_repeat(result.outcomes);
        if (missing != 0) {
            // Another path of the same cost may be longer.
            resize_steps(on, result, used + 2 * missing);
        } else if (const std::optional larger_room = grown<Problem>(room, most_nodes);
                   larger_room && !repeated.empty()) {
            room = *larger_room;
        } else {
            break;
        }
        chosen = copy_to(on, repeated);
    }
    if (result.steps.size() < result.memory.size() / 4) resize_steps(on, result, result.steps.size());
}

}  // namespace detail::astar

/// The cheapest path for each query. Those that need more room than the first pass gave are searched again. Blocks.
template <query_source Source, class Problem = typename Source::problem_type>
[[nodiscard]] result_of_batch<Problem> astar_batch(const executor auto& on, const Source& source,
                                                   const batch_options& options = {}) {
    const detail::trace range("cuseek::astar_batch");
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

/// One pass with room for this many nodes in each search, which leaves its results in the executor's memory. Does not
/// block, and can be captured in a CUDA graph.
template <query_source Source, class Problem = typename Source::problem_type>
void astar_batch_async(const executor auto& on, const Source& source, std::uint32_t nodes,
                       array_view<query_outcome<typename Source::problem_type::cost>> outcomes,
                       const pass_options<path_step<typename Source::problem_type>>& options = {}) {
    const detail::trace range("cuseek::astar_batch_async");
    namespace impl = detail::astar;
    const auto& [steps, max_expansions, least_open] = options;
    const search_room room{nodes, least_open.value_or(0)};
    detail::checked_output(on, outcomes, source.size(), "outcomes");
    detail::require(room.nodes <= max_search_nodes && room.open <= max_search_nodes - 1,
                    "a search has room for at most ", max_search_nodes, " nodes, and one open way fewer");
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
    return astar_batch(on, detail::astar::same_but_for_goal<problem>{{graph, no_vertex, estimate}, ends}, options);
}

}  // namespace cuseek

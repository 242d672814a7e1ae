#include "shortest_paths/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"

#include <cuseek/sssp.cuh>

#include <stdexcept>

namespace app {

template <file_weight Distance>
sssp_answer<Distance> solve(executor_kind on, const formats::graph& arcs, const sssp_query<Distance>& query) try {
    return with_executor(on, [&](const auto& executor) {
        const cuseek::vertex vertex_count = arcs.vertices.count();
        const auto tails = cuseek::copy_to(executor, arcs.sources);
        const auto heads = cuseek::copy_to(executor, arcs.targets);
        const auto weights = cuseek::copy_to(executor, std::get<std::vector<Distance>>(arcs.weights));
        const auto sources = cuseek::copy_to(executor, query.sources);
        const cuseek::edge_list_view graph{vertex_count, tails, heads, weights};

        cuseek::buffer<Distance> distances(executor, vertex_count);
        cuseek::buffer<cuseek::vertex> parents(executor, query.target ? vertex_count : 0);
        cuseek::sssp_options<Distance> options;
        if (query.target) options.predecessors = parents;
        if (query.stop_at_target) options.target = query.target;
        options.cutoff = query.cutoff;

        const stopwatch watch;
        const cuseek::status status = cuseek::shortest_paths(executor, graph, sources, distances, options).status;
        sssp_answer<Distance> answer;
        answer.seconds = watch.seconds();
        answer.status = cuseek::name(status);
        if (status == cuseek::status::out_of_memory) throw std::runtime_error("out of memory for the search");
        if (status == cuseek::status::negative_cycle) return answer;

        answer.distances = cuseek::to_host(executor, distances);
        answer.unreached = cuseek::infinite<Distance>;
        if (!query.target) return answer;
        if (answer.distances[*query.target] == answer.unreached)
            answer.status = cuseek::name(cuseek::status::unreachable);
        else
            answer.path = cuseek::extract_path(executor, parents, *query.target);
        return answer;
    });
} catch (const cuseek::error& failure) {
    if (failure.cause() != cuseek::fault::overflow) throw;
    // The library's message names a vertex by its index, which is not what the file calls it.
    throw std::overflow_error(std::string{"a distance would overflow "} +
                              (std::integral<Distance> ? "a signed 64-bit integer" : "a double"));
}

template sssp_answer<std::int64_t> solve(executor_kind, const formats::graph&, const sssp_query<std::int64_t>&);
template sssp_answer<double> solve(executor_kind, const formats::graph&, const sssp_query<double>&);

}  // namespace app

// Every public header, and one call of each algorithm on Thrust's vectors. Only compiled, never run.
#include "components.cuh"

#include <cuseek/astar.cuh>
#include <cuseek/astar_batch.cuh>
#include <cuseek/bulk/argmin.cuh>
#include <cuseek/bulk/csr.cuh>
#include <cuseek/bulk/heap_array.cuh>
#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/distance_matrix.cuh>
#include <cuseek/exhaustive.cuh>
#include <cuseek/grid_paths.cuh>
#include <cuseek/join_order.cuh>
#include <cuseek/routing.cuh>
#include <cuseek/sssp.cuh>

#include <thrust/device_vector.h>

#include <cstdint>

using thrust::device_vector;

// A local type, whose unused functions compilers warn about.
namespace {

struct countdown {
    using state = int;
    using cost = int;

    __host__ __device__ static void successors(state from, auto&& visit) { visit(from - 1, 1); }
    __host__ __device__ static cost heuristic(state from) { return from; }
    __host__ __device__ static bool is_goal(state at) { return at == 0; }
};

}  // namespace

struct digit_sum {
    using state = int;

    __host__ __device__ static int levels() { return 3; }
    __host__ __device__ static int radix(int /*level*/) { return 10; }
    __host__ __device__ static state root() { return 0; }
    __host__ __device__ static cuda::std::optional<state> extend(state sum, int /*level*/, unsigned digit) {
        return sum + static_cast<int>(digit);
    }
    __host__ __device__ static int value(state sum) { return sum; }
};

struct mark_set {
    int* marks;

    __host__ __device__ void operator()(std::uint64_t set) const { marks[set] = 1; }
};

void use_bulk(const cuseek::device& gpu, device_vector<int>& values) {
    fill_levels(gpu, cuseek::make_levels(2, 2), values);
    solve_subsets(gpu, 3, mark_set{values.data().get()});
    static_cast<void>(argmin(gpu, values));
    static_cast<void>(cuseek::heap_array<int>(gpu, 1, 1).view());
}

void use_graphs(const cuseek::device& gpu, const device_vector<int>& ids, const device_vector<int>& weights,
                device_vector<int>& distances, device_vector<int>& predecessors) {
    const cuseek::prepared_graph graph(gpu, cuseek::csr_view{ids, ids, weights});
    static_cast<void>(shortest_paths(gpu, graph, ids, distances, {.predecessors = predecessors}));
    static_cast<void>(extract_path(gpu, predecessors, 0));
    static_cast<void>(distance_matrix(gpu, graph, ids, ids, distances));
}

void use_astar(const cuseek::device& gpu, const device_vector<std::uint8_t>& passable,
               const device_vector<cuseek::grid_query>& queries) {
    static_cast<void>(astar(gpu, countdown{}, 3));
    static_cast<void>(ida_star(gpu, countdown{}, 3));
    static_cast<void>(grid_paths(gpu, cuseek::prepared_grid(gpu, {2, 2, passable}), queries));
}

void use_exhaustive(const cuseek::device& gpu) { static_cast<void>(exhaustive_argmin(gpu, digit_sum{})); }

void use_joins(const cuseek::device& gpu, const cuseek::join_query& query,
               device_vector<cuseek::join_outcome>& outcomes, device_vector<cuseek::plan_node>& nodes) {
    static_cast<void>(order_joins(gpu, query));
    order_joins_async(gpu, cuseek::prepared_joins(gpu, {query}), outcomes, nodes);
}

void use_routing(const cuseek::device& gpu, const device_vector<cuseek::point<2>>& points) {
    const cuseek::route_problem problem{cuseek::coordinates(points, cuseek::rounded<cuseek::manhattan>{})};
    static_cast<void>(solve_route(gpu, problem));
}

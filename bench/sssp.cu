#include "support/graphs.cuh"
#include "support/plain_sssp.cuh"
#include "support/roads.cuh"
#include "support/timing.cuh"

#include <cuseek/sssp.cuh>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

using namespace bench;
using cuseek::sssp_strategy;
using std::uint32_t;

namespace {

/// A graph, and the ways of timing it. Successive runs take its four sources in turn, and the last is checked.
template <class Weight>
class workload {
public:
    workload(const cuseek::device& gpu, std::string name, graph shape, cuseek::buffer<Weight> weights)
        : gpu_(gpu), name_("shortest paths, " + std::move(name)), shape_(std::move(shape)),
          weights_(std::move(weights)), sources_(sources_in(gpu, shape_)),
          arcs_(cuseek::detail::list_arcs(gpu, view())), distances_(gpu, view().vertex_count()) {}

    workload& prepared(sssp_strategy strategy = sssp_strategy::automatic, const std::string& suffix = "") {
        const cuseek::prepared_graph graph(gpu_, view(), {.strategy = strategy});
        return time(suffix, [&](vertex source) { require_ok(shortest_paths(gpu_, graph, source, distances_)); });
    }

    workload& other_calls() {
        const cuseek::prepared_graph graph(gpu_, view());
        cuseek::buffer<vertex> parents(gpu_, distances_.size());
        time(
            ", with predecessors",
            [&](vertex source) {
                require_ok(shortest_paths(gpu_, graph, source, distances_, {.predecessors = parents}));
            },
            parents.data());
        measure(gpu_, name_ + ", prepare", [&] { const cuseek::prepared_graph again(gpu_, view()); });
        return time(", one call", [&](vertex source) { require_ok(shortest_paths(gpu_, view(), source, distances_)); });
    }

    workload& from_edge_list() {
        return time(", one call on an edge list",
                    [&](vertex source) { require_ok(shortest_paths(gpu_, arcs_.view, source, distances_)); });
    }

    workload& beside_plain_kernel() {
        return time(" | plain Bellman-Ford kernel",
                    [&](vertex source) { plain_bellman_ford(gpu_, arcs_.view, source, distances_.data()); });
    }

    workload& beside_host() {
        const cuseek::host cpu;
        const auto offsets = to_host(gpu_, shape_.offsets);
        const auto targets = to_host(gpu_, shape_.targets);
        const auto weights = to_host(gpu_, weights_);
        const cuseek::prepared_graph graph(cpu, cuseek::csr_view{offsets, targets, weights});
        std::vector<Weight> distances(distances_.size());
        measure(gpu_, name_ + " | cuseek::host",
                [&] { require_ok(shortest_paths(cpu, graph, next_source(), distances)); });
        CHECK(are_shortest(gpu_, arcs_.view, last_source(), copy_to(gpu_, distances).data(), nullptr));
        return *this;
    }

    /// Shows that the graph is the one on which the peers were timed.
    workload& has_sum_of_distances(std::uint64_t expected) {
        require_ok(shortest_paths(gpu_, view(), sources_[0], distances_));
        std::uint64_t sum = 0;
        for (const Weight distance : to_host(gpu_, distances_)) sum += distance == infinite<Weight> ? 0 : distance;
        CHECK(sum == expected);
        return *this;
    }

private:
    [[nodiscard]] auto view() const { return cuseek::csr_view{shape_.offsets, shape_.targets, weights_}; }
    vertex next_source() { return sources_[++runs_ % sources_.size()]; }
    [[nodiscard]] vertex last_source() const { return sources_[runs_ % sources_.size()]; }

    static void require_ok(cuseek::sssp_outcome outcome) {
        if (outcome.status != cuseek::status::ok) FAIL(name(outcome.status));
    }

    workload& time(const std::string& suffix, std::invocable<vertex> auto solve, const vertex* parents = nullptr) {
        gpu_.fill_bytes(distances_.data(), 0, span_of(distances_).size_bytes());
        measure(gpu_, name_ + suffix, [&] { solve(next_source()); });
        CHECK(are_shortest(gpu_, arcs_.view, last_source(), distances_.data(), parents));
        return *this;
    }

    cuseek::device gpu_;
    std::string name_;
    graph shape_;
    cuseek::buffer<Weight> weights_;
    std::vector<vertex> sources_;
    cuseek::detail::listed_arcs<Weight> arcs_;
    cuseek::buffer<Weight> distances_;
    std::size_t runs_ = 0;
};

workload<uint32_t> as_drawn(const cuseek::device& gpu, std::string name, graph shape) {
    auto weights = std::move(shape.weights);
    return {gpu, std::move(name), std::move(shape), std::move(weights)};
}

struct unit {
    __device__ uint32_t operator()(vertex /*from*/, vertex /*to*/, uint32_t /*drawn*/) const { return 1; }
};

/// Few ties, and the same both ways.
struct real {
    __device__ float operator()(vertex from, vertex to, uint32_t drawn) const {
        return static_cast<float>(drawn) -
               static_cast<float>(cuseek::detail::mix(std::uint64_t{from} * to) % 4096) / 4096;
    }
};

/// A difference of heights makes many arcs negative, but no cycle.
struct tilted {
    __device__ static int height(vertex of) { return static_cast<int>(cuseek::detail::mix(of) % 1000); }
    __device__ int operator()(vertex from, vertex to, uint32_t drawn) const {
        return static_cast<int>(drawn) + height(to) - height(from);
    }
};

template <class Weight, class Reweigh>
workload<Weight> reweighed(const cuseek::device& gpu, std::string name, graph shape, Reweigh reweigh) {
    const auto listed = cuseek::detail::list_arcs(gpu, shape.view());
    cuseek::buffer<Weight> weights(gpu, shape.targets.size());
    for_each(gpu, weights.size(), [reweigh, arcs = listed.view, weights = weights.data()] __device__(std::size_t arc) {
        weights[arc] = reweigh(arcs.sources[arc], arcs.targets[arc], arcs.weights[arc]);
    });
    return {gpu, std::move(name), std::move(shape), std::move(weights)};
}

}  // namespace

TEST_CASE("shortest paths on generated graphs", "[sssp][sssp-main]") {
    const cuseek::device gpu = gpu_or_skip();
    as_drawn(gpu, "rmat", rmat(gpu))
        .has_sum_of_distances(402'113'814)
        .prepared()
        .beside_plain_kernel()
        .other_calls()
        .from_edge_list();
    as_drawn(gpu, "uniform", uniform(gpu))
        .has_sum_of_distances(528'387'623)
        .prepared()
        .beside_plain_kernel()
        .other_calls()
        .from_edge_list();
    as_drawn(gpu, "lattice", lattice(gpu))
        .has_sum_of_distances(2'065'345'270'666)
        .prepared()
        .beside_plain_kernel()
        .other_calls()
        .from_edge_list();
}

TEST_CASE("shortest paths on roads", "[sssp][sssp-main]") {
    const cuseek::device gpu = gpu_or_skip();
    as_drawn(gpu, "road-NE", road_network(gpu))
        .has_sum_of_distances(595'805'707'141)
        .prepared()
        .beside_plain_kernel()
        .beside_host()
        .other_calls()
        .from_edge_list();
    reweighed<uint32_t>(gpu, "road-NE, unit weights", road_network(gpu), unit{}).prepared().beside_plain_kernel();
    reweighed<float>(gpu, "road-NE, floats", road_network(gpu), real{}).prepared().beside_plain_kernel();
    reweighed<int>(gpu, "road-NE, negative weights", road_network(gpu), tilted{}).prepared().beside_plain_kernel();
}

TEST_CASE("the forms of Bellman-Ford", "[sssp]") {
    const cuseek::device gpu = gpu_or_skip();
    as_drawn(gpu, "rmat", rmat(gpu))
        .prepared(sssp_strategy::bellman_ford_double_buffered, ", Bellman-Ford, double-buffered")
        .prepared(sssp_strategy::bellman_ford_in_place, ", Bellman-Ford, in place")
        .prepared(sssp_strategy::bellman_ford_by_destination, ", Bellman-Ford, by destination");
}

TEST_CASE("shortest paths with other weights", "[sssp]") {
    const cuseek::device gpu = gpu_or_skip();
    reweighed<uint32_t>(gpu, "rmat, unit weights", rmat(gpu), unit{}).prepared().beside_plain_kernel();
    reweighed<uint32_t>(gpu, "uniform, unit weights", uniform(gpu), unit{}).prepared().beside_plain_kernel();
    reweighed<float>(gpu, "rmat, floats", rmat(gpu), real{}).prepared().beside_plain_kernel();
    reweighed<float>(gpu, "uniform, floats", uniform(gpu), real{}).prepared().beside_plain_kernel();
    reweighed<float>(gpu, "lattice, floats", lattice(gpu), real{}).prepared();
    reweighed<int>(gpu, "uniform, negative weights", uniform(gpu), tilted{}).prepared().beside_plain_kernel();
}

TEST_CASE("shortest paths on other shapes", "[sssp]") {
    const cuseek::device gpu = gpu_or_skip();
    as_drawn(gpu, "rmat, directed", rmat(gpu, 22, direction::one_way)).prepared().beside_plain_kernel().other_calls();
    as_drawn(gpu, "uniform, degree 4", uniform(gpu, 1U << 22, 2)).prepared().beside_plain_kernel();
    as_drawn(gpu, "160^3 mesh", cube(gpu, 160)).prepared().beside_plain_kernel();
    as_drawn(gpu, "1024^2 grid, degree 24", stencil(gpu, 1024)).prepared().beside_plain_kernel();
    as_drawn(gpu, "star of 2^22", star(gpu, 1U << 22)).prepared().beside_plain_kernel();
    as_drawn(gpu, "chain of 500,000", chain(gpu, 500'000)).prepared().beside_host();
    reweighed<float>(gpu, "chain of 500,000, floats", chain(gpu, 500'000), real{}).prepared().beside_host();
    as_drawn(gpu, "1,000 vertices", uniform(gpu, 1000, 4)).prepared().beside_plain_kernel().beside_host();
    as_drawn(gpu, "50,000 vertices", uniform(gpu, 50'000, 8)).prepared().beside_plain_kernel().beside_host();
}

TEST_CASE("shortest paths on graphs ten times the size", "[sssp][sssp-large]") {
    const cuseek::device gpu = gpu_or_skip();
    std::size_t free_bytes = 0;
    std::size_t all_bytes = 0;
    cuseek::check(cudaMemGetInfo(&free_bytes, &all_bytes), "measure its memory");
    if (free_bytes < std::size_t{64} << 30) SKIP("generating them needs 64 GiB");
    as_drawn(gpu, "lattice x 10", lattice(gpu, 6476)).prepared();
    as_drawn(gpu, "uniform x 10", uniform(gpu, 10U << 22)).prepared();
}

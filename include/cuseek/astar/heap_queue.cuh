// The open list for any costs: a heap for each of many threads. New nodes are dealt round the heaps by number, so that
// their sizes stay even and their tops are close to the best nodes overall. A round expands every top.
#pragma once

#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/search_kernel.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/bulk/heap_array.cuh>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

namespace cuseek::detail::astar {

template <search_problem Problem>
struct heap_queue {
    using cost = typename Problem::cost;

    /// A duplicate would take a heap's turn, which costs more than a second look at the closed set.
    static constexpr bool checks_closed_early = true;
    /// Tops are expanded out of strict order, so even a consistent heuristic needs it.
    static constexpr bool reopens = true;

    struct state {
        cost least_key = infinite<cost>;
        int largest_heap = 0;

        __device__ friend state operator+(const state& a, const state& b) {
            return {min(a.least_key, b.least_key), max(a.largest_heap, b.largest_heap)};
        }
    };
    using summary = state;

    state now;
    heap_array_view<open_node<cost>> heaps;

    __device__ static cost cost_of(const node_store<Problem>& nodes, node_id node,
                                   const typename Problem::state& /*at*/) {
        return nodes.costs[node];
    }

    [[nodiscard]] __device__ unsigned width() const { return static_cast<unsigned>(heaps.size()); }

    [[nodiscard]] __device__ bool has_room(std::size_t more) const {
        return now.largest_heap + cuda::ceil_div(static_cast<unsigned>(more), width()) <=
               static_cast<unsigned>(heaps.capacity());
    }

    __device__ void push(const node_store<Problem>& nodes, node_id node, cost key, summary& /*own*/,
                         unsigned& /*faults*/) {
        if (key != infinite<cost>) static_cast<void>(heaps[spread_rank()].push({key, nodes.costs[node], node}));
    }

    __device__ void summarise(summary& own) const {
        if (has_heap()) own = {own_top().key, heaps[spread_rank()].size()};
    }
    __device__ void end_pushes(const summary& total) { now = total; }
    __device__ static halt find_best(search_team& /*team*/, const run_state<cost>& /*run*/) { return halt::none; }
    [[nodiscard]] __device__ cost least_key() const { return now.least_key; }
    [[nodiscard]] __device__ std::size_t batch_size(std::size_t /*expanded*/) const { return heaps.size(); }

    template <class Action>
    __device__ void for_each_best(std::size_t /*batch*/, cost best, Action action) const {
        const open_node<cost> top = own_top();
        action(top.key < best ? top.node : no_node);
    }

    __device__ void pop_batch(std::size_t /*batch*/, cost best) {
        if (!has_heap()) return;
        auto own = heaps[spread_rank()];
        if (own_top().key < best) {
            own.pop();
        } else {
            own.clear();
        }
    }

private:
    [[nodiscard]] __device__ bool has_heap() const { return spread_rank() < width(); }

    [[nodiscard]] __device__ open_node<cost> own_top() const {
        const open_node<cost> none{infinite<cost>, 0, no_node};
        return has_heap() ? heaps[spread_rank()].top().value_or(none) : none;
    }
};

/// Splits each heap evenly among the new ones whose numbers leave its own when divided by the old count.
template <cost Cost>
struct deal_heaps {
    heap_array_view<open_node<Cost>> from;
    heap_array_view<open_node<Cost>> to;

    __device__ void operator()(std::size_t index) const {
        const auto source = from[index % from.size()];
        auto target = to[index];
        const auto ways = static_cast<int>(to.size() / from.size());
        for (auto entry = static_cast<int>(index / from.size()); entry < source.size(); entry += ways) {
            static_cast<void>(target.push(source[entry]));
        }
    }
};

/// The memory behind a `heap_queue`.
template <search_problem Problem>
class heap_memory {
public:
    using queue = heap_queue<Problem>;
    using heaps = heap_array<open_node<typename Problem::cost>>;

    explicit heap_memory(const device& gpu) : heaps_(gpu, first_count(gpu), 1) {}

    /// A block for each warp of heaps, as far as there are blocks.
    std::size_t threads(const node_store<Problem>& /*nodes*/) {
        return heaps_.view().size() / warp_size * astar_tuning::block_threads;
    }

    /// Makes more heaps while the GPU has threads for them, and then larger ones.
    void make_room(const device& gpu, typename queue::state& now, const run_state<typename Problem::cost>& run,
                   std::size_t most_threads) {
        const std::size_t new_nodes = run.generated - run.admitted;
        const std::size_t old_count = heaps_.view().size();
        std::size_t ways = 1;
        const auto largest = [&] { return cuda::ceil_div(static_cast<std::size_t>(now.largest_heap), ways); };
        const auto needed = [&] { return largest() + cuda::ceil_div(new_nodes, old_count * ways); };
        const bool is_wasteful = 2 * run.expanded > 3 * run.closed;
        const std::size_t usual =
            astar_tuning::heap_capacity * (is_wasteful ? astar_tuning::wasteful_capacity_factor : 1);
        while (needed() > usual && 2 * ways * old_count <= most_threads) ways *= 2;

        const auto resize = [&](std::size_t capacity) {
            heaps larger(gpu, old_count * ways, static_cast<int>(capacity));
            for_each(gpu, old_count * ways, deal_heaps<typename Problem::cost>{heaps_.view(), larger.view()});
            heaps_ = std::move(larger);
        };
        if (needed() <= usual) {
            resize(usual);
        } else {
            grow(gpu, needed(), old_count * ways * sizeof(open_node<typename Problem::cost>), heaps::max_capacity,
                 resize);
        }
        now.largest_heap = static_cast<int>(largest());
    }

    queue view(const device& /*gpu*/, const typename queue::state& now, const node_store<Problem>& /*nodes*/,
               std::size_t /*admitted*/, unsigned long long* /*cursor*/) {
        return {now, heaps_.view()};
    }

private:
    /// Fewer under a tight limit, to leave room for the nodes.
    static std::size_t first_count(const device& gpu) {
        constexpr std::size_t share = 8 * astar_tuning::heap_capacity * sizeof(open_node<typename Problem::cost>);
        const std::size_t sure_threads = gpu.attribute(cudaDevAttrMultiProcessorCount) * astar_tuning::block_threads;
        return std::bit_floor(std::clamp<std::size_t>(std::min(gpu.bytes_left() / share, sure_threads), warp_size,
                                                      astar_tuning::first_heaps));
    }

    heaps heaps_;
};

}  // namespace cuseek::detail::astar

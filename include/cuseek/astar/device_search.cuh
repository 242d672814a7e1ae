// Launches A* on the GPU, and gives it more memory each time that it halts for some.
#pragma once

#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/search_kernel.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>

#include <cstddef>
#include <optional>

namespace cuseek::detail::astar {

/// Returns `ok` when no open node can beat the best goal, if there is one, and nothing if the buckets give up.
template <search_problem Problem, class QueueMemory, class Cost = typename Problem::cost>
std::optional<status> search_on_device(const device& gpu, node_memory<device, Problem>& memory, QueueMemory open,
                                       run_state<Cost>& run, std::size_t budget) {
    using queue = typename QueueMemory::queue;
    constexpr int block_threads = astar_tuning::block_threads;
    const auto kernel = search_kernel<Problem, queue>;
    const std::size_t most_threads = block_count(gpu, kernel, {block_threads, no_node}) * block_threads;
    buffer<grid_slot> slots = grid_slots(gpu, block_threads);
    buffer<unsigned long long> cursors(gpu, 2);
    buffer<checkpoint<Cost, typename queue::state>> on_device(gpu, 1);

    for (checkpoint<Cost, typename queue::state> halted{run, {}, halt::queue_full};; run = halted.run) {
        switch (halted.reason) {
        case halt::queue_full: open.make_room(gpu, halted.queue, run, most_threads); break;
        case halt::closed_full: memory.reserve_closed(halted.needed); break;
        case halt::nodes_full: memory.reserve_nodes(halted.needed, run.generated); break;
        case halt::budget_spent: return status::budget_spent;
        case halt::thin_buckets: return {};
        default: return status::ok;
        }
        const node_store<Problem> nodes = memory.view();
        gpu.fill_bytes(cursors.data(), 0, span_of(cursors).size_bytes());
        launch(gpu, kernel, {block_threads, open.threads(nodes), true}, nodes,
               open.view(gpu, halted.queue, nodes, run.admitted, cursors.data()), run, budget, {cursors.data() + 1},
               slots.data(), on_device.data());
        halted = read(gpu, on_device.data());
    }
}

}  // namespace cuseek::detail::astar

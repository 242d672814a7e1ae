// The open list for small integer costs, where few keys are open at a time and each is shared by many nodes.
//
// Only the lowest bucket is listed, as a stack, so that its deepest nodes come first. The others are implicit in the
// nodes' keys, and the next is gathered by a scan from the oldest node that still waits.
#pragma once

#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/search_kernel.cuh>
#include <cuseek/astar/tuning.cuh>

#include <algorithm>
#include <cstddef>

namespace cuseek::detail::astar {

template <search_problem Problem>
struct bucket_queue {
    using cost = typename Problem::cost;

    /// A duplicate costs little here, less than a second look at the closed set would.
    static constexpr bool checks_closed_early = false;
    /// Buckets go in strict order, so under a consistent heuristic a state's first node is its best. Nothing then
    /// compares costs, and a node's key takes the place of its cost.
    static constexpr bool reopens = !declares_consistent<Problem>;

    struct state {
        /// Open nodes up to this key are on the stack, and the others wait.
        cost bucket = 0;
        cost least_waiting = infinite<cost>;
        node_id stacked = 0;
        node_id waiting = 0;
        node_id oldest_waiting = 0;
        std::size_t scanned = 0;
        std::size_t rounds = 0;
    };

    struct summary {
        cost least_waiting = infinite<cost>;
        node_id stacked = 0;
        node_id waiting = 0;
        node_id oldest_waiting = no_node;

        __device__ friend summary operator+(const summary& a, const summary& b) {
            return {min(a.least_waiting, b.least_waiting), a.stacked + b.stacked, a.waiting + b.waiting,
                    min(a.oldest_waiting, b.oldest_waiting)};
        }
    };

    state now;
    cost* keys;
    span<node_id> stack;
    list_cursor stack_cursor;
    bool may_give_up;

    __device__ static cost cost_of(const node_store<Problem>& nodes, node_id node, const typename Problem::state& at) {
        unsigned faults_seen_before = 0;
        return reopens ? nodes.costs[node] : nodes.costs[node] - nodes.estimate(at, faults_seen_before);
    }

    __device__ static unsigned width() { return static_cast<unsigned>(grid_size()); }

    [[nodiscard]] __device__ bool has_room(std::size_t more) const { return now.stacked + more <= stack.size(); }

    __device__ void push(const node_store<Problem>& /*nodes*/, node_id node, cost key, summary& own, unsigned& faults) {
        if (node != no_node) keys[node] = key;
        if (!reopens && key < now.bucket) faults |= not_consistent;
        file(node, key, key <= now.bucket, own);
    }

    __device__ static void summarise(summary& /*own*/) {}

    __device__ void end_pushes(const summary& total) {
        stack_cursor.end_phase(total.stacked);
        now.stacked += total.stacked;
        if (now.waiting == 0) now.oldest_waiting = total.oldest_waiting;
        now.waiting += total.waiting;
        now.least_waiting = min(now.least_waiting, total.least_waiting);
    }

    /// Gathers the next bucket if this one is spent.
    __device__ halt find_best(search_team& team, const run_state<cost>& run) {
        if (now.stacked != 0 || now.least_waiting >= run.best) return halt::none;
        if (may_give_up && is_unsuited(run)) return halt::thin_buckets;
        if (now.waiting > stack.size()) return halt::queue_full;
        const node_id oldest = now.oldest_waiting;
        now = {.bucket = now.least_waiting, .scanned = now.scanned + (run.generated - oldest), .rounds = now.rounds};
        summary own;
        blocks_for_each(oldest, run.generated, width(), [&](std::size_t index, bool exists) {
            const cost key = exists ? keys[index] : infinite<cost>;
            file(static_cast<node_id>(index), key, key == now.bucket, own);
        });
        end_pushes(team.reduce(own, cuda::std::plus<>{}));
        return halt::none;
    }

    [[nodiscard]] __device__ cost least_key() const { return now.stacked != 0 ? now.bucket : now.least_waiting; }

    [[nodiscard]] __device__ std::size_t batch_size(std::size_t expanded) const {
        using namespace astar_tuning;
        return min(std::size_t{now.stacked}, max(least_batch, expanded / batch_divisor));
    }

    template <class Action>
    __device__ void for_each_best(std::size_t batch, cost /*best*/, Action action) const {
        blocks_for_each(now.stacked - batch, now.stacked, width(),
                        [&](std::size_t place, bool exists) { action(exists ? stack[place] : no_node); });
    }

    __device__ void pop_batch(std::size_t batch, cost /*best*/) {
        now.stacked -= static_cast<node_id>(batch);
        ++now.rounds;
    }

private:
    [[nodiscard]] __device__ bool is_unsuited(const run_state<cost>& run) const {
        using namespace astar_tuning;
        return now.scanned > most_scans * run.generated ||
               (now.rounds > trial_rounds && run.expanded < thin_round * now.rounds);
    }

    __device__ void file(node_id node, cost key, bool is_due, summary& own) const {
        const std::size_t place = now.stacked + stack_cursor.reserve(is_due);
        if (is_due) {
            stack[place] = node;
            ++own.stacked;
        } else if (key > now.bucket && key != infinite<cost>) {
            own = own + summary{key, 0, 1, node};
        }
    }
};

/// The memory behind a `bucket_queue`.
template <search_problem Problem>
class bucket_memory {
public:
    using queue = bucket_queue<Problem>;

    explicit bucket_memory(bool may_give_up) : may_give_up_(may_give_up) {}

    /// The size of the grid follows the size of the search.
    static std::size_t threads(const node_store<Problem>& nodes) {
        return nodes.capacity / astar_tuning::nodes_per_thread;
    }

    void make_room(const device& gpu, const typename queue::state& now, const run_state<typename Problem::cost>& run,
                   std::size_t /*most_threads*/) {
        const std::size_t new_nodes = run.generated - run.admitted;
        const std::size_t needed = now.stacked + new_nodes > stack_.size() ? now.stacked + new_nodes : now.waiting;
        grow(gpu, std::max(needed, std::min(astar_tuning::first_nodes, gpu.bytes_left() / 64) / 4), sizeof(node_id),
             no_node, [&](std::size_t count) { resize_keeping(gpu, stack_, count, now.stacked); });
    }

    queue view(const device& gpu, const typename queue::state& now, const node_store<Problem>& nodes,
               std::size_t admitted, unsigned long long* cursor) {
        if (queue::reopens) resize_keeping(gpu, keys_, nodes.capacity, admitted);
        return {now, queue::reopens ? keys_.data() : nodes.costs, span_of(stack_), {cursor}, may_give_up_};
    }

private:
    buffer<typename Problem::cost> keys_;
    buffer<node_id> stack_;
    bool may_give_up_;
};

}  // namespace cuseek::detail::astar

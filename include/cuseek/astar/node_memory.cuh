// Owns the memory behind a node_store, grows it with the search, and reads the path out of it.
#pragma once

#include <cuseek/astar/nodes.cuh>
#include <cuseek/astar/path.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/growth.cuh>
#include <cuseek/detail/team_jobs.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <utility>

namespace cuseek::detail::astar {

/// Fills a larger table from a smaller one. The entries of a run of full slots all land in the same share of the new
/// table as that run and the empty slot after it had of the old. So a team that takes whole runs can clear its share
/// and fill it while that is still in the cache.
struct move_runs {
    closed_set from;
    closed_set to;

    [[nodiscard]] job_list jobs() const { return {cuda::ceil_div(from.size, astar_tuning::moved_slots)}; }

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const std::size_t first = next_run(place.number * astar_tuning::moved_slots);
        const std::size_t end = next_run(smaller((place.number + 1) * astar_tuning::moved_slots, from.size));
        for (const std::size_t index : indices(scaled(first), scaled(end), team.share()))
            slot_at(to, index) = closed_set::empty;
        team.sync();
        for (const std::size_t index : indices(first, end, team.share())) {
            const closed_set::slot moved = slot_at(from, index);
            if (moved == closed_set::empty) continue;
            to.probe(moved, [&](closed_set::slot& tried) {
                return compare_and_swap(&tried, closed_set::empty, moved) == closed_set::empty;
            });
        }
    }

private:
    /// A run may go on past the end of its table.
    __host__ __device__ static closed_set::slot& slot_at(const closed_set& table, std::size_t index) {
        return table.slots[index < table.size ? index : index - table.size];
    }

    [[nodiscard]] __host__ __device__ std::size_t next_run(std::size_t index) const {
        while (slot_at(from, (index == 0 ? from.size : index) - 1) != closed_set::empty) ++index;
        return index;
    }

    [[nodiscard]] __host__ __device__ std::size_t scaled(std::size_t index) const {
        const bool wraps = index >= from.size;
        return (wraps ? index - from.size : index) * to.size / from.size + (wraps ? to.size : 0);
    }
};

template <search_problem Problem>
struct write_start {
    node_store<Problem> nodes;
    typename Problem::state start;

    __host__ __device__ void operator()(std::size_t /*only_call*/) const {
        nodes.states[0] = start;
        nodes.costs[0] = 0;
        nodes.links[0] = node_store<Problem>::no_link;
    }
};

/// Writes as much of the path from the goal as fits, and its whole length: zero if it does not end at the start.
template <search_problem Problem>
struct trace_path {
    node_store<Problem> nodes;
    node_id goal;
    span<typename Problem::state> backwards;
    std::size_t* length;

    __host__ __device__ void operator()(std::size_t /*only_call*/) const {
        std::size_t steps = 0;
        node_id last = goal;
        for (node_id node = goal; node != no_node; node = nodes.parent_of(last = node), ++steps) {
            if (steps < backwards.size()) backwards[steps] = nodes.states[node];
        }
        *length = last == 0 ? steps : 0;
    }
};

template <executor Executor, search_problem Problem>
class node_memory {
public:
    using store = node_store<Problem>;
    using state = typename Problem::state;
    using cost = typename Problem::cost;

    /// Node 0 is the start.
    node_memory(const Executor& on, const rules<Problem>& rules, const state& start) : on_(on), rules_(rules) {
        // Under a tight limit, start small enough to leave room for growing.
        const std::size_t first = std::min(astar_tuning::first_nodes, on.bytes_left() / 8 / (node_bytes + 16));
        reserve_nodes(first / 4 + 1, 0);
        reserve_closed(first / 8 + 1);
        for_each(on, 1, write_start<Problem>{view(), start});
    }

    store view() { return {rules_, states_.data(), costs_.data(), links_.data(), capacity_, closed()}; }

    void reserve_nodes(std::size_t needed, std::size_t kept) {
        if (needed <= capacity_) return;
        grow(on_, needed, node_bytes, no_node, [&](std::size_t count) {
            resize_keeping(on_, states_, count, kept);
            resize_keeping(on_, costs_, count, kept);
            resize_keeping(on_, links_, count, kept);
            capacity_ = count;
        });
    }

    void reserve_closed(std::size_t states) {
        if (slots_for(states) <= slots_.size()) return;
        grow(on_, slots_for(states), sizeof(closed_set::slot), closed_set::max_size, [&](std::size_t count) {
            buffer<closed_set::slot> larger(on_, count);
            if (slots_.empty()) on_.fill_bytes(larger.data(), 0xFF, count * sizeof(closed_set::slot));
            const move_runs move{closed(), {{larger.data(), count}}};
            run_jobs(on_, move.jobs(), move);
            slots_ = std::move(larger);
        });
    }

    /// Blocks.
    void read_path(node_id goal, result_of_search<Problem>& result) {
        buffer<std::size_t> traced(on_, 1);
        buffer<state> backwards;
        std::size_t length = 256;  // a guess, which spares most paths a second walk
        while (length > backwards.size()) {
            backwards = buffer<state>(on_, length);
            for_each(on_, 1, trace_path<Problem>{view(), goal, span_of(backwards), traced.data()});
            length = read(on_, traced.data());
        }
        require(length != 0, "the path cannot be traced: equal states must have equal hashes");
        deliver_path(on_, rules_, span_of(backwards).first(length), result);
    }

private:
    static constexpr std::size_t node_bytes = sizeof(state) + sizeof(cost) + sizeof(typename store::link);

    closed_set closed() { return {{slots_.data(), slots_.size()}}; }

    const Executor& on_;
    rules<Problem> rules_;
    buffer<state> states_;
    buffer<cost> costs_;
    buffer<typename store::link> links_;
    buffer<closed_set::slot> slots_;
    /// The arrays' sizes differ if growing has failed part of the way.
    std::size_t capacity_ = 0;
};

}  // namespace cuseek::detail::astar

// The memory of one A* search by a team, which the caller provides. See docs/astar_batch.md.
#pragma once

#include <cuseek/astar/nodes.cuh>
#include <cuseek/astar/rules.cuh>
#include <cuseek/components/teams.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/team_jobs.cuh>

#include <cuda/cmath>
#include <cuda/std/bit>
#include <cuda/std/cstring>
#include <cuda/std/utility>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek {

/// Each state has a number below `index_count()`, so a search needs no hash table. States with one number count as one.
template <class Problem>
concept indexed_problem =
    search_problem<Problem> && requires(const Problem& problem, const typename Problem::state& state) {
        { problem.index_count() } -> std::integral;
        { problem.index_of(state) } -> std::integral;
        { problem.state_at(std::uint32_t{}) } -> std::same_as<typename Problem::state>;
    };

inline constexpr std::uint32_t max_search_nodes = std::uint32_t{1} << 31;

struct search_room {
    /// The distinct states that a search can meet: for an indexed problem, its `index_count()`. Otherwise each
    /// member of the team but one may waste one. At most 2^31.
    std::uint32_t nodes;
    /// The entries of the open list. A warp or a block can be sure of a sixth of them, less one a thread.
    std::uint32_t open;
};

namespace detail::astar {

/// A way to a node. It is stale once a cheaper one is known.
template <search_problem Problem>
struct alignas(indexed_problem<Problem> ? 16 : 8) open_way {
    typename Problem::cost key;
    typename Problem::cost so_far;
    /// The state itself, if it gives its node.
    std::conditional_t<indexed_problem<Problem>, typename Problem::state, node_id> end;
    node_id parent;

    __host__ __device__ bool operator<(const open_way& other) const { return comes_before(*this, other); }
};

/// Costs are never negative, so their bits order as they do, and all ones is above them all.
template <cost Cost>
using cost_bits = atomic_word<Cost, false>;

}  // namespace detail::astar

/// Each member of a team makes one over the same memory. It serves any number of searches in turn, and remembers what
/// the last one left there.
template <search_problem Problem>
class search_storage {
public:
    using state = typename Problem::state;
    using cost = typename Problem::cost;
    using node_id = detail::astar::node_id;

    /// A multiple of 16, as the memory's address must be.
    __host__ __device__ static constexpr std::size_t bytes_for(search_room room) { return offsets_for(room).end; }

    /// The whole team calls it.
    __host__ __device__ search_storage(team auto&& team, void* memory, search_room room)
        : room_(room), bytes_(static_cast<std::byte*>(memory)), at_(offsets_for(room)), own_(team.share()) {
        if (leads(team)) node_count() = 0;
        wipe(team, 0, at_.parents);
    }

    search_storage(const search_storage&) = delete;
    search_storage& operator=(const search_storage&) = delete;

    // The rest is for the library's own use.

    /// The least cost found so far, or `infinite`.
    [[nodiscard]] __host__ __device__ cost cost_to(node_id node) const {
        const bits found = detail::load_fresh(costs() + node);
        return found == ~bits{0} ? infinite<cost> : cuda::std::bit_cast<cost>(found);
    }

    [[nodiscard]] __host__ __device__ search_room room() const { return room_; }
    [[nodiscard]] __host__ __device__ node_id* parents() const { return place<node_id>(at_.parents); }
    [[nodiscard]] __host__ __device__ detail::astar::open_way<Problem>* open() const {
        return place<detail::astar::open_way<Problem>>(at_.open);
    }

    [[nodiscard]] __host__ __device__ state state_of([[maybe_unused]] const Problem& problem, node_id node) const {
        if constexpr (indexed_problem<Problem>) {
            return problem.state_at(node);
        } else {
            return place<state>(at_.states)[node];
        }
    }

    /// A state's node, or `no_node` if there is no room for it.
    __host__ __device__ node_id node_of(const detail::astar::rules<Problem>& rules, const state& wanted) {
        if constexpr (indexed_problem<Problem>) {
            const auto index = static_cast<std::uint64_t>(rules.problem.index_of(wanted));
            return index < static_cast<std::uint64_t>(rules.problem.index_count()) ? static_cast<node_id>(index)
                                                                                   : detail::astar::no_node;
        } else {
            return look_up(rules, wanted);
        }
    }

    /// Whether this is the cheapest way to the node so far. Of equal ways, it is true for one.
    __host__ __device__ bool improves(node_id node, cost so_far) {
        first_used_ = detail::smaller(first_used_, node);
        end_used_ = detail::larger(end_used_, node + 1);
        const auto offered = cuda::std::bit_cast<bits>(so_far);
        const bits before = detail::fetch_min(costs() + node, offered);
        if (before == ~bits{0} && log_place(logged_++) < log_size_for(room_)) log()[log_place(logged_ - 1)] = node;
        return offered < before;
    }

    /// Forgets the last search: node by node if it met few, else by wiping the span of them.
    __host__ __device__ void clear(team auto& team) {
        const std::size_t first = detail::least_in(team, first_used_);
        const std::size_t end = detail::greatest_in(team, end_used_);
        const unsigned logged = cuda::std::exchange(logged_, 0);
        const bool is_logged = detail::holds_for_all(team, log_place(logged) < log_size_for(room_));
        first_used_ = spare_ = detail::astar::no_node;
        end_used_ = 0;
        team.sync();
        if (first >= end) return;
        if constexpr (!indexed_problem<Problem>) {
            if (leads(team)) node_count() = 0;
            if (end > log_size_for(room_)) {
                wipe(team, at_.table, at_.parents);
            } else {
                for (const std::size_t node : indices(0, end, team.share()))
                    detail::store_fresh(place<node_id>(at_.table) + first_slots()[node], detail::astar::no_node);
            }
        }
        if (!is_logged) return wipe(team, first * sizeof(bits), end * sizeof(bits));
        for (unsigned entry = 0; entry < logged; ++entry) costs()[log()[log_place(entry)]] = ~bits{0};
        team.sync();
    }

private:
    using bits = detail::astar::cost_bits<cost>;

    /// The costs come first.
    struct offsets {
        std::size_t table;
        std::size_t parents;
        std::size_t open;
        std::size_t states;
        std::size_t log;
        std::size_t count;
        std::size_t end;
    };

    __host__ __device__ static constexpr std::size_t table_size_for(search_room room) {
        return indexed_problem<Problem> ? 0 : detail::slots_for(room.nodes);
    }

    /// Past this many, scattered writes would take longer than a wipe.
    __host__ __device__ static constexpr std::size_t log_size_for(search_room room) { return room.nodes / 32; }

    __host__ __device__ static constexpr offsets offsets_for(search_room room) {
        std::size_t end = 0;
        const auto after = [&](std::size_t bytes) { return end += cuda::round_up(bytes, std::size_t{16}); };
        return {after(room.nodes * sizeof(bits)),
                after(table_size_for(room) * sizeof(node_id)),
                after(room.nodes * sizeof(node_id)),
                after(room.open * sizeof(detail::astar::open_way<Problem>)),
                after(indexed_problem<Problem> ? 0 : room.nodes * sizeof(state)),
                after(log_size_for(room) * sizeof(node_id) * (indexed_problem<Problem> ? 1 : 2)),
                after(sizeof(node_id))};
    }

    template <class T>
    [[nodiscard]] __host__ __device__ T* place(std::size_t offset) const {
        static_assert(alignof(T) <= 16, "a state may be aligned to at most 16 bytes");
        return reinterpret_cast<T*>(bytes_ + offset);
    }
    [[nodiscard]] __host__ __device__ bits* costs() const { return place<bits>(0); }
    /// The nodes that each member was the first to reach, interleaved.
    [[nodiscard]] __host__ __device__ node_id* log() const { return place<node_id>(at_.log); }
    /// Where the first nodes are in the table, or were last tried.
    [[nodiscard]] __host__ __device__ std::uint32_t* first_slots() const { return log() + log_size_for(room_); }
    [[nodiscard]] __host__ __device__ std::size_t log_place(unsigned entry) const {
        return entry * own_.stride + own_.first;
    }
    [[nodiscard]] __host__ __device__ node_id& node_count() const { return *place<node_id>(at_.count); }

    /// Sets a range of bytes, and the rest of the 16 at each end, to all ones.
    __host__ __device__ void wipe(team auto& team, std::size_t first, std::size_t end) const {
        for (const std::size_t index : indices(first / 16, cuda::ceil_div(end, std::size_t{16}), team.share())) {
#ifdef __CUDA_ARCH__
            place<uint4>(0)[index] = {~0U, ~0U, ~0U, ~0U};
#else
            cuda::std::memset(bytes_ + 16 * index, 0xFF, 16);
#endif
        }
        team.sync();
    }

    /// A node's state is written before the table names it, so whoever finds the node can compare states at once.
    __host__ __device__ node_id look_up(const detail::astar::rules<Problem>& rules, const state& wanted) {
        using detail::astar::no_node;
        const detail::hash_table<node_id> table{place<node_id>(at_.table), table_size_for(room_)};
        node_id found = no_node;
        if (table.size == 0) return found;
        table.probe(rules.hash(wanted), [&](node_id& entry) {
            found = detail::load_fresh(&entry);
            if (found == no_node) {
                if (spare_ == no_node) spare_ = detail::fetch_add(&node_count(), 1);
                if (spare_ >= room_.nodes) return true;
                place<state>(at_.states)[spare_] = wanted;
                if (spare_ < log_size_for(room_))
                    first_slots()[spare_] = static_cast<std::uint32_t>(&entry - table.slots);
                detail::block_fence();
                found = detail::compare_and_swap(&entry, no_node, spare_);
                if (found == no_node) {
                    found = cuda::std::exchange(spare_, node_id{no_node});
                    return true;
                }
            }
            detail::block_fence();
            return rules.same(place<state>(at_.states)[found], wanted);
        });
        return found;
    }

    search_room room_;
    std::byte* bytes_;
    offsets at_;
    share own_;
    unsigned logged_ = 0;
    /// The nodes whose costs this member has touched.
    node_id first_used_ = detail::astar::no_node;
    node_id end_used_ = 0;
    /// A node that this member took, and then did not need.
    node_id spare_ = detail::astar::no_node;
};

}  // namespace cuseek

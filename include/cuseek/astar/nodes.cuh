// The nodes of an A* search, and the set of states that it has expanded.
//
// Nodes are appended and never moved, and a round only looks at those written before its barrier. So a slot of the
// closed set can hold a node's number rather than its state: one compare-and-swap claims a state of any size, with no
// lock and no fence.
#pragma once

#include <cuseek/astar/rules.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/hash_table.cuh>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek::detail::astar {

using node_id = std::uint32_t;
inline constexpr node_id no_node = ~node_id{0};

/// A slot holds the top half of a state's hash above its node.
struct closed_set : hash_table<unsigned long long> {
    using slot = unsigned long long;
    static constexpr slot empty = ~slot{0};

    __host__ __device__ static slot make_slot(std::uint64_t hash, node_id node) { return hash >> 32 << 32 | node; }
    __host__ __device__ static bool tags_match(slot a, slot b) { return (a ^ b) >> 32 == 0; }
};

enum class claim_result : std::uint8_t { lost, new_state, won };

template <search_problem Problem>
struct node_store : rules<Problem> {
    using typename rules<Problem>::state;
    using typename rules<Problem>::cost;
    /// The parent's node or, in a quarter of the room, the number of the move that leads back to it.
    using link = std::conditional_t<declares_reversible<Problem>, std::uint8_t, node_id>;
    static constexpr link no_link = static_cast<link>(~0U);

    state* states;
    cost* costs;
    link* links;
    std::size_t capacity;
    closed_set closed;

    /// Enters a node as the best way to its state. It loses to one that is no dearer, or to any if not `may_reopen`.
    /// A node that already holds its state wins again, so that a round can be repeated.
    __host__ __device__ claim_result claim(node_id node, const state& at, bool may_reopen) const {
        const closed_set::slot own = closed_set::make_slot(this->hash(at), node);
        closed_set::slot seen = closed_set::empty;
        closed_set::slot* const slot = closed.probe(own, [&](closed_set::slot& tried) {
            seen = compare_and_swap(&tried, closed_set::empty, own);
            return seen == closed_set::empty || seen == own || holds(seen, own, at);
        });
        if (seen == closed_set::empty) return claim_result::new_state;
        if (seen == own) return claim_result::won;
        while (may_reopen && costs[node] < costs[static_cast<node_id>(seen)]) {
            const closed_set::slot before = compare_and_swap(slot, seen, own);
            if (before == seen) return claim_result::won;
            seen = before;
        }
        return claim_result::lost;
    }

    /// The node that holds a state, if any. Nobody may be claiming.
    [[nodiscard]] __host__ __device__ node_id holder_of(const state& at) const {
        const closed_set::slot wanted = closed_set::make_slot(this->hash(at), 0);
        // The node of an empty slot is `no_node`.
        return static_cast<node_id>(*closed.probe(
            wanted, [&](closed_set::slot seen) { return seen == closed_set::empty || holds(seen, wanted, at); }));
    }

    [[nodiscard]] __host__ __device__ bool is_beaten(const state& at, cost so_far) const {
        const node_id holder = holder_of(at);
        return holder != no_node && costs[holder] <= so_far;
    }

    /// `for_each_move`, less the move straight back.
    template <class Visit>
    __host__ __device__ void for_each_child(node_id node, const state& at, cost so_far, unsigned& faults,
                                            Visit visit) const {
        const link back = links[node];
        if constexpr (declares_reversible<Problem>) {
            this->for_each_move(at, so_far, faults, [&](const state& next, cost total, unsigned number) {
                if (number != back || back == no_link) visit(next, total);
            });
        } else {
            const state parent = states[back == no_link ? node : back];
            this->for_each_move(at, so_far, faults, [&](const state& next, cost total, unsigned /*number*/) {
                if (!this->same(next, parent)) visit(next, total);
            });
        }
    }

    __host__ __device__ unsigned count_children(node_id node, const state& at, cost so_far, unsigned& faults) const {
        unsigned count = 0;
        for_each_child(node, at, so_far, faults, [&](const state& /*next*/, cost /*total*/) { ++count; });
        return count;
    }

    __host__ __device__ void write_children(node_id node, const state& at, cost so_far, std::size_t place,
                                            unsigned& faults) const {
        for_each_child(node, at, so_far, faults, [&](const state& next, cost total) {
            states[place] = next;
            costs[place] = total;
            links[place++] = link_to(node, at, next, faults);
        });
    }

    /// The node before this one on the best path known to it.
    [[nodiscard]] __host__ __device__ node_id parent_of(node_id node) const {
        const link back = links[node];
        if (back == no_link) return no_node;
        if constexpr (declares_reversible<Problem>) {
            node_id parent = no_node;
            unsigned number = 0;
            this->problem.successors(states[node], [&](const state& next, cost /*step*/) {
                if (number++ == back) parent = holder_of(next);
            });
            return parent;
        } else {
            return back;
        }
    }

private:
    [[nodiscard]] __host__ __device__ bool holds(closed_set::slot seen, closed_set::slot wanted,
                                                 const state& at) const {
        return closed_set::tags_match(seen, wanted) && this->same(states[static_cast<node_id>(seen)], at);
    }

    __host__ __device__ link link_to(node_id parent, const state& parent_state, const state& child,
                                     unsigned& faults) const {
        if constexpr (declares_reversible<Problem>) {
            link back = no_link;
            unsigned number = 0;
            this->problem.successors(child, [&](const state& next, cost /*step*/) {
                if (number < no_link && this->same(next, parent_state)) back = static_cast<link>(number);
                ++number;
            });
            if (back == no_link) faults |= not_reversible;
            return back;
        } else {
            return parent;
        }
    }
};

/// The order of every open list. Among equal keys, the entry with more of its way behind it comes first.
/// Entries do not share a base class, since nvcc copies a derived class with padding byte by byte.
template <class Entry>
__host__ __device__ bool comes_before(const Entry& a, const Entry& b) {
    return a.key != b.key ? a.key < b.key : a.so_far > b.so_far;
}

template <cost Cost>
struct open_node {
    Cost key;
    Cost so_far;
    node_id node;

    __host__ __device__ bool operator<(const open_node& other) const { return comes_before(*this, other); }
};

}  // namespace cuseek::detail::astar

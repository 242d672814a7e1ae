// The state that a query's kernels share: a label for each vertex, and which vertices are pending.
#pragma once

#include <cuseek/core/launch.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/grid_team.cuh>
#include <cuseek/sssp/query.cuh>

#include <cstddef>

namespace cuseek::detail::sssp {

inline constexpr unsigned word_bits = 32;

/// A bit for each vertex. Unlike a queue, it holds nothing twice and cannot fill up.
struct vertex_set {
    unsigned* words;

    __device__ void insert(vertex member) const { atomicOr(&words[member / word_bits], 1U << member % word_bits); }
    [[nodiscard]] __device__ bool contains(vertex member) const {
        return (load_fresh(&words[member / word_bits]) >> member % word_bits & 1) != 0;
    }
    /// Removes and returns some of the members in a word, to which nobody may be adding.
    __device__ unsigned take(unsigned word, unsigned wanted = ~0U) const {
        const unsigned members = words[word];
        if ((members & wanted) != 0) store_fresh(&words[word], members & ~wanted);
        return members & wanted;
    }
};

/// Removes the lowest of a word's members from `members`, and returns it.
__device__ inline vertex pop_member(unsigned word, unsigned& members) {
    const vertex member = word * word_bits + __ffs(static_cast<int>(members)) - 1;
    members &= members - 1;
    return member;
}

/// What a search tells the kernel that finishes the query.
template <cost Distance>
struct search_notes {
    /// Labels up to this were pushed along the arcs; larger ones are cheaper to pull.
    Distance pushed_up_to;
    bool negative_cycle;
};

template <cost Distance>
struct search : query<Distance> {
    vertex vertex_count;
    /// Of each set. There are `word_bits` labels for each, so some belong to no vertex.
    unsigned word_count;
    /// The length of the best path found so far.
    Distance* labels;
    /// Vertices whose arcs have yet to offer their current label.
    vertex_set pending;
    search_notes<Distance>* notes;
    grid_slot* slots;

    [[nodiscard]] __device__ std::size_t label_count() const { return std::size_t{word_count} * word_bits; }

    [[nodiscard]] __device__ Distance current_limit() const {
        return this->stops_at_target() ? this->limit_given(load_fresh(&labels[this->target])) : this->limit;
    }

    /// Labels the sources and makes them pending. The whole grid calls it, and it ends with a barrier.
    __device__ void start() const {
        const auto grid = cooperative_groups::this_grid();
        if (grid_rank() == 0) *notes = {infinite<Distance>, false};
        grid_for_each(label_count(), [&](std::size_t index) { labels[index] = infinite<Distance>; });
        grid_for_each(word_count, [&](std::size_t word) { pending.words[word] = 0; });
        grid.sync();
        grid_for_each(this->sources.size(), [&](std::size_t index) {
            const vertex source = this->sources[index];
            if (source >= vertex_count) return;  // reported when the query finishes
            store_fresh(&labels[source], 0);
            pending.insert(source);
        });
        grid.sync();
    }

    /// Lowers a label that was `seen` during this round, and makes its vertex pending. If another offer got there
    /// first, the vertex is pending anyway, so neither atomic has to be waited for.
    __device__ void improve(vertex to, Distance offer, Distance seen) const {
        if (!(offer < seen)) return;
        atomic_min(&labels[to], offer);
        pending.insert(to);
    }
};

/// Those `among` a word's vertices whose label passes `test`.
template <cost Distance, std::predicate<Distance> Test>
__device__ unsigned having_label(const Distance* labels, unsigned word, unsigned among, Test test) {
    constexpr unsigned per_load = 16 / sizeof(Distance);
    struct alignas(16) group {
        Distance labels[per_load];
    };
    if (among == 0) return 0;
    const auto* groups = reinterpret_cast<const group*>(labels + std::size_t{word} * word_bits);
    unsigned passing = 0;
#pragma unroll 8
    for (unsigned first = 0; first < word_bits; first += per_load) {
        group loaded{};
        if ((among >> first) % (1U << per_load) != 0) loaded = groups[first / per_load];
#pragma unroll
        for (unsigned item = 0; item < per_load; ++item)
            passing |= unsigned{test(loaded.labels[item])} << (first + item);
    }
    return passing & among;
}

}  // namespace cuseek::detail::sssp

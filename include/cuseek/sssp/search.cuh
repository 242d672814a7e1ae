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
    unsigned word_count;

    /// The whole grid calls it.
    __device__ void clear() const {
        grid_for_each(word_count, [&](std::size_t word) { words[word] = 0; });
    }
    __device__ void insert(vertex member) const { atomicOr(&words[member / word_bits], 1U << member % word_bits); }
    [[nodiscard]] __device__ bool contains(vertex member) const {
        return (load_fresh(&words[member / word_bits]) >> member % word_bits & 1) != 0;
    }
    [[nodiscard]] __device__ unsigned members_in(unsigned word) const { return word < word_count ? words[word] : 0; }
    /// Removes and returns some of the members in a word, to which nobody may be adding.
    __device__ unsigned take(unsigned word, unsigned wanted = ~0U) const {
        const unsigned members = members_in(word);
        if ((members & wanted) != 0) store_fresh(&words[word], members & ~wanted);
        return members & wanted;
    }
};

/// Those of a word's vertices that exist.
__device__ inline unsigned vertices_in(unsigned word, vertex vertex_count) {
    return first_lanes(static_cast<int>(min(vertex_count - min(word * word_bits, vertex_count), word_bits)));
}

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
    /// The length of the best path found so far. There is one for each bit of `pending`, so a few belong to no vertex.
    Distance* labels;
    /// Vertices whose arcs have yet to offer their current label.
    vertex_set pending;
    search_notes<Distance>* notes;
    grid_slot* slots;

    [[nodiscard]] __device__ std::size_t label_count() const { return std::size_t{pending.word_count} * word_bits; }

    [[nodiscard]] __device__ Distance current_limit() const {
        return this->stops_at_target() ? this->limit_given(load_fresh(&labels[this->target])) : this->limit;
    }

    /// Labels the sources and makes them pending. The whole grid calls it, and it ends with a barrier.
    __device__ void start() const {
        const auto grid = cooperative_groups::this_grid();
        if (grid_rank() == 0) *notes = {infinite<Distance>, false};
        grid_for_each(label_count(), [&](std::size_t index) { labels[index] = infinite<Distance>; });
        pending.clear();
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

/// Those `among` a word's vertices whose label passes `test`. A whole warp calls it, for consecutive words.
template <cost Distance, class Test>
__device__ unsigned having_label(const Distance* labels, unsigned word, unsigned among, Test test) {
    constexpr int loads_in_flight = 64 / sizeof(Distance);
    // The warp reads one word's labels at a time, which coalesces.
    const Distance* const column = labels + (std::size_t{word} - lane_id()) * word_bits + lane_id();
    const unsigned asking = __ballot_sync(all_lanes, among != 0);
    unsigned passing = 0;
    for (int first = 0; first < warp_size; first += loads_in_flight) {
        const unsigned batch = asking >> first & first_lanes(loads_in_flight);
        if (batch == 0) continue;
        Distance loaded[loads_in_flight] = {};
#pragma unroll
        for (int item = 0; item < loads_in_flight; ++item) {
            if ((batch >> item & 1) != 0) loaded[item] = column[(first + item) * word_bits];
        }
#pragma unroll
        for (int item = 0; item < loads_in_flight; ++item) {
            const unsigned votes = __ballot_sync(all_lanes, test(loaded[item]));
            if (lane_id() == first + item) passing = votes;
        }
    }
    return passing & among;
}

}  // namespace cuseek::detail::sssp

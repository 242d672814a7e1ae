// Fills the spare slots of padded rows with shortcuts: arcs that each stand for a path, and so save hops.
// Sums of reals depend on their order, so only integer weights can have them.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/sssp/padded_rows.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <bit>
#include <concepts>
#include <cstddef>
#include <utility>

namespace cuseek::detail::sssp {

/// Only narrow rows get shortcuts: filling a row takes time cubic in its width.
inline constexpr unsigned narrow_width = 1U << narrow_width_bits;

/// Gives each spare slot the nearest vertex that its row lacks, found by extending the slots before it.
template <arc_offset Offset, std::integral Weight>
struct add_nearest {
    rows<Offset, Weight> graph;
    slot<Weight>* slots;

    __device__ void operator()(std::size_t index) const {
        const auto from = static_cast<vertex>(index);
        slot<Weight>* const row = slots + index * narrow_width;
        for (Offset used = graph.degree(from); used < narrow_width; ++used) {
            row[used] = nearest_beyond(from, {row, static_cast<std::size_t>(used)});
            if (row[used].to == no_vertex) return;
        }
    }

    [[nodiscard]] __device__ slot<Weight> nearest_beyond(vertex from, span<const slot<Weight>> row) const {
        slot<Weight> best{no_vertex, infinite<Weight>};
        for (const slot<Weight> via : row) {
            const Offset first = graph.offsets[via.to];
            for (Offset arc = first; arc < first + min(graph.degree(via.to), Offset{narrow_width}); ++arc) {
                const slot<Weight> onward{graph.targets[arc], saturating_add(via.weight, graph.weights[arc])};
                bool is_wanted = onward.weight < best.weight && onward.to != from;
                for (const slot<Weight> held : row) is_wanted = is_wanted && held.to != onward.to;
                if (is_wanted) best = onward;
            }
        }
        return best;
    }
};

/// A way along a chain, from one of the first two arcs of a vertex that has no more.
template <std::integral Weight>
struct stretch {
    slot<Weight> end;
    /// The stretch that carries on from the end, as twice its vertex plus its arc; `no_vertex` if none does.
    unsigned onward;
};

template <arc_offset Offset, std::integral Weight>
struct start_stretch {
    rows<Offset, Weight> graph;
    stretch<Weight>* stretches;

    __device__ void operator()(std::size_t index) const {
        const auto from = static_cast<vertex>(index / 2);
        stretch<Weight> own{{no_vertex, 0}, no_vertex};
        if (index % 2 < graph.degree(from) && graph.degree(from) <= 2) {
            const Offset arc = graph.offsets[from] + index % 2;
            own.end = {graph.targets[arc], graph.weights[arc]};
            const vertex to = own.end.to;
            for (unsigned way = 0; graph.degree(to) <= 2 && way < graph.degree(to); ++way) {
                if (graph.targets[graph.offsets[to] + way] != from) own.onward = 2 * to + way;
            }
        }
        stretches[index] = own;
    }
};

/// Doubles each stretch. Each takes its row's spare slot at one random length, so that a chain is crossed, as a skip
/// list is, in a number of hops that grows with the logarithm of its length.
template <std::integral Weight>
struct double_stretch {
    const stretch<Weight>* shorter;
    stretch<Weight>* longer;
    unsigned doubling;
    unsigned doublings;
    slot<Weight>* slots;

    __device__ void operator()(std::size_t index) const {
        stretch<Weight> own = shorter[index];
        if (own.onward != no_vertex) {
            const stretch<Weight> rest = shorter[own.onward];
            const Weight weight = saturating_add(own.end.weight, rest.end.weight);
            if (weight != infinite<Weight>) own = {{rest.end.to, weight}, rest.onward};
        }
        longer[index] = own;
        if (own.end.to != no_vertex && mix(index) % doublings == doubling)
            slots[index / 2 * narrow_width + 2 + index % 2] = own.end;
    }
};

template <arc_offset Offset, std::integral Weight>
void add_chain_skips(const device& gpu, const rows<Offset, Weight>& graph, slot<Weight>* slots) {
    buffer<stretch<Weight>> shorter(gpu, 2 * graph.vertex_count());
    buffer<stretch<Weight>> longer(gpu, shorter.size());
    for_each(gpu, shorter.size(), start_stretch<Offset, Weight>{graph, shorter.data()});
    const auto doublings = static_cast<unsigned>(std::bit_width(graph.vertex_count() / 2));
    for (unsigned doubling = 0; doubling < doublings; ++doubling, std::swap(shorter, longer)) {
        for_each(gpu, shorter.size(),
                 double_stretch<Weight>{shorter.data(), longer.data(), doubling, doublings, slots});
    }
}

template <arc_offset Offset, std::integral Weight>
void add_shortcuts(const device& gpu, const rows<Offset, Weight>& graph, padded_rows<Weight>& padded) {
    if (padded.width_bits != narrow_width_bits) return;
    for_each(gpu, graph.vertex_count(), add_nearest<Offset, Weight>{graph, padded.slots.data()});
    if (static_cast<double>(graph.arc_count()) <
        sssp_tuning::chain_degree * static_cast<double>(graph.vertex_count())) {
        add_chain_skips(gpu, graph, padded.slots.data());
    }
}

}  // namespace cuseek::detail::sssp

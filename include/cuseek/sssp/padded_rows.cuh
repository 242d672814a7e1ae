// The chase strategy's copy of a graph, in which every row has the same width, so that a hop needs no offsets.
// A vertex with too many arcs hands them on, by arcs of weight zero, to a tree of extra rows.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/detail/prefix_sum.cuh>
#include <cuseek/sssp/search.cuh>

#include <cstddef>

namespace cuseek::detail::sssp {

template <cost Weight>
struct alignas(2 * sizeof(Weight)) slot {
    /// `no_vertex` in an empty slot.
    vertex to;
    Weight weight;
};

template <cost Weight>
struct padded_rows {
    buffer<slot<Weight>> slots;
    /// Each row has 2^`width_bits` slots.
    int width_bits = 0;

    [[nodiscard]] std::size_t row_count() const { return slots.size() >> width_bits; }
};

/// Narrow rows suit roads. Rows wider than the wide ones waste more slots than their shallower trees save.
inline constexpr int narrow_width_bits = 2;
inline constexpr int wide_width_bits = 3;

/// Each extra row takes one slot of an earlier row and adds `width`.
template <arc_offset Offset>
struct count_extra_rows {
    id_span<const Offset> offsets;
    unsigned width;
    std::size_t* counts;

    __device__ void operator()(std::size_t row) const {
        const Offset degree = row + 1 < offsets.size() ? offsets[row + 1] - offsets[row] : 0;
        counts[row] = degree <= width ? 0 : (degree - 2) / (width - 1);
    }
};

/// Numbering a vertex's slots through its own row and then its extra ones, slot i leads to extra row i for as long
/// as there is one, and the arcs follow. That makes the rows a heap, of logarithmic depth.
template <arc_offset Offset, cost Weight>
struct fill_slot {
    rows<Offset, Weight> graph;
    const std::size_t* extra_rows_before;
    int width_bits;
    slot<Weight>* slots;

    __device__ void operator()(std::size_t index) const {
        const auto vertices = static_cast<vertex>(graph.vertex_count());
        auto owner = static_cast<vertex>(index >> width_bits);
        std::size_t number = index - (std::size_t{owner} << width_bits);
        if (owner >= vertices) {
            const vertex extra = owner - vertices;
            owner = first_where(vertex{0}, vertices, [&](vertex row) { return extra_rows_before[row + 1] > extra; });
            number += (extra - extra_rows_before[owner] + 1) << width_bits;
        }
        const std::size_t links = extra_rows_before[owner + 1] - extra_rows_before[owner];
        if (number < links) {
            slots[index] = {static_cast<vertex>(vertices + extra_rows_before[owner] + number), 0};
        } else if (number - links < graph.degree(owner)) {
            const std::size_t arc = graph.offsets[owner] + (number - links);
            slots[index] = {graph.targets[arc], graph.weights[arc]};
        } else {
            slots[index] = {no_vertex, 0};
        }
    }
};

/// Weights must not be negative. Blocks.
template <arc_offset Offset, cost Weight>
padded_rows<Weight> pad_rows(const device& gpu, const rows<Offset, Weight>& graph) {
    const std::size_t vertices = graph.vertex_count();
    const int width_bits = graph.arc_count() <= vertices << narrow_width_bits ? narrow_width_bits : wide_width_bits;

    buffer<std::size_t> extra_rows_before(gpu, vertices + 1);
    for_each(gpu, vertices + 1, count_extra_rows<Offset>{graph.offsets, 1U << width_bits, extra_rows_before.data()});
    const std::size_t row_count = vertices + to_offsets(gpu, extra_rows_before);
    require(row_count < no_vertex - word_bits, "the graph has too many arcs for the chase strategy");

    padded_rows<Weight> padded{{gpu, row_count << width_bits}, width_bits};
    for_each(gpu, padded.slots.size(),
             fill_slot<Offset, Weight>{graph, extra_rows_before.data(), width_bits, padded.slots.data()});
    return padded;
}

}  // namespace cuseek::detail::sssp

// Groups a list of arcs into rows, keeping their order within each row.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/detail/atomics.cuh>

#include <cub/device/device_radix_sort.cuh>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <numeric>

namespace cuseek::detail {

/// A graph in compressed sparse rows that owns its memory.
template <arc_offset Offset, cost Weight>
struct owned_rows {
    buffer<Offset> offsets;
    buffer<vertex> targets;
    buffer<Weight> weights;

    [[nodiscard]] rows<Offset, Weight> view() const { return {offsets, targets, weights}; }
};

template <arc_offset Offset>
struct find_row_start {
    span<const vertex> sorted_sources;
    Offset* offsets;

    __device__ void operator()(std::size_t row) const {
        const auto count = static_cast<Offset>(sorted_sources.size());
        offsets[row] = first_where(Offset{0}, count, [&](Offset arc) { return sorted_sources[arc] >= row; });
    }
};

template <cost Value>
void sort_by_key(const device& gpu, id_span<const vertex> keys, int key_bits, vertex* sorted_keys, const Value* values,
                 Value* sorted_values) {
    // Values only move, so one instance of the sort serves all types of a size.
    using word = atomic_word<Value, false>;
    with_cub_scratch(gpu, "sort the arcs", [&](void* scratch, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(
            scratch, bytes, keys.data(), sorted_keys, reinterpret_cast<const word*>(values),
            reinterpret_cast<word*>(sorted_values), keys.size(), 0, key_bits, gpu.stream());
    });
}

template <arc_offset Offset, cost Weight>
void group_by_source(const device& gpu, const arc_list<Weight>& arcs, owned_rows<Offset, Weight>& graph) {
    // Sorting twice streams through memory, which is faster than sorting once and gathering at random.
    const int key_bits = std::max(1, static_cast<int>(std::bit_width(arcs.vertex_count() - 1)));
    buffer<vertex> sorted(gpu, arcs.arc_count());
    if (!sorted.empty()) {
        sort_by_key(gpu, arcs.sources, key_bits, sorted.data(), arcs.targets.data(), graph.targets.data());
        sort_by_key(gpu, arcs.sources, key_bits, sorted.data(), arcs.weights.data(), graph.weights.data());
    }
    for_each(gpu, graph.offsets.size(), find_row_start<Offset>{span_of(sorted), graph.offsets.data()});
}

template <arc_offset Offset, cost Weight>
void group_by_source(const host& /*cpu*/, const arc_list<Weight>& arcs, owned_rows<Offset, Weight>& graph) {
    const span offsets = span_of(graph.offsets);
    std::fill(offsets.begin(), offsets.end(), 0);
    for (const vertex from : arcs.sources) ++offsets[from];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    // Filling each row from its end leaves its offset at its start.
    for (std::size_t arc = arcs.arc_count(); arc-- > 0;) {
        const Offset place = --offsets[arcs.sources[arc]];
        graph.targets.data()[place] = arcs.targets[arc];
        graph.weights.data()[place] = arcs.weights[arc];
    }
}

}  // namespace cuseek::detail

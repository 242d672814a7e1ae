// One use of each component. NVRTC compiles this too, so it includes no host header.
#pragma once

#include <cuseek/components/argmin.cuh>
#include <cuseek/components/heap.cuh>
#include <cuseek/components/k_best.cuh>
#include <cuseek/components/level_fill.cuh>
#include <cuseek/components/segmented_min.cuh>
#include <cuseek/components/subsets.cuh>
#include <cuseek/components/teams.cuh>

__global__ void use_components(const unsigned* input, unsigned* output) {
    const auto rank = static_cast<int>(threadIdx.x);
    const unsigned value = input[rank];

    __shared__ cuseek::argmin_storage<unsigned> for_argmin;
    output[0] = block_argmin(for_argmin, cuseek::indexed{value, rank}).value;
    output[1] = cuseek::warp_segmented_min(value, cuseek::warp_segment_head(value));

    __shared__ cuseek::merge_storage<unsigned> for_merge;
    cuseek::k_best<unsigned, 2> best;
    best.offer(value);
    auto heap = best.best_first();
    block_merge(for_merge, heap, 2, output + 2);

    for (const unsigned set : cuseek::k_subsets<unsigned>(8, 3, cuseek::block_share())) output[set] = value;
    if (const auto space = cuseek::levels::make(input, 2))
        cuseek::fill_share<cuseek::table_layout::row_major>(*space, 0, space->size(), output, cuseek::block_share());
}

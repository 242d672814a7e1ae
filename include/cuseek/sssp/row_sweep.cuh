// Visits the arcs of any chosen vertices, shared evenly over a cooperative grid whatever their degrees.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/warp.cuh>
#include <cuseek/detail/list_cursor.cuh>
#include <cuseek/sssp/search.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <cub/warp/warp_scan.cuh>
#include <cuda/std/array>
#include <cuda/std/concepts>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::sssp {

using sweep_team = grid_team<sssp_tuning::sweep_threads>;

inline constexpr unsigned quad_arcs = 4;

grid_shape sweep_shape(const graph_view auto& graph) {
    return {sssp_tuning::sweep_threads, (graph.vertex_count() + graph.arc_count()) / quad_arcs, true};
}

/// Four items from a multiple of four. They are read once, so they should not push the labels out of the cache.
template <cost T>
__device__ cuda::std::array<T, quad_arcs> load_quad(span<const T> items, std::size_t first) {
    cuda::std::array<T, quad_arcs> loaded{};
    if (reinterpret_cast<std::uintptr_t>(items.data()) % sizeof(uint4) == 0 && first + quad_arcs <= items.size()) {
        uint4 vectors[sizeof(loaded) / sizeof(uint4)];
        const auto* from = reinterpret_cast<const uint4*>(&items[first]);
#pragma unroll
        for (uint4& vector : vectors) vector = __ldcs(from++);
        cuda::std::memcpy(&loaded, vectors, sizeof(loaded));
    } else {
#pragma unroll
        for (unsigned item = 0; item < quad_arcs; ++item) {
            if (first + item < items.size()) loaded[item] = items[first + item];
        }
    }
    return loaded;
}

/// What one lane is handed: up to four consecutive arcs of a row. Neighbouring lanes have the rest of the row.
template <cost Distance, cost Weight>
struct quad {
    vertex row;
    Distance label;
    /// A bit for each arc that is in the row. A lane with nothing to do has none.
    unsigned present;
    /// Whether the lane before has another row.
    bool head;
    cuda::std::array<vertex, quad_arcs> ends = {};
    cuda::std::array<Weight, quad_arcs> weights = {};

    /// Calls `action(end, weight, label of end)` for each arc whose weight is `wanted`, with the loads overlapped.
    template <cuda::std::predicate<Weight> Wanted, cuda::std::invocable<vertex, Weight, Distance> Action>
    __device__ void for_each_end(const Distance* labels, Wanted wanted, Action action) const {
        cuda::std::array<bool, quad_arcs> visited;
        cuda::std::array<Distance, quad_arcs> seen;
#pragma unroll
        for (unsigned arc = 0; arc < quad_arcs; ++arc) {
            visited[arc] = (present >> arc & 1) != 0 && wanted(weights[arc]);
            if (visited[arc]) seen[arc] = load_fresh(&labels[ends[arc]]);
        }
#pragma unroll
        for (unsigned arc = 0; arc < quad_arcs; ++arc) {
            if (visited[arc]) action(ends[arc], weights[arc], seen[arc]);
        }
    }

    template <cuda::std::invocable<vertex, Weight, Distance> Action>
    __device__ void for_each_end(const Distance* labels, Action action) const {
        for_each_end(labels, [](Weight) { return true; }, action);
    }
};

struct chunk {
    vertex row;
    unsigned number;
};

/// The lists are sized for every vertex and every chunk at once, so they cannot fill up.
struct sweep_lists {
    vertex* rows;
    /// Null if no row is long enough to be cut.
    chunk* chunks;
    /// The counters of the two lists' cursors.
    unsigned* totals;
    unsigned word_count;
};

class sweep_memory {
public:
    sweep_memory(const device& gpu, std::size_t vertices, std::size_t arcs, bool has_long_rows)
        : rows_(gpu, vertices + 2), chunks_(gpu, has_long_rows ? 2 * arcs / sssp_tuning::chunk_arcs : 0) {}

    sweep_lists lists() {
        const std::size_t vertices = rows_.size() - 2;
        return {rows_.data(), chunks_.data(), rows_.data() + vertices,
                static_cast<unsigned>(cuda::ceil_div(vertices, std::size_t{word_bits}))};
    }

private:
    buffer<vertex> rows_;
    buffer<chunk> chunks_;
};

/// Every thread of the grid makes one, before a barrier, and all make the same calls.
class row_sweep {
public:
    __device__ explicit row_sweep(sweep_lists lists) : lists_(lists), rows_{lists.totals}, chunks_{lists.totals + 1} {
        if (grid_rank() == 0) lists.totals[0] = lists.totals[1] = 0;
    }

    /// Whole warps ask `choose(word)` which of a word's vertices, if it has any, to take; after a barrier, they call
    /// `visit` with quads of their rows. Ends with a barrier, and returns whether any vertex was taken.
    template <class Offset, class Weight, cost Distance, cuda::std::invocable<unsigned> Choose,
              cuda::std::invocable<const quad<Distance, Weight>&> Visit>
    __device__ bool operator()(const rows<Offset, Weight>& graph, const Distance* labels, Choose choose, Visit visit) {
        list_rows(choose);
        sweep_team::sync();
        const unsigned row_count = rows_.end_phase();
        share(graph, labels, row_count, visit, [&](unsigned index, bool exists) {
            const vertex row = exists ? lists_.rows[index] : 0;
            const Offset degree = exists ? graph.degree(row) : 0;
            const bool is_long = degree > chunk_arcs;
            list_chunks(row, is_long ? static_cast<unsigned>(cuda::ceil_div(degree, Offset{chunk_arcs})) : 0);
            return chunk{exists && !is_long ? row : no_vertex, 0};
        });
        sweep_team::sync();
        if (lists_.chunks == nullptr) return row_count != 0;

        const unsigned chunk_count = chunks_.end_phase();
        if (chunk_count == 0) return row_count != 0;
        share(graph, labels, chunk_count, visit,
              [&](unsigned index, bool exists) { return exists ? lists_.chunks[index] : chunk{no_vertex, 0}; });
        sweep_team::sync();
        return true;
    }

private:
    static constexpr int threads = sssp_tuning::sweep_threads;
    static constexpr unsigned chunk_arcs = sssp_tuning::chunk_arcs;

    /// How many items the lanes before this one have, and how many all have.
    __device__ static unsigned count_before(unsigned own, unsigned& total) {
        using warp_scan = cub::WarpScan<unsigned>;
        __shared__ warp_scan::TempStorage storage[threads / warp_size];
        unsigned before = 0;
        warp_scan(storage[threadIdx.x / warp_size]).ExclusiveSum(own, before, total);
        return before;
    }

    template <class Choose>
    __device__ void list_rows(Choose choose) const {
        for (unsigned first = 0; first < lists_.word_count; first += gridDim.x * threads) {
            const unsigned word = first + spread_rank();
            unsigned chosen = choose(word);
            unsigned place = rows_.reserve(__popc(chosen));
            while (chosen != 0) lists_.rows[place++] = pop_member(word, chosen);
        }
    }

    __device__ void list_chunks(vertex row, unsigned count) const {
        unsigned waiting = __ballot_sync(all_lanes, count != 0);
        if (waiting == 0) return;
        unsigned total = 0;
        const unsigned before = count_before(count, total);
        const unsigned reserved = lane_id() == 0 ? chunks_.reserve_alone(total) : 0;
        const struct {
            vertex row;
            unsigned place, count;
        } own{row, shuffle(reserved, 0) + before, count};
        while (waiting != 0) {
            const auto cut = shuffle(own, static_cast<int>(pop_member(0, waiting)));
            for (unsigned number = lane_id(); number < cut.count; number += warp_size) {
                lists_.chunks[cut.place + number] = {cut.row, number};
            }
        }
    }

    /// Hands out `count` chunks, up to one a lane, but thinly enough that a short list still reaches every warp.
    template <class Offset, class Weight, class Distance, class Visit, class ChunkAt>
    __device__ static void share(const rows<Offset, Weight>& graph, const Distance* labels, unsigned count,
                                 Visit& visit, ChunkAt chunk_at) {
        const unsigned warps = gridDim.x * (threads / warp_size);
        const unsigned turns = cuda::ceil_div(count, warps * warp_size);
        const unsigned per_turn = count == 0 ? 0 : cuda::ceil_div(count, warps * turns);
        const unsigned warp = spread_rank() / warp_size;
        for (unsigned first = warp * per_turn; first < count; first += warps * per_turn) {
            const unsigned index = first + lane_id();
            spread(graph, labels, chunk_at(index, index < min(first + per_turn, count)), visit);
        }
    }

    /// Lays the lanes' chunks end to end, and deals their quads out to the lanes.
    template <class Offset, class Weight, class Distance, class Visit>
    __device__ static void spread(const rows<Offset, Weight>& graph, const Distance* labels, chunk own, Visit& visit) {
        struct piece {
            vertex row;
            unsigned arcs;
            Offset first;
            Distance label;
        } held{own.row, 0, 0, 0};
        if (own.row != no_vertex) {
            held.first = graph.offsets[own.row] + Offset{own.number} * chunk_arcs;
            held.arcs = static_cast<unsigned>(min(graph.offsets[own.row + 1] - held.first, Offset{chunk_arcs}));
            held.label = load_fresh(&labels[own.row]);
        }
        // Quads start at multiples of four, for aligned loads, so a piece may begin part of the way into one.
        const auto lead = [](const piece& of) { return static_cast<unsigned>(of.first % quad_arcs); };
        unsigned total = 0;
        const unsigned before = count_before(held.arcs == 0 ? 0 : (lead(held) + held.arcs + 3) / quad_arcs, total);

        for (unsigned window = 0; window < total; window += warp_size) {
            const unsigned number = window + lane_id();
            int owner = 0;
#pragma unroll
            for (int step = warp_size / 2; step > 0; step /= 2) {
                if (shuffle(before, owner + step) <= number) owner += step;
            }
            const piece dealt = shuffle(held, owner);
            const unsigned skipped = (number - shuffle(before, owner)) * quad_arcs;
            quad<Distance, Weight> arcs{dealt.row, dealt.label, 0, skipped == 0 || lane_id() == 0 || number >= total};
            if (number < total) {
                arcs.present = (1U << min(lead(dealt) + dealt.arcs - skipped, quad_arcs)) - 1;
                if (skipped == 0) arcs.present &= ~0U << lead(dealt);
                const std::size_t first = std::size_t{dealt.first} - lead(dealt) + skipped;
                arcs.ends = load_quad<vertex>(graph.targets, first);
                arcs.weights = load_quad<Weight>(graph.weights, first);
            }
            visit(arcs);
        }
    }

    sweep_lists lists_;
    list_cursor<threads, unsigned> rows_;
    list_cursor<threads, unsigned> chunks_;
};

}  // namespace cuseek::detail::sssp

// The tuned constants of the shortest-paths kernels, set on an H100. None of them changes a result.
#pragma once

#include <cstddef>

namespace cuseek::detail::sssp_tuning {

// Sweeps over rows.

/// Few, large blocks make the grid barrier cheap.
inline constexpr int sweep_threads = 1024;
/// Longer rows are cut into pieces of this many arcs, so that a hub is shared by many warps.
inline constexpr unsigned chunk_arcs = 128;

// The frontier strategy.

/// A round of fewer arcs than this is all latency, so there is no gain in holding vertices back.
inline constexpr float least_round_arcs = 250'000;
/// A round takes the nearest pending vertices, up to this share of the arcs already expanded ...
inline constexpr float share_of_expanded = 0.25F;
/// ... and up to this share of those pending, which keeps a thin front in order.
inline constexpr float share_of_pending = 0.6F;
/// Pushes stop at the distance within which this share of the arcs end, and the rest are pulled.
inline constexpr float pushed_share = 0.8F;

// The chase strategy, which runs one block on each multiprocessor.

inline constexpr int chase_threads = 512;
inline constexpr int chase_queue_entries = 1024;
/// A block with more slots to try than threads overlaps this many atomics in each thread.
inline constexpr unsigned chase_slots_in_flight = 2;
/// More hops save barriers, but let the blocks' shares of the front grow uneven.
inline constexpr int chase_hops = 20;
/// The window of distances grows or shrinks to give each block about this many rows a hop ...
inline constexpr float chase_rows_per_hop = 34;
/// ... or this share of the root of the vertex count, since a planar graph's front grows with that.
inline constexpr float chase_front_share = 0.011F;
/// The first window, in typical weights.
inline constexpr float chase_first_window = 8;
/// A graph of lower mean degree is mostly chains, and gets long skips along them.
inline constexpr double chain_degree = 2.1;

// Choosing between the two.

/// A graph is wide if this many arcs, or half of all, lie within `probe_hops` of a few scattered vertices.
inline constexpr std::size_t wide_arcs = 1'500'000;
inline constexpr int probe_hops = 24;
inline constexpr int probe_seeds = 4;
/// Below this, no graph is worth probing.
inline constexpr std::size_t least_probed_arcs = 32'768;

// Reading a path.

/// A step of a walk on the GPU takes as long as copying this many predecessors to the host.
inline constexpr std::size_t copied_per_step = 400;
/// Launching a walk takes as long as this many steps.
inline constexpr std::size_t least_walk = 128;

}  // namespace cuseek::detail::sssp_tuning

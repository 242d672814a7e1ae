// Every tuned constant of the shortest-paths kernels, set on an H100. None of them changes a result.
#pragma once

#include <cstddef>

namespace cuseek::detail::sssp_tuning {

// Sweeps over rows.

/// Few, large blocks make the grid barrier cheap.
inline constexpr int sweep_threads = 1024;
inline constexpr int sweep_blocks_per_multiprocessor = 1;
/// Longer rows are cut into pieces of this many arcs, so that a hub is shared by many warps.
inline constexpr unsigned chunk_arcs = 128;

// The frontier strategy.

/// A round of fewer arcs than this is all latency, so there is no gain in holding vertices back.
inline constexpr float least_round_arcs = 500'000;
/// A round takes the nearest pending vertices, up to this share of the arcs already expanded ...
inline constexpr float share_of_expanded = 0.5F;
/// ... and up to this share of those pending.
inline constexpr float share_of_pending = 0.5F;
/// Pushes stop at the distance within which this share of the arcs end, and the rest are pulled.
inline constexpr float pushed_share = 0.9F;

// The chase strategy.

inline constexpr int chase_threads = 512;
inline constexpr int chase_blocks_per_multiprocessor = 1;
inline constexpr int chase_queue_entries = 1024;
/// More hops save barriers, but let the blocks' shares of the front grow uneven.
inline constexpr int chase_hops = 16;
/// The window of distances grows or shrinks to give each multiprocessor about this many arcs a hop.
inline constexpr float chase_arcs_per_hop = 256;
/// The first window, in typical weights.
inline constexpr float chase_first_window = 32;
inline constexpr int least_row_bits = 2;
inline constexpr int shortcut_mode = 1;
inline constexpr int prefetch_mode = 1;

// Choosing between the two.

/// A graph is wide if this many arcs, or half of all, lie within `probe_hops` of a few scattered vertices.
inline constexpr std::size_t wide_arcs = 1'500'000;
inline constexpr int probe_hops = 24;
inline constexpr int probe_seeds = 4;
/// Below this, no graph is worth probing.
inline constexpr std::size_t least_probed_arcs = 32'768;

}  // namespace cuseek::detail::sssp_tuning

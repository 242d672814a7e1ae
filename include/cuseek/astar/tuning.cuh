// The tuned constants of A* and IDA*, set on an H100. None of them changes an optimal cost.
#pragma once

#include <cstddef>

namespace cuseek::detail::astar_tuning {

inline constexpr int block_threads = 512;
inline constexpr int blocks_per_multiprocessor = 2;

// Memory.

/// Room for this many nodes at first: about 4 MB, which spares an easy search any growing.
inline constexpr std::size_t first_nodes = 131'072;
/// Growing costs a round trip to the host, so arrays below this size grow fourfold, and others twofold.
inline constexpr std::size_t small_array_bytes = 2'000'000'000;

// The bucket queue.

/// The grid has a thread for this many of the nodes that there is room for.
inline constexpr std::size_t nodes_per_thread = 8;
/// A round takes this many nodes, or one in `batch_divisor` of those expanded so far. Larger rounds waste work in the
/// last bucket, where a few deep nodes would reach the goal; smaller ones leave the GPU idle.
inline constexpr std::size_t least_batch = 131'072;
inline constexpr std::size_t batch_divisor = 64;
/// If finding the next bucket has looked at each node this many times, the costs are not small, and heaps take over.
inline constexpr std::size_t most_scans = 32;
/// They also take over if, after this many rounds, strict order leaves the rounds nearly empty.
inline constexpr unsigned trial_rounds = 512;
inline constexpr std::size_t thin_round = 128;

// The heaps.

/// Expanding this many nodes takes little longer than expanding one.
inline constexpr std::size_t first_heaps = 2048;
/// Until every thread of the GPU has a heap, the heaps double in number when one reaches this size. Each round pops
/// every heap, so this sets the share of the open nodes that are expanded out of turn.
inline constexpr int heap_capacity = 64;
/// While a third of the expansions are repeats, that share is too large, and heaps grow this much larger first.
inline constexpr int wasteful_capacity_factor = 2;

// IDA*.

/// Steps between chances to steal work, while many threads are idle and while few are.
inline constexpr int hungry_steps = 16;
inline constexpr int busy_steps = 64;
/// However small the iteration before it, one that strides may make this many expansions.
inline constexpr std::size_t least_allowance = 4096;
inline constexpr int first_stack_frames = 256;
/// An iteration gets a thread for this many of the expansions of the one before.
inline constexpr std::size_t expansions_per_thread = 8;

}  // namespace cuseek::detail::astar_tuning

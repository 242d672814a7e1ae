// The tuned constants of A* and IDA*, set on an H100. None of them changes an optimal cost.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::astar_tuning {

inline constexpr int block_threads = 512;
inline constexpr int blocks_per_multiprocessor = 2;

// Memory.

/// Room for this many nodes at first: about 4 MB, which spares an easy search any growing.
inline constexpr std::size_t first_nodes = 131'072;
/// A block moves this many slots of the closed set at a time.
inline constexpr std::size_t moved_slots = 1024;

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
inline constexpr int hungry_steps = 4;
inline constexpr int busy_steps = 128;
/// However small the iteration before it, one that strides may make this many expansions.
inline constexpr std::size_t least_allowance = 4096;
inline constexpr int first_stack_frames = 256;
/// An iteration gets a thread for this many of the expansions of the one before.
inline constexpr std::size_t expansions_per_thread = 2;

// Searches by teams.

/// A multiprocessor should have registers for this many blocks of 256 threads.
inline constexpr int batch_blocks = 3;
inline constexpr int largest_team = 256;
/// Teams shrink until there is one for about this many queries, or they are warps.
inline constexpr std::size_t queries_per_team = 3;
/// All teams' storage together.
inline constexpr std::size_t batch_bytes = std::size_t{12} << 30;
/// The stage has this many entries for each thread, or what fits in this many bytes.
inline constexpr std::size_t staged_per_thread = 8;
inline constexpr std::size_t stage_bytes = 160;
inline constexpr unsigned relaxations_in_flight = 4;
/// The near bucket is refilled when it has ways for fewer than one thread in this many. A refill should last for this
/// many rounds, and for one of this many far ways.
inline constexpr unsigned refill_one_in = 2;
inline constexpr unsigned rounds_per_refill = 2;
inline constexpr unsigned scanned_per_taken = 3;
/// The first open list has this many entries for each thread, and this many times the root of the nodes.
inline constexpr std::size_t open_per_thread = 96;
inline constexpr double open_per_root = 128;
/// Without indices, the first pass has room for this many nodes, and each later one for this many times as much.
inline constexpr std::uint32_t first_batch_nodes = 1 << 13;
inline constexpr std::uint32_t most_batch_nodes = 1 << 22;
inline constexpr std::size_t room_growth = 8;
/// The first pass has room for paths of this many times the root of the nodes, within these bounds for all.
inline constexpr double steps_per_root = 32;
inline constexpr std::size_t least_steps = 1 << 16;
inline constexpr std::size_t most_first_steps = 1 << 27;
/// With this many nodes for each query, the whole GPU takes them in turn, with this many threads for the root of the
/// nodes.
inline constexpr std::size_t huge_nodes = 1 << 19;
inline constexpr double threads_per_root = 8;

// Distance matrices.

/// Teams take a graph with no longer row, given a source for this many arcs, counted up to this many.
inline constexpr std::size_t longest_team_row = 256;
inline constexpr std::size_t arcs_per_source = 1 << 16;
inline constexpr std::size_t many_arcs = 1 << 21;

}  // namespace cuseek::detail::astar_tuning

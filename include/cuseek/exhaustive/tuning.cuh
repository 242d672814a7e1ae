// The tuned constants of exhaustive search, set on an H100. None of them changes a result.
#pragma once

#include <cstddef>

namespace cuseek::detail::exhaustive_tuning {

/// Small blocks, so that deep stacks still fit in a block's shared memory.
inline constexpr int block_threads = 64;
inline constexpr int least_blocks = 8;
inline constexpr std::size_t shared_stack_bytes = 32 * 1024;
/// Stacks that do not fit there get fewer threads, rather than more memory than this.
inline constexpr std::size_t most_stack_bytes = std::size_t{1} << 30;

/// The ranks are first cut into about this many pieces.
inline constexpr std::size_t seed_pieces = 1 << 18;

/// A thread looks for new work, and for a better bar, after this many steps.
inline constexpr unsigned stride_steps = 16;
/// A round ends, so that work can change hands, when one thread in this many is idle. It has at least and at most this
/// many strides.
inline constexpr std::size_t idle_one_in = 8;
inline constexpr unsigned least_round_strides = 4;
inline constexpr unsigned most_round_strides = 4096;

/// A hook over more levels than this is worth waiting for, so that a warp's threads run it together.
inline constexpr int short_hook_levels = 3;

/// A search for the k best takes in k leaves, within these bounds, before it tightens its bar.
inline constexpr std::size_t least_candidates = 256;
inline constexpr std::size_t most_candidates = 1 << 16;

}  // namespace cuseek::detail::exhaustive_tuning

// Units of work: a node of the tree, and those of its choices that are still to try.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/exhaustive/problem.cuh>

#include <cuda/std/bit>
#include <cuda/std/cstring>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek::detail::exhaustive {

struct choice_range {
    unsigned next = 0;
    unsigned end = 0;

    [[nodiscard]] __host__ __device__ bool empty() const { return next >= end; }
    __host__ __device__ unsigned pop() { return next++; }
    __host__ __device__ void keep(unsigned first, unsigned past) { *this = {larger(next, first), smaller(end, past)}; }

    /// Gives away the later half, which is nothing if there is one choice.
    __host__ __device__ choice_range split() {
        const choice_range later{end - (end - next) / 2, end};
        end = later.next;
        return later;
    }
};

template <bit_mask Mask>
struct choice_mask {
    Mask left = 0;

    [[nodiscard]] __host__ __device__ bool empty() const { return left == 0; }
    __host__ __device__ unsigned pop() {
        const int lowest = cuda::std::countr_zero(left);
        left &= left - 1;
        return lowest;
    }
    __host__ __device__ void keep(unsigned first, unsigned past) {
        left &= full_set<Mask>(static_cast<int>(past)) & ~full_set<Mask>(static_cast<int>(first));
    }
    __host__ __device__ choice_mask split() {
        const choice_mask later{left & (left - 1)};
        left ^= later.left;
        return later;
    }
};

template <product_problem Problem>
__host__ __device__ auto choices_at(const Problem& problem, const typename Problem::state& state, int level) {
    if constexpr (has_choices<Problem>) {
        return choice_mask<decltype(problem.choices(state, level))>{problem.choices(state, level)};
    } else {
        return choice_range{0, static_cast<unsigned>(problem.radix(level))};
    }
}

/// Stands in for a rank that the goal does not need.
struct no_rank {
    no_rank() = default;
    __host__ __device__ explicit no_rank(wide_rank /*rank*/) {}
};

template <product_problem Problem, bool Ranked>
struct frame {
    using rank = std::conditional_t<Ranked, wide_rank, no_rank>;

    typename Problem::state state;
    decltype(choices_at(std::declval<const Problem&>(), state, 0)) choices;
    std::int16_t level;
    /// Among the nodes of its level.
    rank number;
};

/// A thread's stack in shared memory: word by word between those of its block, so that no two share a bank.
template <class Frame>
struct interleaved_stack {
    using word = std::conditional_t<sizeof(Frame) % 8 == 0, std::uint64_t, std::uint32_t>;
    static constexpr int words = sizeof(Frame) / sizeof(word);

    word* own;
    int stride;

    [[nodiscard]] __host__ __device__ Frame load(int depth) const {
        word parts[words];
        for (int part = 0; part < words; ++part) parts[part] = own[(depth * words + part) * stride];
        Frame frame;
        cuda::std::memcpy(static_cast<void*>(&frame), parts, sizeof(Frame));
        return frame;
    }

    __host__ __device__ void store(int depth, const Frame& frame) const {
        word parts[words];
        cuda::std::memcpy(parts, &frame, sizeof(Frame));
        for (int part = 0; part < words; ++part) own[(depth * words + part) * stride] = parts[part];
    }
};

template <class Frame>
struct plain_stack {
    Frame* own;

    [[nodiscard]] __host__ __device__ Frame load(int depth) const { return own[depth]; }
    __host__ __device__ void store(int depth, const Frame& frame) const { own[depth] = frame; }
};

}  // namespace cuseek::detail::exhaustive

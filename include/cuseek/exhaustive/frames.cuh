// Units of work: a node of the tree, and those of its choices that are still to try.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/exhaustive/problem.cuh>

#include <cuda/std/bit>
#include <cuda/std/cstring>

#include <cstddef>
#include <cstdint>
#include <new>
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
        using mask = decltype(problem.choices(state, level));
        return choice_mask<mask>{problem.choices(state, level) &
                                 full_set<mask>(static_cast<int>(problem.radix(level)))};
    } else {
        return choice_range{0, static_cast<unsigned>(problem.radix(level))};
    }
}

/// A node's number among those of its level, which for a leaf is its rank. Empty if the goal does not need it.
template <bool Ranked>
struct numbered {
    __host__ __device__ static numbered of(wide_rank /*number*/) { return {}; }
    __host__ __device__ static numbered child(unsigned /*radix*/, unsigned /*choice*/) { return {}; }
};

template <>
struct numbered<true> {
    wide_rank number;

    __host__ __device__ static numbered of(wide_rank number) { return {number}; }
    [[nodiscard]] __host__ __device__ numbered child(unsigned radix, unsigned choice) const {
        return {number * radix + choice};
    }
};

template <product_problem Problem, bool Ranked>
struct frame : numbered<Ranked> {
    typename Problem::state state;
    decltype(choices_at(std::declval<const Problem&>(), state, 0)) choices;
    int level;
};

/// An assignment must spare a derived class's padding, and nvcc then copies byte by byte.
template <trivially_copyable Frame>
__host__ __device__ void store_whole(Frame& place, const Frame& frame) {
    ::new (static_cast<void*>(&place)) Frame(frame);
}

/// A thread's stack in shared memory: word by word between those of its block, so that no two share a bank.
template <class Frame>
struct interleaved_stack {
    using word = std::conditional_t<sizeof(Frame) % 8 == 0, std::uint64_t, std::uint32_t>;
    static constexpr int words = sizeof(Frame) / sizeof(word);

    word* own;
    int stride;

    __host__ __device__ interleaved_stack(std::byte* storage, int thread, int threads) : stride(threads) {
#ifdef __CUDA_ARCH__
        // A shuffle that changes nothing. Without it, the compiler reads the thread's number again at every push and
        // pop.
        thread = shuffle(thread, lane_id());
#endif
        own = reinterpret_cast<word*>(storage) + thread;
    }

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
    __host__ __device__ void store(int depth, const Frame& frame) const { store_whole(own[depth], frame); }
};

}  // namespace cuseek::detail::exhaustive

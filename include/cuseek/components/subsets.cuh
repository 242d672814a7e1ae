// Ranges over the members and subsets of a bit mask. See docs/subsets.md.
#pragma once

#include <cuda/std/bit>
#include <cuda/std/concepts>
#include <cuda/std/cstdint>
#include <cuda/std/iterator>

namespace cuseek {

template <class T>
concept bit_mask = cuda::std::unsigned_integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// Members 0 to `count - 1`, for a count from 0 to the mask's width.
template <bit_mask Mask>
__host__ __device__ constexpr Mask full_set(int count) {
    return count == 0 ? 0 : ~Mask{0} >> (8 * sizeof(Mask) - count);
}

/// One thread's part of an enumeration: the items of rank `first`, `first + stride` and so on.
struct share {
    cuda::std::uint64_t first = 0;
    /// At least 1.
    cuda::std::uint64_t stride = 1;
};

__device__ inline share block_share() {
    return {(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, blockDim.x * blockDim.y * blockDim.z};
}

/// For a full warp.
__device__ inline share warp_share() { return {block_share().first % 32, 32}; }

__device__ inline share grid_share() {
    const share in_block = block_share();
    const auto block = (cuda::std::uint64_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return {block * in_block.stride + in_block.first, in_block.stride * gridDim.x * gridDim.y * gridDim.z};
}

namespace detail {

/// Makes a range, which is its own iterator, of anything with `value()`, `advance()` and `is_done()`.
template <class Cursor>
struct cursor_range {
    Cursor cursor;

    [[nodiscard]] __host__ __device__ constexpr cursor_range begin() const { return *this; }
    [[nodiscard]] __host__ __device__ constexpr cuda::std::default_sentinel_t end() const { return {}; }
    __host__ __device__ constexpr auto operator*() const { return cursor.value(); }
    __host__ __device__ constexpr cursor_range& operator++() {
        cursor.advance();
        return *this;
    }
    __host__ __device__ constexpr bool operator==(cuda::std::default_sentinel_t /*end*/) const {
        return cursor.is_done();
    }
};

template <bit_mask Mask>
struct member_cursor {
    Mask left;

    [[nodiscard]] __host__ __device__ constexpr int value() const { return cuda::std::countr_zero(left); }
    __host__ __device__ constexpr void advance() { left &= left - 1; }
    [[nodiscard]] __host__ __device__ constexpr bool is_done() const { return left == 0; }
};

template <cuda::std::integral Index>
struct index_cursor {
    Index index;
    Index end;
    Index stride;

    [[nodiscard]] __host__ __device__ constexpr Index value() const { return index; }
    __host__ __device__ constexpr void advance() { index += stride; }
    [[nodiscard]] __host__ __device__ constexpr bool is_done() const { return index >= end; }
};

}  // namespace detail

/// A thread's share of the indices from `first` up to `end`. The type must hold `end` plus the stride.
template <cuda::std::integral Index>
__host__ __device__ constexpr auto indices(cuda::std::type_identity_t<Index> first, Index end, share own) {
    return detail::cursor_range<detail::index_cursor<Index>>{
        {static_cast<Index>(first + own.first), end, static_cast<Index>(own.stride)}};
}

/// The numbers of the members, rising.
template <bit_mask Mask>
__host__ __device__ constexpr auto members(Mask set) {
    return detail::cursor_range<detail::member_cursor<Mask>>{{set}};
}

/// The position of `subset` among `subsets(set)`: its bits, packed together.
template <bit_mask Mask>
__host__ __device__ constexpr cuda::std::uint64_t subset_rank(Mask set, Mask subset) {
    cuda::std::uint64_t rank = 0;
    for (cuda::std::uint64_t bit = 1; set != 0; set &= set - 1, bit *= 2) {
        if ((subset & set & (0 - set)) != 0) rank |= bit;
    }
    return rank;
}

/// The inverse, for a rank below 2 to the number of members.
template <bit_mask Mask>
__host__ __device__ constexpr Mask subset_at(Mask set, cuda::std::uint64_t rank) {
    Mask subset = 0;
    for (; rank != 0 && set != 0; set &= set - 1, rank /= 2) {
        if (rank % 2 != 0) subset |= set & (0 - set);
    }
    return subset;
}

namespace detail {

template <bit_mask Mask>
struct subset_cursor {
    Mask set;
    Mask subset;
    /// The stride, spread over the set's bits; zero if it is past the end.
    Mask step;
    bool done;

    [[nodiscard]] __host__ __device__ constexpr Mask value() const { return subset; }
    __host__ __device__ constexpr void advance() {
        // With the gaps filled, a carry runs from one member to the next. The sum falls only by passing the end.
        const Mask next = ((subset | ~set) + step) & set;
        done = next <= subset;
        subset = next;
    }
    [[nodiscard]] __host__ __device__ constexpr bool is_done() const { return done; }
};

}  // namespace detail

/// The subsets of a set, rising from the empty one to the set itself.
template <bit_mask Mask>
__host__ __device__ constexpr auto subsets(Mask set, share own = {}) {
    const auto last = full_set<cuda::std::uint64_t>(cuda::std::popcount(set));
    const Mask step = own.stride > last ? 0 : subset_at(set, own.stride);
    return detail::cursor_range<detail::subset_cursor<Mask>>{{set, subset_at(set, own.first), step, own.first > last}};
}

namespace detail {

/// `value * times / over` where that is whole and fits, even if the product does not.
__host__ __device__ constexpr cuda::std::uint64_t scale_exactly(cuda::std::uint64_t value, unsigned times,
                                                                unsigned over) {
    // Dividing in 32 bits is several times faster on a GPU.
    if (value < (1U << 26)) return static_cast<unsigned>(value) * times / over;
    return value / over * times + value % over * times / over;
}

}  // namespace detail

/// How many k-subsets n members have, for n up to 64.
__host__ __device__ constexpr cuda::std::uint64_t binomial(int n, int k) {
    if (k < 0 || k > n) return 0;
    cuda::std::uint64_t count = 1;
    for (int taken = 1; taken <= k && taken <= n - k; ++taken)
        count = detail::scale_exactly(count, n - taken + 1, taken);
    return count;
}

/// The position of a set among those of its size, in rising order.
template <bit_mask Mask>
__host__ __device__ constexpr cuda::std::uint64_t k_subset_rank(Mask set) {
    cuda::std::uint64_t rank = 0;
    int taken = 0;
    for (const int member : members(set)) rank += binomial(member, ++taken);
    return rank;
}

/// The inverse, for a rank below `binomial(n, k)`.
template <bit_mask Mask>
__host__ __device__ constexpr Mask k_subset_at(int n, int k, cuda::std::uint64_t rank) {
    Mask set = 0;
    for (cuda::std::uint64_t all = binomial(n, k); k > 0; --n) {
        const cuda::std::uint64_t without_top = detail::scale_exactly(all, n - k, n);
        if (rank < without_top) {
            all = without_top;
        } else {
            set |= Mask{1} << (n - 1);
            rank -= without_top;
            all -= without_top;
            --k;
        }
    }
    return set;
}

namespace detail {

template <bit_mask Mask>
struct k_subset_cursor {
    int n;
    int k;
    cuda::std::uint64_t count;
    share own;
    Mask set = is_done() ? 0 : k_subset_at<Mask>(n, k, own.first);

    [[nodiscard]] __host__ __device__ constexpr Mask value() const { return set; }
    __host__ __device__ constexpr void advance() {
        own.first = own.stride < count - own.first ? own.first + own.stride : count;
        if (is_done()) return;
        if (own.stride != 1) {
            set = k_subset_at<Mask>(n, k, own.first);
        } else {
            // Gosper's step: the lowest run of members moves its top one up, and the rest to the bottom.
            const Mask carried = set + (set & (0 - set));
            set = carried | ((set ^ carried) >> 2 >> cuda::std::countr_zero(set));
        }
    }
    [[nodiscard]] __host__ __device__ constexpr bool is_done() const { return own.first >= count; }
};

}  // namespace detail

/// The sets of k among members 0 to `n - 1`, rising.
template <bit_mask Mask>
__host__ __device__ constexpr auto k_subsets(int n, int k, share own = {}) {
    return detail::cursor_range<detail::k_subset_cursor<Mask>>{{n, k, binomial(n, k), own}};
}

}  // namespace cuseek

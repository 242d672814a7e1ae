// Many heaps of one capacity, laid out for a thread each. See docs/heap.md.
#pragma once

#include <cuseek/components/heap.cuh>
#include <cuseek/core/buffer.cuh>

#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/utility>

#include <cstddef>

namespace cuseek {

namespace detail {

inline constexpr int array_arity = 8;

/// One of a warp's 32 heaps, whose memory alternates in runs. The root is placed last in a run of 8, so that the
/// children of each entry fill a run.
template <trivially_copyable T>
class tiled_entries {
public:
    using entry = T;

    struct alignas(sizeof(T) % 2 == 0 && alignof(T) < 16 ? 16 : alignof(T)) sibling_group {
        cuda::std::array<T, array_arity> entries;
    };

    /// Small heaps stay in L1, where the cost is the lines that a warp touches, so they alternate entry by entry.
    /// Large ones are bound by memory traffic, so they keep siblings together.
    __host__ __device__ static unsigned run_bits(int capacity) { return capacity * sizeof(T) <= 1024 ? 0 : 3; }
    __host__ __device__ static std::size_t tile_size(int capacity) {
        return cuda::round_up(std::size_t{array_arity - 1} + capacity, std::size_t{array_arity}) * warp_size;
    }

    __host__ __device__ tiled_entries(T* tiles, int* sizes, int capacity, std::size_t heap)
        : first_(tiles + heap / warp_size * tile_size(capacity) + (heap % warp_size << run_bits(capacity))),
          size_(sizes + heap), capacity_(capacity), run_mask_((1U << run_bits(capacity)) - 1) {}

    __host__ __device__ T& operator[](int index) const {
        const unsigned place = index + array_arity - 1;
        return first_[(place & ~run_mask_) * warp_size + (place & run_mask_)];
    }
    [[nodiscard]] __host__ __device__ int& size() const { return *size_; }
    [[nodiscard]] __host__ __device__ int capacity() const { return capacity_; }

    /// Those past the heap's size hold anything. Eight larger entries would not stay in registers.
    [[nodiscard]] __host__ __device__ sibling_group siblings(int first) const
        requires(sizeof(T) <= 16)
    {
        const T* const start = first_ + static_cast<unsigned>(first + array_arity - 1) * warp_size;
        if (run_mask_ != 0) return *reinterpret_cast<const sibling_group*>(start);
        return gather(start, cuda::std::make_integer_sequence<int, array_arity>{});
    }

private:
    template <int... Offset>
    __host__ __device__ static sibling_group gather(const T* start, cuda::std::integer_sequence<int, Offset...>) {
        return {{start[Offset * warp_size]...}};
    }

    T* first_;
    int* size_;
    int capacity_;
    unsigned run_mask_;
};

}  // namespace detail

/// What a kernel takes by value. Give heap k to thread k, and each heap to one thread at a time.
template <trivially_copyable T, ordering_of<T> Compare = less>
class heap_array_view {
public:
    using heap_type = basic_heap<detail::tiled_entries<T>, Compare, detail::array_arity>;

    heap_array_view(T* tiles, span<int> sizes, int capacity, Compare compare)
        : tiles_(tiles), sizes_(sizes), capacity_(capacity), compare_(compare) {}

    [[nodiscard]] __host__ __device__ std::size_t size() const { return sizes_.size(); }
    [[nodiscard]] __host__ __device__ int capacity() const { return capacity_; }
    __host__ __device__ heap_type operator[](std::size_t heap) const {
        return heap_type({tiles_, sizes_.data(), capacity_, heap}, compare_);
    }

private:
    T* tiles_;
    span<int> sizes_;
    int capacity_;
    Compare compare_;
};

/// Owns `count` heaps in an executor's memory. They start empty, and keep their entries between kernels.
template <trivially_copyable T, ordering_of<T> Compare = less>
class heap_array {
public:
    /// So that a place in a tile fits in 32 bits.
    static constexpr int max_capacity = 1 << 26;

    heap_array(const executor auto& on, std::size_t count, int capacity, Compare compare = {})
        : sizes_(on, count), capacity_(capacity), compare_(compare) {
        detail::require(capacity >= 0 && capacity <= max_capacity, "a heap's capacity must be from 0 to ", max_capacity,
                        ", not ", capacity);
        const std::size_t tiles = cuda::ceil_div(count, std::size_t{warp_size});
        const std::size_t tile_size = detail::tiled_entries<T>::tile_size(capacity);
        // Too large a product is left for the buffer to refuse.
        tiles_ = buffer<T>(on, tiles > ~std::size_t{0} / tile_size ? ~std::size_t{0} : tiles * tile_size);
        on.fill_bytes(sizes_.data(), 0, count * sizeof(int));
    }

    [[nodiscard]] heap_array_view<T, Compare> view() { return {tiles_.data(), span_of(sizes_), capacity_, compare_}; }

private:
    buffer<int> sizes_;
    buffer<T> tiles_;
    int capacity_;
    Compare compare_;
};

}  // namespace cuseek

// Keeping the k best entries in a thread, and merging the heaps of a warp or block. See docs/heap.md.
#pragma once

#include <cuseek/components/argmin.cuh>
#include <cuseek/components/heap.cuh>

#include <cuda/std/optional>

namespace cuseek {

namespace detail {

template <class Compare>
struct reversed_order {
    Compare compare;

    __host__ __device__ bool operator()(const auto& a, const auto& b) const { return compare(b, a); }
};

template <class Compare>
struct absent_last {
    Compare compare;

    template <class T>
    __device__ bool operator()(const cuda::std::optional<T>& a, const cuda::std::optional<T>& b) const {
        return a && (!b || compare(*a, *b));
    }
};

/// A thread's top entry, and its rank. Named, because NVRTC would take a generic lambda for a host function.
template <class Storage>
using offered = indexed<cuda::std::optional<typename Storage::entry>>;

/// `argmin(item, order)` is the collective, in which the caller has this `rank`.
template <class Heap, class Output, class Argmin>
__device__ int merge_heaps(Heap& own, int most, Output sorted, int rank, Argmin argmin) {
    const absent_last<cuda::std::remove_cvref_t<decltype(own.comparator())>> order{own.comparator()};
    int written = 0;
    for (auto top = own.top(); written < most; ++written) {
        const auto best = argmin(indexed{top, rank}, order);
        if (!best.value) break;
        if (best.index != rank) continue;
        sorted[written] = *best.value;
        own.pop();
        top = own.top();
    }
    return written;
}

}  // namespace detail

/// Keeps as many of the entries that come first as its storage holds. When full, it refuses a tie with the worst.
template <heap_storage Storage, ordering_of<typename Storage::entry> Compare = less, int Arity = 4>
class basic_k_best {
public:
    using entry = typename Storage::entry;

    __host__ __device__ explicit basic_k_best(const Storage& storage, Compare compare = {})
        : worst_first_(storage, {compare}) {}
    __host__ __device__ explicit basic_k_best(Compare compare) : worst_first_(order{compare}) {}
    basic_k_best() = default;

    /// Returns whether the entry was kept, for now.
    __host__ __device__ bool offer(const entry& candidate) {
        if (worst_first_.push(candidate)) return true;
        if (worst_first_.empty() || !worst_first_.comparator()(worst_first_[0], candidate)) return false;
        worst_first_.replace_top(candidate);
        return true;
    }

    [[nodiscard]] __host__ __device__ int size() const { return worst_first_.size(); }
    /// The kept entries in no useful order, for `index` below `size()`.
    __host__ __device__ const entry& operator[](int index) const { return worst_first_[index]; }
    [[nodiscard]] __host__ __device__ cuda::std::optional<entry> worst() const { return worst_first_.top(); }

    /// The kept entries as a heap that pops the best first. A view takes no more offers after this.
    [[nodiscard]] __host__ __device__ basic_heap<Storage, Compare, Arity> best_first() const {
        return worst_first_.reordered(worst_first_.comparator().compare);
    }

private:
    using order = detail::reversed_order<Compare>;

    basic_heap<Storage, order, Arity> worst_first_;
};

template <trivially_copyable T, int K, ordering_of<T> Compare = less>
using k_best = basic_k_best<inline_entries<T, K>, Compare>;

template <trivially_copyable T, ordering_of<T> Compare = less>
using k_best_view = basic_k_best<strided_entries<T>, Compare>;

/// Pops the best `most` entries of the first `lanes` lanes' heaps into `sorted`, with ties to the lowest lane, and
/// returns how many there were. Those lanes must call, and no others.
template <class Storage, class Compare, int Arity, class Output>
    requires cuda::std::assignable_from<decltype(cuda::std::declval<Output>()[0]), typename Storage::entry>
__device__ int warp_merge(basic_heap<Storage, Compare, Arity>& own, int most, Output sorted, int lanes = warp_size) {
    const int written =
        detail::merge_heaps(own, most, sorted, detail::lane_id(),
                            [&](const detail::offered<Storage>& item, detail::absent_last<Compare> order) {
                                return warp_argmin(item, lanes, order);
                            });
    __syncwarp(detail::first_lanes(lanes));
    return written;
}

template <trivially_copyable T>
using merge_storage = argmin_storage<cuda::std::optional<T>>;

/// The same for a whole block.
template <class Storage, class Compare, int Arity, class Output>
    requires cuda::std::assignable_from<decltype(cuda::std::declval<Output>()[0]), typename Storage::entry>
__device__ int block_merge(merge_storage<typename Storage::entry>& storage, basic_heap<Storage, Compare, Arity>& own,
                           int most, Output sorted) {
    const int written =
        detail::merge_heaps(own, most, sorted, detail::block_rank(),
                            [&](const detail::offered<Storage>& item, detail::absent_last<Compare> order) {
                                return block_argmin(storage, item, detail::block_size(), order);
                            });
    __syncthreads();
    return written;
}

}  // namespace cuseek

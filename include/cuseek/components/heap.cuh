// A d-ary heap of fixed capacity for one thread, on the host or in a kernel. See docs/heap.md.
#pragma once

#include <cuseek/components/ordering.cuh>

#include <cuda/std/concepts>
#include <cuda/std/optional>

namespace cuseek {

/// Where a heap keeps its entries and their count.
template <class Storage>
concept heap_storage = requires(Storage storage, int index) {
    requires trivially_copyable<typename Storage::entry>;
    { storage[index] } -> cuda::std::same_as<typename Storage::entry&>;
    { storage.size() } -> cuda::std::same_as<int&>;
    { storage.capacity() } -> cuda::std::same_as<int>;
};

/// Entries are kept so that none comes before its parent. A push or pop moves a hole rather than swapping.
template <heap_storage Storage, ordering_of<typename Storage::entry> Compare = less, int Arity = 4>
    requires(Arity >= 2)
class basic_heap {
public:
    using entry = typename Storage::entry;

    /// The storage's first `size()` entries must already be a heap, as none are.
    __host__ __device__ explicit basic_heap(const Storage& storage, Compare compare = {})
        : storage_(storage), compare_(compare) {}
    __host__ __device__ explicit basic_heap(Compare compare)
        requires cuda::std::default_initializable<Storage>
        : compare_(compare) {}
    basic_heap() = default;

    [[nodiscard]] __host__ __device__ int size() const { return storage_.size(); }
    [[nodiscard]] __host__ __device__ int capacity() const { return storage_.capacity(); }
    [[nodiscard]] __host__ __device__ bool empty() const { return size() == 0; }
    [[nodiscard]] __host__ __device__ bool full() const { return size() >= capacity(); }
    [[nodiscard]] __host__ __device__ const Compare& comparator() const { return compare_; }
    /// The entries in no useful order, for `index` below `size()`.
    __host__ __device__ const entry& operator[](int index) const { return storage_[index]; }

    __host__ __device__ void clear() { storage_.size() = 0; }

    [[nodiscard]] __host__ __device__ cuda::std::optional<entry> top() const {
        if (empty()) return {};
        return storage_[0];
    }

    /// False, with nothing changed, if the heap is full.
    [[nodiscard]] __host__ __device__ bool push(entry added) {
        int hole = size();
        if (hole >= capacity()) return false;
        storage_.size() = hole + 1;
        while (hole > 0) {
            const int parent = static_cast<int>(static_cast<unsigned>(hole - 1) / Arity);
            const entry above = storage_[parent];
            if (!compare_(added, above)) break;
            storage_[hole] = above;
            hole = parent;
        }
        storage_[hole] = added;
        return true;
    }

    __host__ __device__ cuda::std::optional<entry> pop() {
        const int last = size() - 1;
        if (last < 0) return {};
        const entry first = storage_[0];
        storage_.size() = last;
        sink(0, storage_[last], last);
        return first;
    }

    /// A pop and a push in one pass. An empty heap returns nothing, and stays empty.
    __host__ __device__ cuda::std::optional<entry> replace_top(entry added) {
        if (empty()) return {};
        const entry first = storage_[0];
        sink(0, added, size());
        return first;
    }

    /// Replaces the contents, in linear time. False, with nothing changed, if they do not fit.
    template <class Iterator>
        requires requires(Iterator at) { entry(at[at - at]); }
    [[nodiscard]] __host__ __device__ bool assign(Iterator first, Iterator last) {
        if (last - first > capacity() || last < first) return false;
        const int count = storage_.size() = static_cast<int>(last - first);
        for (int index = 0; index < count; ++index) storage_[index] = first[index];
        restore_order();
        return true;
    }

    /// The same entries in another order, in linear time. A view shares its memory with the result.
    template <ordering_of<entry> Other>
    [[nodiscard]] __host__ __device__ basic_heap<Storage, Other, Arity> reordered(Other compare) const {
        basic_heap<Storage, Other, Arity> other(storage_, compare);
        other.restore_order();
        return other;
    }

    /// Makes a heap of entries that were written straight into the storage.
    __host__ __device__ void restore_order() {
        const int count = size();
        for (int parent = last_parent(count); parent >= 0; --parent) sink(parent, storage_[parent], count);
    }

private:
    __host__ __device__ static int last_parent(int count) { return count < 2 ? -1 : (count - 2) / Arity; }

    __host__ __device__ void sink(int hole, entry sinking, int count) {
        for (const int last = last_parent(count); hole <= last;) {
            const indexed<entry> child = first_child(hole * Arity + 1, count);
            if (!compare_(child.value, sinking)) break;
            storage_[hole] = child.value;
            hole = child.index;
        }
        storage_[hole] = sinking;
    }

    // NVRTC would take a generic lambda for a host function.
    template <class Sibling>
    __host__ __device__ indexed<entry> best_of(int first, int count, const Sibling& sibling) const {
        indexed<entry> best{sibling(0), 0};
        for (int offset = 1; offset < Arity; ++offset) {
            const entry other = sibling(offset);
            if (offset < count - first && compare_(other, best.value)) best = {other, offset};
        }
        return {best.value, first + best.index};
    }

    /// The one that comes first among the siblings that start at `first`.
    __host__ __device__ indexed<entry> first_child(int first, int count) const {
        if constexpr (requires { storage_.siblings(first); }) {
            const auto siblings = storage_.siblings(first);
            return best_of(first, count, [&](int offset) { return siblings.entries[offset]; });
        } else {
            // Reading the first again past the end, rather than branching, lets all the loads overlap.
            return best_of(first, count,
                           [&](int offset) { return storage_[offset < count - first ? first + offset : first]; });
        }
    }

    Storage storage_;
    // Not [[no_unique_address]], with which nvcc 13.0 lays the class out differently on the host and the device.
    Compare compare_;
};

/// Entries inside the heap itself.
template <trivially_copyable T, int Capacity>
    requires(Capacity > 0)
class inline_entries {
public:
    using entry = T;

    __host__ __device__ inline_entries() {}  // NOLINT(modernize-use-equals-default): `T` may have no constructor

    __host__ __device__ T& operator[](int index) { return entries[index]; }
    __host__ __device__ const T& operator[](int index) const { return entries[index]; }
    __host__ __device__ int& size() { return size_; }
    [[nodiscard]] __host__ __device__ int size() const { return size_; }
    __host__ __device__ static int capacity() { return Capacity; }

private:
    union {
        T entries[Capacity];
    };
    int size_ = 0;
};

/// Entries in the caller's memory, `stride` apart, so that the heaps of many threads can interleave.
template <trivially_copyable T>
class strided_entries {
public:
    using entry = T;

    __host__ __device__ strided_entries(T* first, int capacity, int* size, int stride = 1)
        : first_(first), size_(size), capacity_(capacity), stride_(stride) {}

    __host__ __device__ T& operator[](int index) const { return first_[static_cast<long long>(index) * stride_]; }
    [[nodiscard]] __host__ __device__ int& size() const { return *size_; }
    [[nodiscard]] __host__ __device__ int capacity() const { return capacity_; }

private:
    T* first_;
    int* size_;
    int capacity_;
    int stride_;
};

/// A trivially copyable value: fill it on the host, pass it to a kernel and pop it there.
template <trivially_copyable T, int Capacity, ordering_of<T> Compare = less, int Arity = 4>
using heap = basic_heap<inline_entries<T, Capacity>, Compare, Arity>;

/// A heap in shared, global or host memory: `heap_view<T>({entries, capacity, &size, stride})`.
template <trivially_copyable T, ordering_of<T> Compare = less, int Arity = 4>
using heap_view = basic_heap<strided_entries<T>, Compare, Arity>;

}  // namespace cuseek

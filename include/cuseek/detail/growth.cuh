// Arrays that grow with a search, within the executor's limit.
#pragma once

#include <cuseek/components/heap.cuh>
#include <cuseek/core/buffer.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <utility>

namespace cuseek::detail {

/// Growing costs a round trip to the host, so arrays below this size grow fourfold, and others twofold.
inline constexpr std::size_t small_array_bytes = 2'000'000'000;

/// Calls `resize(count)` with ample room to spare, or with less and less if memory is short. At least an eighth is
/// spare, so that the time spent growing stays in proportion.
template <std::invocable<std::size_t> Resize>
void grow(const executor auto& on, std::size_t needed, std::size_t item_bytes, std::size_t most, Resize resize) {
    if (needed > most) throw error(fault::out_of_memory, "out of memory: a search holds at most ", most, " entries");
    std::size_t spare = needed * (needed * item_bytes < small_array_bytes ? 3 : 1);
    // Near a limit, one array must not take the room that the others are about to need.
    spare = std::max(needed / 8, std::min(spare, on.bytes_left() / 8 / item_bytes));
    for (; spare > needed / 8; spare /= 2) {
        if (fits_in_memory([&] { resize(std::min(needed + spare, most)); })) return;
    }
    resize(std::min(needed + spare, most));
}

template <class T>
void resize_keeping(const executor auto& on, buffer<T>& array, std::size_t count, std::size_t kept) {
    if (array.size() == count) return;
    buffer<T> resized(on, count);
    on.copy_bytes(resized.data(), array.data(), kept * sizeof(T));
    array = std::move(resized);
}

/// The open list of a search on the host.
template <trivially_copyable T, ordering_of<T> Compare = less>
class growing_heap {
public:
    explicit growing_heap(host cpu) : cpu_(std::move(cpu)) {}

    void push(const T& added) {
        while (!view().push(added)) {
            grow(cpu_, entries_.size() + 1, sizeof(T), infinite<int>,
                 [&](std::size_t count) { resize_keeping(cpu_, entries_, count, size_); });
        }
    }

    cuda::std::optional<T> pop() { return view().pop(); }

private:
    heap_view<T, Compare> view() {
        return heap_view<T, Compare>({entries_.data(), static_cast<int>(entries_.size()), &size_});
    }

    host cpu_;
    buffer<T> entries_;
    int size_ = 0;
};

}  // namespace cuseek::detail

#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/core/span.cuh>

#include <array>
#include <bit>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

namespace cuseek {

/// An uninitialised, move-only array in an executor's memory, freed in the order of that executor's stream.
template <class T>
    requires std::is_trivially_copyable_v<T>
class buffer {
public:
    buffer() = default;
    buffer(const executor auto& on, std::size_t count) : memory_(on.allocate(bytes_for(count))), count_(count) {}

    [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
    [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }
    [[nodiscard]] std::size_t size() const { return memory_ ? count_ : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    static std::size_t bytes_for(std::size_t count) {
        if (count > std::numeric_limits<std::size_t>::max() / sizeof(T)) {
            throw error(fault::out_of_memory, "out of memory: ", count, " items of ", sizeof(T), " bytes");
        }
        return count * sizeof(T);
    }

    detail::owned_memory memory_;
    std::size_t count_ = 0;
};

/// Copies host data into the executor's memory. Blocks.
template <contiguous Range>
buffer<element_of<Range>> copy_to(const executor auto& on, const Range& from_host) {
    buffer<element_of<Range>> copy(on, from_host.size());
    on.copy_bytes(copy.data(), span_of(from_host).data(), span_of(from_host).size_bytes());
    on.synchronize();
    return copy;
}

/// Copies data out of the executor's memory. Blocks.
template <contiguous Range>
std::vector<element_of<Range>> to_host(const executor auto& on, const Range& range) {
    std::vector<element_of<Range>> copy(range.size());
    on.copy_bytes(copy.data(), span_of(range).data(), span_of(range).size_bytes());
    on.synchronize();
    return copy;
}

/// Reads one value in the executor's memory. Blocks.
template <class T>
    requires std::is_trivially_copyable_v<T>
T read(const executor auto& on, const T* address) {
    std::array<std::byte, sizeof(T)> bytes{};
    on.copy_bytes(bytes.data(), address, sizeof(T));
    on.synchronize();
    return std::bit_cast<T>(bytes);
}

namespace detail {

/// The start of a caller's array for `count` results.
template <class Result>
Result* checked_output(const executor auto& on, span<Result> results, std::size_t count, const char* what) {
    require(results.size() == count, "there is room for ", results.size(), " ", what, ", not ", count);
    on.require_accessible(results.data(), what);
    return results.data();
}

/// Makes both calls of one of CUB's two-phase algorithms.
template <std::invocable<void*, std::size_t&> Call>
void with_cub_scratch(const device& gpu, const char* action, Call call) {
    std::size_t bytes = 0;
    check(call(nullptr, bytes), action);
    check(call(buffer<std::byte>(gpu, bytes).data(), bytes), action);
}

}  // namespace detail
}  // namespace cuseek

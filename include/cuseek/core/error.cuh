#pragma once

#include <cuda/std/version>
#include <cuda_runtime.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

static_assert(CCCL_VERSION >= 3'000'000, "cuseek needs CCCL 3.0 or later, which comes with CUDA 13");

namespace cuseek {

enum class fault : std::uint8_t { bad_argument, overflow, out_of_memory, cuda };

/// The one exception that the library throws. The message is the parts, streamed in order.
class error : public std::runtime_error {
public:
    template <class... Parts>
    explicit error(fault cause, const Parts&... parts) : std::runtime_error(join(parts...)), cause_(cause) {}

    [[nodiscard]] fault cause() const noexcept { return cause_; }

private:
    template <class... Parts>
    static std::string join(const Parts&... parts) {
        std::ostringstream text;
        (text << ... << parts);
        return text.str();
    }

    fault cause_;
};

/// Throws if a CUDA call failed.
inline void check(cudaError_t result, const char* action) {
    if (result == cudaSuccess) return;
    // Reported here, so it must not surface again in the caller's next cudaGetLastError.
    static_cast<void>(cudaGetLastError());
    const fault cause = result == cudaErrorMemoryAllocation ? fault::out_of_memory : fault::cuda;
    throw error(cause, "CUDA could not ", action, ": ", cudaGetErrorString(result));
}

namespace detail {

template <class... Parts>
void require(bool holds, const Parts&... parts) {
    if (!holds) throw error(fault::bad_argument, parts...);
}

/// Runs `work` for one of `count` items of a batch. If there are several, an error says which.
template <std::invocable Work>
void for_item(const char* noun, std::size_t number, std::size_t count, Work work) try {
    work();
} catch (const error& failure) {
    if (count == 1) throw;
    throw error(failure.cause(), noun, " ", number, ": ", failure.what());
}

/// Runs `work`, and returns false if it ran out of memory. Not inlined, because g++ 12.2 would then drop the earlier
/// value of a variable that `work` assigns from a call that throws.
template <std::invocable Work>
[[gnu::noinline]] bool fits_in_memory(Work work) {
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    } catch (const error& failure) {
        if (failure.cause() != fault::out_of_memory) throw;
        return false;
    }
}

}  // namespace detail
}  // namespace cuseek

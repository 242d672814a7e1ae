#pragma once

#include <cuseek/core/error.cuh>

#include <atomic>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <new>
#include <utility>

namespace cuseek {

/// A source of memory aligned to 256 bytes and ordered on the given stream (a null one on the host).
/// `allocate` reports failure by returning null or throwing `std::bad_alloc`; `deallocate` must not throw.
struct allocator {
    std::function<void*(std::size_t bytes, cudaStream_t)> allocate;
    std::function<void(void* memory, std::size_t bytes, cudaStream_t)> deallocate;
};

struct scratch_options {
    /// The most bytes that an executor and its copies may hold at once.
    std::size_t limit = std::numeric_limits<std::size_t>::max();
    /// Replaces the executor's own pool.
    cuseek::allocator allocator = {};
};

namespace detail {

using owned_memory = std::unique_ptr<void, std::function<void(void*)>>;

/// Hands out memory under a limit. Each allocation keeps its source alive, so it may outlive the executor.
class scratch : public std::enable_shared_from_this<scratch> {
public:
    scratch(scratch_options options, cudaStream_t stream) : options_(std::move(options)), stream_(stream) {
        require(options_.allocator.allocate && options_.allocator.deallocate,
                "an allocator needs both allocate and deallocate");
    }

    owned_memory allocate(std::size_t bytes) {
        if (bytes == 0) return {};
        std::function<void(void*)> release = [self = shared_from_this(), bytes](void* memory) {
            self->options_.allocator.deallocate(memory, bytes, self->stream_);
            self->in_use_ -= bytes;
        };
        reserve(bytes);
        try {
            if (void* memory = options_.allocator.allocate(bytes, stream_)) return {memory, std::move(release)};
            throw std::bad_alloc();
        } catch (const std::bad_alloc&) {
            in_use_ -= bytes;
            throw error(fault::out_of_memory, "out of memory: could not allocate ", bytes, " bytes");
        } catch (...) {
            in_use_ -= bytes;
            throw;
        }
    }

    [[nodiscard]] std::size_t in_use() const { return in_use_; }
    [[nodiscard]] std::size_t left() const { return options_.limit - in_use_; }

private:
    void reserve(std::size_t bytes) {
        std::size_t held = in_use_;
        do {
            if (bytes > options_.limit - held) {
                throw error(fault::out_of_memory, "out of memory: ", bytes, " bytes on top of ", held,
                            " pass the scratch limit of ", options_.limit);
            }
        } while (!in_use_.compare_exchange_weak(held, held + bytes));
    }

    scratch_options options_;
    cudaStream_t stream_;
    std::atomic<std::size_t> in_use_ = 0;
};

inline allocator host_heap(cudaStream_t /*none*/) {
    static constexpr std::align_val_t alignment{256};
    return {[](std::size_t bytes, cudaStream_t) { return operator new(bytes, alignment); },
            [](void* memory, std::size_t, cudaStream_t) { operator delete(memory, alignment); }};
}

inline int current_device() {
    int ordinal = 0;
    check(cudaGetDevice(&ordinal), "find a GPU");
    return ordinal;
}

/// A pool of our own: the device's default pool gives its memory back at every synchronisation.
inline allocator device_pool(cudaStream_t own_stream) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, current_device()};
    cudaMemPool_t handle = nullptr;
    check(cudaMemPoolCreate(&handle, &properties), "create a memory pool");
    const std::shared_ptr<CUmemPoolHandle_st> pool(handle, [own_stream](cudaMemPool_t done) {
        // CUDA allows frees to be outstanding here, but compute-sanitizer crashes on them.
        cudaStreamSynchronize(own_stream);
        cudaMemPoolDestroy(done);
    });
    auto keep_everything = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(handle, cudaMemPoolAttrReleaseThreshold, &keep_everything), "set up a memory pool");
    // The pool serves one stream. Keeping track of what others could reuse would add 2 microseconds to each free.
    int never = 0;
    for (const auto reuse : {cudaMemPoolReuseFollowEventDependencies, cudaMemPoolReuseAllowOpportunistic,
                             cudaMemPoolReuseAllowInternalDependencies})
        check(cudaMemPoolSetAttribute(handle, reuse, &never), "set up a memory pool");
    return {[pool](std::size_t bytes, cudaStream_t stream) {
                void* memory = nullptr;
                check(cudaMallocFromPoolAsync(&memory, bytes, pool.get(), stream), "allocate scratch memory");
                return memory;
            },
            [](void* memory, std::size_t, cudaStream_t stream) { cudaFreeAsync(memory, stream); }};
}

}  // namespace detail
}  // namespace cuseek

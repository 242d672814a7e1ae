#pragma once

#include <cuseek/core/error.cuh>
#include <cuseek/core/scratch.cuh>
#include <cuseek/core/trace.cuh>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <utility>

namespace cuseek {

namespace detail {

/// What both executors have: memory, which copies of an executor share.
class with_scratch {
public:
    [[nodiscard]] owned_memory allocate(std::size_t bytes) const { return scratch_->allocate(bytes); }
    [[nodiscard]] std::size_t bytes_in_use() const { return scratch_->in_use(); }
    /// How much more the limit allows.
    [[nodiscard]] std::size_t bytes_left() const { return scratch_->left(); }

protected:
    with_scratch(scratch_options options, cudaStream_t stream, allocator (*own_allocator)(cudaStream_t)) {
        if (!options.allocator.allocate && !options.allocator.deallocate) options.allocator = own_allocator(stream);
        scratch_ = std::make_shared<scratch>(std::move(options), stream);
    }

private:
    std::shared_ptr<scratch> scratch_;
};

}  // namespace detail

/// Runs on the calling thread, on host memory.
class host : public detail::with_scratch {
public:
    host() : host(scratch_options{}) {}
    explicit host(scratch_options options) : with_scratch(std::move(options), nullptr, detail::host_heap) {}

    static void synchronize() {}
    static void copy_bytes(void* to, const void* from, std::size_t bytes) {
        if (bytes != 0) std::memcpy(to, from, bytes);
    }
    static void fill_bytes(void* to, unsigned char value, std::size_t bytes) {
        if (bytes != 0) std::memset(to, value, bytes);
    }
    static void require_accessible(const void* /*memory*/, const char* /*what*/) {}
};

/// Runs on one stream of the GPU that is current when it is made. The stream must outlive its allocations.
template <int... Architectures>
class basic_device : public detail::with_scratch {
public:
    basic_device() : basic_device(nullptr) {}
    explicit basic_device(cudaStream_t stream, scratch_options options = {})
        : with_scratch(std::move(options), stream, detail::device_pool), stream_(stream),
          ordinal_(detail::current_device()) {}

    static bool available() {
        int count = 0;
        if (cudaGetDeviceCount(&count) == cudaSuccess) return count > 0;
        static_cast<void>(cudaGetLastError());
        return false;
    }

    [[nodiscard]] cudaStream_t stream() const { return stream_; }
    [[nodiscard]] int ordinal() const { return ordinal_; }

    [[nodiscard]] int attribute(cudaDeviceAttr which) const {
        int value = 0;
        check(cudaDeviceGetAttribute(&value, which, ordinal_), "query the GPU");
        return value;
    }

    void synchronize() const { check(cudaStreamSynchronize(stream_), "finish the work on the stream"); }
    void copy_bytes(void* to, const void* from, std::size_t bytes) const {
        if (bytes != 0) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "copy memory");
    }
    void fill_bytes(void* to, unsigned char value, std::size_t bytes) const {
        if (bytes != 0) check(cudaMemsetAsync(to, value, bytes, stream_), "fill memory");
    }

    /// A kernel that touched plain host memory would ruin the whole CUDA context, so refuse it first.
    void require_accessible(const void* memory, const char* what) const {
        if (memory == nullptr) return;
        cudaPointerAttributes attributes{};
        check(cudaPointerGetAttributes(&attributes, memory), "inspect a pointer");
        detail::require(attributes.devicePointer != nullptr || attribute(cudaDevAttrPageableMemoryAccess) != 0,
                        "the GPU cannot reach the memory that holds the ", what);
    }

private:
    cudaStream_t stream_;
    int ordinal_;
};

// Every function that launches a kernel has the executor in its name. With the architectures in it too, shared objects
// that were built for different GPUs cannot stand in for each other's.
#ifdef __CUDA_ARCH_LIST__
using device = basic_device<__CUDA_ARCH_LIST__>;
#else
using device = basic_device<>;
#endif

template <class T>
concept executor = std::same_as<T, host> || std::same_as<T, device>;

}  // namespace cuseek

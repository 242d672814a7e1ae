// Relaxed, device-wide atomics on plain memory. Ordering comes from the barriers around them.
#pragma once

#include <cuseek/core/cost.cuh>

#include <cuda/std/bit>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

namespace cuseek::detail {

/// Reads a word that other blocks may be writing.
template <cost T>
__host__ __device__ T load_fresh(const T* address) {
    return *static_cast<const volatile T*>(address);
}

template <cost T>
__host__ __device__ void store_fresh(T* address, cuda::std::type_identity_t<T> value) {
    *static_cast<volatile T*>(address) = value;
}

/// The integer type of CUDA's atomic functions that has the size of `T`.
template <cost T, bool Signed = cuda::std::is_signed_v<T>>
using atomic_word = cuda::std::conditional_t<sizeof(T) == 4, cuda::std::conditional_t<Signed, int, unsigned>,
                                             cuda::std::conditional_t<Signed, long long, unsigned long long>>;

/// Returns the old value. Reals, which may not be NaN or -0, go through one integer atomic rather than the
/// compare-and-swap loop of `atomic_ref`.
template <cost T>
__device__ T atomic_min(T* address, cuda::std::type_identity_t<T> value) {
    using cuda::std::bit_cast;
    if constexpr (cuda::std::floating_point<T>) {
        using bits = atomic_word<T, false>;
        // Read as unsigned, negative reals come last and in reverse.
        if (value < 0) return bit_cast<T>(atomicMax(reinterpret_cast<bits*>(address), bit_cast<bits>(value)));
    }
    return bit_cast<T>(atomicMin(reinterpret_cast<atomic_word<T>*>(address), bit_cast<atomic_word<T>>(value)));
}

// The rest also serve the host, where only one thread runs.

/// Returns the old value, as do the next two.
template <cost T>
__host__ __device__ T fetch_min(T* address, cuda::std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
    return atomic_min(address, value);
#else
    return cuda::std::exchange(*address, smaller(*address, value));
#endif
}

template <class T>
concept atomic_counter = cost<T> && cuda::std::unsigned_integral<T>;

template <atomic_counter T>
__host__ __device__ T fetch_add(T* address, cuda::std::type_identity_t<T> amount) {
#ifdef __CUDA_ARCH__
    return atomicAdd(reinterpret_cast<atomic_word<T>*>(address), amount);
#else
    return (*address += amount) - amount;
#endif
}

template <atomic_counter T>
__host__ __device__ T compare_and_swap(T* address, cuda::std::type_identity_t<T> expected,
                                       cuda::std::type_identity_t<T> desired) {
#ifdef __CUDA_ARCH__
    return atomicCAS(reinterpret_cast<atomic_word<T>*>(address), expected, desired);
#else
    return cuda::std::exchange(*address, *address == expected ? desired : *address);
#endif
}

template <cost T>
__host__ __device__ void lower_to(T* address, cuda::std::type_identity_t<T> value) {
    if (value < load_fresh(address)) fetch_min(address, value);
}

/// Orders a thread's accesses, as the rest of its block sees them.
__host__ __device__ inline void block_fence() {
#ifdef __CUDA_ARCH__
    __threadfence_block();
#endif
}

}  // namespace cuseek::detail

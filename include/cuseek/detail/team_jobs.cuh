// Finds teams for jobs that are written once for all of them: the host's thread, a block, or the whole grid.
#pragma once

#include <cuseek/components/teams.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/grid_team.cuh>

#include <concepts>
#include <cstddef>

namespace cuseek::detail {

inline constexpr int job_threads = 256;
/// A multiprocessor should have registers for this many blocks.
inline constexpr int least_job_blocks = 2;

class whole_grid {
public:
    __device__ explicit whole_grid(grid_slot* slots) : grid_(slots) {}

    __device__ static cuseek::share share() { return {spread_rank(), grid_size()}; }
    __device__ void sync() const { grid_.sync(); }
    template <class T, class Index>
    __device__ indexed<T, Index> argmin(const indexed<T, Index>& item) {
        const auto* const of_block = grid_.exchange(block_team::argmin(item));
        auto best = of_block[smaller(threadIdx.x, gridDim.x - 1)];
        for (const unsigned block : indices(job_threads, gridDim.x, block_team::share()))
            best = argmin_of(best, of_block[block]);
        return block_team::argmin(best);
    }
    __device__ static block_team part() { return {}; }
    __device__ static cuseek::share share_of_part() { return {blockIdx.x, gridDim.x}; }

    __device__ grid_team<job_threads>& blocks() { return grid_; }

private:
    grid_team<job_threads> grid_;
};

/// For work that is too small for a block: the caller's warp, and its share of an enumeration by the team.
__host__ __device__ inline solo_team warp_of(const solo_team& /*team*/) { return {}; }
__device__ warp_team warp_of(const team auto& /*team*/) { return {}; }
__host__ __device__ share share_of_warp(const team auto& team) {
    return {team.share().first / warp_size, cuda::ceil_div(team.share().stride, warp_size)};
}

/// The caller's block.
__host__ __device__ inline solo_team block_of(const solo_team& /*team*/) { return {}; }
__device__ block_team block_of(const team auto& /*team*/) { return {}; }

/// Whether the caller's block holds the team's leader.
template <team Team>
__host__ __device__ bool is_in_first_block(const Team& /*team*/) {
#ifdef __CUDA_ARCH__
    return std::same_as<Team, solo_team> || std::same_as<Team, block_team> || blockIdx.x == 0;
#else
    return true;
#endif
}

__device__ inline std::byte* dynamic_shared_memory() {
    extern __shared__ __align__(16) std::byte block_storage[];
    return block_storage;
}

/// The least of the members' values.
template <cost T>
__host__ __device__ T least_in(team auto&& team, T value) {
    return team.argmin(indexed{value, 0}).value;
}

/// Whether it holds for every member.
__host__ __device__ bool holds_for_all(team auto&& team, bool holds) { return least_in(team, holds ? 1 : 0) == 1; }
__device__ inline bool holds_for_all(block_team /*team*/, bool holds) { return __syncthreads_and(holds) != 0; }
__device__ inline bool holds_for_all(warp_team /*team*/, bool holds) { return __all_sync(all_lanes, holds) != 0; }

/// The greatest of the members' values, which must not be negative.
template <cost T>
__host__ __device__ T greatest_in(team auto&& team, T value) {
    // Such values order as their bits do, and the least complement is the greatest.
    return cuda::std::bit_cast<T>(~least_in(team, ~cuda::std::bit_cast<atomic_word<T, false>>(value)));
}

/// Adds to a counter once for the whole team, and gives every member the old value.
__host__ __device__ unsigned long long draw(team auto& team, unsigned long long* counter, unsigned long long amount) {
    return least_in(team, leads(team) ? fetch_add(counter, amount) : ~0ULL);
}

template <class Job>
static __global__ void __launch_bounds__(job_threads, least_job_blocks)
    grid_job_kernel(const __grid_constant__ Job job, grid_slot* slots) {
    whole_grid team(slots);
    job(team);
}

/// Calls `job(team)` with a team of about `useful_threads`, if the executor has them.
template <class Job>
void run_job(const device& gpu, std::size_t useful_threads, const Job& job, std::size_t shared_bytes = 0) {
    buffer<grid_slot> slots = grid_slots(gpu, job_threads);
    launch(gpu, grid_job_kernel<Job>,
           {.block_threads = job_threads,
            .useful_threads = useful_threads,
            .cooperative = true,
            .shared_bytes = shared_bytes},
           job, slots.data());
}

template <class Job>
void run_job(const host& /*cpu*/, std::size_t /*useful_threads*/, const Job& job) {
    solo_team team;
    job(team);
}

struct job_list {
    std::size_t count;
    /// The size of `job_place::storage`: at most 47 KB.
    std::size_t storage_bytes = 0;
    /// Whole warps, if a block is to have fewer threads than its job allows.
    int threads = infinite<int>;
};

struct job_place {
    std::size_t number;
    /// Below `team_count`.
    std::size_t team_number = 0;
    /// The team's own, in shared memory on the GPU.
    std::byte* storage = nullptr;
};

/// A job may name the size of its blocks, and how many of them a multiprocessor should have registers for.
template <class Job>
inline constexpr int threads_of = job_threads;
template <class Job>
    requires(Job::threads > 0)
inline constexpr int threads_of<Job> = Job::threads;
template <class Job>
inline constexpr int least_blocks_of = least_job_blocks;
template <class Job>
    requires(Job::least_blocks > 0)
inline constexpr int least_blocks_of<Job> = Job::least_blocks;

template <class Job>
static __global__ void __launch_bounds__(threads_of<Job>, least_blocks_of<Job>)
    block_jobs_kernel(const __grid_constant__ Job job, std::size_t count) {
    block_team team;
    for (std::size_t number = blockIdx.x; number < count; number += gridDim.x) {
        job(team, job_place{number, blockIdx.x, dynamic_shared_memory()});
        team.sync();
    }
}

template <class Job>
grid_shape shape_of(job_list jobs) {
    const int threads = smaller(threads_of<Job>, jobs.threads);
    return {.block_threads = threads, .useful_threads = jobs.count * threads, .shared_bytes = jobs.storage_bytes};
}

/// How many teams `run_jobs` has.
template <class Job>
std::size_t team_count(const device& gpu, job_list jobs) {
    return block_count(gpu, block_jobs_kernel<Job>, shape_of<Job>(jobs));
}

template <class Job>
std::size_t team_count(const host& /*cpu*/, job_list /*jobs*/) {
    return 1;
}

/// Calls `job(team, place)` for each job of the list.
template <class Job>
void run_jobs(const device& gpu, job_list jobs, const Job& job) {
    if (jobs.count != 0) launch(gpu, block_jobs_kernel<Job>, shape_of<Job>(jobs), job, jobs.count);
}

template <class Job>
void run_jobs(const host& cpu, job_list jobs, const Job& job) {
    buffer<std::byte> storage(cpu, jobs.storage_bytes);
    solo_team team;
    for (std::size_t number = 0; number < jobs.count; ++number) job(team, job_place{number, 0, storage.data()});
}

template <class Job>
struct one_of_list {
    Job job;
    std::size_t number;

    __device__ void operator()(whole_grid& team) const { job(team, job_place{number, 0, dynamic_shared_memory()}); }
};

/// Whether jobs that could each use this many threads should have a block each, rather than the grid in turn.
inline bool suits_blocks(std::size_t count, std::size_t useful_threads) {
    constexpr std::size_t blocks_to_fill_a_gpu = 64;
    return count >= blocks_to_fill_a_gpu || count * job_threads * 4 >= useful_threads;
}

template <class Job>
std::size_t spread_team_count(const executor auto& on, job_list jobs, std::size_t useful_threads) {
    return suits_blocks(jobs.count, useful_threads) ? team_count<Job>(on, jobs) : 1;
}

/// As `run_jobs`, but on the GPU a few large jobs get the whole grid in turn. Each block then has its own storage.
template <executor Executor, class Job>
void spread_jobs(const Executor& on, job_list jobs, std::size_t useful_threads, const Job& job) {
    if constexpr (std::same_as<Executor, device>) {
        if (!suits_blocks(jobs.count, useful_threads)) {
            for (std::size_t number = 0; number < jobs.count; ++number)
                run_job(on, useful_threads, one_of_list<Job>{job, number}, jobs.storage_bytes);
            return;
        }
    }
    run_jobs(on, jobs, job);
}

}  // namespace cuseek::detail

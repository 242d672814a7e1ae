// Teams of several blocks, for a few jobs that are too large for a block each and too small to fill the GPU.
#pragma once

#include <cuseek/detail/team_jobs.cuh>

#include <cuda/atomic>

#include <cstddef>

namespace cuseek::detail {

/// The blocks of one row of a cooperative grid.
class grid_row {
public:
    /// `arrivals` starts at zero.
    __device__ explicit grid_row(unsigned& arrivals) : arrivals_(arrivals) {}

    __device__ static cuseek::share share() { return whole_grid::share(); }

    __device__ void sync() {
        __syncthreads();
        expected_ += gridDim.x;
        if (threadIdx.x == 0) {
            arrivals_.fetch_add(1, cuda::memory_order_release);
            while (arrivals_.load(cuda::memory_order_acquire) < expected_) {
            }
        }
        __syncthreads();
    }

private:
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> arrivals_;
    unsigned expected_ = 0;
};

template <class Job>
static __global__ void __launch_bounds__(threads_of<Job>, least_blocks_of<Job>)
    row_jobs_kernel(const __grid_constant__ Job job, unsigned* arrivals) {
    grid_row team(arrivals[blockIdx.y]);
    job(team, job_place{blockIdx.y, blockIdx.y, dynamic_shared_memory()});
}

/// As `run_jobs`, with as many teams, but each job gets up to `most_blocks` if the GPU has them to spare.
template <executor Executor, class Job>
void run_jobs_in_rows(const Executor& on, job_list jobs, [[maybe_unused]] unsigned most_blocks, const Job& job) {
    if constexpr (std::same_as<Executor, device>) {
        grid_shape shape = shape_of<Job>({most_blocks, jobs.storage_bytes, jobs.threads});
        shape.cooperative = true;
        shape.rows = jobs.count;
        if (team_count<Job>(on, jobs) == jobs.count && block_count(on, row_jobs_kernel<Job>, shape) > 1) {
            buffer<unsigned> arrivals(on, jobs.count);
            on.fill_bytes(arrivals.data(), 0, span_of(arrivals).size_bytes());
            return launch(on, row_jobs_kernel<Job>, shape, job, arrivals.data());
        }
    }
    run_jobs(on, jobs, job);
}

}  // namespace cuseek::detail

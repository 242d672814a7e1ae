// Lists the best ways to split 13 jobs among 4 machines. Each MPI rank searches one shard on a GPU of its own:
//     mpiexec -n 4 schedules
#include <cuseek/exhaustive.cuh>

#include <mpi.h>

#include <cstdio>
#include <exception>
#include <stdexcept>

namespace {

struct schedule {
    static constexpr int machines = 4;
    static constexpr int jobs = 13;

    struct state {
        int busy_minutes[machines] = {};
    };

    int pieces_in_job[jobs];
    int minutes_per_piece[machines];

    __host__ __device__ static int levels() { return jobs; }
    __host__ __device__ static int radix(int /*job*/) { return machines; }
    __host__ __device__ static state root() { return {}; }

    __host__ __device__ state extend(state plan, int job, unsigned machine) const {
        plan.busy_minutes[machine] += pieces_in_job[job] * minutes_per_piece[machine];
        return plan;
    }

    __host__ __device__ static int value(const state& plan) {
        int longest = 0;
        for (const int minutes : plan.busy_minutes) longest = minutes > longest ? minutes : longest;
        return longest;
    }
};

using best_schedules = cuseek::best_leaves<int>;
constexpr int wanted = 20;
constexpr int leaf_bytes = sizeof(cuseek::ranked<int>);

// The ranks on one node take its GPUs in turn. Every rank must call this, even one without a GPU.
bool select_gpu() {
    MPI_Comm node{};
    int rank_on_node = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank_on_node);
    MPI_Comm_free(&node);

    if (!cuseek::device::available()) return false;
    int gpus = 0;
    cuseek::check(cudaGetDeviceCount(&gpus), "count the GPUs");
    cuseek::check(cudaSetDevice(rank_on_node % gpus), "select a GPU");
    return true;
}

best_schedules search_shard(const schedule& problem, int rank, int ranks) {
    const auto search = [&](const cuseek::executor auto& on) {
        return exhaustive_best(on, problem, wanted, {.ranks = cuseek::shard_of(problem, rank, ranks)});
    };
    const bool has_gpu = select_gpu();
    std::fprintf(stderr, "Rank %d of %d searches on %s\n", rank, ranks, has_gpu ? "a GPU" : "the host");
    best_schedules best = has_gpu ? search(cuseek::device{}) : search(cuseek::host{});
    if (best.status == cuseek::status::out_of_memory) throw std::runtime_error("out of memory");
    return best;
}

void send_to_first_rank(const best_schedules& best) {
    MPI_Send(best.leaves.data(), static_cast<int>(best.leaves.size()) * leaf_bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
}

best_schedules receive_from(int rank) {
    best_schedules best{cuseek::status::ok};
    best.leaves.resize(wanted);
    MPI_Status message{};
    int bytes = 0;
    MPI_Recv(best.leaves.data(), wanted * leaf_bytes, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &message);
    MPI_Get_count(&message, MPI_BYTE, &bytes);
    best.leaves.resize(bytes / leaf_bytes);
    return best;
}

void print(const schedule& problem, const best_schedules& best) {
    for (const auto& leaf : best.leaves) {
        std::printf("%d minutes, on machines", leaf.value);
        for (const unsigned machine : cuseek::choices_of(problem, leaf.index)) std::printf(" %u", machine);
        std::printf("\n");
    }
}

}  // namespace

int main(int argc, char** argv) try {
    int rank = 0;
    int ranks = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    // Each of four shards holds some of the best, so none can be lost unnoticed.
    const schedule problem{{29, 97, 83, 79, 71, 67, 61, 53, 47, 43, 37, 31, 17}, {17, 19, 23, 29}};
    best_schedules best = search_shard(problem, rank, ranks);
    if (rank == 0) {
        for (int other = 1; other < ranks; ++other) best = merge(best, receive_from(other), wanted);
        print(problem, best);
    } else {
        send_to_first_rank(best);
    }
    MPI_Finalize();
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    // Returning would leave the other ranks waiting for this one.
    return MPI_Abort(MPI_COMM_WORLD, 1);
}

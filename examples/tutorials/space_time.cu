// A* inside your own kernel: robots cross a warehouse floor, each planning in space and time around those before it.
#include <cuseek/astar_batch.cuh>

#include <cstdio>
#include <vector>

constexpr int side = 16;
constexpr int horizon = 96;
constexpr int robots = side;

struct crossing {
    struct state {
        int cell;
        int time;
    };
    using cost = int;

    /// For each time and cell, the robot that is there, or 0.
    const int* reserved;
    int goal;

    __host__ __device__ int holder(int cell, int time) const { return reserved[time * side * side + cell]; }
    __host__ __device__ static int gap(int a, int b) { return abs(a % side - b % side) + abs(a / side - b / side); }

    __host__ __device__ void successors(state from, auto&& visit) const {
        if (from.time + 1 == horizon) return;
        for (const int step : cuda::std::array{0, 1, -1, side, -side}) {
            const int to = from.cell + step;
            if (to < 0 || to >= side * side || gap(from.cell, to) > 1 || holder(to, from.time + 1) != 0) continue;
            const bool swaps_places =
                holder(to, from.time) != 0 && holder(to, from.time) == holder(from.cell, from.time + 1);
            if (!swaps_places) visit(state{to, from.time + 1}, 1);
        }
    }
    __host__ __device__ int heuristic(state at) const { return gap(at.cell, goal); }
    __host__ __device__ bool is_goal(state at) const { return at.cell == goal; }

    // Optional: with these three, the search needs no hash table.
    __host__ __device__ static constexpr unsigned index_count() { return horizon * side * side; }
    __host__ __device__ static int index_of(state at) { return at.time * side * side + at.cell; }
    __host__ __device__ static state state_at(int index) { return {index % (side * side), index / (side * side)}; }
};

constexpr cuseek::search_room room{.nodes = crossing::index_count(), .open = 8192};

/// One block plans all the robots in turn. A robot leaves the floor when it arrives.
__global__ void plan(int* reserved, void* memory, int* arrivals) {
    __shared__ cuseek::successor_stage<crossing, 512> stage;
    __shared__ crossing::state path[horizon];
    const cuseek::block_team team;
    cuseek::search_storage<crossing> storage(team, memory, room);
    for (int robot = 0; robot < robots; ++robot) {
        const crossing problem{reserved, side * side - 1 - robot};
        const auto found = cuseek::astar_in_kernel(team, problem, {robot, 0}, storage, stage);
        if (leads(team)) {
            arrivals[robot] = found.status == cuseek::status::ok ? found.cost : -1;
            cuseek::copy_path(problem, storage, found, path);
            for (unsigned step = 0; step < found.path_length; ++step)
                reserved[crossing::index_of(path[step])] = robot + 1;
        }
        team.sync();
    }
}

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;

    auto reserved = copy_to(gpu, std::vector<int>(crossing::index_count()));
    cuseek::buffer<std::byte> memory(gpu, cuseek::search_storage<crossing>::bytes_for(room));
    cuseek::buffer<int> arrivals(gpu, robots);
    plan<<<1, 64, 0, gpu.stream()>>>(reserved.data(), memory.data(), arrivals.data());

    bool all_arrive = true;
    for (int robot = 0; const int arrival : to_host(gpu, arrivals)) {
        std::printf("Robot %d arrives at time %d\n", robot, arrival);
        all_arrive = all_arrive && arrival >= crossing::gap(robot, side * side - 1 - robot);
        ++robot;
    }
    return all_arrive ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}

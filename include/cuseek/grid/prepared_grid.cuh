// A map with the tables that its queries need. See docs/grids.md.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/prefix_sum.cuh>
#include <cuseek/grid/jump_points.cuh>
#include <cuseek/grid/step_problem.cuh>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace cuseek {

/// Row by row, in the executor's memory. Either array may be left out.
struct grid_view {
    int width;
    int height;
    /// 0 for a wall.
    array_view<const std::uint8_t> passable = {};
    /// A step costs its length times the cost of the cell that it enters. An infinite cost is a wall.
    array_view<const float> costs = {};
    grid_moves moves = grid_moves::eight;
};

namespace detail::grid {

struct cost_facts {
    std::uint32_t first_bad = infinite<std::uint32_t>;
    float least = infinite<float>;
};

struct flag_cell {
    grid_view given;
    terrain map;
    std::uint16_t* flags;
    cost_facts* facts;

    [[nodiscard]] __host__ __device__ bool is_open(int x, int y) const {
        return map.holds(x, y) && (given.passable.empty() || given.passable[map.index_of(x, y)] != 0) &&
               (given.costs.empty() || given.costs[map.index_of(x, y)] != infinite<float>);
    }

    __host__ __device__ void operator()(std::size_t cell) const {
        const auto index = static_cast<std::uint32_t>(cell);
        const auto [x, y] = map.spot_at(index);
        flags[index] = 0;
        if (!is_open(x, y)) return;
        if (!given.costs.empty()) {
            if (given.costs[index] >= 0) {
                lower_to(&facts->least, cuda::std::fabs(given.costs[index]));
            } else {
                lower_to(&facts->first_bad, index);
            }
        }
        unsigned around = 0;
        for (int direction = 0; direction < directions; ++direction)
            around |= (is_open(x + step_x(direction), y + step_y(direction)) ? 1U : 0U) << direction;
        constexpr unsigned straight = 0b0101'0101;
        const unsigned flanked = (around << 1) & (around >> 1 | around << 7) & straight << 1;
        unsigned allowed = around;
        if (map.moves != grid_moves::eight_cutting_corners)
            allowed &= straight | (map.moves == grid_moves::eight ? flanked : 0);
        flags[index] =
            static_cast<std::uint16_t>(allowed | terrain::passable | ((flanked & ~around) != 0 ? terrain::corner : 0));
    }
};

/// Each call takes a run of cells along one direction, from its far end, since a ray is one step longer than the next.
struct cast_rays {
    terrain map;
    ray* rays;
    /// Each run looks ahead for its first ray, so a line has only a few.
    int run = larger(64, larger(map.width, map.height) / 32);

    [[nodiscard]] __host__ __device__ std::size_t calls_each() const {
        return larger(static_cast<std::size_t>(cuda::ceil_div(map.width, run)) * map.height,
                      static_cast<std::size_t>(cuda::ceil_div(map.height, run)) * map.width);
    }

    __host__ __device__ void operator()(std::size_t call) const {
        const auto direction = static_cast<int>(call / calls_each());
        const auto number = static_cast<int>(call % calls_each());
        const int dx = step_x(direction);
        const int dy = step_y(direction);
        // Along y, and round the side of the map where a diagonal leaves it. Else along x.
        const int lines = dy != 0 ? map.width : map.height;
        const int length = dy != 0 ? map.height : map.width;
        const int first = number / lines * run;
        if (first >= length) return;
        const int far = dy + (dy == 0 ? dx : 0) > 0 ? smaller(first + run, length) - 1 : first;
        int x = dy != 0 ? number % lines : far;
        int y = dy != 0 ? far : number % lines;
        ray ahead = look_ahead(x, y, direction);
        for (int left = smaller(run, length - first);;) {
            rays[std::size_t{map.size()} * direction + map.index_of(x, y)] = ahead;
            if (--left == 0) return;
            const unsigned next = map.flags[map.index_of(x, y)];
            x -= dx;
            y -= dy;
            if (x < 0 || x >= map.width) x += dx * map.width;
            const unsigned here = map.flags[map.index_of(x, y)];
            if ((here >> direction & 1) == 0) {
                ahead = ray::of(0, false);
            } else {
                ahead = stops_at(here, next, direction) ? ray::of(1, true)
                                                        : ray::of(ahead.length() + 1, ahead.hits_point());
            }
        }
    }

    [[nodiscard]] __host__ __device__ bool stops_at(unsigned before, unsigned flags, int direction) const {
        return !is_lead(map.moves, direction) &&
               (is_forced(before, flags, direction, 1) || is_forced(before, flags, direction, -1));
    }

    [[nodiscard]] __host__ __device__ ray look_ahead(int x, int y, int direction) const {
        unsigned here = map.flags[map.index_of(x, y)];
        int length = 0;
        while ((here >> direction & 1) != 0) {
            ++length;
            const unsigned before = cuda::std::exchange(
                here, map.flags[map.index_of(x + length * step_x(direction), y + length * step_y(direction))]);
            if (stops_at(before, here, direction)) return ray::of(length, true);
        }
        return ray::of(length, false);
    }
};

struct count_corner {
    terrain map;
    std::uint32_t* counts;

    __host__ __device__ void operator()(std::size_t cell) const {
        counts[cell] = cell < map.size() && (map.flags[cell] & terrain::corner) != 0 ? 1 : 0;
    }
};

struct list_corner {
    ray_table table;
    spot* corners;

    __host__ __device__ void operator()(std::size_t cell) const {
        if ((table.map.flags[cell] & terrain::corner) != 0)
            corners[table.numbers[cell]] = table.map.spot_at(static_cast<std::uint32_t>(cell));
    }
};

/// Adds up the steps that listing the jumps would take.
struct count_sweeps {
    /// One would be a queue for all the threads.
    static constexpr std::size_t counters = 1024;

    ray_table table;
    const spot* corners;
    unsigned long long* steps;

    __host__ __device__ void operator()(std::size_t corner) const {
        const spot at = corners[corner];
        unsigned long long own = 0;
        for (int heading = 0; heading < directions; heading += 2) {
            for (const int direction : members(table.onward(at, heading)))
                own += is_lead(table.map.moves, direction) ? table.from(at.x, at.y, direction).length() : 0;
        }
        fetch_add(steps + corner % counters, own);
    }
};

/// Where walls stand in regular rows, as pillars do, sweeps cross the map and the jumps would grow as its side cubed.
inline constexpr std::size_t most_sweep_steps_per_cell = 16;

/// Counts a point's jumps into `offsets` or, given `jumps`, writes them.
struct list_jumps {
    ray_table table;
    span<const spot> corners;
    std::size_t* offsets;
    jump_point* jumps;

    __host__ __device__ void operator()(std::size_t code) const {
        std::size_t next = jumps == nullptr ? 0 : offsets[code];
        if (code / 4 < corners.size()) {
            table.each_jump(corners[code / 4], table.onward(corners[code / 4], static_cast<int>(code % 4 * 2)),
                            [&](jump_point to) {
                                if (jumps != nullptr) jumps[next] = to;
                                ++next;
                            });
        }
        if (jumps == nullptr) offsets[code] = next;
    }
};

}  // namespace detail::grid

/// It keeps a view of the costs, which must not change, and nothing else of the caller's. Queries only read it, so
/// threads and streams may share one. When the map changes, make another.
class prepared_grid {
public:
    /// Blocks.
    prepared_grid(const executor auto& on, const grid_view& given)
        : costs_(given.costs.empty() ? nullptr : given.costs.data()) {
        const detail::trace range("cuseek::prepared_grid");
        using namespace detail::grid;
        detail::require(given.width >= 1 && given.height >= 1 && given.width <= max_grid_side &&
                            given.height <= max_grid_side,
                        "a map's sides must be from 1 to ", max_grid_side, ", not ", given.width, " by ", given.height);
        terrain& map = graph_.table.map = {given.width, given.height, given.moves, nullptr};
        for (const std::size_t size : {given.passable.size(), given.costs.size()})
            detail::require(size == 0 || size == map.size(), "a map of ", given.width, " by ", given.height, " has ",
                            map.size(), " cells, not ", size);
        on.require_accessible(given.passable.data(), "map");
        on.require_accessible(given.costs.data(), "costs");

        flags_ = {on, map.size()};
        map.flags = flags_.data();
        buffer<cost_facts> facts = copy_to(on, std::vector<cost_facts>(costs_ == nullptr ? 0 : 1));
        detail::for_each(on, map.size(), flag_cell{given, map, flags_.data(), facts.data()});
        if (costs_ != nullptr) {
            const auto [first_bad, least] = read(on, facts.data());
            detail::require(first_bad == infinite<std::uint32_t>, "the cost of cell ", first_bad % given.width, ",",
                            first_bad / given.width, " is negative or NaN");
            least_cost_ = least;
        }
        if (costs_ == nullptr && given.moves != grid_moves::eight_cutting_corners) find_jumps(on);
        if (!has_jump_points()) {
            rays_ = {};
            numbers_ = {};
            corners_ = {};
        }
        on.synchronize();
    }

    [[nodiscard]] bool has_jump_points() const { return graph_.offsets != nullptr; }

    /// For `astar`, `astar_batch` and `astar_in_kernel`. It goes cell by cell, and is valid while this lives.
    [[nodiscard]] grid_problem problem(grid_cell goal) const { return {graph_.table.map, costs_, least_cost_, goal}; }

    /// For the library's own use.
    [[nodiscard]] const detail::grid::jump_graph& jumps() const { return graph_; }

private:
    void find_jumps(const executor auto& on) {
        using namespace detail::grid;
        const terrain map = graph_.table.map;
        rays_ = {on, std::size_t{directions} * map.size()};
        const cast_rays cast{map, rays_.data()};
        detail::for_each(on, directions * cast.calls_each(), cast);

        numbers_ = {on, map.size() + 1};
        detail::for_each(on, numbers_.size(), count_corner{map, numbers_.data()});
        corners_ = {on, detail::to_offsets(on, numbers_)};
        const ray_table table{map, rays_.data(), numbers_.data()};
        detail::for_each(on, map.size(), list_corner{table, corners_.data()});

        auto sweep_steps = copy_to(on, std::vector<unsigned long long>(count_sweeps::counters));
        detail::for_each(on, corners_.size(), count_sweeps{table, corners_.data(), sweep_steps.data()});
        const std::vector sums = to_host(on, sweep_steps);
        if (std::reduce(sums.begin(), sums.end()) > most_sweep_steps_per_cell * map.size()) return;

        offsets_ = {on, 4 * corners_.size() + 1};
        detail::for_each(on, offsets_.size(), list_jumps{table, span_of(corners_), offsets_.data(), nullptr});
        jumps_ = {on, detail::to_offsets(on, offsets_)};
        if (!jumps_.empty())
            detail::for_each(on, offsets_.size(), list_jumps{table, span_of(corners_), offsets_.data(), jumps_.data()});
        graph_ = {table, static_cast<std::uint32_t>(corners_.size()), corners_.data(), offsets_.data(), jumps_.data()};
    }

    const float* costs_;
    double least_cost_ = 1;
    detail::grid::jump_graph graph_{};
    buffer<std::uint16_t> flags_;
    buffer<detail::grid::ray> rays_;
    buffer<std::uint32_t> numbers_;
    buffer<detail::grid::spot> corners_;
    buffer<std::size_t> offsets_;
    buffer<detail::grid::jump_point> jumps_;
};

}  // namespace cuseek

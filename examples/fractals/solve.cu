#include "fractals/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"

#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/core/buffer.cuh>

#include <cuda/atomic>

#include <algorithm>

namespace fractals {
namespace {

struct position {
    double x;
    double y;
};

/// Carries the start through the maps that one row of a level-major table names, and counts it in its pixel.
struct plotter {
    const affine_map* maps;
    const std::uint8_t* table;
    std::size_t rows;
    int depth;
    position start;
    rectangle view;
    int width;
    int height;
    std::uint32_t* hits;

    __host__ __device__ void operator()(std::size_t row) const {
        position at = start;
        // The level that changes fastest comes last, so that neighbouring threads land far apart.
        for (int level = 0; level < depth; ++level) {
            const affine_map& map = maps[table[level * rows + row]];
            at = {map.xx * at.x + map.xy * at.y + map.x_shift, map.yx * at.x + map.yy * at.y + map.y_shift};
        }
        const double column = width * (at.x - view.left) / (view.right - view.left);
        const double line = height * (view.top - at.y) / (view.top - view.bottom);
        if (column < 0 || column >= width || line < 0 || line >= height) return;
        cuda::atomic_ref<std::uint32_t, cuda::thread_scope_device> count(
            hits[static_cast<std::size_t>(line) * width + static_cast<std::size_t>(column)]);
        // Whoever wraps the count puts it back at the top.
        if (count.fetch_add(1, cuda::memory_order_relaxed) == ~0U) count.store(~0U, cuda::memory_order_relaxed);
    }
};

__global__ void plot_kernel(plotter plot) {
    for (const std::size_t row : cuseek::indices(0, plot.rows, cuseek::grid_share())) plot(row);
}

void plot_rows(const cuseek::device& gpu, const plotter& plot) {
    constexpr unsigned threads = 256;
    plot_kernel<<<cuda::ceil_div(plot.rows, threads), threads, 0, gpu.stream()>>>(plot);
    cuseek::check(cudaGetLastError(), "plot the points");
}

void plot_rows(const cuseek::host& /*cpu*/, const plotter& plot) {
    for (std::size_t row = 0; row < plot.rows; ++row) plot(row);
}

position fixed_point(const affine_map& map) {
    const double determinant = (1 - map.xx) * (1 - map.yy) - map.xy * map.yx;
    return {((1 - map.yy) * map.x_shift + map.xy * map.y_shift) / determinant,
            (map.yx * map.x_shift + (1 - map.xx) * map.y_shift) / determinant};
}

}  // namespace

solution solve(app::executor_kind on, const std::vector<affine_map>& maps, int depth, const rectangle& view, int width,
               int height, const std::function<void(double fraction_done)>& on_progress) {
    return app::with_executor(on, [&](const auto& executor) {
        const app::stopwatch watch;
        const cuseek::levels space = cuseek::make_levels(depth, std::ssize(maps));
        const std::uint64_t piece = std::min<std::uint64_t>(space.size(), 1 << 22);
        const auto own_maps = copy_to(executor, maps);
        cuseek::buffer<std::uint8_t> table(executor, piece * depth);
        auto hits = copy_to(executor, std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height));
        for (std::uint64_t first = 0; first < space.size(); first += piece) {
            const std::size_t rows = std::min(piece, space.size() - first);
            fill_levels(executor, space, span_of(table).first(rows * depth), {.first = first});
            plot_rows(executor, {own_maps.data(), table.data(), rows, depth, fixed_point(maps.front()), view, width,
                                 height, hits.data()});
            executor.synchronize();
            on_progress(static_cast<double>(first + rows) / static_cast<double>(space.size()));
        }
        return solution{space.size(), to_host(executor, hits), watch.seconds()};
    });
}

}  // namespace fractals

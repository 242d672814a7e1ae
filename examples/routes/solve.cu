#include "routes/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"
#include "routes/tsplib_distances.cuh"

#include <cuseek/routing.cuh>

#include <stdexcept>

namespace routes {
namespace {

solution search(const cuseek::executor auto& on, const cuseek::routing_problem auto& problem, const request& asked) {
    const auto report = [&](const cuseek::route_progress<std::int64_t>& now) {
        if (asked.on_progress) asked.on_progress(now.cost, static_cast<std::int64_t>(now.iterations), now.seconds);
        return true;
    };
    const app::stopwatch watch;
    const cuseek::route found = solve_route(on, problem,
                                            {.max_seconds = asked.seconds,
                                             .max_iterations = asked.iterations,
                                             .population = asked.population,
                                             .seed = asked.seed,
                                             .start = asked.start,
                                             .progress = report});
    if (found.status != cuseek::status::ok) throw std::runtime_error("out of memory");
    return {found.cost,
            found.is_optimal,
            {found.tour.begin(), found.tour.end()},
            static_cast<std::int64_t>(found.iterations),
            watch.seconds()};
}

solution with_problem(app::executor_kind kind, const formats::tsp_instance& instance, const request& asked, auto use) {
    const auto end = asked.is_open ? cuseek::route_end::open : cuseek::route_end::closed;
    return app::with_executor(kind, [&](const auto& on) {
        return with_distances(on, instance, asked.floor, [&](const auto& distances) {
            return asked.objective == objective::length
                       ? use(on, cuseek::route_problem{distances, cuseek::least_length{}, end})
                       : use(on, cuseek::route_problem{distances, cuseek::least_latency{}, end});
        });
    });
}

}  // namespace

solution solve(app::executor_kind on, const formats::tsp_instance& instance, const request& asked) {
    return with_problem(on, instance, asked,
                        [&](const auto& executor, const auto& problem) { return search(executor, problem, asked); });
}

solution evaluate(app::executor_kind on, const formats::tsp_instance& instance, const request& asked,
                  const std::vector<int>& tour) {
    return with_problem(on, instance, asked, [&](const auto& executor, const auto& problem) {
        const auto copy = copy_to(executor, tour);
        const app::stopwatch watch;
        const std::int64_t cost = tour_cost(executor, cuseek::prepared_routing(executor, problem), copy);
        return solution{cost, false, tour, 0, watch.seconds()};
    });
}

}  // namespace routes

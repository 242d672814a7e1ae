#include "chess/solve.hpp"

#include "chess/count.cuh"
#include "common/executor.cuh"
#include "common/stopwatch.hpp"

namespace chess {

solution solve(app::executor_kind on, int queens, const std::function<void(double fraction_done)>& on_progress) {
    return app::with_executor(on, [&](const auto& executor) {
        const app::stopwatch watch;
        return solution{count_queens(executor, queens, on_progress), watch.seconds()};
    });
}

}  // namespace chess

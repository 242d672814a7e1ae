// queens: the number of ways to place N queens on an N by N board so that none attacks another.
#include "chess/solve.hpp"
#include "common/percent_done.hpp"
#include "common/program.hpp"
#include "common/whole_number.hpp"

#include <optional>

namespace chess {
namespace {

app::report run(std::optional<int> asked, app::executor_kind on) {
    const int queens = asked.value_or(on == app::executor_kind::device ? 17 : 13);
    app::progress counting{"Counting"};
    const solution found = solve(on, queens, app::percent_done(counting));

    app::report figures = app::start_report("ok", on, found.seconds);
    figures.add("queens", queens);
    figures.add("solutions", found.count);
    return figures;
}

}  // namespace
}  // namespace chess

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    std::optional<int> queens;
    app::program program{"queens",
                         "Counts the ways to place N queens on an N by N board so that none attacks another."};
    program.options()
        .add_option("N", queens, "Each one more takes about 8 times as long (default: 17 on the GPU, 13 on the host)")
        ->transform(app::whole_number(0, chess::most_queens));
    return program.run(argc, argv, [&](app::executor_kind on) { return chess::run(queens, on); });
}

// sliding_puzzle: the fewest moves that solve an 8-, 15- or 24-puzzle.
#include "common/program.hpp"
#include "common/progress.hpp"
#include "formats/line_reader.hpp"
#include "puzzles/layout.hpp"
#include "puzzles/solve.hpp"

#include <unistd.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace puzzles {
namespace {

struct arguments {
    std::vector<std::string> tiles;
    std::vector<std::string> goal;
    std::optional<std::string> heuristic;
    std::optional<std::string> algorithm;
    double weight = 1;
    std::optional<std::size_t> max_expansions;
    std::optional<std::size_t> memory_bytes;
};

std::string board_text(const std::vector<std::string>& words) {
    if (words.empty()) return "1 5 7 3 14 15 9 11 13 0 8 6 12 2 10 4";
    std::string text;
    if (words != std::vector<std::string>{"-"}) {
        for (const std::string& word : words) text += word + ' ';
        return text;
    }
    for (formats::line_reader lines("-"); !lines.at_end(); lines.advance()) {
        (text += lines.line()) += ' ';
        if (text.size() > 4096) lines.fail("this is far too long for a board");
    }
    return text;
}

/// The host promises memory that it may not have, so a search there has to stop by itself.
std::size_t default_memory(app::executor_kind on) {
    if (on == app::executor_kind::device) return std::numeric_limits<std::size_t>::max();
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 4;
}

app::report run(const arguments& given, app::executor_kind on) {
    const layout start = parse_layout(board_text(given.tiles), "the board");
    const layout goal =
        given.goal.empty() ? ordered_layout(side_of(start)) : parse_layout(board_text(given.goal), "the goal");
    if (goal.size() != start.size()) throw std::runtime_error("the board and the goal have different numbers of tiles");
    if (!is_solvable(start, goal)) {
        app::report refusal = app::start_report("unsolvable", on, 0);
        refusal.add("board", start);
        refusal.add("goal", goal);
        layout blank_last = goal;
        std::ranges::rotate(blank_last, blank_last.begin() + 1);
        if (given.goal.empty() && is_solvable(start, blank_last))
            refusal.add("hint", "it can reach --goal \"1 2 ... 0\"");
        return refusal;
    }

    const std::string guide = given.heuristic.value_or(on == app::executor_kind::device ? "pdb" : "manhattan");
    request asked{start,
                  goal,
                  guide == "pdb" ? heuristic::pdb : heuristic::manhattan,
                  {},
                  given.weight,
                  given.max_expansions,
                  given.memory_bytes.value_or(default_memory(on))};
    if (given.algorithm) asked.algorithm = *given.algorithm == "ida" ? algorithm::ida : algorithm::astar;
    const solution found = [&] {
        const app::progress solving{"Solving"};
        return solve(on, asked);
    }();

    app::report figures = app::start_report("ok", on, found.seconds);
    figures.add("board", start);
    figures.add("heuristic", guide);
    figures.add("table_seconds", found.table_seconds);
    figures.add("algorithm", found.algorithm == algorithm::ida ? "ida" : "astar");
    figures.add("expanded", found.expanded);
    figures.add("length", found.moves.size());
    figures.add("optimal", found.is_optimal);
    figures.add("lower_bound", found.lower_bound);
    figures.add("moves", found.moves);
    return figures;
}

}  // namespace
}  // namespace puzzles

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    puzzles::arguments given;
    app::program program{"sliding_puzzle", "The fewest moves that solve an 8-, 15- or 24-puzzle."};
    CLI::App& options = program.options();
    options.add_option("TILES", given.tiles,
                       "9, 16 or 25 numbers, row by row, with 0 for the blank; - is standard input");
    options.add_option("--goal", given.goal, "The board to reach (default: 0 1 2 ...)")->type_name("TILES");
    options.add_option("--heuristic", given.heuristic, "Default: pdb on the GPU, manhattan on the host")
        ->check(CLI::IsMember({"manhattan", "pdb"}));
    options.add_option("--algorithm", given.algorithm, "Default: astar, or ida where that does not fit in memory")
        ->check(CLI::IsMember({"astar", "ida"}));
    options.add_option("--weight", given.weight, "Search faster, for up to this many times the fewest moves");
    options.add_option("--max-expansions", given.max_expansions, "Give up after this many")
        ->check(CLI::NonNegativeNumber);
    options
        .add_option("--memory", given.memory_bytes,
                    "The most to use, such as 4GB (default: the GPU's, or a quarter of the host's)")
        ->transform(CLI::AsSizeValue(false));
    return program.run(argc, argv, [&](app::executor_kind on) { return puzzles::run(given, on); });
}

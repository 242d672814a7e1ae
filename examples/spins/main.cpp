// qubo: the lowest states of a QUBO or Ising model, by exhaustive search.
#include "common/percent_done.hpp"
#include "common/program.hpp"
#include "common/whole_number.hpp"
#include "spins/solve.hpp"

#include <numeric>
#include <optional>
#include <random>
#include <utility>

namespace spins {
namespace {

struct arguments {
    std::optional<std::string> file;
    std::optional<std::size_t> variables;
    std::optional<int> best;
};

formats::qubo_model generate_dense_model(std::size_t variables) {
    constexpr std::int64_t largest = 100;
    std::mt19937 random;  // NOLINT(bugprone-random-generator-seed): the same model every time
    std::vector<std::int64_t> coefficients(variables * variables);
    for (std::size_t row = 0; row < variables; ++row)
        for (std::size_t column = row; column < variables; ++column)
            coefficients[row * variables + column] = static_cast<std::int64_t>(random() % (2 * largest + 1)) - largest;
    std::vector<std::uint64_t> numbers(variables);
    std::iota(numbers.begin(), numbers.end(), 0);
    return {false, std::move(numbers), std::move(coefficients)};
}

formats::qubo_model load_model(const arguments& given, app::executor_kind on) {
    if (given.file) return formats::read_qubo(*given.file);
    return generate_dense_model(given.variables.value_or(on == app::executor_kind::device ? 36 : 26));
}

solution solve_with_progress(app::executor_kind on, const formats::qubo_model& model, int best) {
    app::progress searching{"Searching 2^" + std::to_string(model.size()) + " states"};
    return solve(on, model, best, app::percent_done(searching));
}

nlohmann::json assignment_of(const formats::qubo_model& model, std::uint64_t mask) {
    std::vector<int> values(model.size(), model.is_spin ? -1 : 0);
    for (std::size_t variable = 0; variable < model.size(); ++variable)
        if (mask >> variable & 1) values[variable] = 1;
    return values;
}

app::report run(const arguments& given, app::executor_kind on) {
    const formats::qubo_model model = load_model(given, on);
    const solution found = solve_with_progress(on, model, given.best.value_or(1));
    nlohmann::json energies;
    nlohmann::json assignments;
    for (const state& each : found.states) {
        std::visit([&](auto energy) { energies.push_back(energy); }, each.energy);
        assignments.push_back(assignment_of(model, each.mask));
    }

    app::report figures = app::start_report("ok", on, found.seconds);
    figures.add("input", given.file == "-" ? "<stdin>" : given.file.value_or("a generated dense model"));
    figures.add("vartype", model.is_spin ? "SPIN" : "BINARY");
    figures.add("variables", model.size());
    figures.add("numbers", model.numbers);
    figures.add("energy", energies.at(0));
    figures.add("assignment", assignments.at(0));
    if (given.best) {
        figures.add("energies", energies);
        figures.add("assignments", assignments);
    }
    return figures;
}

}  // namespace
}  // namespace spins

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    spins::arguments given;
    app::program program{"qubo", "The lowest states of a QUBO or Ising model, by exhaustive search."};
    CLI::App& options = program.options();
    CLI::Option* file = options.add_option(
        "FILE", given.file, "dimod's COO text, gzipped or not; - is standard input (default: a generated model)");
    options
        .add_option("--variables", given.variables,
                    "Generate this many variables instead (default: 36 on the GPU, 26 on the host)")
        ->type_name("N")
        ->transform(app::whole_number<std::size_t>(1, formats::qubo_model::most_variables))
        ->excludes(file);
    options.add_option("--best", given.best, "List this many of the lowest states")
        ->type_name("K")
        ->transform(app::whole_number(1, spins::most_states));
    return program.run(argc, argv, [&](app::executor_kind on) { return spins::run(given, on); });
}

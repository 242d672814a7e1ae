// join_order: the cheapest order in which to join the relations of a query.
#include "common/program.hpp"
#include "common/progress.hpp"
#include "formats/error.hpp"
#include "formats/query.hpp"
#include "joins/plan_output.hpp"
#include "joins/solve.hpp"
#include "joins/warehouse.hpp"

#include <regex>
#include <sstream>
#include <stdexcept>

namespace joins {
namespace {

struct arguments {
    std::optional<std::string> file;
    std::string shape = "bushy";
    std::string cost = "cout";
    bool cross_products = false;
    bool no_pruning = false;
    std::optional<double> max_sets;
    std::optional<double> max_work;
};

/// The library knows relations only by number, and lists them as "relations 0 2".
std::string with_names(const std::string& message, const std::vector<std::string>& names) {
    std::smatch found;
    if (!std::regex_search(message, found, std::regex{"relations((?: [0-9]+)+)"})) return message;
    std::istringstream numbers{found[1]};
    std::string listed;
    for (std::size_t relation = 0; numbers >> relation;)
        listed += (listed.empty() ? "" : ", ") + formats::quote(names.at(relation));
    return found.prefix().str() + listed + found.suffix().str();
}

std::string input_name(const arguments& given) {
    return given.file == "-" ? "<stdin>" : given.file.value_or("the built-in warehouse query");
}

solution solve_or_explain(const arguments& given, app::executor_kind on, const formats::query& query) {
    const app::progress planning{"Planning"};
    try {
        return solve(on, query,
                     {given.cost == "cmax" ? cost_model::cmax : cost_model::cout, given.shape == "left-deep",
                      given.cross_products, !given.no_pruning, given.max_sets, given.max_work});
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(input_name(given) + ": " + with_names(failure.what(), query.names));
    }
}

app::report run(const arguments& given, app::executor_kind on, bool as_json) {
    const formats::query query = given.file ? formats::read_query(*given.file) : warehouse_query();
    const solution found = solve_or_explain(given, on, query);

    app::report figures = app::start_report(found.nodes.empty() ? "unreachable" : "ok", on, found.seconds);
    figures.add("input", input_name(given));
    figures.add("relations", query.names.size());
    figures.add("predicates", query.predicates.size());
    figures.add("shape", given.shape);
    figures.add("cost_model", given.cost);
    if (found.nodes.empty()) return figures;
    figures.add("rows", found.nodes.back().rows);
    figures.add("cost", found.nodes.back().cost);
    figures.add("optimal", found.is_optimal);
    if (as_json)
        figures.add("plan", nested_pairs(found.nodes, query.names));
    else
        figures.add("plan", draw_tree(found.nodes, query.names));
    return figures;
}

}  // namespace
}  // namespace joins

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    joins::arguments given;
    app::program program{"join_order", "The cheapest order in which to join the relations of a query."};
    CLI::App& options = program.options();
    options.add_option("FILE", given.file,
                       "'relation NAME ROWS' and 'join NAME NAME SELECTIVITY' lines, or a table of cardinalities; "
                       "- is standard input (default: a built-in query)");
    options.add_option("--shape", given.shape, "Default: bushy")
        ->transform(CLI::IsMember({"bushy", "left-deep"}, CLI::ignore_case));
    options.add_option("--cost", given.cost, "The sum of the rows of all joins (cout, the default), or the largest")
        ->transform(CLI::IsMember({"cout", "cmax"}, CLI::ignore_case));
    options.add_flag("--cross-products", given.cross_products, "Also join inputs that share no predicate");
    options.add_flag("--no-pruning", given.no_pruning, "Search exhaustively, for the same cost");
    options.add_option("--max-sets", given.max_sets, "Settle for a heuristic plan past this many sets of relations")
        ->check(CLI::NonNegativeNumber);
    options.add_option("--max-work", given.max_work, "The same, past this many tests of a pair of sets")
        ->check(CLI::NonNegativeNumber);
    return program.run(argc, argv,
                       [&](app::executor_kind on) { return joins::run(given, on, options.count("--json") > 0); });
}

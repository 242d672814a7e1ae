// route: the order of visits with the least total waiting time, or the least length.
#include "common/output_file.hpp"
#include "common/program.hpp"
#include "common/progress.hpp"
#include "common/whole_number.hpp"
#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "formats/tsplib_tour.hpp"
#include "routes/drawing.hpp"
#include "routes/solve.hpp"
#include "routes/towns.hpp"

#include <filesystem>
#include <iostream>
#include <stdexcept>

namespace routes {
namespace {

struct arguments {
    std::optional<std::string> file;
    std::size_t cities = 300;
    std::string objective = "latency";
    request asked;
    std::optional<std::string> start;
    std::optional<std::string> evaluate;
    std::string output;
    std::string svg;
};

std::string check_seconds(const std::string& text) {
    return formats::parse_real(text).value_or(-1) >= 0 ? "" : formats::quote(text) + " is not a number from 0 up";
}

std::string input_name(const arguments& given) {
    return given.file == "-" ? "<stdin>" : given.file.value_or("generated towns");
}

void check_paths(const arguments& given) {
    if (given.file == "-" && (given.start == "-" || given.evaluate == "-"))
        throw std::runtime_error("the instance and the tour cannot both come from standard input");
    for (const std::string& output : {given.output, given.svg}) {
        if (output.empty()) continue;
        app::check_output_path(output, given.file.value_or(""));
        app::check_output_path(output, given.evaluate.value_or(""));
    }
    if (given.svg.empty()) return;
    // Only --output may replace the starting tour, to improve it in place.
    app::check_output_path(given.svg, given.start.value_or(""));
    const auto resolved = [](const std::string& path) { return weakly_canonical(std::filesystem::absolute(path)); };
    if (!given.output.empty() && resolved(given.output) == resolved(given.svg))
        throw std::runtime_error("--output and --svg both name " + given.svg);
}

formats::tsp_instance load_instance(const arguments& given) {
    if (!given.file) return generate_towns(given.cities);
    const app::progress reading{"Reading " + *given.file};
    return formats::read_tsplib(*given.file);
}

request make_request(const arguments& given, const formats::tsp_instance& instance) {
    request asked = given.asked;
    asked.objective = given.objective == "length" ? objective::length : objective::latency;
    if (given.start) asked.start = formats::read_tour(*given.start, instance, asked.is_open);
    if (asked.floor && instance.metric != formats::tsp_metric::euclidean) {
        std::cerr << "--floor applies to EUC_2D and EUC_3D, so these " << instance.weight_type
                  << " distances stay as they are.\n";
        asked.floor = false;
    }
    return asked;
}

solution solve_or_evaluate(const arguments& given, app::executor_kind on, const formats::tsp_instance& instance,
                           request asked) {
    const auto tour =
        given.evaluate ? formats::read_tour(*given.evaluate, instance, asked.is_open) : std::vector<int>{};
    app::progress solving{"Solving"};
    asked.on_progress = [&](std::int64_t best_cost, std::int64_t iterations, double) {
        solving.set_detail(given.objective + ' ' + std::to_string(best_cost) + " after " + std::to_string(iterations) +
                           " iterations");
    };
    try {
        return given.evaluate ? evaluate(on, instance, asked, tour) : solve(on, instance, asked);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(input_name(given) + ": " + failure.what());
    }
}

void write_outputs(const arguments& given, const formats::tsp_instance& instance, const request& asked,
                   const solution& found) {
    const std::string summary = (asked.is_open ? "open " : "closed ") + given.objective + ' ' +
                                std::to_string(found.cost) + (asked.floor ? ", floored distances" : "") +
                                (found.is_optimal ? ", optimal" : "");
    if (!given.output.empty())
        app::write_file(given.output, [&](std::ostream& out) { write_tour(out, instance, found.tour, summary); });
    if (!given.svg.empty())
        app::write_file(given.svg,
                        [&](std::ostream& out) { draw_route(out, instance, found.tour, asked.is_open, summary); });
}

app::report run(const arguments& given, app::executor_kind on) {
    check_paths(given);
    const formats::tsp_instance instance = load_instance(given);
    if (!given.svg.empty() && instance.display.empty())
        throw std::runtime_error(input_name(given) + ": --svg needs a NODE_COORD_SECTION or a DISPLAY_DATA_SECTION");
    const request asked = make_request(given, instance);
    const solution found = solve_or_evaluate(given, on, instance, asked);
    write_outputs(given, instance, asked, found);

    std::vector<std::uint64_t> tour(found.tour.size());
    std::ranges::transform(found.tour, tour.begin(), [&](int city) { return instance.numbers[city]; });
    app::report figures = app::start_report("ok", on, found.seconds);
    figures.add("input", input_name(given));
    figures.add("name", instance.name);
    figures.add("cities", instance.size());
    figures.add("weight_type", instance.weight_type);
    figures.add("floor", asked.floor);
    figures.add("objective", given.objective);
    figures.add("open", asked.is_open);
    figures.add("iterations", found.iterations);
    figures.add("cost", found.cost);
    figures.add("optimal", found.is_optimal);
    figures.add("tour", tour);
    return figures;
}

}  // namespace
}  // namespace routes

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    using app::whole_number;
    routes::arguments given;
    routes::request& asked = given.asked;
    app::program program{"route", "The order of visits with the least total waiting time, or the least length."};
    CLI::App& options = program.options();
    CLI::Option* file = options.add_option(
        "FILE", given.file, "A TSPLIB instance, gzipped or not; - is standard input (default: generated towns)");
    options.add_option("--cities", given.cities, "Generate this many cities instead (default: 300)")
        ->type_name("N")
        ->transform(whole_number<std::size_t>(1, formats::tsp_instance::most_cities))
        ->excludes(file);
    options
        .add_option("--objective", given.objective, "The sum of the arrival times (latency, the default), or length")
        ->transform(CLI::IsMember({"latency", "length"}, CLI::ignore_case));
    options.add_flag("--open", asked.is_open, "Do not return to the depot");
    options.add_flag("--floor", asked.floor, "Truncate EUC_2D and EUC_3D distances instead of rounding them");
    options.add_option("--seconds", asked.seconds, "Search for this long (default: a fixed count of iterations)")
        ->type_name("S")
        ->check(routes::check_seconds);
    options.add_option("--iterations", asked.iterations, "Stop after this many iterations")
        ->type_name("N")
        ->transform(whole_number<std::int64_t>(0));
    options.add_option("--population", asked.population, "Run this many cooperating searches")
        ->type_name("N")
        ->transform(whole_number<int>(1));
    options.add_option("--seed", asked.seed, "Default: 0")->type_name("N")->transform(whole_number<std::uint64_t>(0));
    CLI::Option* start = options.add_option("--start", given.start, "Search from this TSPLIB tour")->type_name("TOUR");
    options.add_option("--evaluate", given.evaluate, "Give the cost of this TSPLIB tour, without a search")
        ->type_name("TOUR")
        ->excludes(start);
    program.add_output("--output", given.output, "Write the tour in TSPLIB's format; - is standard output");
    program.add_output("--svg", given.svg, "Draw the route; - is standard output");
    return program.run(argc, argv, [&](app::executor_kind on) { return routes::run(given, on); });
}

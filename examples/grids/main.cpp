// grid_path: shortest paths on a grid map, one or thousands at once.
#include "common/output_file.hpp"
#include "common/program.hpp"
#include "common/progress.hpp"
#include "common/whole_number.hpp"
#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "grids/caves.hpp"
#include "grids/drawing.hpp"
#include "grids/walkers.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace grids {
namespace {

constexpr std::size_t most_generated_queries = 1'000'000;
/// Scenarios round their lengths to as few as 6 digits.
constexpr double stated_tolerance = 0.01;

struct arguments {
    std::optional<std::string> map;
    std::optional<std::string> scenario;
    std::optional<std::string> from;
    std::string to;
    int side = 512;
    std::size_t queries = 300;
    moves allowed;
    std::string png;
};

std::string input_name(const arguments& given) {
    return given.map == "-" ? "<stdin>" : given.map.value_or("generated caves");
}

void check_arguments(const arguments& given) {
    if (given.map && !given.scenario && !given.from)
        throw std::runtime_error("a map needs a SCENARIO file, or --from X,Y and --to X,Y");
    if (given.map == "-" && given.scenario == "-")
        throw std::runtime_error("the map and the scenario cannot both come from standard input");
    if (given.allowed.cut_corners && given.allowed.neighbours == 4)
        throw std::runtime_error("--cut-corners needs diagonal steps, which --neighbours 4 rules out");
    if (given.png.empty()) return;
    for (const auto& input : {given.map, given.scenario}) app::check_output_path(given.png, input.value_or(""));
}

formats::grid_map load_map(const arguments& given) {
    const app::progress loading{given.map ? "Reading " + *given.map : "Generating caves"};
    return given.map ? formats::read_grid_map(*given.map) : generate_caves(given.side);
}

cell parse_endpoint(const formats::grid_map& map, const std::string& option, const std::string& text) {
    const formats::field_list fields = formats::split(text, ',');
    const auto coordinate = [&](std::size_t axis) {
        const auto number = fields.size() == 2 ? formats::parse_whole<std::uint64_t>(fields[axis]) : std::nullopt;
        if (!number)
            throw std::runtime_error(option + ": " + formats::quote(text) + " is not X,Y in whole numbers from 0 up");
        return *number;
    };
    const std::uint64_t x = coordinate(0);
    const std::uint64_t y = coordinate(1);
    if (const auto fault = endpoint_fault(map, x, y)) throw std::runtime_error(option + ": " + *fault);
    return {static_cast<int>(x), static_cast<int>(y)};
}

query parse_query(const formats::grid_map& map, const std::string& from, const std::string& to) {
    const query asked{parse_endpoint(map, "--from", from), parse_endpoint(map, "--to", to)};
    const char start = map.letter_at(asked.start);
    const char goal = map.letter_at(asked.goal);
    if (formats::terrain_of(start) != formats::terrain_of(goal))
        throw std::runtime_error("--to: " + to_string(asked.goal) + " is a wall ('" + goal +
                                 "') for a walker that starts on '" + start + "'");
    return asked;
}

formats::scenario load_queries(const arguments& given, const formats::grid_map& map) {
    if (given.from) return {{parse_query(map, *given.from, given.to)}, {}};
    if (!given.scenario) return {generate_queries(map, given.queries), {}};
    const app::progress reading{"Reading " + *given.scenario};
    return formats::read_scenario(*given.scenario, map);
}

solution search_and_draw(const arguments& given, app::executor_kind on, const formats::grid_map& map,
                         std::span<const query> queries) {
    app::progress searching{"Searching"};
    solution found = solve_by_terrain(on, map, given.allowed, queries);
    searching.set_detail("drawing");
    if (!given.png.empty()) draw_paths(given.png, map, queries, found);
    return found;
}

nlohmann::json cost_or_null(std::optional<double> cost) { return cost ? nlohmann::json(*cost) : nlohmann::json(); }

void add_path(app::report& figures, const solution& found) {
    nlohmann::json path = nlohmann::json::array();
    for (const auto [x, y] : found.path(0)) path.push_back({x, y});
    figures.add("cost", cost_or_null(found.costs[0]));
    figures.add("path", path);
}

/// An unreachable goal agrees with a stated length of 0 or less, which is how scenarios mark one.
std::size_t count_differences(const solution& found, std::span<const double> stated_lengths) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < stated_lengths.size(); ++index) {
        const std::optional<double> cost = found.costs[index];
        count += cost ? std::abs(*cost - stated_lengths[index]) > stated_tolerance : stated_lengths[index] > 0;
    }
    return count;
}

void add_batch(app::report& figures, const solution& found, std::span<const double> stated_lengths) {
    nlohmann::json costs = nlohmann::json::array();
    for (const std::optional<double> cost : found.costs) costs.push_back(cost_or_null(cost));
    figures.add("queries", found.costs.size());
    figures.add("unreachable", std::ranges::count(found.costs, std::optional<double>{}));
    if (!stated_lengths.empty()) figures.add("differ_from_stated", count_differences(found, stated_lengths));
    figures.add("costs", costs);
}

app::report run(const arguments& given, app::executor_kind on) {
    check_arguments(given);
    const formats::grid_map map = load_map(given);
    const formats::scenario asked = load_queries(given, map);
    const solution found = search_and_draw(given, on, map, asked.queries);

    const char* status = given.from && !found.costs[0] ? "unreachable" : "ok";
    app::report figures = app::start_report(status, on, found.search_seconds);
    figures.add("prepare_seconds", found.prepare_seconds);
    figures.add("input", input_name(given));
    figures.add("width", map.width);
    figures.add("height", map.height);
    figures.add("neighbours", given.allowed.neighbours);
    figures.add("cut_corners", given.allowed.cut_corners);
    if (given.from)
        add_path(figures, found);
    else
        add_batch(figures, found, asked.stated_lengths);
    return figures;
}

}  // namespace
}  // namespace grids

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    grids::arguments given;
    app::program program{"grid_path", "Shortest paths on a grid map, one or thousands at once."};
    CLI::App& options = program.options();
    CLI::Option* map = options.add_option(
        "MAP", given.map, "A Moving AI map, gzipped or not; - is standard input (default: generated caves)");
    CLI::Option* scenario = options.add_option("SCENARIO", given.scenario, "A Moving AI scenario: queries on that map");
    CLI::Option* from =
        options.add_option("--from", given.from, "Find one path, from this column and row; 0,0 is top left")
            ->type_name("X,Y")
            ->excludes(scenario);
    from->needs(options.add_option("--to", given.to, "The goal of that path")->type_name("X,Y")->needs(from));
    options.add_option("--neighbours", given.allowed.neighbours, "8 (the default) allows diagonal steps")
        ->check(CLI::IsMember({"4", "8"}));
    options.add_flag("--cut-corners", given.allowed.cut_corners,
                     "A diagonal step needs only its target to be passable");
    options.add_option("--side", given.side, "Generate a map of this width and height (default: 512)")
        ->type_name("N")
        ->transform(app::whole_number(grids::shortest_cave_side, grids::longest_cave_side))
        ->excludes(map);
    options.add_option("--queries", given.queries, "Generate this many queries on it (default: 300)")
        ->type_name("N")
        ->transform(app::whole_number<std::size_t>(1, grids::most_generated_queries))
        ->excludes(map, from);
    program.add_output("--png", given.png, "Draw the map and the paths; - is standard output");
    return program.run(argc, argv, [&](app::executor_kind on) { return grids::run(given, on); });
}

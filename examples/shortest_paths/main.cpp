// sssp: shortest paths in a graph file.
#include "common/output_file.hpp"
#include "common/program.hpp"
#include "common/progress.hpp"
#include "formats/numbers.hpp"
#include "formats/read_graph.hpp"
#include "shortest_paths/distances.hpp"
#include "shortest_paths/solve.hpp"
#include "shortest_paths/street_grid.hpp"

#include <iostream>
#include <stdexcept>

namespace app {
namespace {

// Numbers stay text until they are read as a file's are: CLI11 would take 010 for octal.
struct arguments {
    std::optional<std::string> file;
    formats::edge_list_options edge_list;
    std::vector<std::string> sources;
    std::optional<std::string> target;
    std::optional<std::string> cutoff;
    bool undirected = false;
    std::string output;
};

formats::graph load_graph(const arguments& given) {
    if (!given.file) return street_grid(1000);
    const progress reading{"Reading " + *given.file};
    return formats::read_graph(*given.file, given.edge_list);
}

formats::vertex find_vertex(const formats::vertex_numbering& vertices, const std::string& role,
                            const std::string& text) {
    const auto id = formats::parse_whole<formats::vertex_id>(text);
    if (const auto found = id ? vertices.find(*id) : std::nullopt) return *found;
    throw std::runtime_error(role + ' ' + text + " is not in the graph, whose " + std::to_string(vertices.count()) +
                             " vertices have ids from " + std::to_string(vertices.id_of(0)) + " to " +
                             std::to_string(vertices.id_of(vertices.count() - 1)));
}

template <file_weight Distance>
std::optional<Distance> read_cutoff(const std::string& text) {
    const auto real = formats::parse_real(text);
    if (!real || *real < 0) throw std::runtime_error("--cutoff " + formats::quote(text) + " is not a number from 0 up");
    if constexpr (std::integral<Distance>) {
        if (const auto whole = formats::parse_whole<Distance>(text)) return whole;
        if (*real >= 0x1p63) return std::nullopt;  // beyond every distance
    }
    return static_cast<Distance>(*real);
}

template <file_weight Distance>
sssp_query<Distance> make_query(const arguments& given, const formats::vertex_numbering& vertices) {
    sssp_query<Distance> query;
    for (const std::string& source : given.sources) query.sources.push_back(find_vertex(vertices, "source", source));
    if (query.sources.empty()) query.sources = {0};
    if (given.cutoff) query.cutoff = read_cutoff<Distance>(*given.cutoff);
    if (given.target) {
        query.target = find_vertex(vertices, "target", *given.target);
        query.stop_at_target = given.output.empty();
    } else if (!given.file && given.sources.empty() && !given.cutoff) {
        query.target = vertices.count() - 1;  // a trip across the generated city
    }
    return query;
}

std::vector<formats::vertex_id> ids_of(const formats::vertex_numbering& vertices,
                                       const std::vector<formats::vertex>& list) {
    std::vector<formats::vertex_id> ids(list.size());
    std::ranges::transform(list, ids.begin(), [&](formats::vertex v) { return vertices.id_of(v); });
    return ids;
}

template <file_weight Distance>
report answer_query(const arguments& given, const formats::graph& arcs, executor_kind on) {
    const auto query = make_query<Distance>(given, arcs.vertices);
    const auto answer = [&] {
        const progress solving{"Solving"};
        return solve(on, arcs, query);
    }();

    report figures = start_report(answer.status, on, answer.seconds);
    figures.add("input", arcs.format);
    figures.add("vertices", arcs.vertices.count());
    figures.add("arcs", arcs.sources.size());
    figures.add("sources", ids_of(arcs.vertices, query.sources));
    if (query.target) figures.add("target", arcs.vertices.id_of(*query.target));
    if (answer.distances.empty()) {
        if (!given.output.empty())
            std::cerr << given.output << ": not written, as a negative cycle leaves no distances\n";
        return figures;
    }
    add_summary(figures, answer);
    if (query.target) {
        figures.add("distance",
                    answer.path.empty() ? nlohmann::json{} : nlohmann::json(answer.distances[*query.target]));
        figures.add("path", ids_of(arcs.vertices, answer.path));
    }
    if (!given.output.empty())
        write_file(given.output, [&](std::ostream& out) { write_distances(out, arcs.vertices, answer); });
    return figures;
}

report run(const arguments& given, executor_kind on) {
    if (!given.output.empty()) check_output_path(given.output, given.file.value_or(""));
    formats::graph graph = load_graph(given);
    graph.undirected |= given.undirected;
    formats::add_reverse_arcs(graph);
    if (std::holds_alternative<formats::real_weights>(graph.weights)) return answer_query<double>(given, graph, on);
    return answer_query<std::int64_t>(given, graph, on);
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    app::arguments given;
    app::program program{"sssp", "Shortest paths in a graph file, or across a generated city."};
    CLI::App& options = program.options();
    options.add_option("FILE", given.file,
                       "DIMACS, PACE, Matrix Market or an edge list, gzipped or not; - is standard input");
    options.add_option("--source", given.sources, "Start here; repeat for several (default: the lowest id)")
        ->type_name("V")
        ->allow_extra_args(false);
    options.add_option("--target", given.target, "Give the distance and a path to this vertex")->type_name("V");
    options.add_option("--cutoff", given.cutoff, "Leave vertices farther than this unreached")->type_name("D");
    options.add_flag("--undirected", given.undirected, "Let every edge be used both ways");
    program.add_output("--output", given.output, "Write one vertex:distance line a vertex; - is standard output");
    options.add_option("--columns", given.edge_list.columns, "An edge list's columns, by name or by number from 1")
        ->type_name("SOURCE,TARGET[,WEIGHT]")
        ->delimiter(',')
        ->allow_extra_args(false);
    options.add_flag("--decimal-comma", given.edge_list.decimal_comma, "An edge list's weights are written as 0,5");
    return program.run(argc, argv, [&](app::executor_kind on) { return app::run(given, on); });
}

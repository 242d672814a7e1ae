// A libFuzzer target. An input's first line names a reader, and the rest is the file that it reads.
#include "formats/qubo.hpp"
#include "formats/query.hpp"
#include "formats/read_graph.hpp"
#include "formats/scenario.hpp"
#include "formats/tsplib_tour.hpp"
#include "puzzles/layout.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace {

/// The path of a file in memory that holds `content` until the next call.
std::string file_of(std::string_view content) {
    static const int file = memfd_create("input", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, content.data(), content.size(), 0) != std::ssize(content)) std::abort();
    return "/proc/self/fd/" + std::to_string(file);
}

// Each of these asserts what its reader promises to the solvers, which do not check again.

void check_graph_with(std::string_view text, const formats::edge_list_options& options) {
    formats::graph graph = formats::read_graph(file_of(text), options);
    formats::add_reverse_arcs(graph);
    const std::size_t arcs = graph.sources.size();
    assert(graph.targets.size() == arcs);
    std::visit([&](const auto& weights) { assert(weights.size() == arcs); }, graph.weights);
    for (const auto& ends : {graph.sources, graph.targets})
        for (const formats::vertex end : ends) assert(graph.vertices.find(graph.vertices.id_of(end)) == end);
}

void check_graph(std::string_view text) { check_graph_with(text, {}); }
void check_columns(std::string_view text) { check_graph_with(text, {{"a", "2", "w"}, true}); }

void check_query(std::string_view text) {
    const formats::query query = formats::read_query(file_of(text));
    assert(!query.names.empty() && query.names.size() <= 64 && query.rows.size() == query.names.size());
    for (const auto& [relations, selectivity] : query.predicates)
        assert(relations >> (query.names.size() - 1) <= 1 && selectivity >= 0 && selectivity <= 1);
}

void check_tsplib(std::string_view text) {
    const formats::tsp_instance instance = formats::read_tsplib(file_of(text));
    const std::size_t cities = instance.size();
    assert(cities > 0 && (instance.display.empty() || instance.display.size() == cities));
    assert(instance.metric == formats::tsp_metric::matrix ? instance.matrix.size() == cities * cities
                                                          : instance.points.size() == cities);
    assert(std::ranges::all_of(instance.matrix, [](std::int32_t weight) { return weight >= 0; }));
}

void check_tour(std::string_view text) {
    formats::tsp_instance instance;
    instance.numbers = {1, 2, 3, 7};
    const std::vector<int> tour = formats::read_tour(file_of(text), instance, text.size() % 2 == 0);
    assert(std::ranges::is_permutation(tour, std::array{0, 1, 2, 3}) && tour[0] == 0);
}

void check_qubo(std::string_view text) {
    const formats::qubo_model model = formats::read_qubo(file_of(text));
    assert(model.size() > 0 && model.size() <= formats::qubo_model::most_variables);
    std::visit(
        [&](const auto& coefficients) {
            assert(coefficients.size() == model.size() * model.size());
            assert(std::ranges::all_of(coefficients, [](auto each) { return std::isfinite(each); }));
        },
        model.coefficients);
}

void check_map(std::string_view text) {
    const formats::grid_map map = formats::read_grid_map(file_of(text));
    assert(map.letters.size() == map.index_of({0, map.height}));
}

void check_scenario(std::string_view text) {
    const formats::grid_map map{3, 2, "..@.TW"};
    const formats::scenario scenario = formats::read_scenario(file_of(text), map);
    assert(scenario.stated_lengths.size() == scenario.queries.size());
    for (const auto& [start, goal] : scenario.queries)
        assert(map.letter_at(start) != '@' && map.letter_at(goal) != '@');
}

void check_puzzle(std::string_view text) {
    puzzles::layout tiles;
    try {
        tiles = puzzles::parse_layout(text, "the board");
    } catch (const std::runtime_error& error) {
        throw formats::error(error.what());
    }
    assert(std::ranges::is_permutation(tiles, puzzles::ordered_layout(puzzles::side_of(tiles))));
}

struct reader {
    const char* first_line;
    void (*check)(std::string_view text);
    std::size_t accepted = 0;
    std::size_t refused = 0;
};

reader readers[] = {{"graph\n", check_graph},   {"columns\n", check_columns},   {"query\n", check_query},
                    {"tsplib\n", check_tsplib}, {"tour\n", check_tour},         {"qubo\n", check_qubo},
                    {"map\n", check_map},       {"scenario\n", check_scenario}, {"puzzle\n", check_puzzle}};

[[gnu::destructor]] void print_counts() {
    for (const reader& each : readers)
        std::printf("%9zu accepted %9zu refused  %s", each.accepted, each.refused, each.first_line);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input{reinterpret_cast<const char*>(data), size};
    for (reader& each : readers) {
        if (!input.starts_with(each.first_line)) continue;
        try {
            each.check(input.substr(std::strlen(each.first_line)));
            ++each.accepted;
        } catch (const formats::error& error) {  // any other exception is a finding
            const std::string_view message = error.what();
            assert(message.size() < 400);
            assert(std::ranges::none_of(message, [](unsigned char c) { return c < ' ' && c != '\t'; }));
            ++each.refused;
        }
        return 0;
    }
    return -1;  // keeps it out of the corpus
}

#include "formats/graph_builder.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"

#include <algorithm>

namespace formats {
namespace {

double read_real_weight(const line_reader& lines, std::string_view field) {
    if (field.empty()) lines.fail("the weight is missing");
    if (field.find(',') != std::string_view::npos)
        lines.fail("weight " + quote(field) +
                   " has a comma: remove thousands separators; an edge list with decimal commas needs --decimal-comma");
    const auto weight = parse_real(field);
    if (!weight) lines.fail("weight " + quote(field) + " is not a finite number in the range of a double");
    if (field.find_first_of(".eE") == std::string_view::npos)
        lines.fail("weight " + quote(field) + " is too large for a signed 64-bit whole number");
    return *weight;
}

}  // namespace

void add_weight(graph& edges, const line_reader& lines, std::string_view field) {
    auto* wholes = std::get_if<whole_weights>(&edges.weights);
    const auto whole = parse_whole<std::int64_t>(field);
    if (whole && wholes) {
        wholes->push_back(*whole);
        return;
    }
    const double weight = whole ? static_cast<double>(*whole) : read_real_weight(lines, field);
    if (wholes) {
        real_weights reals;
        reals.reserve(wholes->capacity());
        reals.assign(wholes->begin(), wholes->end());
        edges.weights = std::move(reals);
    }
    std::get<real_weights>(edges.weights).push_back(weight);
}

void default_to_unit_weights(graph& edges) {
    if (auto* wholes = std::get_if<whole_weights>(&edges.weights)) wholes->resize(edges.sources.size(), 1);
}

graph_builder::graph_builder(const line_reader& lines, std::string_view vertex_count, std::string_view edge_count)
    : lines_(lines), header_line_(lines.line_number()),
      declared_edges_(read_unsigned(lines, edge_count, "edge count")) {
    const std::uint64_t count = read_unsigned(lines, vertex_count, "vertex count");
    if (count == 0) lines.fail("the graph has no vertices");
    if (count > most_vertices) lines.fail(std::to_string(count) + " vertices are more than the limit of 2^31 - 1");
    if (count > most_isolated_vertices && (count - most_isolated_vertices + 1) / 2 > declared_edges_)
        lines.fail("the header declares " + std::to_string(count) + " vertices for " + std::to_string(declared_edges_) +
                   " edges, and the limit is twice the edges plus 2^26");
    edges_.vertices = vertex_numbering{static_cast<vertex>(count)};

    constexpr std::uint64_t shortest_line = std::string_view{"1 2\n"}.size();
    // Twice, so that reverse arcs need no move. Pages that stay untouched cost nothing.
    const std::uint64_t room = 2 * std::min(declared_edges_, lines.stored_bytes() / shortest_line);
    edges_.sources.reserve(room);
    edges_.targets.reserve(room);
    std::get<whole_weights>(edges_.weights).reserve(room);
}

vertex graph_builder::read_vertex(std::string_view field) const {
    const vertex_id id = read_unsigned(lines_, field, "vertex");
    if (id == 0 || id > edges_.vertices.count())
        lines_.fail("vertex " + std::to_string(id) + " is out of range: the header declares 1 to " +
                    std::to_string(edges_.vertices.count()));
    return static_cast<vertex>(id - 1);
}

void graph_builder::add(std::string_view source, std::string_view target) {
    if (edges_.sources.size() == declared_edges_)
        lines_.fail("more edges than the " + std::to_string(declared_edges_) + " that the header declares");
    edges_.sources.push_back(read_vertex(source));
    edges_.targets.push_back(read_vertex(target));
}

void graph_builder::add(std::string_view source, std::string_view target, std::string_view weight) {
    add(source, target);
    add_weight(edges_, lines_, weight);
}

graph graph_builder::finish(std::string format, bool undirected) && {
    if (edges_.sources.size() != declared_edges_)
        lines_.fail_at(header_line_, "the header declares " + std::to_string(declared_edges_) +
                                         " edges, but the file ends after " + std::to_string(edges_.sources.size()));
    default_to_unit_weights(edges_);
    edges_.format = std::move(format);
    edges_.undirected = undirected;
    return std::move(edges_);
}

}  // namespace formats

// Feeding text to the readers.
#pragma once

#include "formats/read_graph.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <concepts>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace test {

/// A temporary file.
class sample_file {
public:
    explicit sample_file(std::string_view content, const std::string& name = "g")
        : path_(std::filesystem::temp_directory_path() / ("cuseek-" + std::to_string(getpid()) + '-' + name)) {
        std::ofstream{path_, std::ios::binary} << content;
    }
    sample_file(const sample_file&) = delete;
    sample_file& operator=(const sample_file&) = delete;
    ~sample_file() { unlink(path_.c_str()); }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

/// The edges as "1>2:7 2>3:0.5", by their ids in the file, and with "-" for ">" if they are undirected.
inline std::string edges_of(const formats::graph& graph) {
    std::ostringstream text;
    for (std::size_t edge = 0; edge < graph.sources.size(); ++edge) {
        text << (edge > 0 ? " " : "") << graph.vertices.id_of(graph.sources[edge]) << (graph.undirected ? '-' : '>')
             << graph.vertices.id_of(graph.targets.at(edge)) << ':';
        std::visit([&](const auto& weights) { text << weights.at(edge); }, graph.weights);
    }
    return text.str();
}

inline formats::graph graph_in(std::string_view content) { return formats::read_graph(sample_file{content}.path()); }

/// What `describe` makes of the file's path, or else the error after that path: ":LINE: cause" or ": cause".
std::string text_or_error(const sample_file& file, std::invocable<std::string> auto describe) {
    try {
        return describe(file.path());
    } catch (const formats::error& error) {
        const std::string message = error.what();
        REQUIRE(message.starts_with(file.path()));
        return message.substr(file.path().size());
    }
}

/// The edges that are read from the file, or else the error.
inline std::string reading(const sample_file& file, const formats::edge_list_options& options = {}) {
    return text_or_error(file, [&](const std::string& path) { return edges_of(formats::read_graph(path, options)); });
}

inline std::string reading(std::string_view content, const formats::edge_list_options& options = {}) {
    return reading(sample_file{content}, options);
}

}  // namespace test

/// Checks that the error for `content` starts with `expected`.
#define CHECK_REFUSED(content, expected)                                                                               \
    CHECK(test::reading(content).substr(0, std::string_view{expected}.size()) == (expected))

// The boundary between the sssp program and the library, so that nvcc compiles as little as possible.
#pragma once

#include "common/executor.hpp"
#include "formats/graph.hpp"

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace app {

template <class T>
concept file_weight = std::same_as<T, std::int64_t> || std::same_as<T, double>;

template <file_weight Distance>
struct sssp_query {
    std::vector<formats::vertex> sources;
    std::optional<formats::vertex> target;
    std::optional<Distance> cutoff;
    bool stop_at_target = false;
};

template <file_weight Distance>
struct sssp_answer {
    std::string status;
    double seconds = 0;
    std::vector<Distance> distances;    ///< Empty after a negative cycle.
    Distance unreached{};               ///< The distance that marks an unreached vertex.
    std::vector<formats::vertex> path;  ///< Empty unless a target was reached.
};

/// `arcs` is directed, and its weights are of type Distance.
template <file_weight Distance>
sssp_answer<Distance> solve(executor_kind on, const formats::graph& arcs, const sssp_query<Distance>& query);

}  // namespace app

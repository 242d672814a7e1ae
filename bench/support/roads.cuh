#pragma once

#include "formats/read_graph.hpp"
#include "graphs.cuh"
#include "options.hpp"

#include <catch2/catch_test_macros.hpp>

#include <filesystem>

namespace bench {

/// The roads of the north-eastern USA. Skips the test case if the data folder lacks them.
inline graph road_network(const cuseek::device& gpu) {
    for (const char* name : {"NE.tw.gr", "NE.tw.gr.gz"}) {
        const std::filesystem::path path = data_folder() / "graphs" / name;
        if (!std::filesystem::exists(path)) continue;
        const formats::graph file = formats::read_graph(path);
        return weighted(gpu, file.vertices.count(), file.sources, file.targets);
    }
    SKIP("the data folder has no graphs/NE.tw.gr");
    return {};
}

}  // namespace bench

#pragma once

#include <cuseek/core/executors.cuh>

#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>

#include <concepts>
#include <string>

namespace bench {

/// Skips the test case if there is no GPU.
inline cuseek::device gpu_or_skip() {
    if (!cuseek::device::available()) SKIP("no GPU");
    return {};
}

/// Times `work` and a wait for the stream, after one run to warm up. A name "WORK | BASELINE" marks a baseline.
void measure(const cuseek::device& gpu, std::string name, std::invocable auto work) {
    const auto run = [&] {
        work();
        cuseek::check(cudaGetLastError(), "launch a benchmark");
        gpu.synchronize();
    };
    run();
    BENCHMARK(std::move(name)) { run(); };
}

}  // namespace bench

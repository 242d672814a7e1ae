#pragma once

#include <cuseek/core/executors.cuh>

#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>

#include <chrono>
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

/// For work too slow to repeat a dozen times: up to three samples in about three seconds. The first run warms up,
/// unless it alone takes longer.
void measure_slow(const cuseek::device& gpu, std::string name, std::invocable auto work) {
    using clock = std::chrono::steady_clock;
    Catch::BenchmarkStats<> stats{};
    stats.info.name = std::move(name);
    const auto deadline = clock::now() + std::chrono::seconds{3};
    while (stats.samples.size() < 4 && clock::now() < deadline) {
        const auto start = clock::now();
        work();
        gpu.synchronize();
        stats.samples.emplace_back(clock::now() - start);
    }
    if (stats.samples.size() > 1) stats.samples.erase(stats.samples.begin());
    Catch::getResultCapture().benchmarkEnded(stats);
}

}  // namespace bench

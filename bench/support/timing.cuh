#pragma once

#include <cuseek/core/executors.cuh>

#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>

#include <chrono>
#include <concepts>
#include <string>
#include <vector>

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

/// Reports times, in seconds, that the caller has taken.
inline void record(std::string name, const std::vector<double>& times) {
    Catch::BenchmarkStats<> stats{};
    stats.info.name = std::move(name);
    for (const double seconds : times) stats.samples.emplace_back(std::chrono::duration<double>(seconds));
    Catch::getResultCapture().benchmarkEnded(stats);
}

/// For work too slow to repeat a dozen times: up to three samples in about two seconds. The first run warms up,
/// unless it alone takes longer.
void measure_slow(const cuseek::device& gpu, std::string name, std::invocable auto work) {
    using clock = std::chrono::steady_clock;
    std::vector<double> times;
    const auto deadline = clock::now() + std::chrono::seconds{2};
    while (times.size() < 4 && clock::now() < deadline) {
        const auto start = clock::now();
        work();
        gpu.synchronize();
        times.push_back(std::chrono::duration<double>(clock::now() - start).count());
    }
    if (times.size() > 1) times.erase(times.begin());
    record(std::move(name), times);
}

}  // namespace bench

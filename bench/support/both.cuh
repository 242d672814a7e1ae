// Times calls on both executors at three sizes, to show how each grows and where the GPU overtakes the host.
#pragma once

#include "support/timing.cuh"

#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/hash.cuh>

#include <catch2/matchers/catch_matchers_vector.hpp>

#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace bench {

/// The times of each call by size, so that the table has a call's sizes together.
using call_times = std::map<std::string, std::vector<std::pair<std::string, std::vector<double>>>>;

/// One executor's run at one size.
template <cuseek::executor Executor>
struct trial {
    static constexpr bool is_host = std::same_as<Executor, cuseek::host>;

    const Executor& on;
    std::string size;
    call_times& rows;
    std::vector<double> answers = {};

    /// Returns the last result, of up to ten runs in a tenth of a second. The first warms up, unless it takes the host
    /// that long.
    auto time(const std::string& call, std::invocable auto work) {
        using clock = std::chrono::steady_clock;
        auto& times = rows[call].emplace_back(size + (is_host ? " | cuseek::host" : ""), 0).second;
        const auto deadline = clock::now() + std::chrono::milliseconds{100};
        for (int run = 0;; ++run) {
            const auto start = clock::now();
            const auto is_last = [&] {
                on.synchronize();
                const auto end = clock::now();
                if (run > 0 || (is_host && end > deadline))
                    times.push_back(std::chrono::duration<double>(end - start).count());
                return !times.empty() && (run == 9 || end > deadline);
            };
            if constexpr (std::is_void_v<decltype(work())>) {
                work();
                if (is_last()) return;
            } else {
                auto result = work();
                if (is_last()) return result;
            }
        }
    }

    /// The executors must agree on this, up to rounding.
    void answer(double value) { answers.push_back(value); }

    /// They must agree exactly on a number from each item, in host memory.
    template <class Part = std::identity>
    void answer_each(const cuseek::contiguous auto& items, Part part = {}) {
        std::uint64_t hash = 0;
        for (const auto& item : items)
            hash =
                cuseek::detail::mix(hash + std::bit_cast<std::uint64_t>(static_cast<double>(std::invoke(part, item))));
        answer(static_cast<std::uint32_t>(hash));
    }
};

/// Calls `work(executor, trial, size)` on the host, and on the GPU if there is one. The sizes are a small one, a usual
/// one, and one of about ten times the usual work.
void on_both(std::array<int, 3> sizes, const std::string& unit, auto work) {
    call_times rows;
    for (const int size : sizes) {
        const std::string name = std::to_string(size) + ' ' + unit;
        CAPTURE(name);
        const auto answers_of = [&]<class Executor>(const Executor& on) {
            trial<Executor> run{on, name, rows};
            work(on, run, size);
            return run.answers;
        };
        const std::vector<double> expected = answers_of(cuseek::host{});
        if (cuseek::device::available())
            CHECK_THAT(answers_of(cuseek::device{}), Catch::Matchers::Approx(expected).epsilon(1e-11));
    }
    for (const auto& [call, by_size] : rows)
        for (const auto& [name, times] : by_size) record(std::string(call).append(", ").append(name), times);
}

}  // namespace bench

// Test cases that are written once and run on an executor.
#pragma once

#include <cuseek/core/executors.cuh>

#include <doctest/doctest.h>

#include <concepts>

namespace test {

template <class T>
concept host_or_device = std::same_as<T, cuseek::host> || std::same_as<T, cuseek::device>;

template <host_or_device Executor>
Executor with_scratch(const cuseek::scratch_options& options) {
    if constexpr (std::same_as<Executor, cuseek::host>) {
        return Executor(options);
    } else {
        return Executor(nullptr, options);
    }
}

}  // namespace test

/// The body sees `executor` and its type `Executor`. It runs as "NAME (host)" and as "NAME (device)".
#define TEST_ON_BOTH(name) TEST_ON_BOTH_AS(name, DOCTEST_ANONYMOUS(test_body_))

/// The body sees `executor`, a cuseek::device. It runs as "NAME (device)".
#define TEST_ON_DEVICE(name) TEST_ON_DEVICE_AS(name, DOCTEST_ANONYMOUS(test_body_))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a string literal and an identifier.
// A namespace for each executor, because doctest may name a case after its line.
#define TEST_REGISTER_ON(where, name, body)                                                                            \
    namespace on_##where {                                                                                             \
        TEST_CASE(name " (" #where ")" * doctest::test_suite(#where)) { body(cuseek::where{}); }                       \
    }

#define TEST_ON_BOTH_AS(name, body)                                                                                    \
    template <test::host_or_device Executor>                                                                           \
    static void body(const Executor&);                                                                                 \
    TEST_REGISTER_ON(host, name, body)                                                                                 \
    TEST_REGISTER_ON(device, name, body)                                                                               \
    template <test::host_or_device Executor>                                                                           \
    static void body([[maybe_unused]] const Executor& executor)

#define TEST_ON_DEVICE_AS(name, body)                                                                                  \
    static void body(const cuseek::device&);                                                                           \
    TEST_REGISTER_ON(device, name, body)                                                                               \
    static void body([[maybe_unused]] const cuseek::device& executor)
// NOLINTEND(bugprone-macro-parentheses)

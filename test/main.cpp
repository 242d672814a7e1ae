// Runs the tests, and ends with the line "N passed, N failed, N skipped".
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "support/gpu.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace {

constexpr const char* device_suite = "device";
constexpr int exit_skipped = 77;  // Meson's code for a skipped test

struct {
    int passed = 0;
    int failed = 0;
    int device_cases_not_run = 0;
} tally;

struct tally_listener : doctest::IReporter {
    explicit tally_listener(const doctest::ContextOptions&) {}

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        ++(stats.testCaseSuccess ? tally.passed : tally.failed);
    }
    void test_case_skipped(const doctest::TestCaseData& test_case) override {
        if (std::string_view{test_case.m_test_suite} == device_suite) ++tally.device_cases_not_run;
    }

    void report_query(const doctest::QueryData&) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats&) override {}
    void test_case_start(const doctest::TestCaseData&) override {}
    void test_case_reenter(const doctest::TestCaseData&) override {}
    void test_case_exception(const doctest::TestCaseException&) override {}
    void subcase_start(const doctest::SubcaseSignature&) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData&) override {}
    void log_message(const doctest::MessageData&) override {}
};

}  // namespace

REGISTER_LISTENER("tally", 1, tally_listener);

int main(int argc, char** argv) {
    const bool has_gpu = test::gpu_available();
    if (!has_gpu && std::getenv("CUSEEK_REQUIRE_GPU")) {
        std::cerr << "CUSEEK_REQUIRE_GPU is set, but there is no usable GPU\n";
        return EXIT_FAILURE;
    }

    doctest::Context context(argc, argv);
    if (!has_gpu) context.addFilter("test-suite-exclude", device_suite);
    const int result = context.run();
    if (context.shouldExit()) return result;

    const int skipped = has_gpu ? 0 : tally.device_cases_not_run;
    std::cout << tally.passed << " passed, " << tally.failed << " failed, " << skipped << " skipped\n";
    if (tally.passed + tally.failed > 0) return result;
    return skipped > 0 ? exit_skipped : EXIT_FAILURE;  // a run of nothing is no success
}

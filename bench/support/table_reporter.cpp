// The default reporter: progress and failures on standard error, one Markdown table on standard output.
// A benchmark named "WORK" is cuseek's, and one named "WORK | NAME" is a baseline for it.
#include <catch2/benchmark/detail/catch_benchmark_stats.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

using nanoseconds = double;

struct baseline {
    std::string name;
    nanoseconds time;
};

struct work {
    std::string name;
    std::optional<nanoseconds> time;
    std::vector<baseline> baselines;
};

nanoseconds median(std::vector<Catch::Benchmark::FDuration> samples) {
    std::ranges::sort(samples);
    return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]).count() / 2;
}

std::string three_digits(double value) {
    const int decimals = (value < 100) + (value < 10) + (value < 1);
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
    return text.data();
}

std::string time_text(nanoseconds time) {
    if (time < 1e6) return three_digits(time / 1e3) + " µs";
    if (time < 1e9) return three_digits(time / 1e6) + " ms";
    return three_digits(time / 1e9) + " s";
}

void print_rows(std::ostream& out, const work& row) {
    const std::string start = "| " + row.name + " | " + (row.time ? time_text(*row.time) : "") + " | ";
    if (row.baselines.empty()) out << start << " |  |  |\n";
    for (const auto& [name, time] : row.baselines) {
        const std::string ratio = row.time ? three_digits(time / *row.time) + "×" : "";
        out << start << name << " | " << time_text(time) << " | " << ratio << " |\n";
    }
}

class table_reporter : public Catch::StreamingReporterBase {
public:
    using StreamingReporterBase::StreamingReporterBase;

    // NOLINTNEXTLINE(readability-identifier-naming): Catch2 looks for this name.
    static std::string getDescription() { return "One Markdown table of cuseek against its baselines"; }

    void noMatchingTestCases(Catch::StringRef filter) override { std::cerr << "Nothing matches " << filter << '\n'; }

    void assertionEnded(const Catch::AssertionStats& stats) override {
        const Catch::AssertionResult& result = stats.assertionResult;
        if (result.getResultType() == Catch::ResultWas::Ok) return;
        std::cerr << result.getSourceInfo() << ": " << currentTestCaseInfo->name << ": ";
        if (result.getResultType() == Catch::ResultWas::ExplicitSkip)
            std::cerr << "skipped";
        else
            std::cerr << (result.isOk() ? "note" : "FAILED");
        if (result.hasExpression()) std::cerr << ": " << result.getExpression();
        if (result.hasExpandedExpression()) std::cerr << ", that is " << result.getExpandedExpression();
        for (const Catch::MessageInfo& info : stats.infoMessages) std::cerr << ": " << info.message;
        std::cerr << '\n';
    }

    void benchmarkFailed(Catch::StringRef error) override { std::cerr << "Benchmark FAILED: " << error << '\n'; }

    void benchmarkEnded(const Catch::BenchmarkStats<>& stats) override {
        constexpr std::string_view separator = " | ";
        const std::string& name = stats.info.name;
        const nanoseconds time = median(stats.samples);
        std::cerr << name << ": " << time_text(time) << '\n';

        const std::size_t split = name.find(separator);
        work& row = row_named(name.substr(0, split));
        if (split == std::string::npos)
            row.time = time;
        else
            row.baselines.push_back({name.substr(split + separator.size()), time});
    }

    void testRunEnded(const Catch::TestRunStats& stats) override {
        StreamingReporterBase::testRunEnded(stats);
        if (!rows_.empty()) {
            m_stream << "| Work | cuseek | Baseline | Baseline time | Ratio |\n| --- | ---: | --- | ---: | ---: |\n";
            for (const work& row : rows_) print_rows(m_stream, row);
        }
        if (const auto failed = stats.totals.testCases.failed) std::cerr << failed << " FAILED\n";
    }

private:
    work& row_named(const std::string& name) {
        const auto found = std::ranges::find(rows_, name, &work::name);
        return found != rows_.end() ? *found : rows_.emplace_back(work{name, {}, {}});
    }

    std::vector<work> rows_;
};

}  // namespace

CATCH_REGISTER_REPORTER("table", table_reporter)

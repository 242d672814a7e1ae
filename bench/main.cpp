// Runs the benchmarks, with defaults that spend little GPU time.
#include "support/options.hpp"

#include <catch2/catch_session.hpp>

#include <cstdlib>
#include <iostream>
#include <string>

namespace {

std::filesystem::path& chosen_data_folder() {
    static std::filesystem::path folder;
    return folder;
}

}  // namespace

const std::filesystem::path& bench::data_folder() { return chosen_data_folder(); }

int main(int argc, char** argv) {
    Catch::Session session;
    Catch::ConfigData& config = session.configData();
    config.benchmarkSamples = 8;
    config.benchmarkNoAnalysis = true;
    config.benchmarkWarmupTime = 1;  // milliseconds

    std::string folder;
    session.cli(session.cli() | Catch::Clara::Opt(folder, "folder")["--data"]("where the public input files are"));
    if (const int error = session.applyCommandLine(argc, argv)) return error;
    if (!folder.empty() && !std::filesystem::is_directory(folder)) {
        std::cerr << folder << ": no such data folder\n";
        return EXIT_FAILURE;
    }
    chosen_data_folder() = folder;

    if (config.reporterSpecifications.empty()) config.reporterSpecifications.push_back({"table", {}, {}, {}});
    return session.run();
}

#pragma once

#include "common/executor.hpp"
#include "common/report.hpp"

#include <CLI/CLI.hpp>

#include <functional>
#include <string>

namespace app {

/// What every example program does: --help, --on, --json, printing the answer, and the exit code.
class program {
public:
    program(const std::string& name, const std::string& description);

    /// For the program's own options.
    CLI::App& options() { return options_; }

    /// Adds an option that names a file to write. If that is "-", the report gives way to standard error.
    CLI::Option* add_output(const std::string& name, std::string& path, const std::string& description);

    /// Parses the arguments, calls `solve` and prints its report. Returns 0 for any answer and 1 for any exception.
    int run(int argc, char** argv, const std::function<report(executor_kind)>& solve);

private:
    CLI::App options_;
    std::string on_;
    bool json_ = false;
    bool stdout_taken_ = false;
};

/// A report with the keys that all programs share.
report start_report(const std::string& status, executor_kind on, double seconds);

}  // namespace app

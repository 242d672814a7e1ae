#include "common/program.hpp"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <new>
#include <stdexcept>

namespace app {
namespace {

executor_kind choose_executor(const std::string& asked) {
    if (asked == "host") return executor_kind::host;
    if (gpu_available()) return executor_kind::device;
    if (asked == "device") throw std::runtime_error("--on device: there is no usable GPU");
    return executor_kind::host;
}

}  // namespace

program::program(const std::string& name, const std::string& description) : options_(description, name) {
    options_.add_option("--on", on_, "Where to solve; by default the GPU if there is one")
        ->transform(CLI::IsMember({"host", "device"}, CLI::ignore_case));
    options_.add_flag("--json", json_, "Print one JSON object");
}

CLI::Option* program::add_output(const std::string& name, std::string& path, const std::string& description) {
    const auto note_stdout = [this](const std::string& value) { stdout_taken_ |= value == "-"; };
    return options_.add_option(name, path, description)->type_name("FILE")->each(note_stdout);
}

int program::run(int argc, char** argv, const std::function<report(executor_kind)>& solve) {
    try {
        options_.parse(argc, argv);
        if (json_ && stdout_taken_) throw std::runtime_error("--json and an output of - both need standard output");
        const executor_kind on = choose_executor(on_);
        const report answer = solve(on);
        if (json_) {
            answer.print_json(std::cout);
        } else {
            if (on_.empty() && on == executor_kind::host) std::cerr << "No usable GPU, so this ran on the host.\n";
            answer.print_text(stdout_taken_ ? std::cerr : std::cout);
        }
        if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
        return EXIT_SUCCESS;
    } catch (const CLI::ParseError& error) {
        return options_.exit(error) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::bad_alloc&) {
        std::cerr << "out of host memory\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return EXIT_FAILURE;
}

report start_report(const std::string& status, executor_kind on, double seconds) {
    report answer;
    answer.add("status", status);
    answer.add("on", on == executor_kind::device ? "device" : "host");
    answer.add("seconds", std::round(seconds * 1e6) / 1e6);
    return answer;
}

}  // namespace app

#include "common/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

namespace app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const std::string& path, int cause = errno) {
    throw std::system_error(cause, std::generic_category(), path + ": cannot write");
}

/// A pipe or a device has no content to keep, and must not be renamed over.
bool is_stream(const std::string& path) { return fs::is_other(path); }

/// The file behind any links, which stay links.
fs::path real_path(const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); }

}  // namespace

void check_output_path(const std::string& output, const std::string& input) {
    if (output == "-" || is_stream(output)) return;
    if (fs::is_directory(output)) fail_to_write(output, EISDIR);
    if (access(real_path(output).parent_path().c_str(), W_OK) != 0) fail_to_write(output);
    if (!fs::exists(output)) return;
    if (access(output.c_str(), W_OK) != 0) fail_to_write(output);
    if (fs::exists(input) && fs::equivalent(input, output))
        throw std::runtime_error(output + ": the output would overwrite the input");
}

void write_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
    const auto write_to = [&](const fs::path& destination) {
        std::ofstream out{destination, std::ios::binary};
        if (!out) fail_to_write(path);
        write(out);
        out.close();
        if (!out) fail_to_write(path);
    };
    if (path == "-") {
        write(std::cout);
    } else if (is_stream(path)) {
        write_to(path);
    } else {
        const fs::path destination = real_path(path);
        const fs::path partial = destination.string() + ".partial-" + std::to_string(getpid());
        try {
            write_to(partial);
            if (fs::exists(destination)) fs::permissions(partial, fs::status(destination).permissions());
            fs::rename(partial, destination);
        } catch (...) {
            unlink(partial.c_str());
            throw;
        }
    }
}

}  // namespace app

#pragma once

#include <functional>
#include <ostream>
#include <string>

namespace app {

/// Throws unless `output` can be written without destroying `input`. Call it before the long work.
void check_output_path(const std::string& output, const std::string& input);

/// Replaces the file only once `write` has finished and all is written. "-" is standard output.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace app

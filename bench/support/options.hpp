#pragma once

#include <filesystem>

namespace bench {

/// The argument of --data: where the public input files are. Empty if it was not given.
const std::filesystem::path& data_folder();

}  // namespace bench

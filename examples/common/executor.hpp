// Where a program solves, for files that nvcc does not compile.
#pragma once

namespace app {

enum class executor_kind { host, device };

bool gpu_available();

}  // namespace app

#pragma once

#include <nvtx3/nvToolsExt.h>

namespace cuseek::detail {

/// Shows a call as a range in a profiler.
class trace {
public:
    explicit trace(const char* name) { nvtxRangePushA(name); }
    ~trace() { nvtxRangePop(); }
    trace(const trace&) = delete;
    trace& operator=(const trace&) = delete;
};

}  // namespace cuseek::detail

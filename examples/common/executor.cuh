#pragma once

#include "common/executor.hpp"

#include <cuseek/core/executors.cuh>

#include <concepts>

namespace app {

/// Calls `work` with an executor of the given kind.
template <class Work>
    requires std::invocable<Work, cuseek::host> && std::invocable<Work, cuseek::device>
auto with_executor(executor_kind kind, Work work, const cuseek::scratch_options& scratch = {}) {
    return kind == executor_kind::device ? work(cuseek::device(nullptr, scratch)) : work(cuseek::host(scratch));
}

}  // namespace app

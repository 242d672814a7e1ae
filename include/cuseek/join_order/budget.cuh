// What one pass of a search may take.
#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/join_order/query.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>

namespace cuseek::detail::joins {

struct budget {
    std::size_t sets;
    double work;
};

template <executor Executor>
budget budget_of(const join_options& options) {
    using namespace join_tuning;
    constexpr bool on_gpu = std::same_as<Executor, device>;
    return {
        std::clamp<std::size_t>(options.max_sets.value_or(on_gpu ? device_sets : host_sets), max_relations, most_sets),
        options.max_work.value_or(on_gpu ? device_work : host_work)};
}

}  // namespace cuseek::detail::joins

// Conversions to compressed sparse rows. See docs/shortest_paths.md.
#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/graph_check.cuh>
#include <cuseek/detail/graph_forms.cuh>

#include <cstdint>

namespace cuseek {

/// Owns `offsets`, `targets` and `weights` in an executor's memory; `view()` is their `csr_view`.
template <arc_offset Offset, cost Weight>
using csr = detail::owned_rows<Offset, Weight>;

/// The same arcs in rows, in their old order within each. Blocks to check the input; the result is stream-ordered.
template <arc_offset Offset = std::uint32_t, graph_view Graph>
csr<Offset, typename Graph::weight_type> to_csr(const executor auto& on, const Graph& graph) {
    detail::check_structure(on, graph);
    return detail::make_rows<Offset>(on, detail::list_arcs(on, graph).view);
}

/// `to_csr` with every arc turned round.
template <arc_offset Offset = std::uint32_t, graph_view Graph>
csr<Offset, typename Graph::weight_type> transpose(const executor auto& on, const Graph& graph) {
    detail::check_structure(on, graph);
    return detail::make_rows<Offset>(on, detail::reversed(detail::list_arcs(on, graph).view));
}

}  // namespace cuseek

// Chooses a strategy for a graph on the GPU, builds its tables, and launches its queries.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/graph_forms.cuh>
#include <cuseek/sssp/bellman_ford.cuh>
#include <cuseek/sssp/chase.cuh>
#include <cuseek/sssp/finish.cuh>
#include <cuseek/sssp/frontier.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/padded_rows.cuh>
#include <cuseek/sssp/probe.cuh>
#include <cuseek/sssp/shortcuts.cuh>
#include <cuseek/sssp/statistics.cuh>

#include <algorithm>
#include <cstddef>

namespace cuseek::detail::sssp {

template <arc_offset Offset, cost Weight>
class device_plan {
public:
    device_plan(const device& gpu, const rows<Offset, Weight>& graph, const statistics<Weight>& facts,
                prepare_options options)
        : graph_{graph, {}, facts.lightest, facts.heaviest}, typical_weight_(facts.typical_weight()),
          has_long_rows_(facts.longest_row > sssp_tuning::chunk_arcs), strategy_(options.strategy),
          ordinal_(gpu.ordinal()) {
        if (strategy_ == sssp_strategy::automatic) {
            strategy_ = is_wide(gpu, graph, has_long_rows_) ? sssp_strategy::frontier : sssp_strategy::chase;
        }
        if (strategy_ == sssp_strategy::bellman_ford_by_destination) {
            build_transpose(gpu);
            arcs_ = list_arcs(gpu, transposed_.view());
            arcs_.view = reversed(arcs_.view);
        } else if (is_edge_parallel()) {
            arcs_ = list_arcs(gpu, graph);
        } else if (facts.has_negative()) {
            return;  // Bellman-Ford over the pending rows needs no table
        } else if (strategy_ == sssp_strategy::chase) {
            padded_ = pad_rows(gpu, graph);
            if constexpr (std::integral<Weight>) add_shortcuts(gpu, graph, padded_);
        } else if (facts.is_symmetric()) {
            graph_.in = graph;
        } else if (options.many_queries) {
            build_transpose(gpu);
            graph_.in = transposed_.view();
            has_long_rows_ = true;  // not worth a pass to rule out
        }
    }

    [[nodiscard]] sssp_strategy strategy() const { return strategy_; }

    /// Does not block.
    template <cost Distance>
    void solve(const device& gpu, const query<Distance>& asked, sssp_outcome* outcome) const {
        require(gpu.ordinal() == ordinal_, "the graph was prepared on GPU ", ordinal_, ", not ", gpu.ordinal());
        const std::size_t vertices = graph_.out.vertex_count();
        const std::size_t words = cuda::ceil_div(std::max(vertices, padded_.row_count()), std::size_t{word_bits});
        const bool is_double_buffered =
            strategy_ == sssp_strategy::bellman_ford_double_buffered || asked.max_hops != no_hop_limit;

        buffer<Distance> labels(gpu, words * word_bits * (is_double_buffered ? 2 : 1));
        buffer<unsigned> sets(gpu, 2 * words);
        buffer<search_notes<Distance>> notes(gpu, 1);
        buffer<grid_slot> slots = grid_slots(gpu, std::min(sssp_tuning::chase_threads, sssp_tuning::sweep_threads));
        sweep_memory sweep(gpu, vertices, graph_.out.arc_count(), has_long_rows_);
        const vertex_set pending{sets.data(), static_cast<unsigned>(words)};
        const search<Distance> state{asked,       static_cast<vertex>(vertices), labels.data(), pending, notes.data(),
                                     slots.data()};
        Distance* const earlier = labels.data() + (is_double_buffered ? words * word_bits : 0);

        if (is_edge_parallel() || !asked.is_monotone()) {
            run_bellman_ford(gpu, state, earlier, sweep.lists());
        } else if (strategy_ == sssp_strategy::chase) {
            const grid_shape shape{sssp_tuning::chase_threads, padded_.slots.size() / 16, true, 1};
            launch(gpu, chase_kernel<Weight, Distance>, shape, padded_.slots.data(), padded_.width_bits,
                   typical_weight_, state, {sets.data() + words, pending.word_count});
        } else {
            launch(gpu, frontier_kernel<Offset, Weight, Distance>, sweep_shape(graph_.out), graph_, state,
                   sweep.lists());
        }
        launch(gpu, finish_kernel<Offset, Weight, Distance>, sweep_shape(graph_.out),
               {graph_, state, asked.max_hops == no_hop_limit ? state.labels : earlier}, sweep.lists(), outcome);
    }

private:
    [[nodiscard]] bool is_edge_parallel() const {
        return strategy_ != sssp_strategy::chase && strategy_ != sssp_strategy::frontier;
    }

    void build_transpose(const device& gpu) {
        transposed_ = make_rows<Offset>(gpu, reversed(list_arcs(gpu, graph_.out).view));
    }

    template <cost Distance>
    void run_bellman_ford(const device& gpu, const search<Distance>& state, Distance* earlier,
                          sweep_lists lists) const {
        buffer<vertex> parents(gpu, state.seeks_cycles() ? state.vertex_count : 0);
        buffer<link> links(gpu, parents.size());
        round_kind kind = is_edge_parallel() ? round_kind::every_arc : round_kind::pending_rows;
        if (strategy_ == sssp_strategy::bellman_ford_by_destination) kind = round_kind::every_arc_by_destination;
        launch(gpu, bellman_ford_kernel<Offset, Weight, Distance>, sweep_shape(graph_.out),
               {graph_.out, arcs_.view, kind, state, earlier, parents.data(), links.data()}, lists);
    }

    two_way_rows<Offset, Weight> graph_;
    double typical_weight_;
    bool has_long_rows_;
    sssp_strategy strategy_;
    int ordinal_;
    padded_rows<Weight> padded_;
    owned_rows<Offset, Weight> transposed_;
    listed_arcs<Weight> arcs_;
};

}  // namespace cuseek::detail::sssp

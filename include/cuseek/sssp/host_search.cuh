// Shortest paths on the calling thread: Dijkstra's algorithm where it applies, else Bellman-Ford.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/query.cuh>
#include <cuseek/sssp/statistics.cuh>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace cuseek::detail::sssp {

template <arc_offset Offset, cost Weight, cost Distance>
class host_search {
public:
    host_search(const host& cpu, const rows<Offset, Weight>& graph, const query<Distance>& asked)
        : cpu_(cpu), graph_(graph), asked_(asked), labels_(asked.distances), parents_(asked.predecessors),
          vertices_(static_cast<vertex>(graph.vertex_count())) {}

    sssp_outcome run() {
        erase_all();
        const sssp_outcome outcome = search();
        if (!has_distances(outcome.status)) erase_all();
        return outcome;
    }

private:
    using labelled_vertex = std::pair<Distance, vertex>;

    void erase_all() const {
        for (vertex index = 0; index < vertices_; ++index) asked_.erase(index);
    }

    sssp_outcome search() {
        buffer<vertex> own_parents(cpu_, asked_.seeks_cycles() && parents_ == nullptr ? vertices_ : 0);
        if (!own_parents.empty()) std::fill_n(parents_ = own_parents.data(), vertices_, no_vertex);

        std::vector<labelled_vertex> pending;
        for (std::size_t index = 0; index < asked_.sources.size(); ++index) {
            const vertex source = asked_.sources[index];
            if (source >= vertices_) return {status::bad_argument, source};
            if (labels_[source] != 0) pending.emplace_back(0, source);
            labels_[source] = 0;
            if (parents_ != nullptr) parents_[source] = source;
        }
        if (asked_.is_monotone()) {
            dijkstra(std::move(pending));
        } else if (bellman_ford(std::move(pending))) {
            return {status::negative_cycle};
        }
        return finish();
    }

    [[nodiscard]] Distance current_limit() const {
        return asked_.stops_at_target() ? asked_.limit_given(labels_[asked_.target]) : asked_.limit;
    }

    template <std::invocable<vertex> OnImproved>
    void expand(labelled_vertex entry, OnImproved on_improved) {
        const auto [label, from] = entry;
        const Distance limit = current_limit();
        for (std::size_t arc = graph_.offsets[from]; arc < graph_.offsets[from + 1]; ++arc) {
            const vertex to = graph_.targets[arc];
            const Distance offer = asked_.extend(label, graph_.weights[arc]);
            if (offer == infinite<Distance> && !is_missing(graph_.weights[arc])) note_overflow(to);
            if (offer > limit || offer >= labels_[to]) continue;
            labels_[to] = offer;
            if (parents_ != nullptr) parents_[to] = from;
            // A parent that is the vertex itself otherwise marks a source.
            has_negative_loop_ |= to == from;
            on_improved(to);
        }
    }

    void note_overflow(vertex to) {
        overflowed_.resize(vertices_);
        overflowed_[to] = true;
    }

    void dijkstra(std::vector<labelled_vertex> sources) {
        std::priority_queue open(std::greater<>{}, std::move(sources));
        while (!open.empty() && open.top().first <= current_limit()) {
            const labelled_vertex nearest = open.top();
            open.pop();
            if (nearest.first == labels_[nearest.second]) {
                expand(nearest, [&](vertex to) { open.emplace(labels_[to], to); });
            }
        }
    }

    /// Returns whether a negative cycle can be reached.
    bool bellman_ford(std::vector<labelled_vertex> pending) {
        std::vector<bool> is_listed(vertices_);
        std::vector<vertex> improved;
        std::size_t work_since_check = 0;
        for (std::size_t round = 0; round < asked_.max_hops && !pending.empty(); ++round) {
            if (round == vertices_) return true;
            // Labels are taken from the round's start, so round k finds the best paths of k arcs.
            for (const labelled_vertex& entry : pending) {
                expand(entry, [&](vertex to) {
                    if (!is_listed[to]) improved.push_back(to);
                    is_listed[to] = true;
                });
                work_since_check += graph_.degree(entry.second);
            }
            pending.clear();
            for (const vertex to : improved) {
                pending.emplace_back(labels_[to], to);
                is_listed[to] = false;
            }
            improved.clear();
            if (asked_.seeks_cycles() && (work_since_check >= vertices_ || pending.empty())) {
                if (has_negative_loop_ || parents_form_cycle()) return true;
                work_since_check = 0;
            }
        }
        return false;
    }

    /// A cycle of parents is always a negative one.
    [[nodiscard]] bool parents_form_cycle() const {
        std::vector<vertex> walk_of(vertices_, no_vertex);
        for (vertex walk = 0; walk < vertices_; ++walk) {
            vertex at = walk;
            for (; walk_of[at] == no_vertex && parents_[at] != no_vertex && parents_[at] != at; at = parents_[at]) {
                walk_of[at] = walk;
            }
            if (walk_of[at] == walk) return true;
        }
        return false;
    }

    sssp_outcome finish() {
        const Distance limit = current_limit();
        std::size_t reached = 0;
        for (vertex index = 0; index < vertices_; ++index) {
            if (asked_.has_bottomed_out(labels_[index])) return {status::overflow, index};
            if (labels_[index] <= limit) {
                ++reached;
                continue;
            }
            asked_.erase(index);
            if (!overflowed_.empty() && overflowed_[index] && asked_.wants_every_distance(labels_)) {
                return {status::overflow, index};
            }
        }
        return {asked_.status_given(labels_), no_vertex, reached};
    }

    const host& cpu_;
    rows<Offset, Weight> graph_;
    query<Distance> asked_;
    Distance* labels_;
    vertex* parents_;
    vertex vertices_;
    std::vector<bool> overflowed_;
    bool has_negative_loop_ = false;
};

}  // namespace cuseek::detail::sssp

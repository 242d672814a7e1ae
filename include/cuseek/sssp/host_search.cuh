// Shortest paths on the calling thread: Dijkstra's algorithm where it applies, else Bellman-Ford.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/growth.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/query.cuh>
#include <cuseek/sssp/statistics.cuh>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace cuseek::detail::sssp {

template <arc_offset Offset, cost Weight, cost Distance>
class host_search {
public:
    host_search(const host& cpu, const rows<Offset, Weight>& graph, const query<Distance>& asked)
        : cpu_(cpu), graph_(graph), asked_(asked), labels_(asked.distances), parents_(asked.predecessors),
          vertices_(static_cast<vertex>(graph.vertex_count())) {}

    sssp_outcome run() {
        erase_all();
        sssp_outcome outcome{status::out_of_memory};
        fits_in_memory([&] { outcome = search(); });
        if (!has_distances(outcome.status)) erase_all();
        return outcome;
    }

private:
    struct labelled_vertex {
        Distance label;
        vertex id;

        __host__ __device__ bool operator<(const labelled_vertex& other) const { return label < other.label; }
    };

    template <class T>
    [[nodiscard]] buffer<T> for_each_vertex(T value) const {
        buffer<T> values(cpu_, vertices_);
        std::fill_n(values.data(), vertices_, value);
        return values;
    }

    void erase_all() const {
        for (vertex index = 0; index < vertices_; ++index) asked_.erase(index);
    }

    sssp_outcome search() {
        buffer<vertex> own_parents;
        if (asked_.seeks_cycles() && parents_ == nullptr) parents_ = (own_parents = for_each_vertex(no_vertex)).data();

        for (std::size_t index = 0; index < asked_.sources.size(); ++index) {
            const vertex source = asked_.sources[index];
            if (source >= vertices_) return {status::bad_argument, source};
            labels_[source] = 0;
            if (parents_ != nullptr) parents_[source] = source;
        }
        if (asked_.is_monotone()) {
            dijkstra();
        } else if (bellman_ford()) {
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
        if (overflowed_.empty()) overflowed_ = for_each_vertex(false);
        overflowed_.data()[to] = true;
    }

    void dijkstra() {
        growing_heap<labelled_vertex> open(cpu_);
        for (vertex index = 0; index < vertices_; ++index) {
            if (labels_[index] == 0) open.push({0, index});
        }
        for (auto nearest = open.pop(); nearest && nearest->label <= current_limit(); nearest = open.pop()) {
            if (nearest->label == labels_[nearest->id])
                expand(*nearest, [&](vertex to) { open.push({labels_[to], to}); });
        }
    }

    /// Returns whether a negative cycle can be reached.
    bool bellman_ford() {
        buffer<bool> is_listed = for_each_vertex(false);
        buffer<vertex> improved(cpu_, vertices_);
        buffer<labelled_vertex> pending(cpu_, vertices_);
        std::size_t count = 0;
        for (vertex index = 0; index < vertices_; ++index) {
            if (labels_[index] == 0) pending.data()[count++] = {0, index};
        }
        std::size_t work_since_check = 0;
        for (std::size_t round = 0; round < asked_.max_hops && count != 0; ++round) {
            if (round == vertices_) return true;
            // Labels are taken from the round's start, so round k finds the best paths of k arcs.
            for (const labelled_vertex& entry : span_of(pending).first(std::exchange(count, 0))) {
                expand(entry, [&](vertex to) {
                    if (!std::exchange(is_listed.data()[to], true)) improved.data()[count++] = to;
                });
                work_since_check += graph_.degree(entry.id);
            }
            for (std::size_t place = 0; place < count; ++place) {
                const vertex to = improved.data()[place];
                pending.data()[place] = {labels_[to], to};
                is_listed.data()[to] = false;
            }

            if (asked_.seeks_cycles() && (work_since_check >= vertices_ || count == 0)) {
                if (has_negative_loop_ || parents_form_cycle()) return true;
                work_since_check = 0;
            }
        }
        return false;
    }

    /// A cycle of parents is always a negative one.
    [[nodiscard]] bool parents_form_cycle() const {
        buffer<vertex> marks = for_each_vertex(no_vertex);
        vertex* const walk_of = marks.data();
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
            if (!overflowed_.empty() && overflowed_.data()[index] && asked_.wants_every_distance(labels_)) {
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
    buffer<bool> overflowed_;
    bool has_negative_loop_ = false;
};

}  // namespace cuseek::detail::sssp

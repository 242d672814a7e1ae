// Checks queries on the host, and packs their graphs for one copy to the executor.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/join_order/graph.cuh>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace cuseek::detail::joins {

inline std::string describe(relation_set set) {
    std::string text = "relations";
    for (const int relation : members(set)) text += ' ' + std::to_string(relation);
    return text;
}

inline void check_numbers(const join_query& query) {
    const std::size_t size = query.rows.size();
    require(size >= 1 && size <= max_relations, "a query has 1 to ", max_relations, " relations, not ", size);
    for (std::size_t relation = 0; relation < size; ++relation) {
        const double rows = query.rows[relation];
        require(rows >= 0 && std::isfinite(rows), "relation ", relation, " has ", rows, " rows");
    }
    for (std::size_t number = 0; number < query.predicates.size(); ++number) {
        const auto [relations, selectivity] = query.predicates[number];
        const relation_set unknown = relations & ~full_set<relation_set>(static_cast<int>(size));
        require(relations != 0, "predicate ", number, " names no relation");
        require(unknown == 0, "predicate ", number, " names the unknown relation ", cuda::std::countr_zero(unknown));
        require(selectivity >= 0 && selectivity <= 1, "predicate ", number, " has a selectivity of ", selectivity,
                ", outside 0 to 1");
    }
}

/// Merges whatever joins. That never rules out another merge, so it ends with one part if any bushy plan exists.
inline void check_connected(const graph& of) {
    if (of.others.empty() && of.is_connected(of.all())) return;
    std::vector<relation_set> parts;
    for (const int relation : members(of.all())) {
        relation_set grown = only(relation);
        const auto joins_it = [&](relation_set part) { return of.joins(part, grown); };
        for (auto found = parts.end(); (found = std::find_if(parts.begin(), parts.end(), joins_it)) != parts.end();) {
            grown |= *found;
            parts.erase(found);
        }
        parts.push_back(grown);
    }
    if (parts.size() == 1) return;
    throw error(fault::bad_argument, "the query is not connected: without a cross product, nothing joins ",
                describe(parts.front()), " to the rest");
}

/// The relation whose removal leaves the smallest largest part, and among those the one with most neighbours.
inline int choose_pivot(const graph& of) {
    std::pair best{max_relations + 1, 0};
    int pivot = 0;
    for (const int relation : members(of.all())) {
        int largest = 0;
        for (relation_set rest = of.all() ^ only(relation), part = 0; rest != 0; rest ^= part) {
            largest = std::max(largest, cuda::std::popcount(part = of.part_of(rest)));
        }
        const std::pair score{largest, -cuda::std::popcount(of.neighbours[relation])};
        if (score < best) pivot = relation;
        best = std::min(best, score);
    }
    return pivot;
}

/// Owns some graphs and their arrays, as one piece of an executor's memory.
class graph_memory {
public:
    /// Blocks.
    graph_memory(const executor auto& on, span<const join_query> queries, bool cross_products) {
        graphs_.reserve(queries.size());
        for (const join_query& query : queries)
            for_item("query", graphs_.size(), queries.size(), [&] { add(query, cross_products); });

        memory_ = {on, packed_.size() + graphs_.size() * sizeof(graph)};
        const std::byte* next = memory_.data();
        for (graph& each : graphs_) {
            each.neighbours = take<relation_set>(next, each.size);
            each.factors = take<double>(next, static_cast<std::size_t>(each.size) * each.size);
            each.others = {take<join_predicate>(next, each.others.size()), each.others.size()};
        }
        on_executor_ = take<graph>(next, graphs_.size());
        pack(graphs_);
        on.copy_bytes(memory_.data(), packed_.data(), packed_.size());
        on.synchronize();
        packed_ = std::vector<std::byte>();
    }

    [[nodiscard]] std::size_t size() const { return graphs_.size(); }
    const graph& operator[](std::size_t query) const { return graphs_.at(query); }
    [[nodiscard]] const graph* on_executor() const { return on_executor_; }
    [[nodiscard]] std::size_t node_count() const { return node_count_; }
    [[nodiscard]] int most_relations() const { return most_relations_; }

private:
    void add(const join_query& query, bool cross_products) {
        check_numbers(query);
        const std::size_t size = query.rows.size();
        std::vector<relation_set> neighbours(size);
        std::vector<double> factors(size * size, 1);
        std::vector<join_predicate> others;
        fill(query, neighbours.data(), factors.data(), others);

        graph made{static_cast<int>(size), 0, false, neighbours.data(), factors.data(), span_of(others), node_count_};
        if (!cross_products) check_connected(made);
        made.pivot = choose_pivot(made);
        std::size_t degrees = 0;
        for (const relation_set around : neighbours) degrees += cuda::std::popcount(around);
        made.is_dense = cross_products || 4 * degrees > size * size;

        pack(neighbours);
        pack(factors);
        pack(others);
        graphs_.push_back(made);
        node_count_ += nodes_for(made.size);
        most_relations_ = std::max(most_relations_, made.size);
    }

    template <class T>
        requires(sizeof(T) % 8 == 0 && alignof(T) <= 8)
    void pack(const std::vector<T>& items) {
        const auto* const bytes = reinterpret_cast<const std::byte*>(items.data());
        packed_.insert(packed_.end(), bytes, bytes + items.size() * sizeof(T));
    }

    template <class T>
    static const T* take(const std::byte*& next, std::size_t count) {
        return reinterpret_cast<const T*>(std::exchange(next, next + count * sizeof(T)));
    }

    static void fill(const join_query& query, relation_set* neighbours, double* factors,
                     std::vector<join_predicate>& others) {
        const std::size_t size = query.rows.size();
        for (std::size_t relation = 0; relation < size; ++relation)
            factors[relation * (size + 1)] = query.rows[relation];
        for (const join_predicate& predicate : query.predicates) {
            // For a filter on one relation these are the same, and it folds into the rows.
            const int low = cuda::std::countr_zero(predicate.relations);
            const int high = cuda::std::bit_width(predicate.relations) - 1;
            const double folded = factors[low * size + high] * predicate.selectivity;
            const bool would_underflow = folded < std::numeric_limits<double>::min() && predicate.selectivity != 0;
            if (cuda::std::popcount(predicate.relations) > 2 || would_underflow) {
                others.push_back(predicate);
                continue;
            }
            factors[low * size + high] = factors[high * size + low] = folded;
            neighbours[low] |= predicate.relations ^ only(low);
            neighbours[high] |= predicate.relations ^ only(high);
        }
    }

    std::vector<graph> graphs_;
    std::vector<std::byte> packed_;
    buffer<std::byte> memory_;
    const graph* on_executor_ = nullptr;
    std::size_t node_count_ = 0;
    int most_relations_ = 0;
};

}  // namespace cuseek::detail::joins

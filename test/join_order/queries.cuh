// Seeded queries, with their cardinalities on an executor.
#pragma once

#include "models.cuh"
#include "reference.cuh"
#include "support/random.hpp"

#include <cuseek/core/buffer.cuh>

#include <cmath>
#include <concepts>
#include <numeric>
#include <utility>
#include <vector>

namespace test {

/// Odd seeds draw from a few powers of two: plans tie, and the order of multiplying does not change any rows.
inline bool has_exact_rows(unsigned seed) { return seed % 2 != 0; }

/// Connected unless asked otherwise. Some have filters, wide or repeated predicates, and zero rows or selectivities.
inline cuseek::join_query random_query(unsigned seed, unsigned size, bool may_fall_apart = false) {
    random draw(seed);
    const auto power_of_two = [&](int sign) {
        if (seed % 5 == 4 && draw.one_in(size + 2)) return 0.0;
        return std::exp2(sign * (has_exact_rows(seed) ? draw.below(3) : draw.below(10'000) / 1000.0));
    };
    std::vector<unsigned> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (unsigned at = 1; at < size; ++at) std::swap(order[at], order[draw.below(at + 1)]);
    const auto one_of_first = [&](unsigned count) { return relation_set{1} << order[draw.below(count)]; };
    const bool has_wide_predicates = draw.one_in(2);
    const bool is_star = draw.one_in(5);

    cuseek::join_query query;
    const auto add_predicate = [&](relation_set relations, unsigned among) {
        while (has_wide_predicates && draw.one_in(3)) relations |= one_of_first(among);
        query.predicates.push_back({relations, power_of_two(-1)});
    };
    for (unsigned at = 0; at < size; ++at) {
        query.rows.push_back(power_of_two(1));
        if (at == 0 || (may_fall_apart && draw.one_in(4))) continue;
        add_predicate(relation_set{1} << order[at] | one_of_first(is_star ? 1 : at), at);
    }
    for (unsigned extra = draw.below(draw.one_in(4) ? 4 * size : 3); extra > 0; --extra) {
        const relation_set first = one_of_first(size);
        add_predicate(first | one_of_first(size), size);
    }
    return query;
}

/// Without pruning, a search has to hold half of all sets.
inline cuseek::join_query star_query(unsigned size) {
    cuseek::join_query query{{1000}, {}};
    for (unsigned relation = 1; relation < size; ++relation) {
        query.rows.push_back(10 + relation);
        query.predicates.push_back({1 | relation_set{1} << relation, 0.05});
    }
    return query;
}

/// `Source` is `independent_predicates`, or `scattered_rows` as it is or listed in a `cardinality_table`.
template <cuseek::cardinalities Source>
class placed_query {
public:
    placed_query(const cuseek::executor auto& on, cuseek::join_query made, unsigned seed = 0)
        : query(std::move(made)), injected_{seed} {
        if constexpr (std::same_as<Source, scattered_rows>) source = injected_;
        if constexpr (std::same_as<Source, cuseek::cardinality_table>) {
            std::vector<cuseek::set_rows> entries;
            for (relation_set set = 1; set >> query.rows.size() == 0; ++set) entries.push_back({set, injected_(set)});
            entries_ = cuseek::copy_to(on, entries);
            source = {cuseek::span_of(entries_)};
        }
    }

    template <cuseek::cost_model Model>
    [[nodiscard]] reference<Model> reference_for(const cuseek::join_options& options, Model model) const {
        if constexpr (std::same_as<Source, cuseek::independent_predicates>) {
            return {query, options, model, [copy = query](relation_set set) { return independent_rows(copy, set); }};
        } else {
            return {query, options, model, injected_};
        }
    }

    cuseek::join_query query;
    Source source{};

private:
    scattered_rows injected_;
    cuseek::buffer<cuseek::set_rows> entries_;
};

}  // namespace test

// Cost models and sources of cardinalities. The built-in ones use nothing that a caller's own cannot.
#pragma once

#include <cuseek/detail/binary_search.cuh>
#include <cuseek/join_order/query.cuh>

#include <concepts>
#include <cstddef>

namespace cuseek {

struct join_input {
    relation_set set;
    double rows;
    /// Of all the joins below; zero for a single relation.
    double cost;
};

/// Gives the total cost of a join, with those of its inputs, or `infinite` to forbid it.
template <class Model>
concept cost_model = std::copy_constructible<Model> && requires(const Model& model, join_input input, double rows) {
    { model(input, input, rows) } -> std::convertible_to<double>;
};

/// A total is never below an input's cost.
template <class Model>
concept declares_pruning = Model::allows_pruning;

/// The total is `combine(combine(left.cost, right.cost), rows)`, and `combine` is commutative and associative. The
/// model names itself, so that one derived from it does not inherit the promise.
template <class Model>
concept separable = std::same_as<typename Model::separable_model, Model> &&
                    requires(const Model& model, double cost) { model.combine(cost, cost); };

/// The sum of the rows of all joins.
struct cout_model {
    using separable_model = cout_model;
    static constexpr bool allows_pruning = true;

    __host__ __device__ static double combine(double a, double b) { return a + b; }
    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        return combine(combine(left.cost, right.cost), rows);
    }
};

/// The rows of the largest join.
struct cmax_model {
    using separable_model = cmax_model;
    static constexpr bool allows_pruning = true;

    __host__ __device__ static double combine(double a, double b) { return a > b ? a : b; }
    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        return combine(combine(left.cost, right.cost), rows);
    }
};

/// A set has the product of its relations' rows and of the selectivities of the predicates within it.
struct independent_predicates {};

template <class Source>
concept cardinalities = std::same_as<Source, independent_predicates> ||
                        (std::copy_constructible<Source> && requires(const Source& source, relation_set set) {
                            { source(set) } -> std::convertible_to<double>;
                        });

struct set_rows {
    relation_set set;
    double rows;
};

/// Sorted by set, in the executor's memory.
struct cardinality_table {
    array_view<const set_rows> entries;

    /// Negative for a set that is missing.
    __host__ __device__ double operator()(relation_set set) const {
        const std::size_t place =
            detail::first_where(std::size_t{0}, entries.size(), [&](std::size_t at) { return entries[at].set >= set; });
        return place < entries.size() && entries[place].set == set ? entries[place].rows : -1;
    }
};

}  // namespace cuseek

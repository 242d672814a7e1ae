// A query in the form that the searches read: neighbours as masks, and selectivities as a matrix.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/join_order/query.cuh>

#include <cuda/std/bit>
#include <cuda/std/cmath>

namespace cuseek::detail::joins {

__host__ __device__ inline relation_set only(int relation) { return relation_set{1} << relation; }
__host__ __device__ inline bool is_single(relation_set set) { return (set & (set - 1)) == 0; }
__host__ __device__ inline bool contains(relation_set set, relation_set part) { return (part & ~set) == 0; }

__host__ __device__ inline int nodes_for(int relations) { return 2 * relations - 1; }

/// A product that leaves the range of a double only if its result does.
class product {
public:
    __host__ __device__ void times(double factor) {
        if (const double plain = fraction_ * factor; plain > 1e-290 && plain < 1e290) {
            fraction_ = plain;
        } else {
            int own = 0;
            int other = 0;
            fraction_ = cuda::std::frexp(fraction_, &own) * cuda::std::frexp(factor, &other);
            exponent_ += own + other;
        }
    }
    [[nodiscard]] __host__ __device__ double value() const {
        return exponent_ == 0 ? fraction_ : cuda::std::ldexp(fraction_, exponent_);
    }

private:
    double fraction_ = 1;
    int exponent_ = 0;
};

struct graph {
    int size;
    /// A relation that most connected sets contain.
    int pivot;
    /// Whether most sets are connected.
    bool is_dense;
    /// By predicates of two relations.
    const relation_set* neighbours;
    /// `size` squared: those predicates' selectivities, and the relations' rows on the diagonal.
    const double* factors;
    /// The predicates that the matrix cannot hold.
    span<const join_predicate> others;
    /// How many nodes the plans of the queries before it in a batch have.
    std::size_t first_node;

    [[nodiscard]] __host__ __device__ relation_set all() const { return full_set<relation_set>(size); }

    /// A superset of the relations that a predicate joins to `set`.
    [[nodiscard]] __host__ __device__ relation_set reach(relation_set set) const {
        relation_set reached = plain_neighbours(set);
        for (const join_predicate& other : others) reached |= (other.relations & set) != 0 ? other.relations : 0;
        return reached;
    }

    [[nodiscard]] __host__ __device__ bool joins(relation_set a, relation_set b) const {
        for (const join_predicate& other : others) {
            if (spans(other, a, b)) return true;
        }
        return (plain_neighbours(b) & a) != 0;
    }

    /// Two halves of a connected set always join, so this is all that a table of every subset needs to know.
    [[nodiscard]] __host__ __device__ bool is_connected(relation_set set) const { return part_of(set) == set; }

    /// The connected part of a set that holds its lowest relation.
    [[nodiscard]] __host__ __device__ relation_set part_of(relation_set set) const {
        relation_set part = set & (0 - set);
        for (relation_set fresh = part; fresh != 0 && part != set; part |= fresh) {
            relation_set reached = plain_neighbours(fresh);
            for (const join_predicate& other : others) {
                if (contains(set, other.relations) && (other.relations & fresh) != 0) reached |= other.relations;
            }
            fresh = reached & set & ~part;
        }
        return part;
    }

    [[nodiscard]] __host__ __device__ double rows_of(relation_set set) const {
        product rows;
        for (const int relation : members(set)) {
            apply(rows, relation, (neighbours[relation] & set & (only(relation) - 1)) | only(relation));
        }
        for (const join_predicate& other : others) {
            if (contains(set, other.relations)) rows.times(other.selectivity);
        }
        return rows.value();
    }

    /// The same up to rounding, from only the predicates between the two halves.
    [[nodiscard]] __host__ __device__ double rows_of(relation_set a, double a_rows, relation_set b,
                                                     double b_rows) const {
        product rows;
        rows.times(cuda::std::fmin(a_rows, b_rows));
        rows.times(cuda::std::fmax(a_rows, b_rows));
        // The order of the factors must not depend on which half came first.
        const int larger_by = cuda::std::popcount(a) - cuda::std::popcount(b);
        const bool a_is_smaller = larger_by != 0 ? larger_by < 0 : a < b;
        for (const int relation : members(a_is_smaller ? a : b)) {
            apply(rows, relation, neighbours[relation] & (a_is_smaller ? b : a));
        }
        for (const join_predicate& other : others) {
            if (spans(other, a, b)) rows.times(other.selectivity);
        }
        return rows.value();
    }

private:
    [[nodiscard]] __host__ __device__ relation_set plain_neighbours(relation_set set) const {
        relation_set reached = 0;
        for (const int relation : members(set)) reached |= neighbours[relation];
        return reached;
    }

    __host__ __device__ static bool spans(const join_predicate& predicate, relation_set a, relation_set b) {
        return contains(a | b, predicate.relations) && (predicate.relations & a) != 0 && (predicate.relations & b) != 0;
    }

    __host__ __device__ void apply(product& rows, int relation, relation_set partners) const {
        for (const int partner : members(partners)) rows.times(factors[relation * size + partner]);
    }
};

}  // namespace cuseek::detail::joins

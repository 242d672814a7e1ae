// Cost models and cardinalities as a user would write them.
#pragma once

#include <cuseek/detail/hash.cuh>
#include <cuseek/join_order.cuh>

#include <cuda/std/cmath>

#include <cstdint>

namespace test {

using cuseek::infinite;
using cuseek::join_input;
using cuseek::relation_set;

/// Building on the right input is dearer than probing with the left.
struct hash_join_model {
    static constexpr bool allows_pruning = true;

    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        return left.cost + right.cost + left.rows + 2 * right.rows + rows;
    }
};

/// Relation 0 LEFT JOIN relation 1: that comes in on the right, and only once relation 0 is on the left.
struct left_join_model {
    static constexpr bool allows_pruning = true;
    static constexpr relation_set preserved = 1;
    static constexpr relation_set nullable = 2;

    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        if (left.set == nullable || (right.set == nullable && (left.set & preserved) == 0)) return infinite<double>;
        return left.cost + right.cost + rows;
    }
};

/// Rows are a tensor's elements. Each index is in two of the three tensors, hence the root.
struct contraction_model {
    static constexpr bool allows_pruning = true;
    double largest_tensor;

    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        if (rows > largest_tensor) return infinite<double>;
        return left.cost + right.cost + cuda::std::sqrt(left.rows * right.rows * rows);
    }
};

/// Often below an input's cost, so pruning would lose the optimum.
struct cost_product_model {
    __host__ __device__ double operator()(const join_input& left, const join_input& right, double rows) const {
        return (left.cost + 0.25) * (right.cost + 2) * (rows / (1 + rows));
    }
};

/// Whole numbers with no pattern, zero among them. Odd seeds have so few that plans tie.
struct scattered_rows {
    std::uint64_t seed;

    __host__ __device__ double operator()(relation_set set) const {
        using cuseek::detail::mix;
        return static_cast<double>(mix(mix(set) + seed) % (seed % 2 == 0 ? 1000 : 4));
    }
};

}  // namespace test

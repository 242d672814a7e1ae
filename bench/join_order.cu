#include "formats/query.hpp"
#include "support/table.hpp"
#include "support/timing.cuh"

#include <cuseek/join_order.cuh>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using namespace bench;
using cuseek::join_options;
using cuseek::join_plan;
using cuseek::join_query;
using cuseek::relation_set;
using cuseek::detail::mix;

/// Builds on the right input, and probes with the left.
struct hash_join {
    static constexpr bool allows_pruning = true;

    __host__ __device__ double operator()(const cuseek::join_input& left, const cuseek::join_input& right,
                                          double rows) const {
        return left.cost + right.cost + 3 * right.rows + left.rows + rows;
    }
};

namespace {

/// Each query's optimal bushy Cout, from the `expected.tsv` of a folder.
std::map<std::string, double> known_costs(const std::string& folder) {
    std::map<std::string, double> costs;
    for (const auto& row : read_table(folder + "/expected.tsv"))
        costs[row.at("query")] = std::stod(row.at("cout_bushy"));
    return costs;
}

join_query to_query(const formats::query& file) {
    join_query query{file.rows, {}};
    query.rows.resize(file.names.size());
    for (const auto& [relations, selectivity] : file.predicates) query.predicates.push_back({relations, selectivity});
    return query;
}

join_query synthetic(const std::string& name) {
    return to_query(formats::read_query(data_folder() / "queries" / (name + ".txt")));
}

void check_optimal(const join_plan& plan, double expected) {
    CHECK(plan.is_optimal);
    CHECK(std::abs(plan.cost - expected) <= 1e-9 * expected);
}

/// Times a call on the GPU, and returns its plan.
template <class... Arguments>
join_plan time_plan(const cuseek::device& gpu, const std::string& work, const Arguments&... arguments) {
    join_plan plan;
    measure_slow(gpu, "join order, " + work, [&] { plan = cuseek::order_joins(gpu, arguments...); });
    return plan;
}

template <class... Arguments>
void check_beside_host(const cuseek::device& gpu, const std::string& work, const Arguments&... arguments) {
    const join_plan ours = time_plan(gpu, work, arguments...);
    join_plan plain;
    measure_slow(gpu, "join order, " + work + " | cuseek::host",
                 [&] { plain = cuseek::order_joins(cuseek::host{}, arguments...); });
    CHECK(plain.is_optimal);
    check_optimal(ours, plain.cost);
}

/// Uniform from 1 to 2e8 over the size of the set.
struct random_cardinalities {
    int size;
    /// The same query with its relations renumbered, which takes another way through the table to the same cost.
    bool is_rotated = false;

    __host__ __device__ double operator()(relation_set set) const {
        if (is_rotated) set = set >> 5 | (set % 32) << (size - 5);
        return static_cast<double>(1 + ((mix(set) >> 32) * (200'000'000U / cuda::std::popcount(set)) >> 32));
    }
};

/// A random tree and `extra` more joins, with selectivities like those of keys.
join_query random_query(int size, int extra, std::uint64_t seed) {
    join_query query;
    const auto fraction = [&] { return static_cast<double>((seed = mix(seed)) % 1000) / 1000; };
    const auto below = [&](int bound) { return static_cast<int>(fraction() * bound); };
    for (int relation = 0; relation < size; ++relation) query.rows.push_back(std::pow(10, 2 + 4 * fraction()));
    for (int relation = 1; relation < size; ++relation) {
        query.predicates.push_back(
            {1ULL << relation | 1ULL << below(relation), (0.3 + fraction()) / query.rows[relation]});
    }
    while (extra-- > 0) {
        const int first = below(size);
        const int second = below(size);
        query.predicates.push_back({1ULL << first | 1ULL << second, 0.2 + 0.8 * fraction()});
    }
    return query;
}

join_query clique(int size) {
    join_query query{std::vector<double>(size, 1), {}};
    for (int a = 0; a < size; ++a) {
        for (int b = 0; b < a; ++b) query.predicates.push_back({1ULL << a | 1ULL << b});
    }
    return query;
}

}  // namespace

TEST_CASE("join ordering of large queries", "[join]") {
    const cuseek::device gpu = gpu_or_skip();
    const auto known = known_costs("queries");
    for (const std::string name :
         {"star-25", "star-30", "snowflake-30", "snowflake-35", "sparse-25", "sparse-30", "clique-20", "clique-25"}) {
        const join_query query = synthetic(name);
        check_optimal(time_plan(gpu, name, query), known.at(name));
        // Unpruned, one has twice the sets of the default budget, and the other takes seconds.
        if (name == "star-30" || name == "sparse-30") continue;
        check_optimal(time_plan(gpu, name + ", no pruning", query, join_options{.pruning = false}), known.at(name));
    }
}

TEST_CASE("join ordering beside the host", "[join]") {
    const cuseek::device gpu = gpu_or_skip();
    known_costs("queries");
    for (const std::string name :
         {"star-10", "star-20", "star-25", "sparse-15", "sparse-20", "sparse-25", "clique-20", "chain-60"}) {
        check_beside_host(gpu, name + ", single", synthetic(name));
    }
    check_beside_host(gpu, "sparse-20, a hash-join model", synthetic("sparse-20"), hash_join{});
    check_beside_host(gpu, "clique-15, a hash-join model, no pruning", synthetic("clique-15"), hash_join{},
                      cuseek::independent_predicates{}, join_options{.pruning = false});
    check_beside_host(gpu, "fresh tree of 24", random_query(24, 0, 1));
    check_beside_host(gpu, "fresh graph of 22", random_query(22, 6, 2));
}

TEST_CASE("join ordering with injected cardinalities", "[join]") {
    const cuseek::device gpu = gpu_or_skip();
    const auto time_clique = [&](const std::string& work, int size, join_options options, auto model) {
        check_optimal(time_plan(gpu, work, clique(size), model, random_cardinalities{size}, options),
                      cuseek::order_joins(gpu, clique(size), model, random_cardinalities{size, true}, options).cost);
    };
    time_clique("25-clique, injected, no pruning", 25, {.pruning = false}, cuseek::cout_model{});
    time_clique("22-clique, injected, Cmax", 22, {}, cuseek::cmax_model{});
}

TEST_CASE("the Join Order Benchmark as a batch", "[join]") {
    const cuseek::device gpu = gpu_or_skip();
    const auto known = known_costs("queries/job");
    std::vector<join_query> queries;
    std::vector<std::vector<cuseek::set_rows>> tables;
    for (const auto& [name, cost] : known) {
        const formats::query file = formats::read_query(data_folder() / "queries/job" / (name + ".csv"));
        queries.push_back(to_query(file));
        tables.emplace_back();
        for (const auto& [set, rows] : file.cardinalities) tables.back().push_back({set, rows});
    }
    const auto time_batch = [&](const cuseek::executor auto& on, const std::string& work) {
        std::vector<cuseek::buffer<cuseek::set_rows>> placed;
        std::vector<cuseek::cardinality_table> sources;
        sources.reserve(tables.size());
        for (const auto& table : tables) sources.push_back({span_of(placed.emplace_back(copy_to(on, table)))});
        std::vector<join_plan> plans;
        measure(gpu, work, [&] { plans = cuseek::order_joins(on, queries, cuseek::cout_model{}, sources); });
        auto plan = plans.begin();
        for (const auto& [name, cost] : known) check_optimal(*plan++, cost);
    };
    time_batch(gpu, "join order, 113 JOB queries");
    time_batch(cuseek::host{}, "join order, 113 JOB queries | cuseek::host");
}

TEST_CASE("the plans past the budget", "[join]") {
    const cuseek::device gpu = gpu_or_skip();
    std::vector<double> ratios;
    for (const auto& [name, cost] : known_costs("queries")) {
        ratios.push_back(cuseek::order_joins(gpu, synthetic(name), {.max_work = 0}).cost / cost);
        CHECK(ratios.back() > 1 - 1e-9);
    }
    std::sort(ratios.begin(), ratios.end());
    std::cerr << "With no budget, " << ratios.size() << " plans cost a median " << ratios[ratios.size() / 2]
              << " times the optimum, and at most " << ratios.back() << '\n';
}

// Seeded comparisons of join ordering with plain solvers. One file, since each model and source makes its own kernels.
#include "queries.cuh"
#include "support/executors.cuh"
#include "support/reliability.cuh"

#include <limits>
#include <string>

using namespace test;
using cuseek::cardinality_table;
using cuseek::cmax_model;
using cuseek::cout_model;
using cuseek::fault;
using cuseek::independent_predicates;
using cuseek::join_options;
using cuseek::join_plan;
using cuseek::join_query;
using cuseek::join_strategy;
using cuseek::plan_shape;
using cuseek::status;

namespace {

constexpr unsigned most_for_all_trees = 7;
constexpr join_strategy strategies[] = {join_strategy::automatic, join_strategy::frontier, join_strategy::dense};
const join_options plan_spaces[] = {{plan_shape::bushy, false},
                                    {plan_shape::bushy, true},
                                    {plan_shape::left_deep, false},
                                    {plan_shape::left_deep, true}};

bool is_same_plan(const join_plan& a, const join_plan& b) {
    const auto is_same_node = [](const cuseek::plan_node& x, const cuseek::plan_node& y) {
        return x.set == y.set && x.rows == y.rows && x.cost == y.cost && x.left == y.left && x.right == y.right;
    };
    return a.status == b.status && a.is_optimal == b.is_optimal && std::ranges::equal(a.nodes, b.nodes, is_same_node);
}

template <cuseek::cost_model Model>
void check_optimal(const reference<Model>& known, const join_plan& got, double optimum) {
    if (optimum == infinite<double>) {
        REQUIRE(got.status == status::unreachable);
        REQUIRE(got.nodes.empty());
        return;
    }
    known.check_legal(got);
    REQUIRE(got.is_optimal);
    CAPTURE(got.cost);
    CAPTURE(optimum);
    REQUIRE(nearly_equal(got.cost, optimum));
}

void check_ties(const join_plan& got, const plan_table& best) {
    for (const cuseek::plan_node& node : got.nodes) {
        if (node.left >= 0) REQUIRE(got.nodes[node.left].set == best[node.set].left);
    }
}

/// Every way to solve one query. Returns whether it has a plan.
template <cuseek::cardinalities Source, cuseek::cost_model Model>
bool check_query(const cuseek::executor auto& on, Model model, unsigned seed, unsigned size, join_options options) {
    CAPTURE(seed);
    CAPTURE(size);
    CAPTURE(options.shape);
    CAPTURE(options.cross_products);
    const placed_query<Source> drawn(on, random_query(seed, size, options.cross_products), seed);
    const reference<Model> known = drawn.reference_for(options, model);
    const plan_table best = known.subset_dp();
    if (size <= most_for_all_trees) {
        REQUIRE(std::ranges::equal(known.least_of_all_trees(), best, {}, {}, &cuseek::subset_plan::cost));
    }
    const auto solve = [&] { return order_joins(on, drawn.query, model, drawn.source, options); };
    for (const join_strategy strategy : strategies) {
        for (const bool pruning : {true, false}) {
            CAPTURE(strategy);
            CAPTURE(pruning);
            options.strategy = strategy;
            options.pruning = pruning;
            const join_plan got = solve();
            check_optimal(known, got, best.back().cost);
            if (has_exact_rows(seed)) check_ties(got, best);
            if (pruning) REQUIRE(is_same_plan(got, solve()));
        }
    }
    cuseek::buffer<cuseek::subset_plan> table(on, best.size());
    options = {.shape = options.shape, .cross_products = options.cross_products, .table = table};
    check_optimal(known, solve(), best.back().cost);
    known.check_table(cuseek::to_host(on, table), best);
    return best.back().cost != infinite<double>;
}

template <cuseek::cardinalities Source = independent_predicates>
void check_model(const cuseek::executor auto& on, cuseek::cost_model auto model) {
    unsigned planned = 0;
    for (unsigned seed = 0; seed < seeds(70); ++seed) {
        for (const join_options& space : plan_spaces) {
            planned += check_query<Source>(on, model, seed, most_for_all_trees - seed % most_for_all_trees, space);
        }
    }
    CHECK(planned > 0);
    for (unsigned seed = 0; seed < seeds(24); ++seed) {
        const join_options& space = plan_spaces[seed / 2 % 4];
        // With cross products, every one of the 3^n splits of a bushy plan is legal, and slow on the host.
        const unsigned sizes = space.shape == plan_shape::bushy && space.cross_products ? 5 : 8;
        check_query<Source>(on, model, seed, 9 + (seed + seed / 8 * 3) % sizes, space);
    }
}

template <cuseek::cardinalities Source>
std::vector<join_plan> order_without_blocking(const cuseek::executor auto& on, const std::vector<join_query>& queries,
                                              cuseek::cost_model auto model, const std::vector<Source>& sources,
                                              const join_options& options) {
    const cuseek::prepared_joins prepared(on, queries, options);
    cuseek::buffer<cuseek::join_outcome> outcomes(on, prepared.size());
    cuseek::buffer<cuseek::plan_node> nodes(on, prepared.node_count());
    order_joins_async(on, prepared, outcomes, nodes, model, copy_to(on, sources));
    const std::vector all_nodes = to_host(on, nodes);
    std::vector<join_plan> plans;
    for (const cuseek::join_outcome& outcome : to_host(on, outcomes)) {
        const cuseek::plan_node* const first = &all_nodes[prepared.first_node(plans.size())];
        const std::size_t count = outcome.status == status::ok ? 2 * queries[plans.size()].rows.size() - 1 : 0;
        plans.push_back({outcome, {first, first + count}});
    }
    return plans;
}

template <cuseek::cardinalities Source>
void check_batch(const cuseek::executor auto& on, cuseek::cost_model auto model) {
    std::vector<placed_query<Source>> placed;
    std::vector<join_query> queries;
    std::vector<Source> sources;
    // The first two stars need a second pass, and the last a search of its own.
    for (unsigned seed = 0; seed <= seeds(60); ++seed) {
        placed.emplace_back(on, seed < 3 ? star_query(11 + 2 * seed + seed / 2) : random_query(seed, 1 + seed * 5 % 11),
                            seed);
        queries.push_back(placed.back().query);
        sources.push_back(placed.back().source);
    }
    for (join_options options : plan_spaces) {
        options.pruning = options.cross_products;
        const std::vector<join_plan> plans = order_joins(on, queries, model, sources, options);
        REQUIRE(plans.size() == queries.size());
        const std::vector<join_plan> at_once = order_without_blocking(on, queries, model, sources, options);
        for (std::size_t at = 0; at < queries.size(); ++at) {
            CAPTURE(at);
            const join_plan alone = order_joins(on, queries[at], model, sources[at], options);
            check_optimal(placed[at].reference_for(options, model), plans[at], alone.cost);
            if (at > 2) check_optimal(placed[at].reference_for(options, model), at_once[at], alone.cost);
        }
    }
}

/// Whether or not the limits let the search finish, the plan is legal and claims no more than is true.
template <cuseek::cost_model Model>
void check_limited(const reference<Model>& known, const join_plan& got, double optimum) {
    known.check_legal(got);
    CHECK((nearly_equal(got.cost, optimum) || (!got.is_optimal && got.cost > optimum)));
}

void check_refused(std::invocable auto call, const std::string& words, fault cause = fault::bad_argument) {
    CAPTURE(words);
    try {
        static_cast<void>(call());
        FAIL_CHECK("it was accepted");
    } catch (const cuseek::error& failure) {
        const std::string message = failure.what();
        CAPTURE(message);
        CHECK(message.find(words) != std::string::npos);
        CHECK(failure.cause() == cause);
    }
}

}  // namespace

TEST_ON_BOTH("join orders are optimal for Cout") { check_model(executor, cout_model{}); }

TEST_ON_BOTH("join orders are optimal for Cmax") { check_model(executor, cmax_model{}); }

TEST_ON_BOTH("join orders are optimal for Cout with a table of cardinalities") {
    check_model<cardinality_table>(executor, cout_model{});
}

TEST_ON_BOTH("join orders are optimal for Cmax with a function for cardinalities") {
    check_model<scattered_rows>(executor, cmax_model{});
}

TEST_ON_BOTH("join orders are optimal for hash joins") { check_model(executor, hash_join_model{}); }

TEST_ON_BOTH("join orders are optimal under a left join's constraint") { check_model(executor, left_join_model{}); }

TEST_ON_BOTH("join orders are optimal for tensor contraction under a cap") {
    check_model<scattered_rows>(executor, contraction_model{700});
}

TEST_ON_BOTH("join orders are optimal for a product of costs") { check_model(executor, cost_product_model{}); }

TEST_ON_BOTH("a batch of join orders agrees with single calls") {
    check_batch<independent_predicates>(executor, left_join_model{});
    check_batch<cardinality_table>(executor, cout_model{});
    CHECK(order_joins(executor, std::vector<join_query>{}).empty());
}

TEST_ON_BOTH("a batch that does not block gives a query that outgrows it a greedy plan") {
    const placed_query<independent_predicates> star(executor, star_query(20));
    const join_options options{.pruning = false};
    const join_plan got =
        order_without_blocking(executor, {star.query}, cout_model{}, std::vector{star.source}, options)[0];
    star.reference_for(options, cout_model{}).check_legal(got);
    CHECK_FALSE(got.is_optimal);
}

TEST_ON_BOTH("thousands of join orders share small teams") {
    std::vector<join_query> queries(seeds(5000));
    for (unsigned seed = 0; seed < queries.size(); ++seed) queries[seed] = random_query(seed % 50, 1 + seed % 10);
    const std::vector<join_plan> plans = order_joins(executor, queries);
    for (std::size_t at = 0; at < queries.size(); ++at)
        REQUIRE(is_same_plan(plans[at], at < 50 ? order_joins(executor, queries[at]) : plans[at - 50]));
}

TEST_ON_DEVICE("a batch of join orders replays from a CUDA graph, with new cardinalities") {
    const own_stream stream;
    const cuseek::device gpu(stream.get());
    const cuseek::prepared_joins prepared(gpu, {star_query(3)});
    std::vector<cuseek::set_rows> rows{{1, 5}, {2, 5}, {3, 7}, {4, 5}, {5, 0}, {7, 10}};
    auto table = copy_to(gpu, rows);
    const auto sources = copy_to(gpu, std::vector{cardinality_table{table}});
    cuseek::buffer<cuseek::join_outcome> outcome(gpu, 1);
    cuseek::buffer<cuseek::plan_node> nodes(gpu, prepared.node_count());
    const captured plan(gpu, [&] { order_joins_async(gpu, prepared, outcome, nodes, cout_model{}, sources); });
    for (const auto& [joined, cost] : {std::pair{1.0, 11.0}, {9.0, 17.0}, {-1.0, infinite<double>}}) {
        rows[4].rows = joined;
        gpu.copy_bytes(table.data(), rows.data(), span_of(table).size_bytes());
        plan.replay();
        CHECK(read(gpu, outcome.data()).status == (joined < 0 ? status::bad_argument : status::ok));
        CHECK(read(gpu, outcome.data()).cost == cost);
    }
}

TEST_ON_BOTH("past its budget, a join order is legal and not marked optimal") {
    for (unsigned seed = 0; seed < seeds(24); ++seed) {
        CAPTURE(seed);
        const unsigned size = seed % 3 == 0 ? 64 : 12;
        const placed_query<independent_predicates> drawn(executor,
                                                         seed < 2 ? star_query(size) : random_query(seed, size));
        join_options options = plan_spaces[seed / 2 % 4];
        options.pruning = false;
        options.strategy = strategies[seed / 3 % 3];
        if (seed % 2 == 0) {
            options.max_work = 10;
        } else {
            options.max_sets = 10;
        }
        const auto known = drawn.reference_for(options, hash_join_model{});
        const join_plan got = order_joins(executor, drawn.query, known.model, {}, options);
        known.check_legal(got);
        if (size == 64 || seed < 2 || options.max_work) CHECK_FALSE(got.is_optimal);
        if (size < 64) check_limited(known, got, known.subset_dp().back().cost);
        CHECK(is_same_plan(got, order_joins(executor, drawn.query, known.model, {}, options)));
    }
}

TEST_ON_BOTH("under tiny memory limits a join order is legal, or there is none") {
    const placed_query<independent_predicates> star(executor, star_query(17));
    const join_options options{.shape = plan_shape::left_deep, .pruning = false};
    const auto known = star.reference_for(options, cout_model{});
    const double optimum = known.subset_dp().back().cost;
    int without_plan = 0;
    int unproven = 0;
    int proven = 0;
    for (std::size_t limit = 100; limit < 100'000'000; limit *= 2) {
        CAPTURE(limit);
        const auto limited = with_scratch<Executor>({.limit = limit});
        const join_plan got = order_joins(limited, star.query, options);
        CHECK(limited.bytes_in_use() == 0);
        if (got.status == status::out_of_memory) {
            CHECK((got.nodes.empty() && !got.is_optimal));
            ++without_plan;
        } else {
            check_limited(known, got, optimum);
            ++(got.is_optimal ? proven : unproven);
        }
    }
    CHECK(without_plan > 0);
    CHECK(unproven > 0);
    CHECK(proven > 0);
}

TEST_ON_BOTH("a bad join query gets an error that names the fault") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const auto check = [&](const join_query& query, const std::string& words) {
        check_refused([&] { return order_joins(executor, query); }, words);
        check_refused([&] { return order_joins(executor, std::vector{star_query(3), query}); }, words);
    };
    check({}, "not 0");
    check({std::vector(65, 1.0), {}}, "not 65");
    check({{1, 1, 1}, {{3, 1}}}, "connected");
    check({{1, 1, 1}, {{7, 1}}}, "connected");
    check({{1, 1}, {{5, 1}}}, "unknown relation 2");
    for (const double selectivity : {-0.1, 1.1, nan}) check({{1, 1}, {{3, selectivity}}}, "selectivity");
    for (const double rows : {-1.0, infinite<double>, nan}) check({{1, rows}, {{3, 1}}}, "relation 1");

    cuseek::buffer<cuseek::subset_plan> table(executor, 7);
    check_refused([&] { return order_joins(executor, star_query(3), {.table = table}); }, "2^3");
}

TEST_ON_BOTH("an error in a batch names its query") {
    const std::vector<cuseek::join_query> queries{{{1}, {}}, {{1, 2}, {}}};
    CHECK_THROWS_WITH(static_cast<void>(cuseek::order_joins(executor, queries)),
                      doctest::Contains("query 1: the query is not connected"));
}

TEST_ON_BOTH("a missing, negative or NaN cardinality is named") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    for (const join_strategy strategy : strategies) {
        CAPTURE(strategy);
        const auto solve_with = [&](cuseek::set_rows entry) {
            const std::vector<cuseek::set_rows> entries{{1, 5}, {2, 5}, {3, 5}, {4, 5}, entry, {7, 5}};
            const auto placed = cuseek::copy_to(executor, entries);
            return order_joins(executor, star_query(3), cout_model{}, cardinality_table{placed},
                               {.strategy = strategy});
        };
        CHECK(solve_with({5, 1}).cost == 6);
        for (const cuseek::set_rows entry : {cuseek::set_rows{6, 1}, {5, -1}, {5, nan}}) {
            check_refused([&] { return solve_with(entry); }, "no valid cardinality for the set 5 (relations 0 2)");
        }
    }
}

TEST_ON_BOTH("a join order overflows only if every plan does") {
    for (const join_strategy strategy : strategies) {
        CAPTURE(strategy);
        const auto solve = [&](const join_query& query) {
            return order_joins(executor, query, {.strategy = strategy});
        };
        CHECK(nearly_equal(solve({{1e200, 1e200, 1e200}, {{3, 1e-200}, {6, 1e-200}}}).cost, 2e200));
        CHECK(nearly_equal(solve({{1e200, 1e200, 1}, {{3, 1}, {6, 1e-200}}}).cost, 1e200));
        check_refused([&] { return solve({{1e200, 1e200}, {{3, 1}}}); }, "overflow", fault::overflow);
        check_refused([&] { return solve({{1e308, 1, 1}, {{3, 1}, {5, 1}}}); }, "overflow", fault::overflow);
    }
}

TEST_ON_DEVICE("join ordering is reliable") {
    const join_query query = random_query(1, 9);
    for (const join_strategy strategy : strategies) {
        check_reliability([&](const cuseek::device& gpu) {
            const join_plan plan = order_joins(gpu, query, {.strategy = strategy});
            return plan.is_optimal ? cost_if(plan.status, plan.cost) : run_cost{};
        });
    }
    const std::vector stars(3, star_query(11));
    check_reliability([&](const cuseek::device& gpu) {
        const join_plan plan = order_joins(gpu, stars, {.pruning = false}).back();
        return plan.is_optimal ? cost_if(plan.status, plan.cost) : run_cost{};
    });
}

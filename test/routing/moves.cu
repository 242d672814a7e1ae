#include "support.cuh"
#include "support/executors.cuh"
#include "support/streams.cuh"

#include <array>
#include <limits>
#include <optional>
#include <tuple>

using namespace cuseek;
using test::tour;

namespace {

std::optional<tour> after_move(tour visits, move_kind kind, int i, int j) {
    const auto cities = static_cast<int>(visits.size());
    if (kind == move_kind::two_opt || kind == move_kind::swap) {
        if (i >= j) return {};
        if (kind == move_kind::swap) std::swap(visits[i], visits[j]);
        if (kind == move_kind::two_opt) std::reverse(visits.begin() + i, visits.begin() + j + 1);
        return visits;
    }
    const int length = std::array{0, 0, 1, 2, 3, 2, 3}.at(static_cast<int>(kind));
    if (i == j || i + length > cities || j + length > cities) return {};
    tour segment(visits.begin() + i, visits.begin() + i + length);
    if (kind == move_kind::reversed_shift_2 || kind == move_kind::reversed_shift_3) std::ranges::reverse(segment);
    visits.erase(visits.begin() + i, visits.begin() + i + length);
    visits.insert(visits.begin() + j, segment.begin(), segment.end());
    return visits;
}

/// In the order that settles ties, each priced by recomputing the tour.
template <class Cost>
std::vector<route_move<Cost>> all_moves(const test::plain_problem<Cost>& plain, const tour& visits,
                                        neighbourhood kinds) {
    std::vector<route_move<Cost>> moves;
    const Cost before = plain.cost(visits);
    const auto cities = static_cast<int>(visits.size());
    for (int kind = 0; kind < 7; ++kind) {
        for (int pair = 0; (static_cast<int>(kinds) >> kind & 1) != 0 && pair < cities * cities; ++pair) {
            const route_move<Cost> move{static_cast<move_kind>(kind), pair / cities, pair % cities};
            if (move.i == 0 || move.j == 0) continue;
            if (const auto after = after_move(visits, move.kind, move.i, move.j))
                moves.push_back({move.kind, move.i, move.j, plain.cost(*after) - before});
        }
    }
    return moves;
}

template <class Cost>
bool is_best_of(const route_move<Cost>& found, const std::vector<route_move<Cost>>& moves, Cost scale) {
    if (moves.empty()) return found == route_move<Cost>{};
    const auto best = std::ranges::min(moves, {}, &route_move<Cost>::delta);
    return std::integral<Cost> ? found == best : test::is_close(found.delta, best.delta, scale);
}

template <class Problem>
struct price_move {
    detail::routing::whole_timeline<Problem> line;
    route_move<typename Problem::cost>* moves;

    __host__ __device__ void operator()(std::size_t index) const {
        auto& [kind, i, j, delta] = moves[index];
        delta = detail::routing::with_splice(kind, i, j, [&](const auto& move) { return line.delta(move); });
    }
};

template <class Problem, class Cost = typename Problem::cost>
void check_every_delta(const auto& on, const Problem& problem, const test::plain_problem<Cost>& plain, tour visits) {
    const auto expected = all_moves(plain, visits, neighbourhood::all);
    const Cost scale = plain.cost(visits);
    detail::routing::tour_set<Problem> tours(on, span(&problem, 1));
    visits.push_back(visits.size());
    on.copy_bytes(tours.orders.data(), visits.data(), visits.size() * sizeof(city));
    buffer<Cost> total(on, 1);
    detail::run_jobs(on, {1}, detail::routing::refresh_job<Problem>{tours.records.data(), total.data()});
    auto unpriced = expected;
    for (auto& move : unpriced) move.delta = infinite<Cost>;
    auto moves = copy_to(on, unpriced);
    detail::for_each(on, moves.size(), price_move<Problem>{tours.on_host[0].line, moves.data()});
    CHECK(std::ranges::equal(to_host(on, moves), expected,
                             [&](const auto& a, const auto& b) { return test::is_close(a.delta, b.delta, scale); }));
}

neighbourhood random_kinds(test::random& draw) {
    using enum neighbourhood;
    return std::array{two_opt, swap, or_opt, two_opt | swap, all}.at(draw.below(5));
}

template <class Metric, std::size_t Axes>
auto distance_by(Metric metric, point<Axes> to) {
    const std::vector<point<Axes>> points{{}, to};
    return coordinates(points, metric).between(points[0], points[1]);
}

struct take_roots {
    double* squares;

    __host__ __device__ void operator()(std::size_t index) const {
        squares[index] = detail::routing::root(squares[index]);
    }
};

}  // namespace

TEST_ON_DEVICE("the GPU's root is the host's, also where a distance is about to round the other way") {
    test::random draw(0);
    std::vector<double> squares{0};
    while (squares.size() < 100'000 * test::seeds(40)) {
        const double boundary = static_cast<double>(draw.bits() >> (24 + draw.below(40))) / 2 + 0.5;
        const double scaled =
            std::ldexp(1 + static_cast<double>(draw.bits()), static_cast<int>(draw.below(1800)) - 900);
        const double near_power = std::ldexp(1.0, static_cast<int>(draw.below(40))) + 0.5 * draw.below(3) - 0.5;
        for (const double square : {boundary * boundary, scaled, near_power * near_power}) {
            squares.insert(squares.end(),
                           {std::nextafter(square, 0), square, std::nextafter(square, infinite<double>)});
        }
    }
    auto roots = copy_to(executor, squares);
    detail::for_each(executor, roots.size(), take_roots{roots.data()});
    CHECK(
        std::ranges::equal(to_host(executor, roots), squares, {}, {}, [](double square) { return std::sqrt(square); }));
}

TEST_CASE("the metrics follow TSPLIB" * doctest::test_suite("host")) {
    CHECK(distance_by(rounded<euclidean>{}, point<2>{1.5, 2}) == 3);
    CHECK(distance_by(rounded<euclidean, rounding::down>{}, point<2>{1.5, 2}) == 2);
    CHECK(distance_by(rounded<euclidean, rounding::up>{}, point<2>{3, 4}) == 5);
    CHECK(distance_by(rounded<euclidean, rounding::up>{}, point<2>{3, 4.01}) == 6);
    CHECK(distance_by(rounded<pseudo_euclidean, rounding::up>{}, point<2>{30, 10}) == 10);
    CHECK(distance_by(rounded<pseudo_euclidean, rounding::up>{}, point<2>{30, 11}) == 11);
    CHECK(distance_by(rounded<manhattan>{}, point<3>{1.3, -1.3, 1}) == 4);
    CHECK(distance_by(rounded<chebyshev>{}, point<3>{1.3, -2.5, 1}) == 3);
    CHECK(distance_by(euclidean{}, point<3>{1, 2, 2}) == 3.0);
}

TEST_ON_BOTH("every move's delta equals recomputing the tour") {
    for (unsigned seed = 0; seed < test::seeds(24); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const std::size_t cities = 1 + seed * 7 % 24;
        const auto check = [&](const auto& problem, const auto& plain) {
            check_every_delta(executor, problem, plain, test::random_tour(draw, cities));
        };
        test::with_each_kind_of_problem(executor, draw, cities, check);
        test::with_plane_latency<std::int64_t>(executor, draw, cities, check);
    }
}

TEST_ON_BOTH("the best move of a batch, overall and by position, is the best of all") {
    for (unsigned seed = 0; seed < test::seeds(20); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const std::size_t cities = 1 + (seed + 1) * 11 % 20;
        const std::size_t count = seed % 2 == 0 ? 1 : 2 * cities;
        test::with_each_kind_of_problem(
            executor, draw, cities, [&]<class Cost>(const auto& problem, const test::plain_problem<Cost>& plain) {
                const prepared_routing prepared(executor, problem);
                const neighbourhood kinds = random_kinds(draw);
                tour all;
                for (std::size_t index = 0; index < count; ++index)
                    std::ranges::copy(test::random_tour(draw, cities), std::back_inserter(all));
                auto tours = copy_to(executor, all);
                buffer<route_move<Cost>> overall(executor, count);
                buffer<route_move<Cost>> by_position(executor, all.size());
                buffer<Cost> costs(executor, count);
                tour_costs_async(executor, prepared, tours, costs);
                best_moves_async(executor, prepared, tours, overall, kinds);
                best_moves_by_position_async(executor, prepared, tours, by_position, kinds);
                apply_moves_async(executor, tours, overall);

                const auto [best, best_from, priced, moved] =
                    std::tuple{to_host(executor, overall), to_host(executor, by_position), to_host(executor, costs),
                               to_host(executor, tours)};
                for (std::size_t index = 0; index < count; ++index) {
                    const tour visits(&all[index * cities], &all[index * cities] + cities);
                    const Cost scale = plain.cost(visits);
                    const auto moves = all_moves(plain, visits, kinds);
                    REQUIRE(test::is_close(priced[index], scale, scale));
                    REQUIRE(is_best_of(best[index], moves, scale));
                    const tour expected =
                        moves.empty()
                            ? visits
                            : after_move(visits, best[index].kind, best[index].i, best[index].j).value_or(tour{});
                    REQUIRE(expected == tour(&moved[index * cities], &moved[index * cities] + cities));
                    for (std::size_t i = 0; i < cities; ++i) {
                        auto from_here = moves;
                        std::erase_if(from_here, [&](const auto& move) { return move.i != static_cast<int>(i); });
                        REQUIRE(is_best_of(best_from[index * cities + i], from_here, scale));
                    }
                }
            });
    }
}

TEST_ON_BOTH("the best 2-opt move of a tour that takes many blocks") {
    for (unsigned seed = 0; seed < test::seeds(3); ++seed) {
        test::random draw(seed);
        const std::size_t cities = 300 + seed;
        test::with_each_kind_of_problem(executor, draw, cities, [&](const auto& problem, const auto& plain) {
            const tour visits = test::random_tour(draw, cities);
            const auto held = copy_to(executor, visits);
            const auto best = best_move(executor, prepared_routing(executor, problem), held, neighbourhood::two_opt);
            CHECK(is_best_of(best, all_moves(plain, visits, neighbourhood::two_opt), plain.cost(visits)));
        });
    }
}

TEST_ON_BOTH("a descent ends at a true local optimum") {
    for (unsigned seed = 0; seed < test::seeds(16); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const std::size_t cities = 1 + (seed + 1) * 37 % 64;
        test::with_each_kind_of_problem(executor, draw, cities, [&](const auto& problem, const auto& plain) {
            const neighbourhood kinds = seed % 2 == 0 ? neighbourhood::all : random_kinds(draw);
            const tour start = test::random_tour(draw, cities);
            auto held = copy_to(executor, start);
            const auto total = descend(executor, prepared_routing(executor, problem), held, kinds).at(0);
            const tour visits = to_host(executor, held);
            REQUIRE(test::is_tour(visits, cities));
            CHECK(test::is_close(total, plain.cost(visits), total));
            CHECK(plain.cost(visits) <= plain.cost(start));
            CHECK(std::ranges::all_of(all_moves(plain, visits, kinds), [&](const auto& move) {
                return move.delta >= 0 || test::is_close<decltype(move.delta)>(move.delta, 0, total);
            }));
        });
    }
}

TEST_ON_DEVICE("a descent by the whole GPU ends at a local optimum") {
    test::random draw(3);
    test::with_plane_latency(executor, draw, 700, [&](const auto& problem, const auto& plain) {
        const prepared_routing prepared(executor, problem);
        auto held = copy_to(executor, test::random_tour(draw, 700));
        const auto total = descend(executor, prepared, held).at(0);
        CHECK(total == plain.cost(to_host(executor, held)));
        CHECK(best_move(executor, prepared, held).delta >= 0);
    });
}

TEST_ON_BOTH("a bad tour or move is refused, and left as it is") {
    test::random draw(1);
    test::with_plane_latency(executor, draw, 4, [&](const auto& problem, const auto& /*plain*/) {
        const prepared_routing prepared(executor, problem);
        for (const tour& bad :
             {tour{1, 0, 2, 3}, tour{0, 1, 1, 3}, tour{0, 1, 2, 4}, tour{0, 1, 2, ~0U}, tour{0, 1, 2}}) {
            auto held = copy_to(executor, bad);
            CHECK_THROWS_AS(static_cast<void>(tour_cost(executor, prepared, held)), error);
            CHECK_THROWS_AS(static_cast<void>(best_move(executor, prepared, held)), error);
            CHECK_THROWS_AS(descend(executor, prepared, held), error);
            CHECK(to_host(executor, held) == bad);
        }
        auto held = copy_to(executor, tour{0, 1, 2, 3});
        CHECK_THROWS_AS(apply_move(executor, held, route_move<double>{move_kind::shift_3, 1, 2}), error);
        CHECK_THROWS_AS(apply_move(executor, held, route_move<double>{move_kind::swap, 0, 2}), error);
        apply_move(executor, held, route_move<double>{move_kind::reversed_shift_2, 1, 2});
        CHECK(to_host(executor, held) == tour{0, 3, 2, 1});
    });
}

TEST_ON_BOTH("a problem with bad numbers is refused by name") {
    const auto refusal = [&](const auto& problem) -> std::string {
        try {
            static_cast<void>(prepared_routing(executor, problem));
        } catch (const error& failure) {
            return failure.what();
        }
        return "";
    };
    const auto for_points = [&](const std::vector<point<2>>& points) {
        const auto held = copy_to(executor, points);
        return refusal(route_problem{coordinates(held, rounded<euclidean>{})});
    };
    CHECK(for_points({}) == doctest::Contains("1 to 1048575 cities"));
    CHECK(for_points({{0, 0}, {1, std::numeric_limits<double>::quiet_NaN()}}) ==
          doctest::Contains("index 1 is not finite"));
    CHECK(for_points({{0, 0}, {2e9, 0}, {-2e9, 0}}) == doctest::Contains("overflow their 32-bit"));
    CHECK(for_points({{0, 0}, {1e300, 0}}) == doctest::Contains("overflow"));

    const auto for_matrix = [&](const std::vector<int>& entries) {
        const auto held = copy_to(executor, entries);
        return refusal(route_problem{matrix_of<symmetric>(2, held), least_length{}});
    };
    CHECK(for_matrix({0, 1, 1}) == doctest::Contains("3 entries for 2 cities"));
    CHECK(for_matrix({0, -1, -1, 0}) == doctest::Contains("0 to 1 is negative"));
    CHECK(for_matrix({0, infinite<int>, infinite<int>, 0}) == doctest::Contains("is infinite"));
    CHECK(for_matrix({0, 1, 2, 0}) == doctest::Contains("differs from the way back"));

    const auto entries = copy_to(executor, std::vector{0, 1000, 2000, 0});
    const auto for_weights = [&](const std::vector<std::int64_t>& weights) {
        const auto held = copy_to(executor, weights);
        return refusal(route_problem{matrix_of(2, entries), weighted_latency<std::int64_t>{held}});
    };
    CHECK(for_weights({1, 2}).empty());
    CHECK(for_weights({1}) == doctest::Contains("1 weights for 2 cities"));
    CHECK(for_weights({1, -2}) == doctest::Contains("index 1 is negative"));
    CHECK(for_weights({1, std::int64_t{1} << 60}) == doctest::Contains("overflow 64 bits"));
}

TEST_ON_DEVICE("a step of descent replays from a CUDA graph") {
    const test::own_stream stream;
    const device gpu(stream.get());
    test::random draw(2);
    test::with_plane_latency(gpu, draw, 40, [&](const auto& problem, const auto& plain) {
        const prepared_routing prepared(gpu, problem);
        tour expected = test::random_tour(draw, 40);
        auto held = copy_to(gpu, expected);
        buffer<route_move<std::int64_t>> move(gpu, 1);
        const test::captured step(gpu, [&] {
            best_moves_async(gpu, prepared, held, move);
            apply_moves_async(gpu, held, move);
        });
        for (int round = 0; round < 3; ++round) {
            step.replay();
            const auto best =
                std::ranges::min(all_moves(plain, expected, neighbourhood::all), {}, &route_move<std::int64_t>::delta);
            expected = after_move(expected, best.kind, best.i, best.j).value_or(tour{});
            CHECK(to_host(gpu, held) == expected);
        }
    });
}

#include "support/random.hpp"

#include <cuseek/core/cost.cuh>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

using cuseek::holds;

static_assert(holds<std::int64_t, std::uint32_t> && holds<double, float> && holds<int, int>);
static_assert(!holds<int, unsigned> && !holds<std::uint64_t, int> && !holds<double, int> &&
              !holds<std::int64_t, float>);

TEST_CASE_TEMPLATE("integer sums stop at the ends of their type", T, int, unsigned, std::int64_t, std::uint64_t) {
    const T ends[] = {cuseek::lowest<T>, cuseek::lowest<T> / 2, 0, 1, cuseek::highest<T> / 2, cuseek::infinite<T>};
    for (const T a : ends) {
        for (const T b : ends) {
            const __int128_t exact = __int128_t{a} + b;
            const auto expected = static_cast<T>(std::clamp<__int128_t>(exact, cuseek::lowest<T>, cuseek::infinite<T>));
            CHECK(cuseek::saturating_add(a, b) == expected);
        }
    }
}

TEST_CASE("a sum rounded up is the least float not below the exact one") {
    test::random draw(1);
    const auto any = [&] {
        return std::ldexp(static_cast<float>(draw.below(1 << 24)) - 8e6F, static_cast<int>(draw.below(20)));
    };
    for (int trial = 0; trial < 5000; ++trial) {
        const float a = any();
        const float b = any();
        const float sum = cuseek::detail::add_rounding_up(a, b);
        CHECK(cuseek::detail::is_rounded_up(a, b) == (double{sum} > double{a} + b));
        CHECK(double{sum} >= double{a} + b);
        CHECK(double{std::nextafter(sum, -cuseek::infinite<float>)} < double{a} + b);
    }
    CHECK(cuseek::detail::add_rounding_up(-3e38F, -3e38F) == cuseek::lowest<float>);
    CHECK(cuseek::detail::add_rounding_up(1.0F, cuseek::infinite<float>) == cuseek::infinite<float>);
}

#include "support/executors.cuh"
#include "support/random.hpp"
#include "support/streams.cuh"

#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/core/buffer.cuh>

#include <cstdint>
#include <numeric>
#include <vector>

using namespace cuseek;
using digits = std::vector<unsigned>;

namespace {

/// The nested loops.
void each_combination(const digits& radices, digits& chosen, const auto& visit) {
    if (chosen.size() == radices.size()) return visit(chosen);
    for (unsigned digit = 0; digit < radices[chosen.size()]; ++digit) {
        chosen.push_back(digit);
        each_combination(radices, chosen, visit);
        chosen.pop_back();
    }
}

std::vector<digits> all_combinations(const digits& radices) {
    std::vector<digits> rows;
    digits chosen;
    each_combination(radices, chosen, [&](const digits& row) { rows.push_back(row); });
    return rows;
}

digits random_radices(test::random& draw, std::size_t most_rows) {
    digits radices;
    for (std::size_t rows = 1, count = 1 + draw.below(24); radices.size() < count;) {
        const unsigned radix = 1 + draw.below(draw.one_in(4) ? 100 : 3);
        rows *= radix;
        if (rows > most_rows) break;
        radices.push_back(radix);
    }
    return radices;
}

/// Fills at a random alignment, between guard cells.
template <class Cell>
void check_table(const auto& on, test::random& draw, const digits& radices, std::uint64_t first,
                 const std::vector<digits>& rows) {
    const std::size_t width = radices.size();
    const std::size_t offset = draw.below(17);
    const table_layout layout = draw.one_in(2) ? table_layout::row_major : table_layout::level_major;
    std::vector<Cell> values;
    std::vector<std::size_t> starts(width);
    if (const unsigned style = draw.below(3); style != 0 && std::ranges::max(radices) < 1000) {
        if (style == 1) std::exclusive_scan(radices.begin(), radices.end(), starts.begin(), 0U);
        values.resize(style == 1 ? starts.back() + radices.back() : std::ranges::max(radices));
        for (Cell& value : values) value = static_cast<Cell>(draw.bits());
    }
    std::vector<Cell> expected(offset + rows.size() * width + 20, 127);
    auto table = copy_to(on, expected);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t level = 0; level < width; ++level) {
            const std::size_t cell =
                layout == table_layout::row_major ? row * width + level : level * rows.size() + row;
            expected[offset + cell] =
                values.empty() ? static_cast<Cell>(rows[row][level]) : values[starts[level] + rows[row][level]];
        }
    }
    const auto held = copy_to(on, values);
    fill_levels(on, make_levels(radices), span_of(table).subspan(offset, rows.size() * width), {layout, first, held});
    CHECK(to_host(on, table) == expected);
}

struct round_trip {
    levels space;
    int* mismatches;

    __host__ __device__ void operator()(std::size_t rank) const {
        unsigned char own[levels::most_levels];
        space.to_digits(rank, own);
        const bool came_back = space.to_rank(own) == rank;
        const bool wrapped = space.advance(own) < 0;
        mismatches[rank] =
            came_back && wrapped == (rank + 1 == space.size()) && space.to_rank(own) == (rank + 1) % space.size() ? 0
                                                                                                                  : 1;
    }
};

}  // namespace

TEST_ON_BOTH("any range of a table equals the nested loops") {
    for (unsigned seed = 0; seed < test::seeds(60); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const digits radices = random_radices(draw, seed % 10 == 0 ? 200'000 : 3000);
        const std::vector<digits> all = all_combinations(radices);
        const unsigned first = draw.one_in(2) ? 0 : draw.below(all.size() + 1);
        const unsigned end = draw.one_in(2) ? all.size() : first + draw.below(all.size() + 1 - first);
        const std::vector<digits> rows(all.begin() + first, all.begin() + end);
        check_table<std::int8_t>(executor, draw, radices, first, rows);
        check_table<std::uint16_t>(executor, draw, radices, first, rows);
        check_table<float>(executor, draw, radices, first, rows);
        check_table<std::uint64_t>(executor, draw, radices, first, rows);
    }
}

TEST_ON_BOTH("ranks near 2^64 and radices near 2^32 do not wrap") {
    test::random draw(1);
    for (const digits& radices :
         {digits{~0U, ~0U}, digits{3, 5, 17, 257, 641, 65537, 6700417}, digits{1, ~0U, 2, 1U << 31}}) {
        const std::uint64_t size = make_levels(radices).size();
        for (const std::uint64_t first : {size - 3000, size / 3 - 1500, std::uint64_t{~0U} - 1500}) {
            std::vector<digits> rows(3000, radices);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                std::uint64_t rank = first + row;
                for (std::size_t level = radices.size(); level-- > 0; rank /= radices[level])
                    rows[row][level] = rank % radices[level];
            }
            for (int repeat = 0; repeat < 3; ++repeat) check_table<std::uint64_t>(executor, draw, radices, first, rows);
        }
    }
}

TEST_ON_BOTH("ranks, digits and the odometer agree") {
    const levels space = make_levels({3, 1, 256, 2});
    buffer<int> mismatches(executor, space.size());
    detail::for_each(executor, space.size(), round_trip{space, mismatches.data()});
    CHECK(to_host(executor, mismatches) == std::vector<int>(1536));
    digits own(4);
    space.to_digits(1023, own.data());
    CHECK(own == digits{1, 0, 255, 1});
    CHECK(space.advance(own.data()) == 0);
}

TEST_ON_BOTH("the edges of a product space are defined or refused") {
    CHECK(make_levels(0, 5).size() == 1);
    CHECK(make_levels(64, 1).size() == 1);
    CHECK(make_levels({1 << 30, 1 << 30, 1 << 30, 0}).size() == 0);
    CHECK_THROWS_WITH(make_levels(64, 2), doctest::Contains("overflow 64 bits"));
    CHECK_THROWS_WITH(make_levels(65, 1), doctest::Contains("0 to 64 levels"));
    CHECK_THROWS_WITH(make_levels({2, -1}), doctest::Contains("level 1"));

    buffer<std::int8_t> none;
    buffer<std::int8_t> six(executor, 6);
    CHECK_NOTHROW(fill_levels(executor, make_levels(0, 5), none));
    CHECK_NOTHROW(fill_levels(executor, make_levels({3, 0}), none));
    CHECK_NOTHROW(fill_levels(executor, make_levels(1, 128), six, {.first = 122}));
    CHECK_THROWS_WITH(fill_levels(executor, make_levels(1, 129), six, {.first = 0}),
                      doctest::Contains("too large for cells"));
    CHECK_THROWS_WITH(fill_levels(executor, make_levels(1, 128), six, {.first = 123}),
                      doctest::Contains("pass the 128"));
    CHECK_THROWS_WITH(fill_levels(executor, make_levels(2, 2), six), doctest::Contains("3 rows for 4"));
    CHECK_THROWS_WITH(fill_levels(executor, make_levels(4, 2), six), doctest::Contains("whole rows"));
    CHECK_THROWS_WITH(fill_levels(executor, make_levels({1, 3}), six, {.values = six}), doctest::Contains("6 values"));
}

TEST_ON_DEVICE("a large table has more than 2^32 cells, and its fill replays from a CUDA graph") {
    const test::own_stream stream;
    const device gpu(stream.get());
    const levels space = make_levels(4, 200);
    buffer<std::uint8_t> table(gpu, std::size_t{4} * 1'100'000'000);
    for (const table_layout layout : {table_layout::level_major, table_layout::row_major}) {
        test::captured(gpu, [&] { fill_levels(gpu, space, table, {layout, 7}); }).replay();
        test::random draw(2);
        for (int sample = 0; sample < 200; ++sample) {
            const std::size_t cell = table.size() - 1 - draw.below(sample % 2 == 0 ? 1000 : 4'000'000'000);
            const bool by_rows = layout == table_layout::row_major;
            const std::size_t rank = 7 + (by_rows ? cell / 4 : cell % 1'100'000'000);
            const std::size_t run = std::array{8'000'000, 40'000, 200, 1}.at(by_rows ? cell % 4 : cell / 1'100'000'000);
            REQUIRE(read(gpu, table.data() + cell) == rank / run % 200);
        }
    }
}

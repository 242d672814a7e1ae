// All combinations of one choice at each of several levels, in depth-first order. See docs/level_fill.md.
//
// Level 0 holds one run of equal digits for each of its choices, and each run is split the same way one level down. So
// the digit at a level is `rank / run % radix`, and no recursion is left for run time.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/std/concepts>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/optional>

namespace cuseek {

using wide_rank = unsigned __int128;

template <class T>
concept rank_type = cuda::std::same_as<T, cuda::std::uint64_t> || cuda::std::same_as<T, wide_rank>;

namespace detail {

/// A GPU divides several times faster at half the width.
template <class Unsigned>
__host__ __device__ constexpr Unsigned quotient(Unsigned dividend, Unsigned divisor) {
    if constexpr (sizeof(Unsigned) > 4) {
        using half = cuda::std::conditional_t<sizeof(Unsigned) == 8, cuda::std::uint32_t, cuda::std::uint64_t>;
        if ((dividend | divisor) >> 8 * sizeof(half) == 0)
            return quotient(static_cast<half>(dividend), static_cast<half>(divisor));
    }
    return dividend / divisor;
}

}  // namespace detail

/// The radices of a product space. With no levels it has one, empty, combination, and with a radix of 0 it has none.
template <rank_type Rank>
class basic_levels {
public:
    static constexpr int most_levels = 8 * sizeof(Rank);

    /// Nothing if there are too many levels, or the product does not fit a `Rank`.
    __host__ __device__ static constexpr cuda::std::optional<basic_levels> make(const unsigned* radices, int count) {
        if (count < 0 || count > most_levels) return {};
        basic_levels made;
        made.count_ = count;
        for (int level = 0; level < count; ++level) {
            made.radices_[level] = radices[level];
            if (made.radices_[level] == 0) made.size_ = 0;
        }
        for (int level = count - 1; level >= 0 && made.size_ != 0; --level) {
            if (made.size_ > ~Rank{0} / made.radices_[level]) return {};
            made.runs_[level] = made.size_;
            made.size_ *= made.radices_[level];
        }
        return made;
    }

    [[nodiscard]] __host__ __device__ constexpr int count() const { return count_; }
    /// The number of combinations.
    [[nodiscard]] __host__ __device__ constexpr Rank size() const { return size_; }
    [[nodiscard]] __host__ __device__ constexpr unsigned radix(int level) const { return radices_[level]; }
    /// How many consecutive ranks share the digits down to this level.
    [[nodiscard]] __host__ __device__ constexpr Rank run(int level) const { return runs_[level]; }

    /// For a rank below `size()`.
    [[nodiscard]] __host__ __device__ constexpr unsigned digit(Rank rank, int level) const {
        const Rank runs = detail::quotient(rank, run(level));
        return static_cast<unsigned>(runs - detail::quotient<Rank>(runs, radix(level)) * radix(level));
    }

    template <cuda::std::integral Digit>
    __host__ __device__ constexpr void to_digits(Rank rank, Digit* digits) const {
        for (int level = 0; level < count_; ++level) {
            const Rank whole = detail::quotient(rank, run(level));
            digits[level] = static_cast<Digit>(whole);
            rank -= whole * run(level);
        }
    }

    template <cuda::std::integral Digit>
    [[nodiscard]] __host__ __device__ constexpr Rank to_rank(const Digit* digits) const {
        Rank rank = 0;
        for (int level = 0; level < count_; ++level) rank += static_cast<unsigned>(digits[level]) * run(level);
        return rank;
    }

    /// The odometer: steps to the next combination, and returns the first level that changed. After the last
    /// combination, the digits are all 0 again and it returns -1.
    template <cuda::std::integral Digit>
    __host__ __device__ constexpr int advance(Digit* digits) const {
        int level = count_ - 1;
        for (; level >= 0 && static_cast<unsigned>(digits[level]) + 1 == radix(level); --level) digits[level] = 0;
        if (level >= 0) ++digits[level];
        return level;
    }

private:
    Rank size_ = 1;
    Rank runs_[most_levels] = {};
    unsigned radices_[most_levels] = {};
    int count_ = 0;
};

using levels = basic_levels<cuda::std::uint64_t>;

enum class table_layout : cuda::std::uint8_t {
    level_major,  ///< A level's digits of all the rows, and then the next level's.
    row_major,    ///< A row's digits of all the levels, and then the next row's.
};

template <class T>
concept table_cell =
    trivially_copyable<T> && cuda::std::default_initializable<T> && 8 % sizeof(T) == 0 && alignof(T) == sizeof(T);

/// Writes each digit as it is.
template <table_cell Cell>
struct plain_digits {
    __host__ __device__ Cell operator()(int /*level*/, unsigned digit) const { return static_cast<Cell>(digit); }
};

namespace detail {

/// One level's digit, as the rank moves on in steps. Only making one divides.
struct level_cursor {
    using rank = cuda::std::uint64_t;

    rank run = 1;
    /// How far into its run the rank is.
    rank offset = 0;
    unsigned radix = 1;
    unsigned digit = 0;

    level_cursor() = default;
    __host__ __device__ level_cursor(const levels& space, int level, rank at)
        : run(space.run(level)), offset(at - quotient(at, run) * run), radix(space.radix(level)),
          digit(space.digit(at, level)) {}

    /// Adds the rank of `step`, in a form in which no sum can wrap.
    __host__ __device__ void advance(rank step_offset, unsigned step_digit) {
        const bool carries = offset >= run - step_offset;
        offset += carries ? step_offset - run : step_offset;
        const unsigned added = step_digit + (carries ? 1 : 0);
        digit += digit >= radix - added ? added - radix : added;
    }

    __host__ __device__ void next() {
        if (++offset != run) return;
        offset = 0;
        digit = digit + 1 == radix ? 0 : digit + 1;
    }
};

/// Cells that one instruction stores.
template <table_cell Cell, int Bytes>
struct alignas(Bytes) cell_pack {
    static constexpr int size = Bytes / sizeof(Cell);
    Cell cells[size];
};

/// An array as aligned packs, and the loose cells before and after them.
template <class Pack>
struct packed_range {
    /// The packs start on a cache line, so that no two warps write to one.
    static constexpr int line_bytes = 128;

    cuda::std::uint64_t head;
    cuda::std::uint64_t packs;
    cuda::std::uint64_t loose;

    template <table_cell Cell>
    __host__ __device__ packed_range(const Cell* cells, cuda::std::uint64_t count) {
        const auto to_boundary = (0 - reinterpret_cast<cuda::std::uintptr_t>(cells)) % line_bytes / sizeof(Cell);
        head = to_boundary < count ? to_boundary : count;
        packs = (count - head) / Pack::size;
        loose = count - packs * Pack::size;
    }

    [[nodiscard]] __host__ __device__ cuda::std::uint64_t loose_cell(cuda::std::uint64_t number) const {
        return number < head ? number : number + packs * Pack::size;
    }
};

template <table_cell Cell, class CellOf>
__host__ __device__ void fill_level(const levels& space, int level, cuda::std::uint64_t first, cuda::std::uint64_t rows,
                                    Cell* cells, share own, const CellOf& cell_of) {
    using pack = cell_pack<Cell, 16>;
    const packed_range<pack> range(cells, rows);
    for (const auto number : indices(0, range.loose, own))
        cells[range.loose_cell(number)] = cell_of(level, space.digit(first + range.loose_cell(number), level));
    if (own.first >= range.packs) return;

    level_cursor at(space, level, first + range.head + own.first * pack::size);
    const level_cursor step(space, level, own.stride * pack::size);
    for (const auto number : indices(0, range.packs, own)) {
        pack made;
        if (at.run - at.offset >= pack::size) {
            const Cell same = cell_of(level, at.digit);
            for (Cell& cell : made.cells) cell = same;
        } else {
            level_cursor within = at;
            for (Cell& cell : made.cells) {
                cell = cell_of(level, within.digit);
                within.next();
            }
        }
        reinterpret_cast<pack*>(cells + range.head)[number] = made;
        at.advance(step.offset, step.digit);
    }
}

/// A task takes packs that are a whole number of rows apart, so each of its cells stays at one level.
template <table_cell Cell, class CellOf>
__host__ __device__ void fill_rows(const levels& space, cuda::std::uint64_t first, cuda::std::uint64_t rows,
                                   Cell* cells, share own, const CellOf& cell_of) {
    // At most eight cursors, which is what fits in registers.
    using pack = cell_pack<Cell, sizeof(Cell) == 1 ? 8 : 16>;
    const auto width = static_cast<cuda::std::uint64_t>(space.count());
    const packed_range<pack> range(cells, rows * width);
    for (const auto number : indices(0, range.loose, own)) {
        const auto cell = range.loose_cell(number);
        const auto level = static_cast<int>(cell % width);
        cells[cell] = cell_of(level, space.digit(first + cell / width, level));
    }

    const auto tasks = own.stride < width ? width : own.stride / width * width;
    for (const auto task : indices(0, tasks < range.packs ? tasks : range.packs, own)) {
        level_cursor at[pack::size];
        level_cursor step[pack::size];
        int level[pack::size];
        for (int index = 0; index < pack::size; ++index) {
            const auto cell = range.head + task * pack::size + index;
            const auto row = quotient(cell, width);
            level[index] = static_cast<int>(cell - row * width);
            at[index] = {space, level[index], first + row};
            step[index] = {space, level[index], tasks / width * pack::size};
        }
        for (const auto number : indices(0, range.packs, {task, tasks})) {
            pack made;
            for (int index = 0; index < pack::size; ++index) {
                made.cells[index] = cell_of(level[index], at[index].digit);
                at[index].advance(step[index].offset, step[index].digit);
            }
            reinterpret_cast<pack*>(cells + range.head)[number] = made;
        }
    }
}

}  // namespace detail

/// Writes a share of the table of `rows` combinations from rank `first`, which must all exist. `cell_of(level, digit)`
/// gives each cell. It has no barrier.
template <table_layout Layout, table_cell Cell, cuda::std::invocable<int, unsigned> CellOf = plain_digits<Cell>>
__host__ __device__ void fill_share(const levels& space, cuda::std::uint64_t first, cuda::std::uint64_t rows,
                                    Cell* table, share own, const CellOf& cell_of = {}) {
    if (rows == 0 || space.count() == 0) return;
    if constexpr (Layout == table_layout::row_major) {
        detail::fill_rows(space, first, rows, table, own, cell_of);
    } else {
        for (int level = 0; level < space.count(); ++level)
            detail::fill_level(space, level, first, rows, table + level * rows, own, cell_of);
    }
}

}  // namespace cuseek

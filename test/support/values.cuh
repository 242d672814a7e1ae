// Awkward values of each type, and the documented order on them, written out plainly.
#pragma once

#include "support/random.hpp"

#include <cuseek/components/ordering.cuh>

#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

namespace test {

/// Of an odd size, with no default constructor, and with a part that its order ignores.
struct tagged {
    __host__ __device__ tagged(short rank_value, short tag_value)
        : rank(rank_value), tag(tag_value), again(tag_value) {}
    bool operator==(const tagged&) const = default;

    short rank;
    short tag;
    short again;
};

struct higher_rank {
    __host__ __device__ bool operator()(const tagged& a, const tagged& b) const { return a.rank > b.rank; }
};

template <class T>
using order_for = std::conditional_t<std::is_same_v<T, tagged>, higher_rank, cuseek::less>;

template <class T>
bool comes_before(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, tagged>) {
        return a.rank > b.rank;
    } else if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
        return a == b ? std::signbit(a) && !std::signbit(b) : a < b;
    } else {
        return a < b;
    }
}

template <class T>
bool is_identical(const T& a, const T& b) {
    if constexpr (std::is_floating_point_v<T>) {
        return !comes_before(a, b) && !comes_before(b, a);
    } else {
        return a == b;
    }
}

/// Each draw keeps to a few of the awkward values, so that any of them can be the minimum, and ties are common.
template <class T>
std::vector<T> awkward_values(random& draw, std::size_t count) {
    std::vector<T> choices;
    for (unsigned added = 0, wanted = 1 + draw.below(draw.one_in(2) ? 3 : 40); added < wanted; ++added) {
        if constexpr (std::is_same_v<T, tagged>) {
            choices.emplace_back(draw.below(4), draw.below(100));
        } else {
            using limits = std::numeric_limits<T>;
            const auto any = static_cast<T>(static_cast<std::int64_t>(draw.bits()));
            const T special[] = {T{0},
                                 static_cast<T>(-T{0}),
                                 limits::max(),
                                 limits::lowest(),
                                 T{1},
                                 limits::infinity(),
                                 limits::quiet_NaN(),
                                 static_cast<T>(-limits::quiet_NaN()),
                                 limits::denorm_min(),
                                 any,
                                 static_cast<T>(any / 2),
                                 static_cast<T>(draw.below(1ULL << 32))};
            choices.push_back(special[draw.below(std::size(special))]);
        }
    }
    std::vector<T> values;
    values.reserve(count);
    while (values.size() < count) values.push_back(choices[draw.below(choices.size())]);
    return values;
}

/// An index that is not an integer.
struct payload {
    int id;
    float extra;
    bool operator==(const payload&) const = default;
};

/// Awkward values, with indices that are in no order.
template <class T, class Index>
std::vector<cuseek::indexed<T, Index>> awkward_items(random& draw, std::size_t count) {
    std::vector<cuseek::indexed<T, Index>> items;
    for (const T& value : awkward_values<T>(draw, count)) {
        if constexpr (std::is_integral_v<Index>) {
            items.push_back({value, static_cast<Index>(draw.bits())});
        } else {
            items.push_back({value, {static_cast<int>(items.size()), 0.5F}});
        }
    }
    return items;
}

template <class T, class Index>
bool comes_before(const cuseek::indexed<T, Index>& a, const cuseek::indexed<T, Index>& b) {
    if constexpr (std::is_integral_v<Index>) {
        if (!comes_before(a.value, b.value) && !comes_before(b.value, a.value)) return a.index < b.index;
    }
    return comes_before(a.value, b.value);
}

template <class T, class Index>
bool is_identical(const cuseek::indexed<T, Index>& a, const cuseek::indexed<T, Index>& b) {
    return is_identical(a.value, b.value) && a.index == b.index;
}

/// The position of the first least value from `first` up to `end`.
template <class T>
std::size_t plain_argmin(const std::vector<T>& values, std::size_t first, std::size_t end) {
    std::size_t best = first;
    for (std::size_t at = first; at < end; ++at) {
        if (comes_before(values[at], values[best])) best = at;
    }
    return best;
}

template <class T>
std::vector<T> fetch(const auto& on, const T* first, std::vector<T> into) {
    on.copy_bytes(into.data(), first, into.size() * sizeof(T));
    on.synchronize();
    return into;
}

/// `Items` consecutive values for the thread of this rank.
template <std::size_t Items, class T>
__device__ cuda::std::array<T, Items> items_of(const T* values, int rank) {
    return *reinterpret_cast<const cuda::std::array<T, Items>*>(values + rank * Items);
}

}  // namespace test

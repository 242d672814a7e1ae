#pragma once

#include <cuda/std/span>

#include <concepts>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace cuseek {

using cuda::std::span;

/// Anything with `data()` and `size()`: a span, a `buffer`, a `std::vector`, a `thrust::device_vector`.
template <class Range>
concept contiguous = requires(Range& range) {
    std::to_address(range.data());
    { range.size() } -> std::convertible_to<std::size_t>;
};

template <contiguous Range>
auto span_of(Range&& range) {
    return span(std::to_address(range.data()), static_cast<std::size_t>(range.size()));
}

template <contiguous Range>
using element_of = typename decltype(span_of(std::declval<Range&>()))::value_type;

/// A range, other than a `View` itself, whose memory outlives the expression: a named one, or a span.
template <class Range, class View>
concept viewable_as = !std::same_as<std::remove_cvref_t<Range>, View> && contiguous<Range> &&
                      (std::is_lvalue_reference_v<Range> || requires { std::remove_cvref_t<Range>::extent; });

/// A span that any contiguous range converts to, as a parameter or an option.
template <class T>
struct array_view : span<T> {
    array_view() = default;

    template <viewable_as<array_view> Range>
        requires std::same_as<element_of<Range>, std::remove_const_t<T>>
    array_view(Range&& range) : span<T>(span_of(range)) {}
};

/// Ids and offsets, signed or not, seen as unsigned: a negative one is then simply out of range.
template <std::unsigned_integral Id>
struct id_span : span<Id> {
    id_span() = default;

    template <viewable_as<id_span> Range>
        requires std::integral<element_of<Range>> && (sizeof(element_of<Range>) == sizeof(Id))
    id_span(Range&& ids) : span<Id>(reinterpret_cast<Id*>(span_of(ids).data()), ids.size()) {}
};

}  // namespace cuseek

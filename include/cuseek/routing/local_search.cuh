// One iterated local search, by one team: kick, descend around the kick, and keep the result or go back.
#pragma once

#include <cuseek/routing/near_moves.cuh>

#include <cuda/std/bit>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::routing {

using short_id = std::uint16_t;

/// A kick cuts four legs.
inline constexpr unsigned least_searched_cities = 4;

/// Every member of a team holds one, and draws the same numbers.
class random_stream {
public:
    __host__ __device__ explicit random_stream(std::uint64_t seed) : state_(seed) {}

    __host__ __device__ std::uint64_t bits() { return state_ = mix(state_); }
    __host__ __device__ int below(int bound) { return static_cast<int>((bits() >> 32) * bound >> 32); }
    /// From 0 up to 1.
    __host__ __device__ double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    /// Close to exponential with mean 1.5, in arithmetic that every executor rounds alike.
    __host__ __device__ double exponential() { return cuda::std::countl_zero(bits()) + fraction(); }

private:
    std::uint64_t state_;
};

/// The stops that are worth a look, because a leg of theirs has changed. Only the team's leader writes it.
struct awake_stops {
    static constexpr unsigned capacity = 128;

    short_id ring[capacity];
    unsigned head;
    unsigned tail;
};

template <routing_problem Problem>
class local_search {
public:
    using line_type = timeline<stretch_stops<Problem>, short_id>;
    using cost = typename Problem::cost;

    __host__ __device__ static constexpr std::size_t bytes_for(std::size_t last) {
        return sizeof(notes) + line_type::bytes_for(last) + (last + 1) * (sizeof(short_id) + sizeof(bool));
    }

    /// The longest path that fits.
    static constexpr int most_legs() {
        int last = 0;
        while (bytes_for(last + 1) <= route_tuning::search_bytes) ++last;
        return last;
    }

    __host__ __device__ local_search(const stretch_stops<Problem>& stops, const near_list<short_id>* near,
                                     std::byte* storage, std::uint64_t seed)
        : line(stops, reinterpret_cast<short_id*>(storage + sizeof(notes) + line_type::bytes_for(stops.last())),
               storage + sizeof(notes)),
          random(seed), near_(near), notes_(reinterpret_cast<notes*>(storage)),
          is_awake_(reinterpret_cast<bool*>(line.order + stops.last() + 1)) {}

    /// Takes up the tour in `line.order`, and leaves its last accepted one there and in `kept`. A kick is undone if it
    /// loses more than about `temperature`.
    __host__ __device__ void run(team auto& team, short_id* kept, bool is_new, std::size_t iterations,
                                 double temperature) {
        for (const int at : indices(0, line.last() + 1, team.share())) {
            kept[at] = line.order[at];
            is_awake_[at] = false;
        }
        if (leads(team)) notes_->awake.head = notes_->awake.tail = 0;
        line.build(team);
        int unseen = is_new ? line.last() + 1 : 0;
        // One loop for the first descent and the kicks, so that the kernel holds the descent's code once.
        for (std::size_t done = 0; unseen > 0 || done < iterations;) {
            const cost before = line.cost_until(line.last());
            changed_ = {line.last(), 1};
            if (unseen > 0) {
                wake_some(team, unseen);
            } else {
                apply(team, kick());
                ++done;
            }
            descend(team);
            if (static_cast<double>(line.cost_until(line.last()) - before) <= temperature * random.exponential()) {
                for (const int at : indices(changed_.first, changed_.end, team.share())) kept[at] = line.order[at];
            } else {
                line.rewrite(team, changed_.first, changed_.end, [&](int at) { return kept[at]; });
            }
        }
        team.sync();
    }

    line_type line;
    random_stream random;

private:
    struct alignas(16) notes {
        priced_move<cost> found[route_tuning::stops_at_once];
        awake_stops awake;
    };

    __host__ __device__ void wake(short_id id) const {
        awake_stops& awake = notes_->awake;
        if (is_awake_[id] || awake.tail - awake.head == awake_stops::capacity) return;
        is_awake_[id] = true;
        awake.ring[awake.tail++ % awake_stops::capacity] = id;
    }

    __host__ __device__ void wake_some(team auto& team, int& unseen) const {
        const int rest = larger(unseen - static_cast<int>(awake_stops::capacity / 2), 0);
        team.sync();
        if (leads(team)) {
            for (int id = rest; id < unseen; ++id) wake(static_cast<short_id>(line.last() - id));
        }
        team.sync();
        unseen = rest;
    }

    template <int Pieces>
    __host__ __device__ void apply(team auto& team, const splice<Pieces>& move) {
        changed_ = {smaller(changed_.first, move.first), larger(changed_.end, move.end)};
        line.rewrite(team, move.first, move.end, [&](int at) {
            // Here the old order still stands, and no member is reading the queue.
            if (at == move.first) wake_ends(move);
            return line.order[move.source_of(at)];
        });
    }

    template <int Pieces>
    __host__ __device__ void wake_ends(const splice<Pieces>& move) const {
        wake(line.order[move.first - 1]);
        for (const piece& part : move.pieces) {
            wake(line.order[part.low]);
            wake(line.order[part.high]);
        }
        wake(line.order[move.end]);
    }

    /// Looks at a few awake stops at once, and makes the best of their moves, until all are asleep.
    __host__ __device__ void descend(team auto& team) {
        awake_stops& awake = notes_->awake;
        while (awake.head != awake.tail) {
            const unsigned count = smaller(awake.tail - awake.head, unsigned{route_tuning::stops_at_once});
            for (const unsigned slot : indices(0, count, team.share_of_part())) {
                const short_id id = awake.ring[(awake.head + slot) % awake_stops::capacity];
                const auto best = team.part().argmin(best_near_move(line, near_, id, team.part().share()));
                if (leads(team.part())) notes_->found[slot] = best;
            }
            team.sync();
            priced_move<cost> best = notes_->found[0];
            for (unsigned slot = 1; slot < count; ++slot) best = argmin_of(best, notes_->found[slot]);
            if (leads(team)) {
                for (unsigned slot = 0; slot < count; ++slot) {
                    const short_id id = awake.ring[awake.head++ % awake_stops::capacity];
                    is_awake_[id] = false;
                    if (notes_->found[slot].value < 0) wake(id);
                }
            }
            if (best.value < 0) {
                apply(team, rejoined(move_code::unpack(best.index)));
            } else {
                team.sync();
            }
        }
    }

    /// A double bridge, whose cuts are near each other either along the tour or on the map.
    __host__ __device__ splice<3> kick() {
        const int last = line.last();
        int legs[4] = {1 + random.below(last)};
        const std::uint64_t style = random.bits();
        for (int index = 1; index < 4; ++index) {
            std::uint64_t bits = random.bits();
            if (style % 2 == 0) {
                const int longest = smaller(1 << (route_tuning::kick_bits + style / 2 % 4), last / 3);
                legs[index] = legs[index - 1] + 1 + static_cast<int>((bits >> 32) * longest >> 32);
            } else {
                short_id id = line.order[legs[0]];
                for (int hop = 0; hop < route_tuning::kick_hops; ++hop, bits /= route_tuning::neighbours)
                    id = near_[id].ids[bits % route_tuning::neighbours];
                legs[index] = line.position[id] + static_cast<int>(bits % 2);
            }
        }
        spread_out(legs, last);
        return {legs[0], legs[3], {{legs[2], legs[3] - 1}, {legs[1], legs[2] - 1}, {legs[0], legs[1] - 1}}};
    }

    /// Sorts four legs, and makes them distinct and from 1 to `last`.
    __host__ __device__ static void spread_out(int (&legs)[4], int last) {
        for (int sorted = 1; sorted < 4; ++sorted) {
            for (int index = sorted; index > 0; --index) {
                if (legs[index] < legs[index - 1]) cuda::std::swap(legs[index], legs[index - 1]);
            }
        }
        const int excess = larger(legs[3] - last, 0);
        int below = 0;
        for (int index = 0; index < 4; ++index)
            below = legs[index] = smaller(larger(legs[index] - excess, below + 1), last - 3 + index);
    }

    const near_list<short_id>* near_;
    notes* notes_;
    bool* is_awake_;
    /// The positions that differ from the kept tour.
    index_run changed_{};
};

}  // namespace cuseek::detail::routing

// The sets that the frontier has found: a hash table of their best plans, and lists of them by size.
//
// Two sets that both hold the pivot cannot join, and in a sparse graph nearly all large sets hold it. So each size has
// one list with the pivot and one without, and those pairs are never tried.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/detail/hash_table.cuh>
#include <cuseek/join_order/planner.cuh>

#include <cstddef>

namespace cuseek::detail::joins {

/// A number of sets without the pivot, and one with it.
struct alignas(8) set_counts {
    unsigned of_kind[2];

    [[nodiscard]] __host__ __device__ std::size_t total() const { return std::size_t{of_kind[0]} + of_kind[1]; }
};

/// What the team has found of one size. No two sizes share one, so a level needs only one barrier.
struct size_tally {
    /// A `set_counts`.
    std::uint64_t counts;
    /// Of cost plus rows, among the sets with the pivot. Only a beam search keeps it.
    double least_score;
    /// Lets the other threads give up early.
    unsigned is_full;
};

struct known_sets {
    static constexpr std::size_t tally_count = max_relations + 1;

    /// Sets without the pivot fill it from the front, and the others from the back.
    relation_set* listed;
    /// The slot of each.
    unsigned* places;
    std::size_t capacity;
    /// A slot is empty while its set is.
    partial_plan* slots;
    size_tally* tallies;

    /// One of several that lie side by side, cut down to what a query can need.
    [[nodiscard]] __host__ __device__ known_sets part(std::size_t number, int relations) const {
        return {listed + number * capacity, places + number * capacity,
                smaller(capacity, std::size_t{1} << smaller(relations, 32)), slots + number * slots_for(capacity),
                tallies + number * tally_count};
    }

    __host__ __device__ void clear(share own) const {
        for (const std::size_t place : indices(0, slots_for(capacity), own))
            slots[place] = {{0, infinite<double>, infinite<double>}, 0};
        for (const std::size_t size : indices(0, tally_count, own)) tallies[size] = {0, infinite<double>, 0};
    }

    /// Keeps the plan if it is the cheapest of its set. `before` counts the smaller sets. Returns false if there is no
    /// room, and the thread must then offer no more.
    __host__ __device__ bool offer(const partial_plan& plan, bool has_pivot, set_counts before) const {
        size_tally& tally = tallies[cuda::std::popcount(plan.set)];
        relation_set held = 0;
        unsigned steps = 0;
        partial_plan* const slot = table().probe(hash_of(plan.set), [&](partial_plan& tried) {
            held = load_fresh(&tried.set);
            if (held == 0) held = compare_and_swap(&tried.set, 0, plan.set);
            // Threads that run out together can fill the whole table, and each probe would then go all round it.
            return held == 0 || held == plan.set || (++steps % 8 == 0 && load_fresh(&tally.is_full) != 0);
        });
        if (held != 0 && held != plan.set) return false;
        fetch_min(&slot->cost, plan.cost);
        // Rows round differently from split to split. The least does not depend on the order of the threads.
        fetch_min(&slot->rows, plan.rows + 0.0);
        if (held != 0) return true;

        slot->reach = plan.reach;
        // Two calls, so that each adds a constant, which the compiler can gather over a warp.
        const auto earlier = cuda::std::bit_cast<set_counts>(has_pivot ? fetch_add(&tally.counts, 1ULL << 32)
                                                                       : fetch_add(&tally.counts, 1));
        if (before.total() + earlier.total() >= capacity) {
            store_fresh(&tally.is_full, 1);
            return false;
        }
        const std::size_t entry =
            has_pivot ? capacity - 1 - before.of_kind[1] - earlier.of_kind[1] : before.of_kind[0] + earlier.of_kind[0];
        listed[entry] = plan.set;
        places[entry] = static_cast<unsigned>(slot - slots);
        return true;
    }

    [[nodiscard]] __host__ __device__ bool is_full_at(int size) const {
        return load_fresh(&tallies[size].is_full) != 0;
    }

    [[nodiscard]] __host__ __device__ partial_plan plan_at(unsigned entry) const { return slots[places[entry]]; }

    __host__ __device__ void prefetch_plan_at(unsigned entry) const { prefetch(slots + places[entry]); }
    __host__ __device__ void prefetch_slot_for(relation_set set) const {
        prefetch(slots + table().first_place(hash_of(set)));
    }

    /// The rows of a set, if an offer has already left them here; else `infinite`.
    [[nodiscard]] __host__ __device__ double offered_rows(relation_set set) const {
        const partial_plan& slot = slots[table().first_place(hash_of(set))];
        const double rows = load_fresh(&slot.rows);
        return load_fresh(&slot.set) == set ? rows : infinite<double>;
    }

    /// Null if the set has none. Nobody may be offering.
    [[nodiscard]] __host__ __device__ const partial_plan* plan_for(relation_set set) const {
        const partial_plan* const slot =
            table().probe(hash_of(set), [&](const partial_plan& tried) { return tried.set == set || tried.set == 0; });
        return slot->set == 0 ? nullptr : slot;
    }

private:
    __host__ __device__ static void prefetch([[maybe_unused]] const partial_plan* slot) {
#ifndef __CUDA_ARCH__
        __builtin_prefetch(slot);
#endif
    }

    /// Not plain SplitMix64, from which callers draw cardinalities too: the sets within the bound would then all hash
    /// alike.
    __host__ __device__ static std::uint64_t hash_of(relation_set set) { return mix(~set); }

    [[nodiscard]] __host__ __device__ hash_table<partial_plan> table() const { return {slots, slots_for(capacity)}; }
};

/// The memory of some teams' `known_sets`.
class set_memory {
public:
    static constexpr std::size_t bytes_per_set =
        sizeof(relation_set) + sizeof(unsigned) + slots_for(1) * sizeof(partial_plan);

    set_memory(const executor auto& on, std::size_t capacity, std::size_t teams = 1)
        : listed_(on, teams * capacity), places_(on, listed_.size()), slots_(on, teams * slots_for(capacity)),
          tallies_(on, teams * known_sets::tally_count), capacity_(capacity) {}

    known_sets view() { return {listed_.data(), places_.data(), capacity_, slots_.data(), tallies_.data()}; }

private:
    buffer<relation_set> listed_;
    buffer<unsigned> places_;
    buffer<partial_plan> slots_;
    buffer<size_tally> tallies_;
    std::size_t capacity_;
};

}  // namespace cuseek::detail::joins

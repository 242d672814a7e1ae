// Takes a list of problems from their first tours to their results: exactly if they are small, else by searching.
#pragma once

#include <cuseek/routing/descent.cuh>
#include <cuseek/routing/held_karp.cuh>
#include <cuseek/routing/population.cuh>
#include <cuseek/routing/schedule.cuh>

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <vector>

namespace cuseek::detail::routing {

/// The moves of a long tour that no stretch can make, between stops that are near on the map but not along the tour.
template <routing_problem Problem>
struct long_moves_job {
    tour_record<Problem> tour;
    std::byte* memory;
    std::size_t rounds;

    __host__ __device__ void operator()(team auto& team) const {
        tour.line.build(team);
        descent<Problem>(tour.line, memory).by_near_moves(team, tour.near, rounds);
    }
};

/// The given tours, each followed by its last stop.
template <routing_problem Problem>
std::vector<city> checked_start(span<const Problem> problems, span<const city> start) {
    std::size_t cities = 0;
    for (const Problem& problem : problems) cities += problem.size();
    require(start.size() == cities, "the starting tour has ", start.size(), " entries for ", cities, " cities");
    std::vector<city> orders;
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const span<const city> tour = start.first(problems[index].size());
        start = start.subspan(tour.size());
        for_item("problem", index, problems.size(), [&] {
            require(tour[0] == 0, "the starting tour does not begin at the depot, city index 0");
            std::vector<bool> seen(tour.size());
            for (const city id : tour) {
                require(id < tour.size(), "the starting tour has city index ", id, ", which is out of range");
                require(!seen[id], "the starting tour has city index ", id, " twice");
                seen[id] = true;
            }
        });
        orders.insert(orders.end(), tour.begin(), tour.end());
        orders.push_back(static_cast<city>(tour.size()));
    }
    return orders;
}

template <executor Executor, routing_problem Problem>
class solver {
public:
    using cost = typename Problem::cost;

    solver(const Executor& on, span<const Problem> problems, const route_options<cost>& options)
        : on_(on), problems_(problems), options_(options), tours_(on, problems), results_(problems.size()) {}

    std::vector<route<cost>> run(std::chrono::steady_clock::time_point start) && {
        set_first_tours();
        solve_small_ones();
        if (!searched_.empty()) search(start);

        const std::vector costs = refresh();
        const std::vector orders = to_host(on_, tours_.orders);
        for (std::size_t index = 0; index < results_.size(); ++index) {
            const city* const order = orders.data() + tours_.on_host[index].first_stop;
            results_[index].tour.assign(order, order + problems_[index].size());
            results_[index].cost = costs[index];
            results_[index].status = status::ok;
        }
        return std::move(results_);
    }

private:
    static constexpr route_tuning::effort effort =
        std::same_as<Executor, host> ? route_tuning::on_host : route_tuning::on_device;

    [[nodiscard]] bool is_long(unsigned tour) const {
        constexpr int most_legs = local_search<Problem>::most_legs();
        return problems_[tour].size() > most_legs;
    }

    std::vector<cost> refresh() {
        buffer<cost> costs(on_, problems_.size());
        run_jobs(on_, {problems_.size()}, refresh_job<Problem>{tours_.records.data(), costs.data()});
        return to_host(on_, costs);
    }

    void set_first_tours() {
        if (options_.start.empty()) return write_first_tours(on_, tours_);
        const std::vector<city> given = checked_start(problems_, span<const city>(options_.start));
        on_.copy_bytes(tours_.orders.data(), given.data(), given.size() * sizeof(city));
        const std::vector given_costs = refresh();
        // A long tour is never started afresh, so it would take long to recover from a poor start.
        write_first_tours(on_, tours_);
        const std::vector own_costs = refresh();
        for (unsigned tour = 0; tour < problems_.size(); ++tour) {
            if (own_costs[tour] < given_costs[tour]) continue;
            const std::size_t first = tours_.on_host[tour].first_stop;
            on_.copy_bytes(tours_.orders.data() + first, &given[first], problems_[tour].size() * sizeof(city));
        }
        on_.synchronize();
    }

    void solve_small_ones() {
        const unsigned usual =
            problems_.size() <= route_tuning::few_problems ? effort.exact_cities : effort.batch_exact_cities;
        std::map<unsigned, std::vector<unsigned>> by_size;
        for (unsigned tour = 0; tour < problems_.size(); ++tour) {
            const unsigned cities = problems_[tour].size();
            (cities <= options_.exact_cities.value_or(usual) ? by_size[cities] : searched_).push_back(tour);
        }
        for (const auto& [cities, chosen] : by_size) {
            // Without room for the table, a search may still find the best tour.
            const auto solve = [&, cities = cities] { solve_exactly(on_, tours_, chosen, cities); };
            if (cities < least_searched_cities) {
                solve();
            } else if (!fits_in_memory(solve)) {
                searched_.insert(searched_.end(), chosen.begin(), chosen.end());
                continue;
            }
            for (const unsigned tour : chosen) results_[tour].is_optimal = true;
        }
    }

    /// A long tour's cuts fall elsewhere in each cycle.
    [[nodiscard]] std::vector<stretch> cut_stretches(std::size_t cycle) const {
        std::vector<stretch> stretches;
        std::size_t stops = 0;
        for (const unsigned tour : searched_) {
            const int legs = problems_[tour].size();
            const int length = is_long(tour) ? route_tuning::stretch_legs : legs;
            constexpr double golden_turn = 0.381966;
            const int shift =
                is_long(tour)
                    ? static_cast<int>(static_cast<std::size_t>(static_cast<double>(cycle) * golden_turn * length) %
                                       length)
                    : 0;
            for (int cut = -shift; cut < legs; cut += length) {
                const int first = std::max(cut, 0);
                const int last = std::min(cut + length, legs) - first;
                if (last < static_cast<int>(least_searched_cities)) continue;
                stretches.push_back({tour, first, last, stops});
                stops += last + 1;
            }
        }
        return stretches;
    }

    void make_long_moves() {
        for (const unsigned tour : searched_) {
            if (!is_long(tour)) continue;
            buffer<std::byte> memory(on_, descent<Problem>::bytes_for(problems_[tour].size()));
            run_job(on_, problems_[tour].size() * warp_size,
                    long_moves_job<Problem>{tours_.on_host[tour], memory.data(), effort.long_rounds});
        }
    }

    void search(std::chrono::steady_clock::time_point start) {
        const std::vector<stretch> first_cut = cut_stretches(0);
        const std::size_t stops = std::ranges::max(first_cut, {}, &stretch::legs).legs;
        const std::size_t resident =
            team_count<search_job<Problem>>(on_, {max_cities, local_search<Problem>::bytes_for(stops)});
        const std::size_t size = options_.population.value_or(std::max(resident, effort.population));
        const std::size_t affordable = effort.most_work / std::max(size, first_cut.size());
        const std::size_t usual =
            std::min(effort.iterations_per_stop * std::max(stops, route_tuning::least_effort_stops),
                     std::max(affordable, stops));

        const budget allowed{options_.max_iterations.value_or(options_.max_seconds ? infinite<std::size_t> : usual),
                             options_.max_seconds.value_or(infinite<double>), start};
        const bool has_long = std::ranges::any_of(searched_, [&](unsigned tour) { return is_long(tour); });
        schedule plan(allowed, options_.seed,
                      static_cast<double>(stops) *
                          (has_long ? route_tuning::first_stretch_cycle : route_tuning::first_cycle),
                      has_long ? route_tuning::stretch_growth : route_tuning::whole_growth);
        for (std::size_t cycle = 0; !plan.is_spent() && run_cycle(plan, allowed, cut_stretches(cycle), size);) {
            ++cycle;
            // Each cycle is twice as long as the last, so several in vain make a better tour unlikely.
            if (!has_long && !options_.max_seconds && !options_.max_iterations &&
                vain_cycles_ >= route_tuning::most_vain_cycles)
                break;
        }
        for (const unsigned tour : searched_) {
            results_[tour].iterations = plan.iterations();
            results_[tour].population = size;
        }
    }

    /// Returns false if the search must stop.
    bool run_cycle(schedule& plan, const budget& allowed, const std::vector<stretch>& stretches, std::size_t size) {
        plan.begin_cycle();
        make_long_moves();
        if (plan.is_spent()) return false;
        const std::vector costs = refresh();
        const cost total = std::accumulate(costs.begin(), costs.end(), cost{0}, saturating_add<cost>);
        population searches(on_, tours_, stretches,
                            static_cast<unsigned>(std::max<std::size_t>(size / stretches.size(), 1)));
        ++vain_cycles_;
        while (const auto now = plan.next_epoch(effort.epoch_work / searches.size() /
                                                cuda::ceil_div(searches.longest(), route_tuning::stretch_legs))) {
            const cost gain = searches.run(*now);
            if (static_cast<double>(gain) > (std::integral<cost> ? 0 : 1e-12 * static_cast<double>(total)))
                vain_cycles_ = 0;
            if (options_.progress && !options_.progress({total - gain, plan.iterations(), allowed.elapsed()}))
                return false;
        }
        return true;
    }

    Executor on_;
    span<const Problem> problems_;
    const route_options<cost>& options_;
    tour_set<Problem> tours_;
    std::vector<route<cost>> results_;
    std::vector<unsigned> searched_;
    /// How many of the last cycles gained nothing but rounding.
    unsigned vain_cycles_ = 0;
};

}  // namespace cuseek::detail::routing

// Chooses a strategy within the budget, gives it memory, and turns its report into a plan.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/join_order/budget.cuh>
#include <cuseek/join_order/graph_builder.cuh>
#include <cuseek/join_order/jobs.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

namespace cuseek::detail::joins {

/// Throws for a missing cardinality or an overflow.
inline join_plan to_plan(const search_report& report, int size) {
    const join_outcome outcome = report.outcome(size);
    const relation_set missing = report.before_missing + 1;
    require(outcome.status != status::bad_argument, "there is no valid cardinality for the set ", missing, " (",
            describe(missing), ")");
    if (outcome.status == status::overflow)
        throw error(fault::overflow, "the rows or the cost of every plan would overflow a double");
    return {outcome, {report.nodes, report.nodes + (outcome.status == status::ok ? nodes_for(size) : 0)}};
}

/// Plans one query with all of an executor.
template <executor Executor, class Planner>
class single_search {
public:
    single_search(const Executor& on, const Planner& planner, const join_options& options)
        : on_(on), planner_(planner), options_(options), budget_(budget_of<Executor>(options)),
          size_(planner.graph.size), report_(on, 1) {
        on.fill_bytes(report_.data(), 0xFF, sizeof(search_report));
        planner_.report = report_.data();
    }

    join_plan run() {
        if (!options_.table.empty()) return to_plan(search_dense(), size_);
        const bool dense_fits = options_.strategy != join_strategy::frontier && size_ < 32 &&
                                std::size_t{1} << size_ <= 4 * budget_.sets && dense_work() <= budget_.work;
        search_report report{};
        const auto try_dense = [&] { return dense_fits && fits_in_memory([&] { report = search_dense(); }); };
        const bool wants_dense = options_.strategy == join_strategy::dense;
        const bool is_dense_quicker =
            !planner_.prunes && (planner_.graph.is_dense || (on_gpu && dense_work() <= join_tuning::quick_table_work));
        if ((wants_dense || is_dense_quicker) && try_dense()) return to_plan(report, size_);

        const double share =
            planner_.graph.is_dense ? join_tuning::dense_graph_frontier_share : join_tuning::frontier_share;
        double work = wants_dense ? 0 : budget_.work;
        double beam_work = std::min(budget_.work, on_gpu ? join_tuning::device_beam_work : join_tuning::host_beam_work);
        if (dense_fits) {
            work = std::min(work, std::max(dense_work() * share, join_tuning::batch_work / 100));
            beam_work = std::min(beam_work, dense_work() * join_tuning::frontier_share);
        }
        report = search_frontier(work, beam_work);
        if (is_unfinished(report)) try_dense();
        return to_plan(report, size_);
    }

private:
    static constexpr bool on_gpu = std::same_as<Executor, device>;

    [[nodiscard]] double dense_work() const {
        using namespace join_tuning;
        const double splits = planner_.is_left_deep ? size_ * std::exp2(size_ - 1) : std::pow(3, size_) / 2;
        return std::exp2(size_) * dense_set_work +
               splits * (uses_tiles(planner_, false) ? separable_split_work : general_split_work);
    }

    search_report search_dense() {
        buffer<double> costs(on_, std::size_t{1} << size_);
        buffer<double> rows(on_, costs.size());
        const dense_table<Planner> table{planner_, costs.data(), rows.data(),
                                         options_.table.empty() ? nullptr : options_.table.data()};
        fill_dense_table(on_, table);
        run_job(on_, costs.size() / 64, dense_plan_job<Planner>{table});
        return read(on_, report_.data());
    }

    static bool is_unfinished(const search_report& report) {
        return report.end != search_end::proven && report.before_missing == unset;
    }

    /// The last plan is a repeat, whose place a better one can take.
    void plan_greedily(unsigned variants) {
        buffer<plan_record> plans(on_, variants + 1);
        run_jobs(on_, {variants, greedy_job<Planner>::storage_bytes}, greedy_job<Planner>{planner_, plans.data()});
        on_.copy_bytes(plans.data() + variants, plans.data(), sizeof(plan_record));
        known_plans_ = std::move(plans);
    }

    search_report attempt(std::size_t capacity, frontier_limits limits) {
        set_memory memory(on_, capacity);
        run_job(on_, std::max(capacity / join_tuning::sets_per_thread, join_tuning::least_threads),
                frontier_job<Planner>{planner_, span_of(known_plans_), memory.view(), limits});
        return read(on_, report_.data());
    }

    /// Looks harder for a good plan, which leaves fewer sets within the bound and is the answer past the budget.
    search_report improve_bound(double work) {
        using namespace join_tuning;
        if (known_plans_.size() < greedy_variants) plan_greedily(greedy_variants);
        const search_report narrowed = attempt(std::min(budget_.sets, beam_sets), {work, beam});
        on_.copy_bytes(known_plans_.data() + known_plans_.size() - 1, &report_.data()->plan, sizeof(plan_record));
        return narrowed;
    }

    /// If it runs out, the report has the best plan known.
    search_report search_frontier(double work, double beam_work) {
        using namespace join_tuning;
        plan_greedily(on_gpu ? greedy_variants : few_greedy_variants);
        const std::size_t most = size_ < 31 ? std::min(budget_.sets, std::size_t{1} << size_) : budget_.sets;
        std::size_t capacity = std::min(most, on_gpu ? first_device_sets : first_host_sets);
        search_report report{};
        const auto try_exact = [&] { return fits_in_memory([&] { report = attempt(capacity, {work}); }); };
        const auto try_improving = [&] { return fits_in_memory([&] { report = improve_bound(beam_work); }); };
        const bool is_improved =
            on_gpu && planner_.prunes && size_ >= beam_first_relations && !planner_.graph.is_dense && try_improving();
        for (; !try_exact(); capacity /= 2) {
            if (capacity <= max_relations) throw error(fault::out_of_memory, "out of memory for the search");
        }
        const search_report first = report;
        if (is_unfinished(first) && !is_improved && try_improving()) {
            // The search would end in the same way unless it has a better bound to prune by.
            report.end = first.end;
            if (planner_.prunes && report.plan.cost < first.plan.cost) try_exact();
        }
        while (is_unfinished(report) && report.end == search_end::out_of_sets && capacity < most) {
            capacity = std::min(most, capacity * set_growth);
            if (!try_exact()) break;
        }
        return report;
    }

    const Executor& on_;
    Planner planner_;
    const join_options& options_;
    budget budget_;
    int size_;
    buffer<search_report> report_;
    buffer<plan_record> known_plans_;
};

}  // namespace cuseek::detail::joins

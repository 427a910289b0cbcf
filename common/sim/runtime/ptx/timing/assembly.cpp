#include "ptx/timing/assembly.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "ptx/timing/card.h"

namespace warpbook::detail::ptx {
namespace {

// What a register's value may depend on.
enum Source : std::uint8_t { the_lane = 1, memory = 2, other_blocks = 4 };

class Assembly {
  public:
    Assembly(const FrameLayout& layout, const Flow& flow, unsigned& registers)
        : layout_(layout),
          flow_(flow),
          statements_(layout.function.statements),
          registers_(registers) {
        for (const Statement& statement : statements_) add(statement);
        while (spread_sources()) continue;
        for (const Passage& passage : flow.passages) {
            for (std::size_t i = passage.begin; i < passage.end; ++i) join_with_reader(i, passage);
            join_shared_loads(passage);
        }
        for (std::size_t i = 0; i < costs.size(); ++i) look_at_atomic(i);
        look_at_branches();
    }

    std::vector<Cost> costs;

  private:
    struct Use {
        std::vector<std::size_t> writers, readers;
        unsigned sources = 0;
    };

    void add(const Statement& statement) {
        costs.push_back(cost_of(statement));
        note(statement, {.name = statement.guard}, false);
        for (const Term& term : statement.operands) {
            note(statement, term,
                 &term == statement.operands.data() && writes_first_operand(statement));
        }
    }

    void note(const Statement& statement, const Term& term, bool is_written) {
        for (const Term& part : term.parts) {
            note(statement, part, is_written && term.form != Term::Form::address);
        }
        const Register* const held =
            term.name.empty() ? nullptr : layout_.register_named(statement.scope, term.name);
        if (held == nullptr) return;
        const auto [found, is_new] = numbers_.try_emplace(held, registers_);
        registers_ += is_new;
        Cost& cost = costs.back();
        (is_written ? cost.writes : cost.reads).push_back(found->second);
        Use& use = uses_[found->second];
        (is_written ? use.writers : use.readers).push_back(costs.size() - 1);
        if (is_written && held->has_factors) cost.make_free();
    }

    unsigned sources_of(const Statement& statement, const Term& term) {
        const Term& name = term.parts.empty() ? term : term.parts[0];
        if (name.name.starts_with("%tid") || name.name.starts_with("%lane")) return the_lane;
        const Register* const held =
            name.name.empty() ? nullptr : layout_.register_named(statement.scope, name.name);
        return held != nullptr ? uses_[numbers_[held]].sources : 0;
    }

    // False once nothing changes.
    bool spread_sources() {
        bool has_changed = false;
        const auto widen = [&](unsigned& sources, unsigned more) {
            has_changed |= (more & ~sources) != 0;
            sources |= more;
        };
        for (std::size_t i = 0; i < costs.size(); ++i) {
            const Cost& cost = costs[i];
            const bool is_shared = has_modifier(statements_[i], "shared"),
                       is_atomic = cost.role == Role::atomic;
            unsigned sources = 0;
            for (const Term& term : statements_[i].operands) {
                sources |= sources_of(statements_[i], term) & the_lane;
            }
            for (const unsigned read : cost.reads) sources |= uses_[read].sources;
            if (is_shared && cost.role == Role::store) {
                widen(in_shared_memory_, sources & other_blocks);
            }
            if (cost.role == Role::load || is_atomic) {
                const bool polls =
                    is_atomic || (cost.skips_l1 && !has_modifier(statements_[i], "cg"));
                sources |= memory | (is_atomic ? the_lane : 0) |
                           (is_shared ? in_shared_memory_
                            : polls   ? other_blocks
                                      : 0);
            }
            for (const unsigned written : cost.writes) widen(uses_[written].sources, sources);
        }
        return has_changed;
    }

    // A machine instruction can add to a product or to a shift, and takes three terms of a sum or
    // of logic.
    void join_with_reader(std::size_t i, const Passage& passage) {
        if (costs[i].writes.size() != 1 || joined_.contains(i)) return;
        const Use& use = uses_[costs[i].writes[0]];
        if (use.writers.size() != 1 || use.readers.size() != 1) return;
        const std::size_t next = use.readers[0];
        if (next <= i || next >= passage.end || costs[next].operations != 0 ||
            costs[i].operations != 0)
            return;
        const std::string_view first = name_of(statements_[i]), second = name_of(statements_[next]);
        const auto is_sum = [](std::string_view name) { return name == "add" || name == "sub"; };
        const auto is_logic = [](std::string_view name) {
            return name == "and" || name == "or" || name == "xor" || name == "not";
        };
        const bool joins = is_sum(second) ? is_sum(first) || first == "shl" || first == "mul"
                                          : is_logic(first) && is_logic(second);
        if (joins && joined_.insert(next).second) costs[first == "mul" ? next : i].make_free();
    }

    void join_shared_loads(const Passage& passage) {
        std::map<std::string_view, std::map<std::uint64_t, std::size_t>> by_base;  // and by offset
        for (std::size_t i = passage.begin; i < passage.end; ++i) {
            const Statement& load = statements_[i];
            if (!load.opcode.starts_with("ld.shared.") || load.operands.size() != 2 ||
                load.operands[1].parts.empty())
                continue;
            const Term& address = load.operands[1].parts[0];
            by_base[address.name][address.number] = i;
        }
        for (const auto& base : by_base) {
            const auto& loads = base.second;
            for (const auto& [offset, i] : loads) {
                const auto type = type_named(statements_[i].opcode.substr(sizeof "ld.shared"));
                for (unsigned bytes = 16; type && type->bytes() >= 4 && bytes > type->bytes();
                     bytes /= 2) {
                    const std::uint64_t start = offset - offset % bytes;
                    const auto first = loads.lower_bound(start),
                               last = loads.upper_bound(start + bytes - 1);
                    if (std::cmp_not_equal(std::distance(first, last) * type->bytes(), bytes)) {
                        continue;
                    }
                    costs[i].joined_bytes = bytes;
                    costs[i].offset_in_joined = offset % bytes;
                    break;
                }
            }
        }
    }

    void look_at_atomic(std::size_t i) {
        const Statement& statement = statements_[i];
        Cost& cost = costs[i];
        if (cost.role != Role::atomic || statement.operands.size() < 2) return;
        const Term &value = statement.operands.back(), &address = *(&value - 1);
        const bool is_read = !cost.writes.empty() && !uses_[cost.writes[0]].readers.empty();
        const bool adds = cost.is_whole_number && has_modifier(statement, "add");
        if (!is_read) cost.writes.clear();
        cost.adds_once_a_warp = cost.is_whole_number && address.form == Term::Form::address &&
                                (sources_of(statement, address) & the_lane) == 0;
        cost.counts_lanes =
            adds && !is_read && value.form == Term::Form::integer && value.number == 1;
    }

    void look_at_branches() {
        std::vector<std::size_t> stage_of(flow_.passages.size()),
            end_of_loop(flow_.passages.size());
        for (std::size_t stage = 0; stage < flow_.order.size(); ++stage) {
            const auto [passage, is_loops_end] = flow_.order[stage];
            (is_loops_end ? end_of_loop : stage_of)[passage] = stage;
        }
        std::vector<unsigned> loops;  // that are open, by their heads
        for (const auto [number, is_loops_end] : flow_.order) {
            if (is_loops_end) loops.pop_back();
            if (!is_loops_end && end_of_loop[number] != 0) loops.push_back(number);
            const Passage& passage = flow_.passages[number];
            if (is_loops_end || passage.targets.empty()) continue;
            const auto steers_loop = [&](unsigned next) {
                return !loops.empty() && (stage_of[next] <= stage_of[loops.back()] ||
                                          stage_of[next] > end_of_loop[loops.back()]);
            };
            look_at_branch(number, steers_loop(passage.targets[0]) ||
                                       (passage.falls_through && steers_loop(number + 1)));
        }
    }

    void look_at_branch(unsigned number, bool steers_loop) {
        constexpr float longest_predicated = 8, longest_unrolled = 128;  // in instructions
        const Passage& passage = flow_.passages[number];
        const unsigned target = passage.targets[0];
        Cost& branch = costs[passage.end - 1];
        const unsigned sources = branch.reads.empty() ? 0 : uses_[branch.reads[0]].sources;
        // The card's loop also counts and compares.
        branch.latency = the_card()["loop_latency"] - 2 * the_card()["arithmetic_latency"];
        if (steers_loop && (sources & other_blocks) != 0) {
            branch.uncovered = "a loop that depends on what other blocks are doing";
        } else if (target == number && (sources & memory) == 0 && may_unroll(passage)) {
            while (branch.unrolling < 4 &&
                   2 * static_cast<float>(branch.unrolling) * length_of(passage) <=
                       longest_unrolled) {
                branch.unrolling *= 2;
            }
        } else if (!steers_loop &&
                   (target == number + 1 ||
                    (target == number + 2 &&
                     length_of(flow_.passages[number + 1]) <= longest_predicated))) {
            branch.make_free();
            branch.role = Role::plain;
        }
    }

    // The rounds can be counted beforehand only if the loop tests a counter whose step is a
    // constant.
    bool may_unroll(const Passage& loop) const {
        if (std::ranges::count(layout_.function.rolled_loops, loop.begin) != 0) return false;
        const auto writers_of_operands = [&](std::size_t i) {
            std::vector<std::size_t> writers;
            for (const unsigned read : costs[i].reads) {
                std::ranges::copy_if(
                    uses_.at(read).writers, std::back_inserter(writers),
                    [&](std::size_t writer) { return writer >= loop.begin && writer < loop.end; });
            }
            return writers;
        };
        for (const std::size_t test : writers_of_operands(loop.end - 1)) {
            for (const std::size_t step : writers_of_operands(test)) {
                const Statement& statement = statements_[step];
                if (name_of(statement) == "add" &&
                    statement.operands.back().form == Term::Form::integer)
                    return true;
            }
        }
        return false;
    }

    float length_of(const Passage& passage) const {
        float cycles = 0;
        for (std::size_t i = passage.begin; i < passage.end; ++i) {
            cycles += costs[i].busy[issue_unit];
        }
        return cycles / cycles_to_issue;
    }

    const FrameLayout& layout_;
    const Flow& flow_;
    const std::vector<Statement>& statements_;
    unsigned& registers_;
    std::map<const Register*, unsigned> numbers_;
    std::map<unsigned, Use> uses_;
    std::set<std::size_t> joined_;  // statements that have taken another in
    unsigned in_shared_memory_ = 0;
};

}  // namespace

std::vector<Cost> costs_after_assembly(const FrameLayout& layout, const Flow& flow,
                                       unsigned& registers) {
    return Assembly(layout, flow, registers).costs;
}

}  // namespace warpbook::detail::ptx

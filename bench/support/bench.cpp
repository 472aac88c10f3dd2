#include "support/bench.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <format>
#include <map>
#include <print>
#include <span>

#include <urto/simd.hpp>

namespace urto::bench {
namespace {

struct Settings {
    std::filesystem::path sprites;
    std::string filter;
    std::vector<std::string> selected_suites;
    std::map<std::string, void (*)()> suites;
};

Settings& get_settings() {
    static Settings instance;
    return instance;
}

/// Thread CPU time excludes other load on the machine.
double read_clock_ns(bool wall_clock) {
    timespec time{};
    clock_gettime(wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// The mean time of a call, over a round of at least 4 ms.
double time_round(const Workload& work, bool wall_clock) {
    static volatile std::int64_t sink = 0;
    const double start = read_clock_ns(wall_clock);
    double elapsed = 0;
    int call_count = 0;
    for (int batch = 1; elapsed < 4e6; call_count += batch, batch = call_count) {
        for (int i = 0; i < batch; ++i) sink = sink ^ work();
        elapsed = read_clock_ns(wall_clock) - start;
    }
    return elapsed / call_count;
}

/// Times the workloads in alternating rounds, and returns the best time per operation of each.
template <std::size_t Count>
std::array<double, Count> time_best_rounds(const std::array<const Workload*, Count>& workloads,
                                           std::size_t operations, bool wall_clock) {
    std::array<double, Count> best{};
    best.fill(1e300);
    const double start = read_clock_ns(true);
    for (int round = 0; round < 3 || (round < 15 && read_clock_ns(true) - start < 1e9); ++round) {
        for (std::size_t i = 0; i < Count; ++i)
            best[i] = std::min(
                best[i], time_round(*workloads[i], wall_clock) / static_cast<double>(operations));
    }
    return best;
}

std::string format_ratio(double ratio) {
    return ratio < 100 ? std::format("{:.3g}x", ratio) : std::format("{:.0f}x", ratio);
}

void print_row(const std::string& name, const std::string& subject, const std::string& baseline,
               const std::string& time, const std::string& ratio, const std::string& target) {
    std::println("| {:<52} | {:>9} | {:<30} | {:>9} | {:>8} | {:<11} |", name, subject, baseline,
                 time, ratio, target);
    std::fflush(stdout);
}

}  // namespace

std::string format_time(double time) {
    const auto [scale, unit] = time < 1e3   ? std::pair{1.0, "ns"}
                               : time < 1e6 ? std::pair{1e3, "us"}
                                            : std::pair{1e6, "ms"};
    const double scaled = time / scale;
    return scaled < 1e3 ? std::format("{:.3g} {}", scaled, unit)
                        : std::format("{:.0f} {}", scaled, unit);
}

Timing run_comparison(const Comparison& comparison) {
    if (!matches_filter(comparison.name)) return {};
    const auto [subject, baseline] =
        time_best_rounds(std::array{&comparison.subject, &comparison.baseline},
                         comparison.operations, comparison.wall_clock);
    const Timing best{subject, baseline};
    std::string target = comparison.target > 0 ? format_ratio(comparison.target) : "";
    if (best.get_speedup() < comparison.target) target += " MISS";
    print_row(comparison.name, format_time(best.subject), comparison.baseline_name,
              format_time(best.baseline), format_ratio(best.get_speedup()), target);
    return best;
}

void report_time(const std::string& name, std::size_t operations, const Workload& work) {
    if (!matches_filter(name)) return;
    print_row(name, format_time(time_best_rounds(std::array{&work}, operations, false)[0]), "", "",
              "", "");
}

void report_value(const std::string& name, const std::string& value, const std::string& target) {
    if (matches_filter(name)) print_row(name, "", "", "", value, target);
}

bool matches_filter(const std::string& name) { return name.contains(get_settings().filter); }

const std::filesystem::path& get_sprite_directory() { return get_settings().sprites; }

Suite::Suite(const char* name, void (*run)()) { get_settings().suites[name] = run; }

}  // namespace urto::bench

int main(int argc, char** argv) {
    auto& settings = urto::bench::get_settings();
    for (int i = 1; i < argc; ++i) {
        const std::string argument = argv[i];
        if (argument == "--sprites" && i + 1 < argc && std::filesystem::is_directory(argv[i + 1])) {
            settings.sprites = argv[++i];
        } else if (argument == "--filter" && i + 1 < argc) {
            settings.filter = argv[++i];
        } else if (settings.suites.contains(argument)) {
            settings.selected_suites.push_back(argument);
        } else {
            std::print(stderr,
                       "usage: urto_bench [--sprites EXISTING_DIRECTORY] [--filter TEXT] "
                       "[SUITE...]\nsuites:");
            for (const auto& suite : settings.suites) std::print(stderr, " {}", suite.first);
            std::println(stderr, "");
            return 2;
        }
    }
    urto::bench::print_row("Case", "urto", "Baseline", "Its time", "Speed-up", "Target");
    urto::bench::print_row("---", "--:", "---", "--:", "--:", "---");
    urto::bench::print_row(std::string("**C++, on ") + urto::simd_target() + "**", "", "", "", "",
                           "");
    for (const auto& [name, run] : settings.suites) {
        if (settings.selected_suites.empty() ||
            std::ranges::contains(settings.selected_suites, name))
            run();
    }
}

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace urto::bench {

/// Does a fixed amount of work and returns a value that depends on all of it.
using Workload = std::function<std::int64_t()>;

/// One table row: urto (`subject`) and a baseline, each performing `operations` equal operations.
struct Comparison {
    std::string name;
    std::size_t operations = 1;
    Workload subject;
    std::string baseline_name;
    Workload baseline;
    /// The minimum target speedup; 0 for none.
    double target = 0;
    /// Time by the wall clock, for work that runs on other threads or in other processes.
    bool wall_clock = false;
};

struct Timing {
    /// Nanoseconds per operation; both are 0 if `--filter` excluded the comparison.
    double subject = 0;
    double baseline = 0;

    double get_speedup() const { return subject > 0 ? baseline / subject : 0; }
};

/// Times the two sides in alternating rounds, keeps the best of each and prints a row.
Timing run_comparison(const Comparison& comparison);

/// Times work that has no comparable baseline, and prints a row.
void report_time(const std::string& name, std::size_t operations, const Workload& work);

/// A time in nanoseconds, with a suitable unit.
std::string format_time(double time);

/// Prints a row for a value that is not a pair of times.
void report_value(const std::string& name, const std::string& value,
                  const std::string& target = "");

/// Whether `name` matches `--filter`. Call it before costly setup.
bool matches_filter(const std::string& name);

/// The directory given with `--sprites`; empty if there is none.
const std::filesystem::path& get_sprite_directory();

/// Registers a group of comparisons: `const Suite name_suite("name", run);`. Groups run in the
/// order of their names, and can be chosen on the command line.
struct Suite {
    Suite(const char* name, void (*run)());
};

}  // namespace urto::bench

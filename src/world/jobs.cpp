#include "world/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <new>

namespace urto::detail {

void distribute_leaves(const JobSystem& jobs, std::span<const std::uint32_t> leaves,
                       FunctionRef<void(std::size_t, std::span<const std::uint32_t>)> work) {
    const std::size_t job_count = jobs ? std::min(leaves.size() / 32, max_jobs) : 1;
    if (job_count <= 1) {
        work(0, leaves);
        return;
    }
    const auto run_part = [&](std::size_t job) {
        const std::size_t first = leaves.size() * job / job_count;
        work(job, leaves.subspan(first, leaves.size() * (job + 1) / job_count - first));
    };
    // Two references fit in std::function's inline storage, so it does not allocate.
#ifdef __cpp_exceptions
    // An exception must not escape into the caller's worker threads.
    std::atomic<bool> is_out_of_memory = false;
    jobs(static_cast<int>(job_count), [&run_part, &is_out_of_memory](int job) {
        try {
            run_part(static_cast<std::size_t>(job));
        } catch (const std::bad_alloc&) {
            is_out_of_memory = true;
        }
    });
    if (is_out_of_memory) throw std::bad_alloc();
#else
    jobs(static_cast<int>(job_count),
         [&run_part](int job) { run_part(static_cast<std::size_t>(job)); });
#endif
}

}  // namespace urto::detail

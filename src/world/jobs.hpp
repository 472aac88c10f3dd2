#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <urto/detail/function_ref.hpp>
#include <urto/world.hpp>

namespace urto::detail {

inline constexpr std::size_t max_jobs = 32;

/// Partitions `leaves` and calls `work(job index, part)` for each part, through `jobs` if it is set
/// and there are enough leaves. An allocation failure in a job is rethrown on the calling thread.
void distribute_leaves(const JobSystem& jobs, std::span<const std::uint32_t> leaves,
                       FunctionRef<void(std::size_t, std::span<const std::uint32_t>)> work);

}  // namespace urto::detail

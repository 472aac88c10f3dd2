#include "world/pair_manager.hpp"

#include <bit>

#include <urto/detail/memory.hpp>

#include "base/vector_growth.hpp"

namespace urto::detail {
namespace {

/// A radix sort of keys whose two indices each have at most `index_bits` bits.
void radix_sort(Vector<PairKey>& keys, Vector<PairKey>& scratch, int index_bits) {
    constexpr int max_digit_bits = 10;
    const int preferred_digit_bits =
        std::clamp(static_cast<int>(std::bit_width(keys.size())), 3, max_digit_bits);
    const int pass_count = (index_bits + preferred_digit_bits - 1) / preferred_digit_bits;
    const int digit_bits = (index_bits + pass_count - 1) / pass_count;
    const std::size_t bucket_count = std::size_t{1} << digit_bits;
    scratch.resize(keys.size());
    std::array<std::uint32_t, std::size_t{1} << max_digit_bits> offsets;
    for (int pass = 0; pass < 2 * pass_count; ++pass) {
        const int shift = pass / pass_count * 32 + pass % pass_count * digit_bits;
        const auto get_digit = [&](PairKey key) { return (key >> shift) & (bucket_count - 1); };
        std::fill_n(offsets.begin(), bucket_count, 0);
        for (const PairKey key : keys) ++offsets[get_digit(key)];
        std::uint32_t total = 0;
        for (std::size_t i = 0; i < bucket_count; ++i) total += std::exchange(offsets[i], total);
        for (const PairKey key : keys) scratch[offsets[get_digit(key)]++] = key;
        keys.swap(scratch);
    }
}

}  // namespace

void PairManager::mark_all(std::size_t count) {
    clear_marks();
    std::fill_n(changed_.begin(), count / 64, ~std::uint64_t{0});
    changed_[count / 64] = (std::uint64_t{1} << (count % 64)) - 1;
}

void PairManager::step(const Bodies& bodies, const BroadPhase& broad_phase, const JobSystem& jobs,
                       StepResults& results) {
    if (std::ranges::all_of(changed_, [](std::uint64_t word) { return word == 0; })) {
        results.began.clear();
        results.ended.clear();
        results.boxes.clear();
        return;
    }
    find_pairs({bodies, results.pairs}, broad_phase, jobs);
    const std::span<const PairKey> found = sort_keys(&JobResults::overlapping, bodies.posed.size());
    merge_pairs(bodies, found, results.pairs);

    // Headroom in both buffers of each list, so that a steady frame never allocates. In a steady
    // frame about as many pairs begin as end.
    const std::size_t event_count = std::max(next_ended_.size(), found.size() / 4);
    reserve_with_headroom(results.pairs, next_pairs_.size());
    // The first step begins every pair, which says nothing about later steps.
    const std::size_t began_count = std::min(next_began_.size(), results.pairs.size());
    reserve_with_headroom(next_began_, std::max(began_count, event_count));
    for (Vector<BodyPair>* events : {&next_ended_, &results.began, &results.ended})
        reserve_with_headroom(*events, event_count);

    std::span<const PairKey> box_keys;
    if (bodies.geometry_pool.whole_frames()) {
        box_keys = sort_keys(&JobResults::aabbs_only, bodies.posed.size());
        reserve_with_headroom(results.boxes, box_keys.size());
    }

    // Nothing below allocates.
    results.pairs.swap(next_pairs_);
    results.began.swap(next_began_);
    results.ended.swap(next_ended_);
    results.boxes.clear();
    for (const PairKey key : box_keys) {
        const auto [a, b] = split_pair_key(key);
        results.boxes.push_back({bodies.id(a), bodies.id(b),
                                 *intersection(bodies.compute_frame_bounds(bodies.posed[a]),
                                               bodies.compute_frame_bounds(bodies.posed[b]))});
    }
}

void PairManager::find_pairs(const NarrowPhase& narrow_phase, const BroadPhase& broad_phase,
                             const JobSystem& jobs) {
    for (JobResults& found : job_results_) {
        found.overlapping.clear();
        found.aabbs_only.clear();
    }
    changed_lanes_.reserve(broad_phase.node_capacity());
    changed_leaves_.reserve(broad_phase.node_capacity());
    changed_lanes_.assign(broad_phase.node_count(), 0);
    for (std::uint32_t word = 0; word < changed_.size(); ++word) {
        for_each_bit(changed_[word], [&](std::uint32_t bit) {
            broad_phase.mark_lane(word * 64 + bit, changed_lanes_.data());
        });
    }
    changed_leaves_.clear();
    for (std::uint32_t leaf = 0; leaf < changed_lanes_.size(); ++leaf) {
        if (changed_lanes_[leaf] != 0) changed_leaves_.push_back(leaf);
    }
    distribute_leaves(
        jobs, changed_leaves_, [&](std::size_t job, std::span<const std::uint32_t> leaves) {
            JobResults& found = job_results_[job];
            find_changed_pairs(
                broad_phase.get_view(), changed_lanes_.data(), leaves,
                [&](std::span<const IndexPair> pairs) { narrow_phase.test(pairs, found); });
            reserve_with_headroom(found.overlapping, found.overlapping.size());
            if (narrow_phase.bodies.geometry_pool.whole_frames())
                reserve_with_headroom(found.aabbs_only, found.aabbs_only.size());
        });
}

/// Concatenates one list of every job's results, and sorts it.
std::span<const PairKey> PairManager::sort_keys(Vector<PairKey> JobResults::* list,
                                                std::size_t body_count) {
    std::size_t count = 0;
    for (const JobResults& found : job_results_) count += (found.*list).size();
    keys_.clear();
    reserve_with_headroom(keys_, count);
    reserve_with_headroom(scratch_keys_, count);
    for (const JobResults& found : job_results_)
        keys_.insert(keys_.end(), (found.*list).begin(), (found.*list).end());
    if (count > 1) radix_sort(keys_, scratch_keys_, static_cast<int>(std::bit_width(body_count)));
    return keys_;
}

/// An old pair persists if neither body is marked, or if it was found again.
void PairManager::merge_pairs(const Bodies& bodies, std::span<const PairKey> found,
                              std::span<const BodyPair> old_pairs) {
    next_pairs_.clear();
    next_began_.clear();
    next_ended_.clear();
    reserve_with_headroom(next_pairs_, std::max(old_pairs.size(), found.size()));
    next_began_.reserve(found.size() - std::min(found.size(), old_pairs.size()));
    auto old = old_pairs.begin();
    const auto merge_old_pairs_before = [&](PairKey key) {
        for (; old != old_pairs.end() && make_pair_key(old->a.index, old->b.index) < key; ++old) {
            const bool retested = is_changed(old->a.index) || is_changed(old->b.index);
            (retested ? next_ended_ : next_pairs_).push_back(*old);
        }
    };
    for (const PairKey key : found) {
        merge_old_pairs_before(key);
        const BodyPair pair{bodies.id(split_pair_key(key).a), bodies.id(split_pair_key(key).b)};
        next_pairs_.push_back(pair);
        if (old != old_pairs.end() && *old == pair) {
            ++old;
        } else {
            next_began_.push_back(pair);
        }
    }
    merge_old_pairs_before(~PairKey{0});
}

std::size_t PairManager::memory_bytes() const {
    std::size_t bytes = count_capacity_bytes(changed_, changed_lanes_, changed_leaves_, keys_,
                                             scratch_keys_, next_pairs_, next_began_, next_ended_);
    for (const JobResults& found : job_results_)
        bytes += count_capacity_bytes(found.overlapping, found.aabbs_only);
    return bytes;
}

}  // namespace urto::detail

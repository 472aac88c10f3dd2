#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <urto/detail/memory.hpp>

#include "world/broad_phase/broad_phase.hpp"
#include "world/jobs.hpp"
#include "world/narrow_phase.hpp"

namespace urto::detail {

/// The results of the last step.
struct StepResults {
    Vector<BodyPair> pairs;
    Vector<BodyPair> began;
    Vector<BodyPair> ended;
    Vector<BoxPair> boxes;

    /// Allocates enough that assigning `other` to this cannot fail.
    void reserve_for_copy(const StepResults& other) {
        pairs.reserve(other.pairs.size());
        began.reserve(other.began.size());
        ended.reserve(other.ended.size());
        boxes.reserve(other.boxes.size());
    }
};

/// The persistent pair set. A step retests only the pairs that have a marked body.
class PairManager {
  public:
    void reserve(std::size_t capacity) { changed_.resize(capacity / 64 + 1); }

    void mark(std::uint32_t body) { changed_[body / 64] |= std::uint64_t{1} << (body % 64); }
    void mark_all(std::size_t count);
    /// Unmarks each changed body and calls `visit(body)`, which may mark it again.
    template <class Visit>
    void consume_marks(Visit visit) {
        for (std::uint32_t word = 0; word < changed_.size(); ++word) {
            for_each_bit(std::exchange(changed_[word], 0),
                         [&](std::uint32_t bit) { visit(word * 64 + bit); });
        }
    }
    void clear_marks() { std::ranges::fill(changed_, 0); }

    /// The broad phase must be up to date. If an allocation fails, `results` and the marks are
    /// unchanged, so the next step finds every pair.
    void step(const Bodies& bodies, const BroadPhase& broad_phase, const JobSystem& jobs,
              StepResults& results);

    std::size_t memory_bytes() const;

  private:
    bool is_changed(std::uint32_t body) const {
        return ((changed_[body / 64] >> (body % 64)) & 1U) != 0;
    }
    void find_pairs(const NarrowPhase& narrow_phase, const BroadPhase& broad_phase,
                    const JobSystem& jobs);
    std::span<const PairKey> sort_keys(Vector<PairKey> JobResults::* list, std::size_t body_count);
    void merge_pairs(const Bodies& bodies, std::span<const PairKey> found,
                     std::span<const BodyPair> old_pairs);

    /// A bit for each body.
    Vector<std::uint64_t> changed_;
    Vector<std::uint16_t> changed_lanes_;
    Vector<std::uint32_t> changed_leaves_;
    std::array<JobResults, max_jobs> job_results_;
    Vector<PairKey> keys_;
    Vector<PairKey> scratch_keys_;
    /// `merge_pairs` writes these, and `step` swaps them with the results after its last
    /// allocation.
    Vector<BodyPair> next_pairs_;
    Vector<BodyPair> next_began_;
    Vector<BodyPair> next_ended_;
};

}  // namespace urto::detail

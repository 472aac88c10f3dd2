#include "world/narrow_phase.hpp"

#include <array>
#include <utility>

#include "query/overlap/mask_overlap.hpp"
#include "query/overlap/primitive_overlap.hpp"
#include "world/ccd.hpp"

namespace urto::detail {
namespace {

/// The overlap test for any two geometry types.
bool bodies_overlap(const Bodies& bodies, const Body& a, const Body& b) {
    const bool a_is_map = bodies.geometry_pool.get_entry_of_bounds(a.bounds_index).map != nullptr;
    const Body& outer = a_is_map ? b : a;
    const Body& inner = a_is_map ? a : b;
    const bool are_both_maps =
        bodies.geometry_pool.get_entry_of_bounds(outer.bounds_index).map != nullptr;
    return bodies.query_aabb(outer, {}, are_both_maps ? bodies.compute_aabb(inner) : Rect{},
                             [&](const Primitive& outer_primitive) {
                                 return bodies.query_aabb(inner, {}, outer_primitive.compute_aabb(),
                                                          [&](const Primitive& inner_primitive) {
                                                              return primitives_overlap(
                                                                  outer_primitive, inner_primitive);
                                                          });
                             });
}

bool was_pair(const NarrowPhase& narrow_phase, PairKey key) {
    const auto found = std::ranges::lower_bound(
        narrow_phase.old_pairs, key, {},
        [](const BodyPair& pair) { return make_pair_key(pair.a.index, pair.b.index); });
    const auto [a, b] = split_pair_key(key);
    return found != narrow_phase.old_pairs.end() &&
           *found == BodyPair{narrow_phase.bodies.id(a), narrow_phase.bodies.id(b)};
}

/// Separating from an overlap that was already reported is not a new hit.
bool has_ccd_hit(const NarrowPhase& narrow_phase, IndexPair pair) {
    const CcdResult result = run_ccd(narrow_phase.bodies, pair.a, pair.b);
    return result == CcdResult::hit || (result == CcdResult::started_inside &&
                                        !was_pair(narrow_phase, make_pair_key(pair.a, pair.b)));
}

/// For two bodies that do not overlap at their current poses.
void record_miss(const NarrowPhase& narrow_phase, IndexPair pair, JobResults& job_results) {
    const Bodies& bodies = narrow_phase.bodies;
    if (bodies.has_ccd() && has_ccd_hit(narrow_phase, pair)) {
        job_results.overlapping.push_back(make_pair_key(pair.a, pair.b));
    } else if (bodies.geometry_pool.whole_frames() &&
               intersection(bodies.compute_frame_bounds(bodies.posed[pair.a]),
                            bodies.compute_frame_bounds(bodies.posed[pair.b]))) {
        job_results.aabbs_only.push_back(make_pair_key(pair.a, pair.b));
    }
}

/// Mask pairs that are instanced and tested as one batch.
class MaskBatch {
  public:
    static constexpr std::size_t capacity = Bodies::batch / 2;

    MaskBatch() {
        for (std::size_t i = 0; i < capacity; ++i)
            tests_[i] = {&instances_[2 * i], &instances_[2 * i + 1]};
    }

    bool is_full() const { return count_ == capacity; }
    void add(IndexPair pair) {
        body_indices_[2 * count_] = pair.a;
        body_indices_[2 * count_++ + 1] = pair.b;
    }

    void test(const NarrowPhase& narrow_phase, JobResults& job_results) {
        const std::size_t count = std::exchange(count_, 0);
        std::array<std::uint8_t, capacity> hits;
        narrow_phase.bodies.make_instances(std::span(body_indices_).first(2 * count),
                                           instances_.data());
        masks_overlap(std::span(tests_).first(count), hits.data());
        // Half of the pairs hit, so a branch on that would often be mispredicted.
        std::array<PairKey, capacity> keys;
        std::size_t found = 0;
        const bool must_record_misses =
            narrow_phase.bodies.has_ccd() || narrow_phase.bodies.geometry_pool.whole_frames();
        for (std::size_t i = 0; i < count; ++i) {
            const IndexPair pair{body_indices_[2 * i], body_indices_[2 * i + 1]};
            keys[found] = make_pair_key(pair.a, pair.b);
            found += hits[i];
            if (must_record_misses && hits[i] == 0) record_miss(narrow_phase, pair, job_results);
        }
        job_results.overlapping.insert(job_results.overlapping.end(), keys.begin(),
                                       keys.begin() + found);
    }

  private:
    std::array<std::uint32_t, 2 * capacity> body_indices_;
    std::array<MaskInstance, 2 * capacity> instances_;
    std::array<InstancePair, capacity> tests_;
    std::size_t count_ = 0;
};

}  // namespace

void NarrowPhase::test(std::span<const IndexPair> pairs, JobResults& job_results) const {
    MaskBatch masks;
    for (std::size_t i = 0, prefetched = 0; i < pairs.size(); ++i) {
        for (; prefetched < std::min(i + MaskBatch::capacity, pairs.size()); ++prefetched) {
            bodies.prefetch(pairs[prefetched].a);
            bodies.prefetch(pairs[prefetched].b);
        }
        const IndexPair pair = pairs[i];
        const Body& a = bodies.posed[pair.a];
        const Body& b = bodies.posed[pair.b];
        if ((a.filtered || b.filtered) &&
            !may_pair(bodies.get_filter(pair.a), bodies.get_filter(pair.b)))
            continue;
        if (bodies.get_local_bounds(a).mask != nullptr &&
            bodies.get_local_bounds(b).mask != nullptr) {
            masks.add(pair);
            if (masks.is_full()) masks.test(*this, job_results);
        } else if (bodies_overlap(bodies, a, b)) {
            job_results.overlapping.push_back(make_pair_key(pair.a, pair.b));
        } else {
            record_miss(*this, pair, job_results);
        }
    }
    masks.test(*this, job_results);
}

}  // namespace urto::detail

#pragma once

#include <cstdint>
#include <utility>

#include "query/push_out/mtv_search.hpp"
#include "query/push_out/translation_region.hpp"

namespace urto::detail {

/// A priority queue of regions by distance from zero, which builds them in place. Of the regions
/// that exceed its capacity, it keeps only bounds.
class RegionQueue {
  public:
    /// The AABB and the least distance of the regions that did not fit.
    struct Overflow {
        Rect aabb = empty_aabb;
        double distance = infinity;
    };

    explicit RegionQueue(std::size_t capacity) : capacity_(capacity) {
        URTO_ASSERT(capacity >= 1 && capacity <= max_queued_regions);
    }

    bool is_empty() const { return count_ == 0; }

    /// The region that `push_pending` queues, for the caller to fill.
    TranslationRegion& create_pending() { return *std::construct_at(&regions_[slots_[count_]]); }

    /// Takes a lower bound on the squared length of the region's free translations. Discards the
    /// region if that exceeds `max_distance` squared.
    void push_pending(double squared_distance, double max_distance) {
        const TranslationRegion& region = regions_[slots_[count_]];

        squared_distances_[count_] = squared_distance;
        const bool is_in_range = squared_distance <= max_distance * max_distance;
        if (count_ < capacity_) {
            count_ += is_in_range ? 1 : 0;
        } else if (is_in_range) {
            overflow_ = {merge_aabbs(overflow_.aabb, compute_aabb(region.outline)),
                         std::min(overflow_.distance, std::sqrt(squared_distance))};
        }
    }

    /// The nearest region, or the newest if the queue is filling, as depth-first order drains it.
    /// The reference is valid until the next call.
    TranslationRegion& pop_region() {
        std::size_t index = --count_;
        if (count_ + 1 < capacity_ / 4) {
            double min_distance = squared_distances_[index];
            for (std::size_t i = 0; i < count_; ++i) {
                index = squared_distances_[i] < min_distance ? i : index;
                min_distance = std::min(min_distance, squared_distances_[i]);
            }
        }
        const std::uint8_t slot = slots_[index];
        slots_[index] = slots_[count_];
        squared_distances_[index] = squared_distances_[count_];
        slots_[count_] = std::exchange(popped_slot_, slot);
        return regions_[slot];
    }

    /// Discards the regions farther than `max_distance`.
    void remove_farther_than(double max_distance) {
        std::size_t kept_count = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            if (squared_distances_[i] > max_distance * max_distance) continue;
            std::swap(slots_[kept_count], slots_[i]);
            squared_distances_[kept_count++] = squared_distances_[i];
        }
        count_ = kept_count;
    }

    Overflow take_overflow() { return std::exchange(overflow_, {}); }

  private:
    /// The queued regions and the pending one.
    static constexpr std::size_t slot_count = max_queued_regions + 1;
    static constexpr auto initial_slots =
        make_table<std::uint8_t, slot_count>([](int i) { return i + 1; });

    std::size_t capacity_;
    std::size_t count_ = 0;
    Overflow overflow_;
    /// Indices into `regions_`. The first `count_` are queued, and the rest are free.
    std::array<std::uint8_t, slot_count> slots_ = initial_slots;
    std::uint8_t popped_slot_ = 0;
    std::array<double, slot_count> squared_distances_;
    union {
        std::array<TranslationRegion, slot_count + 1> regions_;
    };
};

}  // namespace urto::detail

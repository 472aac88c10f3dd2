#pragma once

#include <atomic>
#include <cstdint>

// WebAssembly without atomics has one thread, and its standard library has no mutex.
#if defined(__wasm__) && !defined(__wasm_atomics__)
#define URTO_HAS_THREADS 0
#else
#define URTO_HAS_THREADS 1
#include <mutex>
#endif

#include "world/bodies.hpp"
#include "world/broad_phase/broad_phase.hpp"
#include "world/pair_manager.hpp"

namespace urto::detail {

/// The implementation of `World`, after validation: indices refer to live bodies, and poses are
/// valid.
///
/// Every mutator allocates first and commits after, so a failed allocation changes nothing, even
/// if the stack is not unwound.
class WorldCore : public HookAllocated<WorldCore> {
  public:
    WorldCore() {
        broad_phase_.reserve(1);
        pair_manager_.reserve(0);
    }

    /// Call `mark_dirty` after changing a body's pose or `bounds_index`.
    Bodies bodies;
    StepResults results;

    /// Returns the new body's index.
    std::uint32_t add_body(BodyGeometry geometry, const Playhead& playhead, const Pose& pose,
                           const BodyOptions& options);
    void remove_body(std::uint32_t index);
    void reserve_for_adding(std::size_t body_count);
    void set_geometry(std::uint32_t index, BodyGeometry geometry, const Playhead& playhead);
    void set_options(std::uint32_t index, const BodyOptions& options);
    void set_playhead(std::uint32_t index, const Playhead& playhead);

    /// Makes the next step skip CCD for the body's motion so far.
    void reset_previous_pose(std::uint32_t index);

    void mark_dirty(std::uint32_t index) {
        broad_phase_.mark_dirty(index);
        pair_manager_.mark(index);
        is_broad_phase_dirty_.store(true, std::memory_order_relaxed);
    }

    void step(const StepOptions& options);

    /// As `CompoundCollider`, for the bodies that match `filter`, except `self`.
    bool query_aabb(const Rect& area, const QueryFilter& filter, BodyId self,
                    PrimitiveVisitor visitor) const;
    Rect compute_aabb() const { return get_updated_broad_phase().compute_aabb(); }

    // In snapshot.cpp.
    std::shared_ptr<const SavedWorld> save() const;
    void restore(const SavedWorld& saved);
    std::uint64_t hash() const;

    std::size_t memory_bytes() const;

  private:
    /// Const calls update lazy state: the broad phase, and the snapshots and hashes of geometry.
    /// This runs such an update under the mutex.
    void run_locked(FunctionRef<void(WorldCore&)> work) const;

    void reserve(std::size_t capacity);
    /// Does not allocate. If `entry` is an animation, `bodies.playheads` must be reserved.
    void assign_entry(std::uint32_t index, const GeometryEntry& entry, const Playhead& playhead);
    const BroadPhase& get_updated_broad_phase() const;
    std::uint64_t sum_layout_versions() const;
    void update_broad_phase(const JobSystem& jobs);
    void enable_ccd();
    void record_edit(GeometryEntry& entry);
    void mark_edited_bodies_dirty();

    /// The number of bodies that every per-body array has been reserved for.
    std::size_t capacity_ = 0;
    BroadPhase broad_phase_;
    PairManager pair_manager_;
    /// Whether any `GeometryEntry` has `edited` set.
    bool has_edited_shared_entry_ = false;

    std::atomic<bool> is_broad_phase_dirty_ = true;
    /// The sum of the tile maps' layout versions at the last broad-phase update. Versions only
    /// increase.
    std::atomic<std::uint64_t> indexed_layouts_ = 0;
#if URTO_HAS_THREADS
    mutable std::mutex mutex_;
#endif
};

}  // namespace urto::detail

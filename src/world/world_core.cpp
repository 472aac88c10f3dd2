#include "world/world_core.hpp"

#include <algorithm>
#include <limits>

#include "base/vector_growth.hpp"
#include "world/ccd.hpp"

namespace urto::detail {

void WorldCore::reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    // BroadPhase::reserve discards the trees, even if it fails.
    is_broad_phase_dirty_.store(true, std::memory_order_relaxed);
    bodies.posed.reserve(capacity);
    bodies.extras.reserve(capacity);
    bodies.generations.reserve(capacity);
    broad_phase_.reserve(capacity);
    pair_manager_.reserve(capacity);
    capacity_ = capacity;
}

std::uint32_t WorldCore::add_body(BodyGeometry geometry, const Playhead& playhead, const Pose& pose,
                                  const BodyOptions& options) {
    const std::size_t size = bodies.posed.size();
    const bool is_appended = bodies.free_indices.empty();
    // Doubling would leave up to half of a large world's memory unused.
    if (is_appended && size == capacity_) reserve(size + size / 8 + 16);
    if (options.fast || bodies.has_ccd()) bodies.previous_poses.reserve(capacity_);
    if (geometry.animation) bodies.playheads.reserve(capacity_);
    const auto index = is_appended ? static_cast<std::uint32_t>(size) : bodies.free_indices.back();
    const GeometryEntry& entry = bodies.geometry_pool.acquire(std::move(geometry), index);

    // Nothing below allocates.
    if (is_appended) {
        bodies.posed.emplace_back();
        bodies.extras.emplace_back();
        bodies.generations.emplace_back();
        if (bodies.has_ccd()) bodies.previous_poses.emplace_back();
    } else {
        bodies.free_indices.pop_back();
    }
    bodies.generations[index] = ++bodies.extras[index].generation;
    ++bodies.count;
    bodies.posed[index].set(pose);
    assign_entry(index, entry, playhead);
    set_options(index, options);
    return index;
}

void WorldCore::reserve_for_adding(std::size_t body_count) {
    const std::size_t appended_count =
        body_count - std::min(body_count, bodies.free_indices.size());
    const std::size_t required = bodies.posed.size() + appended_count;
    // Geometric growth, so that many small batches take linear time.
    if (required > capacity_) reserve(std::max(required, capacity_ + capacity_ / 8 + 16));
}

void WorldCore::remove_body(std::uint32_t index) {
    reserve_additional(bodies.free_indices, 1);
    bodies.geometry_pool.reserve_for_release(bodies.posed[index].bounds_index);

    // Nothing below allocates.
    set_options(index, {.enabled = false});
    bodies.geometry_pool.release(bodies.posed[index].bounds_index, index);
    bodies.posed[index] = {};
    bodies.generations[index] = 0;
    --bodies.count;
    // An index whose generations are exhausted is never reused.
    if (bodies.extras[index].generation != std::numeric_limits<std::uint32_t>::max()) {
        bodies.free_indices.push_back(index);
    }
    mark_dirty(index);
}

void WorldCore::set_geometry(std::uint32_t index, BodyGeometry geometry, const Playhead& playhead) {
    GeometryPool& pool = bodies.geometry_pool;
    const std::uint32_t old_bounds_index = bodies.posed[index].bounds_index;
    pool.reserve_for_release(old_bounds_index);
    if (geometry.animation) bodies.playheads.reserve(capacity_);
    assign_entry(index, pool.acquire(std::move(geometry), index), playhead);
    pool.release(old_bounds_index, index);
}

void WorldCore::assign_entry(std::uint32_t index, const GeometryEntry& entry,
                             const Playhead& playhead) {
    Body& body = bodies.posed[index];
    body.bounds_index = entry.bounds_index;
    body.rounded = entry.shape && RoundedPolygon(*entry.shape).radius() > 0;
    body.animated = entry.animation != nullptr;
    if (body.animated) {
        bodies.playheads.resize(bodies.posed.size());
        set_playhead(index, playhead);
    }
    mark_dirty(index);
}

void WorldCore::set_playhead(std::uint32_t index, const Playhead& playhead) {
    bodies.playheads[index] = playhead;
    const std::uint32_t bounds_index = bodies.get_entry(index).frame_bounds_indices[playhead.frame];
    if (std::exchange(bodies.posed[index].bounds_index, bounds_index) != bounds_index)
        mark_dirty(index);
}

void WorldCore::set_options(std::uint32_t index, const BodyOptions& options) {
    // The only allocation, so it comes first.
    if (options.fast && !bodies.has_ccd()) enable_ccd();
    Body& body = bodies.posed[index];
    BodyExtras& extras = bodies.extras[index];
    const Filter& filter = options.filter;
    if (options.fast != body.fast) mark_dirty(index);
    if (options.enabled != body.enabled || filter != extras.get_filter()) {
        if (body.enabled) broad_phase_.erase(index);
        if (options.enabled) broad_phase_.insert(index);
        mark_dirty(index);
    }
    if ((options.enabled && !body.enabled) || (options.fast && !body.fast))
        reset_previous_pose(index);
    extras = {options.user_data, filter.category, filter.mask, filter.group, extras.generation};
    body.filtered = filter != Filter{};
    body.enabled = options.enabled;
    body.fast = options.fast;
    body.one_way = options.one_way;
}

void WorldCore::enable_ccd() {
    bodies.previous_poses.reserve(capacity_);
    bodies.previous_poses.resize(bodies.posed.size());
    for (std::uint32_t index = 0; index < bodies.posed.size(); ++index) reset_previous_pose(index);
}

void WorldCore::reset_previous_pose(std::uint32_t index) {
    if (bodies.has_ccd())
        bodies.previous_poses[index] = make_previous_pose(bodies, bodies.posed[index]);
}

void WorldCore::record_edit(GeometryEntry& entry) {
    bodies.geometry_pool.update_entry_bounds(entry);
    if (entry.ref_count == 1) {
        mark_dirty(entry.body_index_xor);
    } else {
        entry.edited = has_edited_shared_entry_ = true;
    }
}

void WorldCore::mark_edited_bodies_dirty() {
    if (!std::exchange(has_edited_shared_entry_, false)) return;
    for (std::uint32_t index = 0; index < bodies.posed.size(); ++index) {
        if (bodies.generations[index] != 0 && bodies.get_entry(index).edited) mark_dirty(index);
    }
    for (GeometryEntry& entry : bodies.geometry_pool.entries()) entry.edited = false;
}

std::uint64_t WorldCore::sum_layout_versions() const {
    std::uint64_t sum = 0;
    for (const std::uint32_t map : bodies.geometry_pool.maps()) {
        sum += bodies.geometry_pool.entries()[map].map->layout_version();
    }
    return sum;
}

void WorldCore::update_broad_phase(const JobSystem& jobs) {
    // Stays set if the job system throws, so that the next query completes the update.
    is_broad_phase_dirty_.store(true, std::memory_order_relaxed);
    for (const std::uint32_t map : bodies.geometry_pool.maps()) {
        GeometryEntry& entry = bodies.geometry_pool.entries()[map];
        const std::uint64_t layout = entry.map->layout_version();
        if (std::exchange(entry.indexed_layout, layout) != layout) record_edit(entry);
    }
    mark_edited_bodies_dirty();
    broad_phase_.update(bodies, jobs);
    indexed_layouts_.store(sum_layout_versions(), std::memory_order_release);
    is_broad_phase_dirty_.store(false, std::memory_order_release);
}

void WorldCore::run_locked(FunctionRef<void(WorldCore&)> work) const {
#if URTO_HAS_THREADS
    const std::scoped_lock lock(mutex_);
#endif
    // A WorldCore is never a const object: World owns it through a pointer.
    work(const_cast<WorldCore&>(*this));
}

const BroadPhase& WorldCore::get_updated_broad_phase() const {
    const auto is_up_to_date = [&] {
        return indexed_layouts_.load(std::memory_order_acquire) == sum_layout_versions() &&
               !is_broad_phase_dirty_.load(std::memory_order_acquire);
    };
    if (!is_up_to_date()) {
        run_locked([&](WorldCore& core) {
            if (!is_up_to_date()) core.update_broad_phase({});
        });
    }
    return broad_phase_;
}

bool WorldCore::query_aabb(const Rect& area, const QueryFilter& filter, BodyId self,
                           PrimitiveVisitor visitor) const {
    return get_updated_broad_phase().query_aabb(area, filter, [&](std::uint32_t index) {
        const BodyId id = bodies.id(index);
        return id != self && may_match_query(filter, bodies.get_filter(index)) &&
               !std::ranges::contains(filter.ignore, id) &&
               bodies.query_aabb(bodies.posed[index], id, area, visitor);
    });
}

void WorldCore::step(const StepOptions& options) {
    if (options.box_pairs != bodies.geometry_pool.whole_frames()) {
        bodies.geometry_pool.set_whole_frames(options.box_pairs);
        broad_phase_.invalidate();
    }
    if (options.box_pairs) pair_manager_.mark_all(bodies.posed.size());
    for (GeometryEntry& entry : bodies.geometry_pool.entries()) {
        const std::uint64_t version = entry.version();
        if (std::exchange(entry.stepped_version, version) != version) record_edit(entry);
    }
    update_broad_phase(options.jobs);
    pair_manager_.step(bodies, broad_phase_, options.jobs, results);
    if (!bodies.has_ccd()) {
        pair_manager_.clear_marks();
        return;
    }
    // A CCD hit lasts for one step, so the next step must retest the body.
    pair_manager_.consume_marks([&](std::uint32_t index) {
        if (is_swept(bodies, index)) mark_dirty(index);
        reset_previous_pose(index);
    });
}

std::size_t WorldCore::memory_bytes() const {
    return sizeof *this + bodies.memory_bytes() + broad_phase_.memory_bytes() +
           pair_manager_.memory_bytes() +
           count_capacity_bytes(results.pairs, results.began, results.ended, results.boxes);
}

}  // namespace urto::detail

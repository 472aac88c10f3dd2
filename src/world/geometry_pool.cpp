#include "world/geometry_pool.hpp"

#include <algorithm>
#include <utility>

#include "base/vector_growth.hpp"
#include "mask/access.hpp"
#include "mask/mask_hash.hpp"

namespace urto::detail {
namespace {

/// The address of the shared storage or, for a shape, a hash, so that equal shapes share an entry.
std::uint64_t compute_key(const BodyGeometry& geometry) {
    if (geometry.shape) return hash_shape(*geometry.shape);
    return reinterpret_cast<std::uintptr_t>(geometry.mask.get()) |
           reinterpret_cast<std::uintptr_t>(geometry.animation.get()) |
           reinterpret_cast<std::uintptr_t>(geometry.map.get());
}

/// For geometries with equal keys.
bool is_same_geometry(const BodyGeometry& a, const BodyGeometry& b) {
    if (!a.shape || !b.shape) return !a.shape && !b.shape;
    const RoundedPolygon first(*a.shape);
    const RoundedPolygon second(*b.shape);
    return first.radius() == second.radius() &&
           std::ranges::equal(first.vertices(), second.vertices());
}

}  // namespace

std::uint64_t hash_shape(const Shape& shape) {
    const RoundedPolygon polygon(shape);
    std::uint64_t hash = hash_combine_double(0, polygon.radius());
    for (const Vec2 point : polygon.vertices()) hash = hash_combine_point(hash, point);
    return hash;
}

std::size_t GeometryPool::get_bucket_index(std::uint64_t key) const {
    // Fibonacci hashing, because the low bits of an address are constant.
    return static_cast<std::size_t>((key * 0x9E3779B97F4A7C15U) >> 32U) & (buckets_.size() - 1);
}

std::uint32_t GeometryPool::find_entry(const BodyGeometry& geometry, std::uint64_t key) const {
    std::uint32_t index = buckets_.empty() ? GeometryEntry::none : buckets_[get_bucket_index(key)];
    while (index != GeometryEntry::none &&
           (entries_[index].key != key || !is_same_geometry(entries_[index], geometry))) {
        index = entries_[index].next_in_bucket;
    }
    return index;
}

void GeometryPool::link_entry(std::uint32_t index) {
    GeometryEntry& entry = entries_[index];
    entry.next_in_bucket = std::exchange(buckets_[get_bucket_index(entry.key)], index);
}

void GeometryPool::grow_buckets() {
    buckets_.resize(std::max<std::size_t>(2 * buckets_.size(), 8));
    std::ranges::fill(buckets_, GeometryEntry::none);
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].ref_count > 0) link_entry(index);
    }
}

const GeometryEntry& GeometryPool::acquire(BodyGeometry geometry, std::uint32_t body) {
    const std::uint64_t key = compute_key(geometry);
    std::uint32_t index = find_entry(geometry, key);
    if (index == GeometryEntry::none) index = create_entry(std::move(geometry), key);
    GeometryEntry& entry = entries_[index];
    ++entry.ref_count;
    entry.body_index_xor ^= body;
    return entry;
}

std::uint32_t GeometryPool::create_entry(BodyGeometry geometry, std::uint64_t key) {
    const std::size_t bounds_count = geometry.animation ? geometry.animation->frames().size() : 1;
    if (entries_.size() - free_entries_.size() >= buckets_.size()) grow_buckets();
    if (free_entries_.empty()) reserve_additional(entries_, 1);
    reserve_additional(local_bounds_, bounds_count - std::min(bounds_count, free_bounds_.size()));
    if (geometry.map) reserve_additional(maps_, 1);
    const auto frame_indices =
        geometry.animation ? create_shared<Vector<std::uint32_t>>(bounds_count) : nullptr;

    // Nothing below allocates.
    const std::uint32_t index = allocate_slot(entries_, free_entries_);
    GeometryEntry& entry = entries_[index] = {std::move(geometry), key};
    link_entry(index);
    const auto add_local_bounds = [&](const MaskStorage* mask, Vec2 origin) {
        const std::uint32_t bounds_index = allocate_slot(local_bounds_, free_bounds_);
        local_bounds_[bounds_index] = {.mask = mask, .origin = origin, .entry_index = index};
        update_local_bounds(local_bounds_[bounds_index], entry);
        return bounds_index;
    };
    if (entry.animation) {
        for (std::size_t i = 0; i < bounds_count; ++i) {
            const AnimationData::FrameRecord& frame = entry.animation->frames()[i];
            const Mask& mask = entry.animation->masks()[frame.mask];
            (*frame_indices)[i] = add_local_bounds(Access::get_storage(mask).get(), frame.origin);
        }
        entry.frame_bounds_indices = *frame_indices;
        entry.frame_bounds_storage = frame_indices;
    }
    entry.bounds_index =
        entry.animation ? entry.frame_bounds_indices[0] : add_local_bounds(entry.mask.get(), {});
    entry.stepped_version = entry.version();
    if (entry.map) {
        entry.indexed_layout = entry.map->layout_version();
        maps_.push_back(index);
    }
    return index;
}

void GeometryPool::reserve_for_release(std::uint32_t bounds_index) {
    const GeometryEntry& entry = get_entry_of_bounds(bounds_index);
    if (entry.ref_count > 1) return;
    reserve_additional(free_entries_, 1);
    reserve_additional(free_bounds_, entry.animation ? entry.frame_bounds_indices.size() : 1);
}

void GeometryPool::reserve_for_copy(const GeometryPool& other) {
    entries_.reserve(other.entries_.size());
    local_bounds_.reserve(other.local_bounds_.size());
    free_entries_.reserve(other.free_entries_.size());
    free_bounds_.reserve(other.free_bounds_.size());
    maps_.reserve(other.maps_.size());
    buckets_.reserve(other.buckets_.size());
}

void GeometryPool::release(std::uint32_t bounds_index, std::uint32_t body) {
    const std::uint32_t index = local_bounds_[bounds_index].entry_index;
    GeometryEntry& entry = entries_[index];
    entry.body_index_xor ^= body;
    if (--entry.ref_count > 0) return;
    if (!entry.animation) free_bounds_.push_back(entry.bounds_index);
    for (const std::uint32_t frame : entry.frame_bounds_indices) free_bounds_.push_back(frame);
    if (entry.map) std::erase(maps_, index);
    std::uint32_t* link = &buckets_[get_bucket_index(entry.key)];
    while (*link != index) link = &entries_[*link].next_in_bucket;
    *link = entry.next_in_bucket;
    free_entries_.push_back(index);
    entry = {};
}

void GeometryPool::update_local_bounds(LocalBounds& local_bounds,
                                       const GeometryEntry& entry) const {
    Rect aabb;
    if (local_bounds.mask != nullptr) {
        const Frame& frame = local_bounds.mask->frame();
        const Transform to_frame =
            make_transform({frame.pixel_size, 0, 0, frame.pixel_size}, frame.offset);
        aabb = transform_aabb(to_frame, to_rect(local_bounds.mask->box()));

        local_bounds.frame = frame.bounds;
        local_bounds.center = to_frame * local_bounds.mask->center;
        local_bounds.radius = local_bounds.mask->radius * frame.pixel_size;
    } else {
        aabb = entry.map ? entry.map->compute_aabb(make_map_instance(Transform{}))
                         : bounds(*entry.shape);
        local_bounds.center = get_center(aabb);
        local_bounds.radius = length(aabb.max - local_bounds.center);
        if (const auto* circle = std::get_if<Circle>(entry.shape.get()))
            local_bounds.radius = circle->radius;
    }
    local_bounds.diagonal = length(aabb.max - aabb.min);
    if (whole_frames_ && local_bounds.mask != nullptr) aabb = merge_aabbs(aabb, local_bounds.frame);
    local_bounds.half_extents = max(aabb.max - local_bounds.center, local_bounds.center - aabb.min);
    // Large enough to enclose the AABB's corners at any rotation.
    if (whole_frames_) local_bounds.radius = 2 * length(local_bounds.half_extents);
}

void GeometryPool::update_entry_bounds(const GeometryEntry& entry) {
    if (!entry.animation) update_local_bounds(local_bounds_[entry.bounds_index], entry);
    for (const std::uint32_t frame : entry.frame_bounds_indices)
        update_local_bounds(local_bounds_[frame], entry);
}

void GeometryPool::set_whole_frames(bool whole_frames) {
    whole_frames_ = whole_frames;
    for (const GeometryEntry& entry : entries_) {
        if (entry.ref_count > 0) update_entry_bounds(entry);
    }
}

std::size_t GeometryPool::memory_bytes() const {
    std::size_t bytes =
        count_capacity_bytes(entries_, local_bounds_, free_entries_, free_bounds_, maps_, buckets_);
    for (const GeometryEntry& entry : entries_) {
        bytes += entry.frame_bounds_indices.size_bytes();
        if (entry.shape) bytes += sizeof(Shape);
        if (const auto* polygon = std::get_if<Polygon>(entry.shape.get()))
            bytes += polygon->points().size_bytes();
    }
    return bytes;
}

}  // namespace urto::detail

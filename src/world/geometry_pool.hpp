#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <urto/detail/memory.hpp>

#include "animation/animation_data.hpp"
#include "geometry/rounded_polygon.hpp"
#include "tile_map/tile_map_storage.hpp"

namespace urto::detail {

struct GeometrySnapshot;

/// A body's geometry. Exactly one member is set.
struct BodyGeometry {
    std::shared_ptr<MaskStorage> mask{};
    std::shared_ptr<const AnimationData> animation{};
    std::shared_ptr<const Shape> shape{};
    std::shared_ptr<TileMapStorage> map{};

    /// Changes with every edit.
    std::uint64_t version() const { return mask ? mask->version() : map ? map->version() : 0; }
};

/// The local-space bounds of a mask, an animation frame, a shape or a tile map.
struct LocalBounds {
    /// Null for a shape or a tile map.
    const MaskStorage* mask = nullptr;
    /// An animation frame's own origin.
    Vec2 origin{};
    /// The rectangle that flips mirror within.
    Rect frame{};
    /// The AABB (`center`, `half_extents`) encloses every pixel that an edit could make solid, so
    /// queries need not check for edits. `radius` encloses only what was solid at the last step.
    Vec2 center{};
    Vec2 half_extents{};
    double radius = 0;
    /// The diagonal of the mask, the shape or the tiles.
    double diagonal = 0;
    std::uint32_t entry_index = 0;
};

/// A geometry and its state in one world. Copying an entry never allocates.
struct GeometryEntry : BodyGeometry {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint64_t key = 0;
    /// The next entry in the same bucket of the pool's hash table.
    std::uint32_t next_in_bucket = none;
    /// The index of its `LocalBounds`; for an animation, of frame 0.
    std::uint32_t bounds_index = 0;
    /// For an animation, the `LocalBounds` index of each frame. It views `frame_bounds_storage`.
    std::span<const std::uint32_t> frame_bounds_indices{};
    std::shared_ptr<const Vector<std::uint32_t>> frame_bounds_storage{};

    std::uint32_t ref_count = 0;
    /// The XOR of the indices of the bodies that use it: if `ref_count` is 1, that body's index.
    std::uint32_t body_index_xor = 0;
    std::uint64_t stepped_version = 0;
    std::uint64_t indexed_layout = 0;
    /// It was edited, and its bodies have not been marked dirty yet.
    bool edited = false;

    /// The cached results of `save` and `hash`.
    std::shared_ptr<const GeometrySnapshot> snapshot{};
    std::uint64_t hash = 0;
    std::uint64_t hashed_version = ~std::uint64_t{0};
};

/// The interned, reference-counted geometries of a world's bodies.
class GeometryPool {
  public:
    const LocalBounds& get_local_bounds(std::uint32_t index) const { return local_bounds_[index]; }
    const GeometryEntry& get_entry_of_bounds(std::uint32_t bounds_index) const {
        return entries_[local_bounds_[bounds_index].entry_index];
    }
    /// Includes free entries, which have a `ref_count` of 0 and no geometry.
    std::span<GeometryEntry> entries() { return entries_; }
    std::span<const GeometryEntry> entries() const { return entries_; }
    /// The indices in `entries()` of the tile maps.
    std::span<const std::uint32_t> maps() const { return maps_; }

    /// Adds a reference from `body`. If an allocation fails, the pool is unchanged.
    const GeometryEntry& acquire(BodyGeometry geometry, std::uint32_t body);
    /// Allocates what `release` needs for this entry.
    void reserve_for_release(std::uint32_t bounds_index);
    /// Removes a reference. It does not allocate after `reserve_for_release`.
    void release(std::uint32_t bounds_index, std::uint32_t body);
    /// Allocates enough that assigning `other` to this pool cannot fail.
    void reserve_for_copy(const GeometryPool& other);

    /// Recomputes an entry's `LocalBounds` after an edit.
    void update_entry_bounds(const GeometryEntry& entry);
    /// Whether `LocalBounds` enclose whole frames, as box pairs need, or only the pixel grids.
    bool whole_frames() const { return whole_frames_; }
    void set_whole_frames(bool whole_frames);

    std::size_t memory_bytes() const;

  private:
    std::uint32_t find_entry(const BodyGeometry& geometry, std::uint64_t key) const;
    std::uint32_t create_entry(BodyGeometry geometry, std::uint64_t key);
    std::size_t get_bucket_index(std::uint64_t key) const;
    void link_entry(std::uint32_t index);
    void grow_buckets();
    void update_local_bounds(LocalBounds& local_bounds, const GeometryEntry& entry) const;

    Vector<GeometryEntry> entries_;
    Vector<LocalBounds> local_bounds_;
    Vector<std::uint32_t> free_entries_;
    Vector<std::uint32_t> free_bounds_;
    Vector<std::uint32_t> maps_;
    /// A chained hash table by key: the first entry of each bucket. Its size is 0 or a power of
    /// two.
    Vector<std::uint32_t> buckets_;
    bool whole_frames_ = false;
};

std::uint64_t hash_shape(const Shape& shape);

}  // namespace urto::detail

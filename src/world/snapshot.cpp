// Saving, restoring and hashing a world.

#include <optional>

#include <urto/detail/memory.hpp>

#include "mask/access.hpp"
#include "mask/mask_hash.hpp"
#include "world/world_core.hpp"

namespace urto::detail {

/// A copy of a mask's pixels or a tile map's layout. Snapshots share it until the next edit.
template <class Storage>
struct StorageCopy {
    template <class... Arguments>
    StorageCopy(std::shared_ptr<Storage> from, std::uint64_t version, const Arguments&... arguments)
        : live(std::move(from)), contents(*live, arguments...), equal_version(version) {}

    std::shared_ptr<Storage> live;
    Storage contents;
    /// The version at which `live` is known to equal `contents`.
    mutable std::uint64_t equal_version;
};

/// The editable contents of one `GeometryEntry`.
struct GeometrySnapshot {
    std::shared_ptr<const StorageCopy<TileMapStorage>> layout;
    Vector<std::shared_ptr<const StorageCopy<MaskStorage>>> masks;
};

struct SavedWorld {
    Bodies bodies;
    StepResults results;
};

namespace {

bool is_current(const StorageCopy<MaskStorage>& copy) {
    return copy.live->version() == copy.equal_version;
}

bool is_current(const StorageCopy<TileMapStorage>& copy) {
    return copy.live->layout_version() == copy.equal_version;
}

void update_snapshot(GeometryEntry& entry) {
    if (!entry.mask && !entry.map) return;
    const GeometrySnapshot* old = entry.snapshot.get();
    const bool same_layout = old != nullptr && (!old->layout || is_current(*old->layout));
    if (same_layout &&
        std::ranges::all_of(old->masks, [](const auto& copy) { return is_current(*copy); })) {
        return;
    }
    const auto snapshot = create_shared<GeometrySnapshot>();
    const auto add_mask = [&](const std::shared_ptr<MaskStorage>& mask) {
        const std::size_t i = snapshot->masks.size();
        const bool reusable = old != nullptr && i < old->masks.size() &&
                              old->masks[i]->live == mask && is_current(*old->masks[i]);
        snapshot->masks.push_back(reusable ? old->masks[i]
                                           : create_shared<StorageCopy<MaskStorage>>(
                                                 mask, mask->version(), mask->frame()));
    };
    if (entry.map) {
        snapshot->layout = same_layout ? old->layout
                                       : create_shared<StorageCopy<TileMapStorage>>(
                                             entry.map, entry.map->layout_version());
        for (const TileDefinition& definition : entry.map->definitions()) add_mask(definition.mask);
    } else {
        add_mask(entry.mask);
    }
    entry.snapshot = snapshot;
}

/// Allocates what `restore_geometry` needs. Masks are restored in place, without allocating.
void reserve_for_restore(const GeometrySnapshot& snapshot) {
    if (const auto& layout = snapshot.layout) layout->live->reserve_for_copy(layout->contents);
}

void restore_geometry(const GeometrySnapshot& snapshot) {
    if (const auto& layout = snapshot.layout; layout && !is_current(*layout)) {
        layout->live->restore(layout->contents);
        layout->equal_version = layout->live->layout_version();
    }
    for (const auto& mask : snapshot.masks) {
        if (is_current(*mask)) continue;
        mask->live->restore(mask->contents);
        mask->equal_version = mask->live->version();
    }
}

std::uint64_t hash_animation(const AnimationData& animation_data) {
    std::uint64_t hash = 1;
    for (const Mask& mask : animation_data.masks())
        hash = hash_combine(hash, hash_mask(*Access::get_storage(mask)));
    for (const AnimationData::FrameRecord& frame_record : animation_data.frames()) {
        hash = hash_combine_double(
            hash_combine_point(hash_combine(hash, frame_record.mask), frame_record.origin),
            frame_record.duration);
    }
    for (const Clip& clip : animation_data.clips()) {
        for (const char character : clip.name)
            hash = hash_combine(hash, static_cast<unsigned char>(character));
        hash = hash_combine(hash_combine(hash, static_cast<std::uint64_t>(clip.direction)),
                            clip.repeat);
        for (const int frame : clip.frames) hash = hash_combine(hash, frame);
    }
    return hash;
}

std::uint64_t hash_geometry(const BodyGeometry& geometry) {
    if (geometry.mask) return hash_mask(*geometry.mask);
    if (geometry.animation) return hash_animation(*geometry.animation);
    if (geometry.shape) return hash_shape(*geometry.shape);
    std::uint64_t hash = 2;
    geometry.map->hash_contents([&](std::uint64_t word) { hash = hash_combine(hash, word); });
    for (const TileDefinition& definition : geometry.map->definitions())
        hash = hash_combine(hash, hash_mask(*definition.mask));
    return hash;
}

std::uint64_t hash_body(const Bodies& bodies, std::uint32_t index) {
    const BodyExtras& extras = bodies.extras[index];
    if (bodies.generations[index] == 0) return extras.generation;
    const Body& body = bodies.posed[index];
    std::uint64_t flags = extras.generation;
    for (const bool flag :
         {body.flip_x, body.flip_y, body.by_matrix, body.enabled, body.fast, body.one_way}) {
        flags = flags * 2 + (flag ? 1 : 0);
    }
    std::uint64_t hash =
        hash_combine_double(hash_combine(bodies.get_entry(index).hash, flags), body.angle);
    for (const Vec2 point : {body.position, body.origin, body.scale})
        hash = hash_combine_point(hash, point);
    for (const std::uint64_t word : {extras.user_data, extras.category, extras.mask}) {
        hash = hash_combine(hash, word);
    }
    if (body.animated) {
        const Playhead& playhead = bodies.playheads[index];
        hash = hash_combine(hash_combine(hash_combine_double(hash, playhead.time), playhead.clip),
                            playhead.frame);
    }
    if (bodies.has_ccd())
        hash = hash_combine_double(hash_combine_point(hash, bodies.previous_poses[index].anchor),
                                   bodies.previous_poses[index].angle);
    return hash_combine(hash, extras.group);
}

}  // namespace

std::shared_ptr<const SavedWorld> WorldCore::save() const {
    const auto saved = create_shared<SavedWorld>();
    run_locked([&](WorldCore& core) {
        for (GeometryEntry& entry : core.bodies.geometry_pool.entries()) update_snapshot(entry);
        saved->bodies = bodies;
    });
    saved->results = results;
    return saved;
}

void WorldCore::restore(const SavedWorld& saved) {
    reserve(saved.bodies.posed.size());
    bodies.reserve_for_copy(saved.bodies);
    results.reserve_for_copy(saved.results);
    for (const GeometryEntry& entry : saved.bodies.geometry_pool.entries()) {
        if (entry.snapshot) reserve_for_restore(*entry.snapshot);
    }

    // Nothing below allocates.
    bodies = saved.bodies;
    results = saved.results;
    for (GeometryEntry& entry : bodies.geometry_pool.entries()) {
        if (!entry.snapshot) continue;
        restore_geometry(*entry.snapshot);
        bodies.geometry_pool.update_entry_bounds(entry);
        entry.stepped_version = entry.version();
    }
    broad_phase_.invalidate();
    // The pairs may hold bodies that were changed or removed between the last step and the save.
    pair_manager_.mark_all(bodies.posed.size());
    is_broad_phase_dirty_ = true;
}

std::uint64_t WorldCore::hash() const {
    run_locked([](WorldCore& core) {
        for (GeometryEntry& entry : core.bodies.geometry_pool.entries()) {
            if (entry.ref_count == 0 || entry.hashed_version == entry.version()) continue;
            entry.hash = hash_geometry(entry);
            entry.hashed_version = entry.version();
        }
    });
    std::uint64_t hash = hash_combine(0, bodies.posed.size());
    for (std::uint32_t index = 0; index < bodies.posed.size(); ++index) {
        hash = hash_combine(hash, hash_body(bodies, index));
    }
    for (const std::uint32_t index : bodies.free_indices) hash = hash_combine(hash, index);
    for (const Vector<BodyPair>* list : {&results.pairs, &results.began, &results.ended}) {
        hash = hash_combine(hash, list->size());
        for (const BodyPair& pair : *list) {
            hash = hash_combine(hash, std::bit_cast<std::uint64_t>(pair.a));
            hash = hash_combine(hash, std::bit_cast<std::uint64_t>(pair.b));
        }
    }
    return hash;
}

}  // namespace urto::detail

namespace urto {

WorldSnapshot World::save() const {
    WorldSnapshot snapshot;
    snapshot.saved_ = core_->save();
    return snapshot;
}

void World::restore(const WorldSnapshot& snapshot) {
    const detail::SavedWorld empty;
    core_->restore(snapshot.saved_ ? *snapshot.saved_ : empty);
}

std::uint64_t World::hash() const { return core_->hash(); }

}  // namespace urto

#include <algorithm>
#include <utility>

#include <urto/detail/memory.hpp>
#include <urto/tile_map.hpp>

#include "base/errors.hpp"
#include "mask/access.hpp"
#include "tile_map/tile_map_storage.hpp"

namespace urto {
namespace {

using namespace detail;

constexpr MaskInstance identity_instance{.grid = &empty_grid,
                                         .min_pixel_size = 1,
                                         .max_scale = 1,
                                         .columns_per_unit = 1,
                                         .rows_per_unit = 1};

bool is_cell_in_range(std::int64_t x, std::int64_t y) {
    return std::max({x, -x, y, -y}) <= TileMap::max_coordinate;
}

Error cell_range_error(std::int64_t x, std::int64_t y) {
    return too_large_error(
        "cell coordinates must be within TileMap::max_coordinate ({}) of 0, got ({}, {})",
        {TileMap::max_coordinate, x, y});
}

Error unknown_tile_error(TileId id, TileId tile_count) {
    return invalid_argument_error(
        "a tile id must be in [1, tile_count()], which is [1, {}], got {}", {tile_count, id});
}

Pixel find_cell_at(Vec2 point, Vec2 cell_size) {
    constexpr int outside = TileMap::max_coordinate + 1;
    return {clamp_to_int(std::floor(point.x / cell_size.x), -outside, outside),
            clamp_to_int(std::floor(point.y / cell_size.y), -outside, outside)};
}

}  // namespace

TileMap::TileMap() : storage_(create_shared<TileMapStorage>(Vec2{1, 1})) {}
TileMap::TileMap(const TileMap& other)
    : CompoundCollider(other), storage_(create_shared<TileMapStorage>(other.get_storage())) {}
TileMap::TileMap(TileMap&& other) noexcept = default;
TileMap& TileMap::operator=(TileMap&& other) noexcept = default;
TileMap::~TileMap() = default;

TileMap& TileMap::operator=(const TileMap& other) {
    if (this != &other) *this = TileMap(other);
    return *this;
}

const TileMapStorage& TileMap::get_storage() const {
    if (storage_) return *storage_;
    static const TileMapStorage empty({1, 1});
    return empty;
}

TileMapStorage& TileMap::get_writable_storage() {
    if (!storage_) *this = TileMap();
    return *storage_;
}

Result<TileMap> TileMap::create(Vec2 cell_size) {
    const auto is_valid_side = [](double side) { return side >= 1e-6 && side <= 1e6; };
    if (!is_valid_side(cell_size.x) || !is_valid_side(cell_size.y)) {
        return invalid_argument_error("each side of cell_size must be in [1e-6, 1e6], got {}",
                                      {cell_size});
    }
    TileMap map;
    *map.storage_ = TileMapStorage(cell_size);
    return map;
}

Result<TileId> TileMap::add_tile(const Mask& mask, const TileOptions& options) {
    return get_writable_storage().add_definition(Access::get_storage(mask), options);
}

Status TileMap::set_tile(int x, int y, Tile tile) { return set_tiles({x, y, 1, 1}, {&tile, 1}); }

Status TileMap::set_tiles(const PixelRect& cells, std::span<const Tile> tiles) {
    if (cells.width < 0 || cells.height < 0 ||
        std::cmp_not_equal(std::int64_t{cells.width} * cells.height, tiles.size())) {
        return invalid_argument_error(
            "tiles.size() is {}, but must equal cells.width ({}) times cells.height ({}), both >= "
            "0",
            {tiles.size(), cells.width, cells.height});
    }
    if (tiles.empty()) return {};
    const std::int64_t last_x = std::int64_t{cells.x} + cells.width - 1;
    const std::int64_t last_y = std::int64_t{cells.y} + cells.height - 1;
    if (!is_cell_in_range(cells.x, cells.y)) return cell_range_error(cells.x, cells.y);
    if (!is_cell_in_range(last_x, last_y)) return cell_range_error(last_x, last_y);
    const TileId max_id = std::ranges::max(tiles, {}, &Tile::id).id;
    if (max_id > tile_count()) return unknown_tile_error(max_id, tile_count());

    get_writable_storage().set_block(
        {cells.x, cells.y, cells.x + cells.width, cells.y + cells.height}, tiles);
    return {};
}

Tile TileMap::tile_at(int x, int y) const {
    return is_cell_in_range(x, y) ? get_storage().get({x, y}) : Tile{};
}

Sprite TileMap::sprite_at(int x, int y) const {
    const Tile tile = tile_at(x, y);
    if (tile.id == 0) return {};
    return {Access::make_mask(get_storage().definitions()[tile.id - 1].mask),
            get_storage().compute_tile_transform({x, y}, tile)};
}

Pixel TileMap::cell_at(Vec2 point) const { return find_cell_at(point, cell_size()); }

std::vector<Pixel> TileMap::cells_in(const Rect& area) const {
    std::vector<Pixel> cells = get_storage().find_overlapping_cells(area);
    // Integer keys sort faster, and share one instantiation of the sort.
    Vector<std::uint64_t> keys;
    keys.reserve(cells.size());
    for (const Pixel cell : cells) {
        keys.push_back(static_cast<std::uint64_t>(cell.y + max_coordinate) << 32 |
                       static_cast<std::uint64_t>(cell.x + max_coordinate));
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, cells.begin(), [](std::uint64_t key) {
        return Pixel{static_cast<int>(key & 0xFFFFFFFFU) - max_coordinate,
                     static_cast<int>(key >> 32) - max_coordinate};
    });
    return cells;
}

Vec2 TileMap::cell_size() const { return get_storage().cell_size(); }
TileId TileMap::tile_count() const {
    return static_cast<TileId>(get_storage().definitions().size());
}

Result<Mask> TileMap::tile_mask(TileId id) const {
    if (id == 0 || id > tile_count()) return unknown_tile_error(id, tile_count());
    const Mask shared = Access::make_mask(get_storage().definitions()[id - 1].mask);
    return Mask(shared);
}

Result<TileOptions> TileMap::tile_options(TileId id) const {
    if (id == 0 || id > tile_count()) return unknown_tile_error(id, tile_count());
    return get_storage().definitions()[id - 1].options;
}

std::size_t TileMap::cell_count() const { return get_storage().cells().count(); }
PixelRect TileMap::cell_bounds() const { return to_pixel_rect(get_storage().cells().bounds()); }
Rect TileMap::bounds() const { return compute_aabb(); }

std::size_t TileMap::memory_bytes() const {
    std::size_t bytes = sizeof(TileMapStorage) + get_storage().cells().memory_bytes();
    for (const TileDefinition& definition : get_storage().definitions())
        bytes += sizeof definition + definition.mask->memory_bytes();
    return bytes;
}

bool TileMap::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    return get_storage().query_aabb(identity_instance, area, visitor);
}

Rect TileMap::compute_aabb() const { return get_storage().compute_aabb(identity_instance); }

PosedTileMap::PosedTileMap(const TileMap& map, const Pose& pose)
    : instance_(make_map_instance(pose)), storage_(TileAccess::get_storage(map)) {}

PosedTileMap::PosedTileMap(const TileMap& map, const Transform& transform)
    : instance_(make_map_instance(transform)), storage_(TileAccess::get_storage(map)) {}

void PosedTileMap::set_pose(const Pose& pose) { instance_ = make_map_instance(pose); }
void PosedTileMap::set_transform(const Transform& transform) {
    instance_ = make_map_instance(transform);
}

Transform PosedTileMap::transform() const {
    return valid() ? instance_.to_world : Transform{0, 0, 0, 0, 0, 0};
}

Rect PosedTileMap::bounds() const { return compute_aabb(); }

Pixel PosedTileMap::cell_at(Vec2 point) const {
    return find_cell_at(instance_.to_grid * (point - get_translation(instance_.to_world)),
                        storage_->cell_size());
}

bool PosedTileMap::query_aabb(const Rect& area, PrimitiveVisitor visitor) const {
    return storage_->query_aabb(instance_, area, visitor);
}

Rect PosedTileMap::compute_aabb() const { return storage_->compute_aabb(instance_); }

}  // namespace urto

#include "tile_map/tile_map_storage.hpp"

#include <bit>
#include <urto/detail/memory.hpp>
#include <utility>

#include "base/errors.hpp"
#include "geometry/comparison.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {
namespace {

constexpr int max_overhang = 1 << 20;
/// Exceeds the magnitude of every cell coordinate that a tile can overlap.
constexpr int past_last_cell = TileMap::max_coordinate + max_overhang + 2;
/// Inflates a query area, in cells, so that rounding never excludes a cell that only touches it.
constexpr double cell_margin = 1e-5;
static_assert(cell_margin > aabb_epsilon * past_last_cell);

/// A cell's value is 8 times the id, plus the orientation.
SparseGrid::Value encode_tile(Tile tile) {
    if (tile.id == 0) return 0;
    return tile.id * 8 + (tile.flip_x ? 1 : 0) + (tile.flip_y ? 2 : 0) +
           (tile.flip_diagonal ? 4 : 0);
}

Tile decode_tile(SparseGrid::Value value) {
    return {value / 8, (value & 1U) != 0, (value & 2U) != 0, (value & 4U) != 0};
}

/// From a tile's frame to cell (0, 0).
Transform compute_frame_to_cell(const TileDefinition& definition, Tile tile, Vec2 cell_size) {
    const Mat2 flip{tile.flip_x ? -1.0 : 1.0, 0, 0, tile.flip_y ? -1.0 : 1.0};
    const Vec2 scale = definition.options.scale;
    const Mat2 m =
        flip * (tile.flip_diagonal ? Mat2{0, scale.x, scale.y, 0} : Mat2{scale.x, 0, 0, scale.y});
    const Vec2 first = m * definition.mask->frame().bounds.min;
    const Vec2 second = m * definition.mask->frame().bounds.max;
    const Vec2 bottom_left{std::min(first.x, second.x), std::max(first.y, second.y)};
    return make_transform(m, Vec2{0, cell_size.y} - bottom_left + definition.options.offset);
}

/// Uses the mask's whole grid, because an edit may make any pixel solid.
Overhang compute_overhang(const MaskInstance& instance, Vec2 cell_size) {
    const Rect box = transform_aabb(instance.to_world, to_rect(instance.grid->box()));
    const auto cells = [](double excess, double side) {
        return clamp_to_int(std::ceil(excess / side - unit_epsilon), 0, max_overhang + 1);
    };
    return {cells(-box.min.x, cell_size.x), cells(-box.min.y, cell_size.y),
            cells(box.max.x - cell_size.x, cell_size.x),
            cells(box.max.y - cell_size.y, cell_size.y)};
}

bool does_grid_match_cell(const MaskInstance& instance, Vec2 cell_size) {
    const Rect box = transform_aabb(instance.to_world, to_rect(instance.grid->box()));
    return std::max(max_abs(box.min), max_abs(box.max - cell_size)) <=
           unit_epsilon * instance.min_pixel_size;
}

bool is_translation(const Transform& m) { return m.a == 1 && m.d == 1 && m.b == 0 && m.c == 0; }

/// The instance of a tile in a posed map. The tile is axis-aligned in the map, so the scales
/// multiply.
MaskInstance compose_instances(const MaskInstance& pose, Vec2 axis_lengths,
                               const MaskInstance& tile) {
    const Mat2 m = get_linear_part(tile.to_world);
    const Mat2& to_grid = tile.to_grid;
    const Vec2 sides{std::abs(m.a) * axis_lengths.x + std::abs(m.b) * axis_lengths.y,
                     std::abs(m.c) * axis_lengths.x + std::abs(m.d) * axis_lengths.y};
    const Vec2 lines = transform_half_extents(to_grid, {pose.columns_per_unit, pose.rows_per_unit});
    return {.grid = tile.grid,
            .to_world = pose.to_world * tile.to_world,
            .to_grid = to_grid * pose.to_grid,
            .min_pixel_size = static_cast<float>(std::min(sides.x, sides.y)),
            .max_scale = pose.max_scale * tile.max_scale,
            .columns_per_unit = static_cast<float>(lines.x),
            .rows_per_unit = static_cast<float>(lines.y)};
}

}  // namespace

MaskInstance make_map_instance(const Pose& pose) {
    return is_valid_pose(pose) ? make_map_instance(to_transform(pose)) : invalid_instance;
}

MaskInstance make_map_instance(const Transform& transform) {
    return make_grid_instance(empty_grid, transform);
}

std::uint64_t TileMapStorage::version() const {
    std::uint64_t sum = version_;
    for (const TileDefinition& definition : definitions_) sum += definition.mask->version();
    return sum;
}

Result<TileId> TileMapStorage::add_definition(std::shared_ptr<MaskStorage> mask,
                                              const TileOptions& options) {
    const auto invalid_options_error = [&] {
        return invalid_argument_error(
            "TileOptions::offset must be finite and TileOptions::scale finite and > 0, got {} and "
            "{}",
            {options.offset, options.scale});
    };
    if (!(options.scale.x > 0 && options.scale.y > 0)) return invalid_options_error();
    if (definitions_.size() >= TileMap::max_tiles) {
        return too_large_error("the map already has TileMap::max_tiles ({}) tile definitions",
                               {TileMap::max_tiles});
    }
    TileDefinition definition{std::move(mask), options};
    for (SparseGrid::Value orientation = 0; orientation < 8; ++orientation) {
        const MaskInstance instance =
            make_instance(*definition.mask,
                          compute_frame_to_cell(definition, decode_tile(orientation), cell_size_));
        if (instance.min_pixel_size == 0) return invalid_options_error();
        const Overhang overhang = compute_overhang(instance, cell_size_);
        if (std::max({overhang.left, overhang.up, overhang.right, overhang.down}) > max_overhang) {
            return too_large_error(
                "a tile may extend at most {} cells past its own, which TileOptions::offset {} and "
                "TileOptions::scale {} exceed",
                {max_overhang, options.offset, options.scale});
        }
        definition.instances[orientation] = instance;
        definition.overhangs[orientation] = overhang;
        definition.matches_cell[orientation] = does_grid_match_cell(instance, cell_size_);
    }
    definitions_.push_back(std::move(definition));
    ++version_;
    return static_cast<TileId>(definitions_.size());
}

void TileMapStorage::set_block(const PixelBox& block, std::span<const Tile> tiles) {
    cells_.reserve_block(block, [&](const PixelBox& part) {
        for (int y = part.y0; y < part.y1; ++y) {
            const auto row = tiles.subspan(static_cast<std::size_t>(y - block.y0) * block.width());
            for (int x = part.x0; x < part.x1; ++x) {
                if (row[x - block.x0].id != 0) return true;
            }
        }
        return false;
    });

    // Nothing below allocates.
    const auto get_overhang = [&](SparseGrid::Value value) {
        return definitions_[value / 8 - 1].overhangs[value % 8];
    };
    auto next = tiles.begin();
    for (int y = block.y0; y < block.y1; ++y) {
        for (int x = block.x0; x < block.x1; ++x)
            cells_.set({x, y}, encode_tile(*next++), get_overhang);
    }
    ++version_;
}

Tile TileMapStorage::get(Pixel cell) const { return decode_tile(cells_.get(cell)); }

Transform TileMapStorage::compute_tile_transform(Pixel cell, Tile tile) const {
    return make_transform({}, get_cell_corner(cell)) *
           compute_frame_to_cell(definitions_[tile.id - 1], tile, cell_size_);
}

PixelBox TileMapStorage::find_covered_cells(const Rect& area) const {
    const auto index = [](double cells) {
        return clamp_to_int(cells + past_last_cell, 0, 2 * past_last_cell) - past_last_cell;
    };
    return {index(area.min.x * cells_per_unit_.x - cell_margin),
            index(area.min.y * cells_per_unit_.y - cell_margin),
            index(area.max.x * cells_per_unit_.x + cell_margin) + 1,
            index(area.max.y * cells_per_unit_.y + cell_margin) + 1};
}

bool TileMapStorage::query_aabb(const MaskInstance& pose, const Rect& area,
                                PrimitiveVisitor visitor, BodyId body) const {
    if (pose.min_pixel_size == 0) return false;
    const Transform& m = pose.to_world;
    const bool is_translated_only = is_translation(m);
    Rect local{area.min - get_translation(m), area.max - get_translation(m)};
    Vec2 axis_lengths;
    if (!is_translated_only) {
        // An infinite area cannot be rotated, so it is clipped first.
        const Rect map_aabb = compute_aabb(pose);
        if (!aabbs_overlap(area, map_aabb)) return false;
        local = transform_aabb(compute_world_to_grid(pose),
                               {max(area.min, map_aabb.min), min(area.max, map_aabb.max)});
        // `visit_along_motion` requires every tile whose world AABB overlaps `area`. The AABB of a
        // rotated tile extends past the tile by up to `padding`.
        const Overhang overhang = cells_.overhang();
        const Vec2 half_tile =
            get_cell_corner({1 + overhang.left + overhang.right, 1 + overhang.up + overhang.down}) /
            2;
        const Vec2 padding =
            transform_half_extents(pose.to_grid,
                                   transform_half_extents(get_linear_part(m), half_tile)) -
            half_tile;
        local = {local.min - padding, local.max + padding};
        axis_lengths = {length({m.a, m.b}), length({m.c, m.d})};
    }
    const auto visit_cell = [&](Pixel cell, SparseGrid::Value value) {
        const TileDefinition& definition = definitions_[value / 8 - 1];
        if (definition.mask->solid_aabb.empty()) return false;
        MaskInstance instance =
            translate_instance(definition.instances[value % 8], get_cell_corner(cell));
        if (is_translated_only) {
            instance.to_world.tx += m.tx;
            instance.to_world.ty += m.ty;
        } else {
            instance = compose_instances(pose, axis_lengths, instance);
        }
        const Overhang& overhang = definition.overhangs[value % 8];
        return visitor(
            {.mask = &instance,
             .body = body,
             .cell = cell,
             .one_way = definition.options.one_way,
             .oversized = (overhang.left | overhang.up | overhang.right | overhang.down) != 0,
             .tile_grid = definition.is_fully_solid(value % 8) ? this : nullptr});
    };

    // The collider that `area` encloses most likely overlaps the central cells, then those above
    // and below them. Visiting these first ends an any-hit query sooner.
    const PixelBox covered = find_covered_cells(local);
    const Pixel margin{covered.width() * 3 / 8, covered.height() * 3 / 8};
    const std::array<PixelBox, 3> windows{
        {{covered.x0 + margin.x, covered.y0 + margin.y, covered.x1 - margin.x,
          covered.y1 - margin.y},
         {covered.x0 + margin.x, covered.y0, covered.x1 - margin.x, covered.y1},
         covered}};
    PixelBox visited;
    for (const PixelBox& window :
         std::span(windows).last(std::min(margin.x, margin.y) < 2 ? 1 : 3)) {
        const bool stopped = cells_.visit(window, [&](Pixel cell, SparseGrid::Value value) {
            const auto is_inside = [&](const PixelBox& box) {
                return cell.x >= box.x0 && cell.x < box.x1 && cell.y >= box.y0 && cell.y < box.y1;
            };
            // An oversized tile outside a window may overlap it, but is visited with a later
            // window.
            return !is_inside(visited) && (&window == &windows.back() || is_inside(window)) &&
                   visit_cell(cell, value);
        });
        if (stopped) return true;
        visited = window;
    }
    return false;
}

Rect TileMapStorage::compute_aabb(const MaskInstance& pose) const {
    if (cells_.count() == 0 || pose.min_pixel_size == 0) return {};
    const PixelBox box = cells_.bounds();
    const Overhang overhang = cells_.overhang();
    return transform_aabb(pose.to_world,
                          {get_cell_corner({box.x0 - overhang.left, box.y0 - overhang.up}),
                           get_cell_corner({box.x1 + overhang.right, box.y1 + overhang.down})});
}

bool TileMapStorage::are_tiles_solid(Pixel cell, const PixelBox& tiles) const {
    const SparseGrid::Value seed = cells_.get(cell);
    const TileDefinition& seed_definition = definitions_[seed / 8 - 1];
    const Transform& m = seed_definition.instances[seed % 8].to_world;
    const auto to_cell = [&](int column, int row) {
        const auto get_sign = [](double value) { return compare_with_tolerance(value, 0, 0); };
        return Pixel{cell.x + get_sign(m.a) * column + get_sign(m.c) * row,
                     cell.y + get_sign(m.b) * column + get_sign(m.d) * row};
    };
    const Pixel first = to_cell(tiles.x0, tiles.y0);
    const Pixel last = to_cell(tiles.x1 - 1, tiles.y1 - 1);
    const PixelBox box{std::min(first.x, last.x), std::min(first.y, last.y),
                       std::max(first.x, last.x) + 1, std::max(first.y, last.y) + 1};
    // Adjacent cells mostly hold the same value, which then needs no second look-up.
    SparseGrid::Value solid_value = seed;
    return cells_.are_all_accepted(box, [&](SparseGrid::Value value) {
        if (value == solid_value) return true;
        solid_value = value;
        const TileDefinition& definition = definitions_[value / 8 - 1];
        return definition.is_fully_solid(value % 8) &&
               (seed_definition.options.one_way || !definition.options.one_way);
    });
}

std::vector<Pixel> TileMapStorage::find_overlapping_cells(const Rect& area) const {
    std::vector<Pixel> found;
    cells_.visit(find_covered_cells(area), [&](Pixel cell, SparseGrid::Value value) {
        const MaskInstance tile = translate_instance(
            definitions_[value / 8 - 1].instances[value % 8], get_cell_corner(cell));
        if (aabbs_overlap(area, transform_aabb(tile.to_world, to_rect(tile.grid->box()))))
            found.push_back(cell);
        return false;
    });
    return found;
}

void TileMapStorage::reserve_for_copy(const TileMapStorage& snapshot) {
    definitions_.reserve(snapshot.definitions_.size());
    cells_.reserve_for_copy(snapshot.cells_);
}

void TileMapStorage::restore(const TileMapStorage& snapshot) {
    reserve_for_copy(snapshot);
    // Dropped definitions remove their masks' versions from the sum, which must still increase.
    const std::uint64_t next = version() + 1;
    *this = snapshot;
    version_ = next;
}

void TileMapStorage::hash_contents(FunctionRef<void(std::uint64_t)> add_word) const {
    const auto add_vector = [&](Vec2 v) {
        // Adding zero makes -0 into 0.
        add_word(std::bit_cast<std::uint64_t>(v.x + 0.0));
        add_word(std::bit_cast<std::uint64_t>(v.y + 0.0));
    };
    add_vector(cell_size_);
    add_word(definitions_.size());
    for (const TileDefinition& definition : definitions_) {
        add_vector(definition.options.offset);
        add_vector(definition.options.scale);
        add_word(definition.options.one_way ? 1 : 0);
    }
    add_word(cells_.count());
    cells_.visit(cells_.bounds(), [&](Pixel cell, SparseGrid::Value value) {
        add_word(std::bit_cast<std::uint64_t>(cell));
        add_word(value);
        return false;
    });
}

}  // namespace urto::detail

#pragma once

// Moments, connected components and contours of a mask. Points and lengths are in the mask's frame,
// so a pose applies to them as it does to the mask; a `Pixel` or `PixelRect` is in the mask's pixel
// grid.

#include <cstdint>
#include <optional>
#include <vector>

#include <urto/geometry.hpp>
#include <urto/mask.hpp>
#include <urto/result.hpp>

namespace urto {

/// Exact sums over the solid pixels of 1, x, y and their products, with x and y as column and row.
struct Moments {
    std::int64_t count = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t xx = 0;
    std::int64_t xy = 0;
    std::int64_t yy = 0;

    friend constexpr bool operator==(const Moments&, const Moments&) = default;
};

/// The mass properties of the solid pixels, as squares of density 1.
struct MassProperties {
    double area = 0;
    Vec2 centroid{};
    /// The angle of the major principal axis, in (-pi/2, pi/2]; 0 if the two axes are equal.
    double angle = 0;
    /// The moment of inertia about the centroid.
    double inertia = 0;
};

Moments moments(const Mask& mask);
/// The mean of the solid pixels' centers; `std::nullopt` if there is none.
std::optional<Vec2> centroid(const Mask& mask);
std::optional<MassProperties> mass_properties(const Mask& mask);

/// Whether pixels that share only a corner are connected (`eight`) or not (`four`).
enum class Connectivity { four, eight };

/// A connected component of a mask.
struct Island {
    PixelRect bounds{};
    int count = 0;
    /// The leftmost pixel of its top row.
    Pixel first{};
    /// Only its pixels, in a frame that keeps their positions under the source mask's pose.
    Mask mask;
};

enum class IslandMasks {
    cropped,    ///< The size of the island's bounds.
    full_size,  ///< The size of the whole mask.
    none,       ///< A 0x0 mask, which is faster.
};

struct IslandOptions {
    Connectivity connectivity = Connectivity::eight;
    /// Islands with fewer pixels are omitted.
    int min_count = 1;
    IslandMasks masks = IslandMasks::cropped;
};

/// Every island, in the order of their first pixels. Fails if they would need more than 2 GiB.
Result<std::vector<Island>> islands(const Mask& mask, const IslandOptions& options = {});
/// The island that contains `pixel`; `std::nullopt` if the pixel is empty.
std::optional<Island> island_at(const Mask& mask, Pixel pixel, const IslandOptions& options = {});
/// The island with the most pixels; the first one if several are equal.
std::optional<Island> largest_island(const Mask& mask, const IslandOptions& options = {});

/// The solid pixels that anchor terrain: those on the selected edges of the mask, or in `areas`.
struct Anchors {
    bool left = false;
    bool top = false;
    bool right = false;
    bool bottom = true;
    std::vector<PixelRect> areas{};
};

/// The islands in or adjacent to `area` that contain no anchor: given an edit's `dirty` rectangle,
/// those that the edit disconnected. It flood-fills from there toward the anchors and stops at the
/// first one. The order and the memory limit are those of `islands`.
Result<std::vector<Island>> loose_islands(const Mask& mask, const PixelRect& area,
                                          const Anchors& anchors = {},
                                          const IslandOptions& options = {});

/// One island as a polygon. A ring has at least three points and does not repeat its first. No two
/// edges of a mask's outlines cross or touch, other than adjacent ones at their shared vertex.
struct Outline {
    /// Winds from +x toward +y.
    std::vector<Vec2> outer;
    /// Each has the opposite winding.
    std::vector<std::vector<Vec2>> holes;
};

struct OutlineOptions {
    /// The maximum deviation of the simplified outline, in pixels. At 0 the outline follows the
    /// pixel edges, but chamfers a corner by a quarter pixel where two pixels share only that
    /// corner.
    double tolerance = 0;
    Connectivity connectivity = Connectivity::eight;
    /// Islands with fewer pixels are omitted.
    int min_count = 1;
};

/// An outline for each island, in the order of `islands`. Fails if the tolerance is negative or
/// not finite, or if the pixel edges have more than 2^25 corners.
Result<std::vector<Outline>> outlines(const Mask& mask, const OutlineOptions& options = {});

/// The outer boundary pixels of the first 8-connected island, from its first pixel and back to it,
/// winding from +x toward +y. An isolated pixel is listed once.
std::vector<Pixel> boundary_pixels(const Mask& mask);

}  // namespace urto

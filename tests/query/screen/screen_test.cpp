#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include <urto/overlap.hpp>
#include <urto/screen.hpp>

#include "support/reference.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

bool covers_pixel_center(const reference::MaskInstance& instance, const ScreenGrid& grid,
                         Pixel pixel) {
    const Vec2 position =
        instance.to_grid(grid.origin + Vec2{pixel.x + 0.5, pixel.y + 0.5} * grid.pixel_size);
    return instance.mask->at(static_cast<int>(std::floor(position.x)),
                             static_cast<int>(std::floor(position.y)));
}

/// Every pixel that the scan samples, in order.
std::vector<Pixel> list_scan_order(const PixelRect& area, const Scan& scan) {
    std::vector<Pixel> order;
    if (scan.order == ScanOrder::rows) {
        for (int y = 0; y < area.height; y += scan.grain) {
            for (int x = 0; x < area.width; x += scan.grain)
                order.push_back({area.x + x, area.y + y});
        }
        return order;
    }
    const Pixel center{area.x + area.width / 2, area.y + area.height / 2};
    order.push_back(center);
    for (int ring = scan.ring_grain; ring <= area.width + area.height; ring += scan.ring_grain) {
        Pixel position{center.x - ring, center.y - ring};
        for (int i = 0; i < 8 * ring; ++i) {
            if (i % scan.grain == 0) order.push_back(position);
            const int side = i / (2 * ring);
            (side % 2 == 0 ? position.x : position.y) += side < 2 ? 1 : -1;
        }
    }
    return order;
}

TEST(Screen, MatchesSamplingEachPixelCenter) {
    Random random(1);
    for (int i = 0; i < 250; ++i) {
        const Mask mask_a = generate_random_mask(random, 70);
        const Mask mask_b = generate_random_mask(random, 70);
        Pose pose_a = generate_random_pose(random, mask_a);
        Pose pose_b = generate_random_pose(random, mask_b);
        pose_b.position = random.point(25);
        const Sprite a{mask_a, pose_a};
        const Sprite b{mask_b, pose_b};
        ScreenGrid grid{random.point(300), random.uniform(0.6, 3)};
        const PixelRect unclipped_area = rasterize(a, grid)->area;
        if (i % 4 == 0)
            grid.clip = PixelRect{unclipped_area.x + 3, unclipped_area.y + 2,
                                  unclipped_area.width / 2, unclipped_area.height / 2};
        const auto is_in_clip = [&](Pixel p) {
            const PixelRect c = grid.clip.value_or(PixelRect{p.x, p.y, 1, 1});
            return p.x >= c.x && p.y >= c.y && p.x < c.x + c.width && p.y < c.y + c.height;
        };
        const reference::MaskInstance reference_a(mask_a, pose_a);
        const reference::MaskInstance reference_b(mask_b, pose_b);
        const auto is_shared = [&](Pixel p) {
            return is_in_clip(p) && covers_pixel_center(reference_a, grid, p) &&
                   covers_pixel_center(reference_b, grid, p);
        };
        const Scan scan{i % 2 == 0 ? ScanOrder::rows : ScanOrder::spiral,
                        i % 3 == 0 ? 1 : random.integer(1, 9),
                        i % 3 == 0 ? 1 : random.integer(1, 5)};

        run_on_every_target([&] {
            const Raster raster_a = rasterize(a, grid).value();
            const Raster shared = shared_pixels(a, b, grid).value();
            int count = 0;
            for (int y = unclipped_area.y - 2; y < unclipped_area.y + unclipped_area.height + 2;
                 ++y) {
                for (int x = unclipped_area.x - 2; x < unclipped_area.x + unclipped_area.width + 2;
                     ++x) {
                    ASSERT_EQ(raster_a.mask.at(x - raster_a.area.x, y - raster_a.area.y),
                              is_in_clip({x, y}) && covers_pixel_center(reference_a, grid, {x, y}));
                    ASSERT_EQ(shared.mask.at(x - shared.area.x, y - shared.area.y),
                              is_shared({x, y}));
                    count += is_shared({x, y}) ? 1 : 0;
                }
            }
            ASSERT_EQ(shared_pixel_count(a, b, grid).value(), count);

            const std::vector<Pixel> order = list_scan_order(shared.area, scan);
            const auto expected = std::ranges::find_if(order, is_shared);
            const std::optional<Pixel> found = first_shared_pixel(a, b, grid, scan).value();
            ASSERT_EQ(found, expected == order.end() ? std::nullopt : std::optional(*expected))
                << i;
            ASSERT_TRUE(scan.grain > 1 || scan.ring_grain > 1 || found.has_value() == (count > 0));
        });
    }
}

TEST(Screen, CentersOnEdgesMatchPointContainment) {
    for (const bool flip : {false, true}) {
        const Sprite sprite{
            parse_mask("#.##"),
            Pose{.position = {0.5, 0.5}, .scale = {49, 1}, .flip_x = flip, .flip_y = flip}};
        const Raster raster = rasterize(sprite).value();
        EXPECT_EQ(raster.mask.count(), 3 * 49);
        for (int x = 0; x < raster.area.width; ++x)
            EXPECT_EQ(raster.mask.at(x, 0), overlaps({x + 0.5, 0.5}, sprite)) << x;
    }
}

TEST(Screen, RasterFrameKeepsWorldPosition) {
    const Raster raster =
        rasterize(make_pixel_sprite(-7, 3), {.origin = {1, 1}, .pixel_size = 0.25}).value();
    EXPECT_EQ(raster.area, (PixelRect{-32, 8, 4, 4}));
    EXPECT_EQ(Sprite(raster.mask).tight_bounds(), (Rect{{-7, 3}, {-6, 4}}));
}

TEST(Screen, IncludesPixelsOutsideFrame) {
    const Sprite grown(parse_mask("###/###/###").with_frame({{{0, 0}, {1, 1}}, {-1, -1}}).value());
    EXPECT_EQ(grown.bounds(), (Rect{{-1, -1}, {2, 2}}));
    EXPECT_EQ(rasterize(grown)->mask.count(), 9);
    EXPECT_EQ(shared_pixel_count(grown, make_pixel_sprite(1, -1)).value(), 1);
}

TEST(Screen, SubpixelOverlapSharesNoScreenPixel) {
    EXPECT_TRUE(overlaps(make_pixel_sprite(0, 0), make_pixel_sprite(0.9, 0)));
    EXPECT_EQ(shared_pixel_count(make_pixel_sprite(0, 0), make_pixel_sprite(0.9, 0)).value(), 0);
}

TEST(Screen, RejectsInvalidGridsAndOversizedAreas) {
    const Sprite huge{parse_mask("#"), Pose{.scale = {1e7, 1e7}}};
    EXPECT_EQ(rasterize(huge).error().code, ErrorCode::too_large);
    EXPECT_EQ(rasterize(make_pixel_sprite(1e12, 0)).error().code, ErrorCode::too_large);
    EXPECT_EQ(rasterize(huge, {.clip = PixelRect{5, 5, 10, 10}})->mask.count(), 100);
    for (const double size : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_FALSE(shared_pixel_count(huge, huge, {.pixel_size = size}));
    }
    EXPECT_FALSE(
        first_shared_pixel(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), {}, {.grain = 0}));
    constexpr int max_int = std::numeric_limits<int>::max();
    EXPECT_EQ(first_shared_pixel(make_pixel_sprite(0, 0), make_pixel_sprite(0, 0), {},
                                 {ScanOrder::spiral, max_int, max_int})
                  .value(),
              Pixel{});
    EXPECT_EQ(rasterize(Sprite(parse_mask("#"), Pose{.scale = {0, 1}}))->area, PixelRect{});
    EXPECT_EQ(rasterize(Sprite(parse_mask("..")))->mask.count(), 0);
}

}  // namespace
}  // namespace urto::test

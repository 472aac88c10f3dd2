#include <format>

#include <urto/screen.hpp>

#include "overlap/pairs.hpp"
#include "support/bench.hpp"

namespace urto::bench {
namespace {

void time_scans(PairDistribution distribution) {
    const PreparedPairs pairs(
        generate_pairs(get_sprite_images(Size::medium), distribution, true, 1000));
    const auto count_hits = [&](Scan scan) {
        return PreparedPairs::sum(pairs.sprites, [&](const Sprite& a, const Sprite& b) {
            return first_shared_pixel(a, b, {}, scan)->has_value();
        });
    };
    const std::int64_t exact_hit_count = count_hits({});
    for (const ScanOrder order : {ScanOrder::rows, ScanOrder::spiral}) {
        for (const int grain : {1, 2, 4, 8}) {
            const Scan scan{order, grain, grain};
            const std::int64_t missed_percent =
                (200 * (exact_hit_count - count_hits(scan)) + exact_hit_count) /
                (2 * exact_hit_count);
            run_comparison(
                {std::format("scan, {}, {}, grain {} (misses {}%)", get_name(distribution),
                             order == ScanOrder::rows ? "rows" : "spiral", grain, missed_percent),
                 pairs.size(), [&] { return count_hits(scan); }, "naive per-pixel test",
                 [&] { return pairs.run_naive(); }});
        }
    }
}

void run_screen_suite() {
    for (const Size size : {Size::small, Size::medium, Size::large}) {
        const PreparedPairs pairs(
            generate_pairs(get_sprite_images(size), PairDistribution::aabb_overlap, true, 1000));
        const auto count = [](const Sprite& a, const Sprite& b) {
            return *shared_pixel_count(a, b);
        };
        run_comparison(
            {std::string("shared pixel count, ") + get_name(size), pairs.size(),
             [&] { return PreparedPairs::sum(pairs.sprites, count); }, "naive per-pixel count",
             [&] { return PreparedPairs::sum(pairs.naive, count_overlap_naively); }, 1.5});
    }
    time_scans(PairDistribution::aabb_overlap);
    time_scans(PairDistribution::grazing);
}

const Suite screen_queries("screen", run_screen_suite);

}  // namespace
}  // namespace urto::bench

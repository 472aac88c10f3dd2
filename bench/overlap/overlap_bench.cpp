#include <hwy/targets.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "overlap/pairs.hpp"
#include "support/bench.hpp"
#include "support/pygame.hpp"

namespace urto::bench {
namespace {

constexpr int pair_count = 4000;
constexpr std::array sprite_sizes{Size::small, Size::medium, Size::large};

std::string format_case_name(const char* kind, Size size, PairDistribution distribution) {
    return std::string(kind) + ", " + get_name(size) + ", " + get_name(distribution);
}

void time_rotated(Size size, PairDistribution distribution) {
    constexpr double min_speedups[2][3] = {{3, 29, 92}, {3, 20, 46}};
    constexpr double batch_targets[2][3] = {{6, 58, 154}, {6, 38, 77}};
    const auto row = static_cast<std::size_t>(distribution);
    const auto column = static_cast<std::size_t>(size);
    const std::string name = format_case_name("rotated", size, distribution);
    PreparedPairs pairs(generate_pairs(get_sprite_images(size), distribution, true, pair_count));
    const Workload single = [&] { return pairs.run_single(); };
    const Workload naive = [&] { return pairs.run_naive(); };
    run_comparison(
        {name, pairs.size(), single, "naive per-pixel test", naive, min_speedups[row][column]});
    run_comparison({name + ", batch", pairs.size(), [&] { return pairs.run_batch(); },
                    "naive per-pixel test", naive, batch_targets[row][column]});
    for (const std::int64_t target : {HWY_AVX2, HWY_SSE4}) {
        if ((hwy::SupportedTargets() & target) == 0) continue;
        hwy::GetChosenTarget().Update(target);
        run_comparison({name + ", on " + hwy::TargetName(target), pairs.size(), single,
                        "naive per-pixel test", naive,
                        target == HWY_AVX2 ? min_speedups[row][column] / 2 : 0});
    }
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

double time_unrotated(const Pygame& pygame, Size size, PairDistribution distribution, int count,
                      const std::string& kind) {
    const std::vector<PosedPair> posed =
        generate_pairs(get_sprite_images(size), distribution, false, count);
    const PreparedPairs pairs(posed);
    std::map<const SpriteImage*, std::shared_ptr<PygameBitmask>> masks;
    for (const SpriteImage& sprite_image : get_sprite_images(size))
        masks[&sprite_image] = pygame.copy_mask(sprite_image.mask);
    struct PygameSprite {
        const PygameBitmask* mask;
        int x;
        int y;
    };
    std::vector<PygameSprite> pygame_sprites;
    for (const PosedPair& pair : posed) {
        for (const PosedImage& operand : {pair.a, pair.b}) {
            pygame_sprites.push_back({masks[operand.sprite_image].get(),
                                      static_cast<int>(operand.pose.position.x),
                                      static_cast<int>(operand.pose.position.y)});
        }
    }
    const Workload baseline = [&] {
        return PreparedPairs::sum(
            pygame_sprites, [&](const PygameSprite& a, const PygameSprite& b) {
                return pygame.overlap(a.mask, b.mask, b.x - a.x, b.y - a.y) != 0;
            });
    };
    if (baseline() != pairs.run_single()) std::abort();
    return run_comparison({format_case_name(kind.c_str(), size, distribution), pairs.size(),
                           [&] { return pairs.run_single(); }, "pygame's C bitmask_overlap",
                           baseline, 1})
        .get_speedup();
}

void run_rotated_suite() {
    for (const PairDistribution distribution :
         {PairDistribution::aabb_overlap, PairDistribution::grazing}) {
        for (const Size size : sprite_sizes) time_rotated(size, distribution);
    }
}

void run_unrotated_suite() {
    const Pygame* pygame = Pygame::load();
    if (pygame == nullptr) return;
    // A recent branch predictor memorizes the shorter list, which favors pygame's early exits.
    for (const auto& [count, kind] : {std::pair<int, std::string>{pair_count, "unrotated"},
                                      {5 * pair_count, "unrotated, 20,000 pairs"}}) {
        double product = 1;
        for (const PairDistribution distribution :
             {PairDistribution::aabb_overlap, PairDistribution::grazing}) {
            for (const Size size : sprite_sizes)
                product *= time_unrotated(*pygame, size, distribution, count, kind);
        }
        report_value(kind + ", geometric mean of the six",
                     std::to_string(std::pow(product, 1.0 / 6)).substr(0, 4) + "x", "2x");
    }
}

const Suite rotated_overlap("overlap", run_rotated_suite);
const Suite unrotated_overlap("overlap-unrotated", run_unrotated_suite);

}  // namespace
}  // namespace urto::bench

#pragma once

#include <map>

#include <urto/overlap.hpp>

#include "support/naive_overlap.hpp"
#include "support/sprites.hpp"

namespace urto::bench {

/// Pairs with precomputed transforms, for urto and for the naive per-pixel test.
struct PreparedPairs {
    /// The naive test samples `zoom` pixels per world unit.
    explicit PreparedPairs(const std::vector<PosedPair>& posed, double zoom = 1)
        : hits(posed.size()) {
        for (const PosedPair& pair : posed) {
            const auto first = static_cast<std::uint32_t>(sprites.size());
            indices.push_back({first, first + 1});
            for (const PosedImage& operand : {pair.a, pair.b}) {
                sprites.push_back(operand.make_sprite());
                Pose zoomed = operand.pose;
                zoomed.position = zoomed.position * zoom;
                zoomed.scale = zoomed.scale * zoom;
                naive.emplace_back(
                    naive_masks.try_emplace(operand.sprite_image, operand.sprite_image->mask)
                        .first->second,
                    zoomed);
            }
        }
    }

    std::size_t size() const { return indices.size(); }

    /// The sum of `test(a, b)` over the pairs of `sprites` or `naive`.
    template <class Items, class Test>
    static std::int64_t sum(const Items& items, Test test) {
        std::int64_t total = 0;
        for (std::size_t i = 0; i < items.size(); i += 2) total += test(items[i], items[i + 1]);
        return total;
    }

    std::int64_t run_single() const {
        return sum(sprites, [](const Sprite& a, const Sprite& b) { return overlaps(a, b); });
    }
    std::int64_t run_batch() { return overlaps(sprites, indices, hits) ? hits[0] : -1; }
    std::int64_t run_naive() const { return sum(naive, test_overlap_naively); }

    std::vector<Sprite> sprites;
    std::vector<IndexPair> indices;
    std::vector<std::uint8_t> hits;
    std::map<const SpriteImage*, NaiveMask> naive_masks;
    std::vector<NaiveSprite> naive;
};

}  // namespace urto::bench

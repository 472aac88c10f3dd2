#pragma once

#include <optional>

#include "query/traversal/convex_elements.hpp"

namespace urto::detail {

struct ElementPair {
    Pixel a;
    Pixel b;
};

/// Any pair of elements that penetrate by at least `depth`, which may be 0, after `a` translates by
/// `translation`. At depth 0, a pair that only touches may be missed.
std::optional<ElementPair> find_penetrating_pair(const ElementPairContext& pairs, Vec2 translation,
                                                 double depth);

/// The same for two masks, which need no context.
std::optional<ElementPair> find_penetrating_pair(const MaskInstance& a, const MaskInstance& b,
                                                 double depth);

/// For a shape and a mask, replaces a penetrating `pair` with a much deeper one if there is any.
ElementPair deepen_pair(const ElementPairContext& pairs, Vec2 translation, ElementPair pair);

}  // namespace urto::detail

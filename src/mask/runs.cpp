#include "mask/runs.hpp"

#include <algorithm>

#include <urto/detail/memory.hpp>

namespace urto::detail {
namespace {

std::uint32_t find_root(Vector<std::uint32_t>& parents, std::uint32_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
}

/// Union-find. Each run's parent is an earlier run of its island, or itself if it is the first.
Vector<std::uint32_t> link_runs(const Vector<Run>& runs, bool is_8_connected) {
    Vector<std::uint32_t> parents(runs.size());
    // The stride exceeds any mask's width, so one integer orders positions and runs never connect
    // across the end of a row.
    constexpr int row_stride = 1 << 15;
    const int margin = is_8_connected ? 1 : 0;
    std::uint32_t above = 0;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const int from = (runs[i].y - 1) * row_stride + runs[i].x0 - margin;
        const int to = (runs[i].y - 1) * row_stride + runs[i].x1 + margin;
        while (runs[above].y * row_stride + runs[above].x1 <= from) ++above;
        std::uint32_t root = parents[i] = i;
        for (std::uint32_t k = above; runs[k].y * row_stride + runs[k].x0 < to; ++k) {
            const std::uint32_t other = find_root(parents, k);
            parents[std::max(root, other)] = std::min(root, other);
            root = std::min(root, other);
        }
    }
    return parents;
}

}  // namespace

Vector<Run> find_runs(const BitGrid& grid) {
    Vector<Run> runs;
    runs.reserve(2 * static_cast<std::size_t>(grid.solid_aabb.height()));
    for (int y = grid.solid_aabb.y0; y < grid.solid_aabb.y1; ++y) {
        bool inside = false;
        for_each_edge(grid, y, [&](int x) {
            const auto column = static_cast<std::int16_t>(x);
            if (!inside) runs.emplace_back().x0 = column;
            runs.back().y = static_cast<std::int16_t>(y);
            runs.back().x1 = column;
            inside = !inside;
        });
    }
    return runs;
}

LabeledRuns::LabeledRuns(const BitGrid& grid, bool is_8_connected)
    : runs(find_runs(grid)), labels(link_runs(runs, is_8_connected)) {
    // A parent precedes its child, so its entry is already a label.
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const Run& run = runs[i];
        if (labels[i] == i) {
            labels[i] = static_cast<std::uint32_t>(islands.size());
            islands.push_back({run.box(), run.length(), run.x0});
            continue;
        }
        labels[i] = labels[labels[i]];
        Summary& island = islands[labels[i]];
        island.box = {std::min<int>(island.box.x0, run.x0), island.box.y0,
                      std::max<int>(island.box.x1, run.x1), run.y + 1};
        island.count += run.length();
    }
}

}  // namespace urto::detail

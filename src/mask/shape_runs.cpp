#include "mask/shape_runs.hpp"

#include <algorithm>
#include <cmath>

#include <urto/detail/memory.hpp>

#include "base/heap_sort.hpp"
#include "geometry/row_spans.hpp"
#include "geometry/tolerance.hpp"

namespace urto::detail {
namespace {

/// The first pixel in [low, high] whose center is at or past `edge`.
int find_first_center(double edge, int low, int high) {
    return clamp_to_int(std::ceil(edge - 0.5), low, high);
}

void visit_span(double left, double right, int y, const PixelBox& clip_box, RunVisitor visit) {
    const int x0 = find_first_center(left, clip_box.x0, clip_box.x1);
    const int x1 = find_first_center(right, clip_box.x0, clip_box.x1);
    if (x0 < x1) visit(y, x0, x1);
}

/// A polygon edge, directed down, and the rows [y0, y1) whose centers it crosses.
struct Edge {
    Vec2 top;
    Vec2 bottom;
    int y0;
    int y1;
    int winding;
    double x = 0;
};

Vector<Edge> build_edge_table(std::span<const Vec2> outline, const PixelBox& clip_box) {
    Vector<Edge> edges;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Vec2 top = outline[i];
        Vec2 bottom = outline[(i + 1) % outline.size()];
        const int winding = top.y < bottom.y ? 1 : -1;
        if (winding < 0) std::swap(top, bottom);
        const int y0 = find_first_center(top.y, clip_box.y0, clip_box.y1);
        const int y1 = find_first_center(bottom.y, clip_box.y0, clip_box.y1);
        if (y0 < y1) edges.push_back({top, bottom, y0, y1, winding});
    }
    heap_sort(edges, &Edge::y0);
    return edges;
}

}  // namespace

void for_each_covered_run(const RoundedPolygon& shape, const Transform& to_grid,
                          const PixelBox& clip_box, RunVisitor visit) {
    const RowSpans spans(shape, to_grid);
    const double margin = shape.radius() > 0 ? unit_epsilon : 0;
    const int y1 = find_first_center(spans.bounds().max.y + margin, clip_box.y0, clip_box.y1);
    for (int y = find_first_center(spans.bounds().min.y, clip_box.y0, clip_box.y1); y < y1; ++y) {
        const Span span = spans.compute_span(y + 0.5, y + 0.5);
        visit_span(span.left - margin, span.right + margin, y, clip_box, visit);
    }
}

void for_each_covered_run(std::span<const Vec2> outline, const PixelBox& clip_box,
                          RunVisitor visit) {
    const Vector<Edge> edges = build_edge_table(outline, clip_box);
    auto next = edges.begin();
    Vector<Edge> active_edges;
    for (int y = next == edges.end() ? 0 : next->y0; next != edges.end() || !active_edges.empty();
         ++y) {
        for (; next != edges.end() && next->y0 == y; ++next) active_edges.push_back(*next);
        for (Edge& edge : active_edges) {
            const Vec2 direction = edge.bottom - edge.top;
            edge.x = edge.top.x + (y + 0.5 - edge.top.y) * direction.x / direction.y;
        }
        heap_sort(active_edges, &Edge::x);
        int winding = 0;
        double left = 0;
        for (const Edge& edge : active_edges) {
            if (winding == 0) left = edge.x;
            winding += edge.winding;
            if (winding == 0) visit_span(left, edge.x, y, clip_box, visit);
        }
        std::erase_if(active_edges, [&](const Edge& edge) { return edge.y1 == y + 1; });
    }
}

}  // namespace urto::detail

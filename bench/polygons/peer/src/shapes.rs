//! Traced outlines as one convex hull, and as convex parts.

use std::slice;

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::shape::{Compound, SharedShape, TriMesh};

pub struct TracedShape {
    pub hull: SharedShape,
    pub parts: SharedShape,
}

pub type ShapeList = Vec<TracedShape>;

/// A ring that parry cannot triangulate or decompose becomes its hull.
fn decompose_ring(ring: &[Vector]) -> Vec<(Pose, SharedShape)> {
    match TriMesh::from_polygon(ring.to_vec()).and_then(|mesh| Compound::decompose_trimesh(&mesh)) {
        Some(compound) => compound.shapes().to_vec(),
        None => Vec::from_iter(SharedShape::convex_hull(ring).map(|hull| (Pose::IDENTITY, hull))),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn peer_create_shapes() -> Box<ShapeList> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn peer_destroy_shapes(_: Box<ShapeList>) {}

/// `points` holds the rings in sequence; ring `i` ends before point `ring_ends[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_add_shape(
    shapes: &mut ShapeList,
    points: *const Vector,
    ring_ends: *const usize,
    ring_count: usize,
) {
    let ring_ends = unsafe { slice::from_raw_parts(ring_ends, ring_count) };
    let points = unsafe { slice::from_raw_parts(points, ring_ends[ring_count - 1]) };
    let mut parts = Vec::new();
    let mut start = 0;
    for &end in ring_ends {
        parts.extend(decompose_ring(&points[start..end]));
        start = end;
    }
    shapes.push(TracedShape {
        hull: SharedShape::convex_hull(points).expect("an outline has an area"),
        parts: SharedShape::compound(parts),
    });
}

//! parry's pairwise queries.

use std::slice;

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::query::{self, NonlinearRigidMotion, Ray, ShapeCastOptions};
use rapier2d::parry::shape::Shape;

use crate::RawPose;
use crate::shapes::ShapeList;

#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "C++ constructs the values")]
pub enum Query {
    Overlap,
    Contact,
    Ray,
    Sweep,
    Distance,
    RotatingSweep,
}

#[repr(C)]
pub struct Case {
    shape_a: u32,
    shape_b: u32,
    pose_a: RawPose,
    pose_b: RawPose,
    motion: [f32; 2],
    angle_delta: f32,
}

const MISS: f32 = -1.0;

/// The depth, distance or fraction, or `MISS`.
#[inline]
fn run_case(query: Query, case: &Case, a: &dyn Shape, b: &dyn Shape) -> f32 {
    let (pose_a, pose_b) = (Pose::from(case.pose_a), Pose::from(case.pose_b));
    let motion = Vector::from(case.motion);
    let result = match query {
        Query::Overlap => query::intersection_test(&pose_a, a, &pose_b, b)
            .map(|result| result.intersecting.then_some(0.0)),
        Query::Contact => {
            query::contact(&pose_a, a, &pose_b, b, 0.0).map(|found| found.map(|c| -c.dist))
        }
        Query::Ray => {
            let ray = Ray::new(pose_a.translation, motion);
            let hit = b.cast_ray_and_get_normal(&pose_b, &ray, 1.0, true);
            Ok(hit.map(|hit| hit.time_of_impact))
        }
        Query::Sweep => {
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            query::cast_shapes(&pose_a, motion, a, &pose_b, Vector::ZERO, b, options)
                .map(|hit| hit.map(|hit| hit.time_of_impact))
        }
        Query::Distance => query::distance(&pose_a, a, &pose_b, b).map(|gap| Some(gap.distance)),
        Query::RotatingSweep => {
            let moving = NonlinearRigidMotion::new(pose_a, Vector::ZERO, motion, case.angle_delta);
            let still = NonlinearRigidMotion::constant_position(pose_b);
            query::cast_shapes_nonlinear(&moving, a, &still, b, 0.0, 1.0, true)
                .map(|hit| hit.map(|hit| hit.time_of_impact))
        }
    };
    result.expect("parry supports polygons").unwrap_or(MISS)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_run_queries(
    shapes: &ShapeList,
    query: Query,
    use_hulls: bool,
    cases: *const Case,
    results: *mut f32,
    count: usize,
) {
    let cases = unsafe { slice::from_raw_parts(cases, count) };
    let results = unsafe { slice::from_raw_parts_mut(results, count) };
    let get_shape = |index: u32| {
        let shape = &shapes[index as usize];
        if use_hulls {
            &*shape.hull
        } else {
            &*shape.parts
        }
    };
    for (case, result) in cases.iter().zip(results) {
        *result = run_case(
            query,
            case,
            get_shape(case.shape_a),
            get_shape(case.shape_b),
        );
    }
}

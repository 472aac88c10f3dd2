//! Rapier's character controller: a capsule on a polyline, with y pointing down.

use std::slice;

use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::parry::shape::Capsule;
use rapier2d::prelude::*;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_create_level(
    points: *const Vector,
    count: usize,
) -> Box<PhysicsWorld> {
    let points = unsafe { slice::from_raw_parts(points, count) };
    let mut world = Box::new(PhysicsWorld::new());
    world.insert_collider(ColliderBuilder::polyline(points.to_vec(), None), None);
    world.step();
    world
}

#[unsafe(no_mangle)]
pub extern "C" fn peer_destroy_level(_: Box<PhysicsWorld>) {}

/// Moves a vertical capsule of `size` from `start` by `step`, `step_count` times. Returns its x.
#[unsafe(no_mangle)]
pub extern "C" fn peer_walk(
    level: &PhysicsWorld,
    size: &Vector,
    start: &Vector,
    step: &Vector,
    step_count: u32,
) -> f32 {
    // The slope limit, step height and snap distance are urto's defaults.
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        max_slope_climb_angle: 50f32.to_radians(),
        min_slope_slide_angle: 50f32.to_radians(),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(2.0),
            ..CharacterAutostep::default()
        }),
        snap_to_ground: Some(CharacterLength::Absolute(4.0)),
        ..KinematicCharacterController::default()
    };
    let capsule = Capsule::new_y((size.y - size.x) / 2.0, size.x / 2.0);
    let queries = level.query_pipeline();
    let mut pose = Pose::from_translation(*start);
    for _ in 0..step_count {
        let movement = controller.move_shape(1.0 / 60.0, &queries, &capsule, &pose, *step, |_| {});
        pose.translation += movement.translation;
    }
    pose.translation.x
}

//! Rapier's collision detection on kinematic sensors, one convex hull each.

use std::slice;

use rapier2d::prelude::*;

use crate::RawPose;
use crate::shapes::ShapeList;

pub struct Scene {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

#[repr(C)]
pub struct BodyShape {
    shape: u32,
    scale: f32,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_create_scene(
    shapes: &ShapeList,
    body_shapes: *const BodyShape,
    poses: *const RawPose,
    count: usize,
) -> Box<Scene> {
    let body_shapes = unsafe { slice::from_raw_parts(body_shapes, count) };
    let poses = unsafe { slice::from_raw_parts(poses, count) };
    let mut world = PhysicsWorld::new();
    let mut bodies = Vec::new();
    for (body_shape, &pose) in body_shapes.iter().zip(poses) {
        let hull = shapes[body_shape.shape as usize].hull.as_convex_polygon();
        let points = hull.expect("a hull is a polygon").points();
        let scaled: Vec<_> = points.iter().map(|p| *p * body_shape.scale).collect();
        let collider = ColliderBuilder::convex_hull(&scaled)
            .expect("a hull has an area")
            .sensor(true)
            .active_collision_types(ActiveCollisionTypes::all());
        let body = RigidBodyBuilder::kinematic_position_based().pose(pose.into());
        bodies.push(world.insert(body, collider).0);
    }
    Box::new(Scene { world, bodies })
}

#[unsafe(no_mangle)]
pub extern "C" fn peer_destroy_scene(_: Box<Scene>) {}

/// Sets one pose for each body, and returns the number of pairs that overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_run_frame(scene: &mut Scene, poses: *const RawPose) -> usize {
    let poses = unsafe { slice::from_raw_parts(poses, scene.bodies.len()) };
    for (&body, &pose) in scene.bodies.iter().zip(poses) {
        scene.world.bodies[body].set_position(pose.into(), true);
    }
    scene.world.detect_collisions(&(), &());
    let pairs = scene.world.narrow_phase.intersection_pairs();
    pairs.filter(|pair| pair.2).count()
}

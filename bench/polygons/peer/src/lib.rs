//! parry and Rapier behind a C interface, which `../peer.hpp` declares. Each call runs a whole loop,
//! so the peers pay for no foreign calls.
//!
//! Every pointer must be valid for the count passed with it, or come from the matching `create`
//! function.

mod mover;
mod queries;
mod shapes;
mod world;

use rapier2d::math::{Pose, Rotation, Vector};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawPose {
    position: [f32; 2],
    cos_sin: [f32; 2],
}

impl From<RawPose> for Pose {
    fn from(raw: RawPose) -> Self {
        Self::from_parts(
            Vector::from(raw.position),
            Rotation::from_cos_sin_unchecked(raw.cos_sin[0], raw.cos_sin[1]),
        )
    }
}

"""Every function of the C API, as listed in bindings/api.json, has a Python counterpart."""

import fnmatch
import json
import operator

import pytest

import urto
from support import ROOT

API = json.loads((ROOT / "bindings" / "api.json").read_text())
FUNCTIONS = [function["name"].removeprefix("urto_") for function in API["functions"]]

# The rule: `urto_mask_grow` is `urto.Mask.grow`, and `urto_raycast` is `urto.raycast`.
CLASSES = {
    "mask": "Mask",
    "animation": "Animation",
    "atlas": "assets.Atlas",
    "pose": "Pose",
    "sprite": "Sprite",
    "tile_map": "TileMap",
    "posed_map": "PosedTileMap",
    "world": "World",
    "controller": "CharacterController",
}

# The attributes of `urto` for the functions that the rule does not cover.
RENAMED = {
    "version": "__version__",
    "pose_interpolate": "interpolate",
    "mask_create": "Mask.blank Mask.filled",
    "mask_from_image": "Mask",
    "mask_from_antialiased_image": "Mask",
    "mask_get_info": "Mask.size Mask.count Mask.solid_bounds Mask.frame Mask.memory_bytes",
    "mask_equal": "Mask.__eq__",
    "mask_edit": "Mask.stamp Mask.erase Mask.intersect",
    "mask_edit_transformed": "Mask.stamp Mask.erase Mask.intersect",
    "mask_combine": "Mask.stamp Mask.erase Mask.intersect",
    "mask_mass": "Mask.mass_properties",
    "animation_get_info": "Animation.frame_count Animation.clip Animation.finished",
    "animation_get_time": "Animation.time",
    "animation_get_frame": "Animation.frames",
    "animation_get_clip": "Animation.clips",
    "animation_set_frame": "Animation.frame",
    "is_baked": "assets.is_baked",
    "atlas_read_baked": "assets.read_baked",
    "atlas_write_baked": "assets.write_baked",
    "atlas_get_info": "assets.Atlas.frames assets.Atlas.clips",
    "atlas_get_frame": "assets.Atlas.frames",
    "atlas_get_clip": "assets.Atlas.clips",
    "atlas_mask": "assets.AtlasFrame.mask",
    "shape_create": "Circle Box Capsule Polygon",
    "shape_set": "Circle.radius Box.size Capsule.radius",
    "shape_bounds": "Circle.bounds Box.bounds Capsule.bounds Polygon.bounds",
    "sprite_set_transform": "Sprite.set_pose",
    "sprite_move": "Sprite.moved",
    "sprite_get_info": "Sprite.transform Sprite.bounds Sprite.tight_bounds Sprite.bounding_circle",
    "sprite_shared_bounds": "shared_bounds",
    "batch_overlaps": "overlaps_many",
    "debug_color": "DebugShape.color",
    "debug_world": "debug_draw",
    "debug_pair": "debug_draw",
    "debug_outline": "draw_outline",
    "contains": "overlaps",
    "contains_batch": "contains_many",
    "raycast_batch": "raycast_many",
    "find_contact": "contact",
    "point_distance": "distance",
    "tile_map_get_info": "TileMap.cell_size TileMap.tile_count TileMap.cell_count TileMap.bounds",
    "posed_map_set_transform": "PosedTileMap.set_pose",
    "posed_map_get_info": "PosedTileMap.valid PosedTileMap.transform PosedTileMap.bounds",
    "world_contains": "World.__contains__",
    "world_get_info": "World.__len__ World.memory_bytes",
    "world_set_transform": "World.set_pose",
    "sweep_poses_with_motion": "sweep_poses RigidMotion",
    "world_set_source": "World.set_mask World.set_animation World.set_shape World.set_tile_map",
    "world_advance_body": "World.advance",
    "world_step_with_jobs": "World.step",
    "world_query_point": "World.query",
    "controller_set_options": "CharacterController.max_slope CharacterController.head_correction",
    "controller_get_info": "CharacterController.body CharacterController.up",
    "controller_get_state": "CharacterController.state",
    "controller_set_state": "CharacterController.state",
}

# Patterns of the functions that Python omits, each with the reason.
EXCLUDED = {
    "destroy": "The garbage collector frees objects.",
    "last_error": "An exception carries its message.",
    "default_*": "Options are keyword arguments with defaults.",
    "set_allocator": "The hook runs without the GIL, so it cannot be a Python function.",
    "batch_create": "`overlaps_many` takes a list of sprites.",
    "batch_set_*": "`overlaps_many` takes a list of sprites.",
    "sprite_set": "It reuses a C handle; Python creates another `Sprite`.",
    "sprite_set_transformed": "It reuses a C handle; Python creates another `Sprite`.",
}


def apply_naming_rule(function):
    for prefix, class_name in CLASSES.items():
        if function.startswith(f"{prefix}_"):
            method = function.removeprefix(f"{prefix}_")
            return class_name if method == "create" else f"{class_name}.{method}"
    return function


def has_attribute(path):
    try:
        operator.attrgetter(path)(urto)
    except AttributeError:
        return False
    return True


def test_every_c_function_has_a_python_attribute():
    assert len(FUNCTIONS) > 100
    missing = [
        f"urto_{function}: urto.{path}"
        for function in FUNCTIONS
        if not any(fnmatch.fnmatchcase(function, pattern) for pattern in EXCLUDED)
        for path in RENAMED.get(function, apply_naming_rule(function)).split()
        if not has_attribute(path)
    ]
    assert missing == []


@pytest.mark.parametrize("table", [RENAMED, EXCLUDED], ids=["RENAMED", "EXCLUDED"])
def test_every_table_entry_matches_a_c_function(table):
    assert [pattern for pattern in table if not fnmatch.filter(FUNCTIONS, pattern)] == []

#pragma once

#include <urto/body_id.hpp>
#include <urto/collider.hpp>
#include <urto/geometry.hpp>
#include <urto/image.hpp>
#include <urto/mask.hpp>
#include <urto/overlap.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/screen.hpp>
#include <urto/shapes.hpp>
#include <urto/simd.hpp>
#include <urto/sprite.hpp>

#ifndef URTO_H
#define URTO_H

// The C API. Link with urto::c, or use `pkg-config urto`. The rules that every call follows are at
// the top of c/base.h.
#include <urto/c/animation.h>
#include <urto/c/base.h>
#include <urto/c/collider.h>
#include <urto/c/controller.h>
#include <urto/c/debug.h>
#include <urto/c/describe.h>
#include <urto/c/mask.h>
#include <urto/c/query.h>
#include <urto/c/tile_map.h>
#include <urto/c/world.h>

#endif

// A ball falls on the ground, walks up the slope, and a crater opens under it.
// NOLINTBEGIN(modernize-use-nullptr): this example also compiles as C99.

#include <stdio.h>
#include <stdlib.h>

#include <urto/urto.h>

static void require_ok(urto_status status) {
    if (status == URTO_OK) return;
    fprintf(stderr, "urto: %s\n", urto_last_error());
    exit(EXIT_FAILURE);
}

static urto_bool is_below_slope(void* context, int32_t x, int32_t y) {
    (void)context;
    return y >= 40 + x / 4;
}

int main(void) {
    urto_mask* ground = NULL;
    urto_sprite* terrain = NULL;
    require_ok(urto_mask_from_predicate(128, 96, is_below_slope, NULL, &ground));
    require_ok(urto_sprite_create(ground, NULL, &terrain));

    urto_shape_def def = {.kind = URTO_SHAPE_KIND_CIRCLE, .center = {20, 10}, .radius = 4};
    urto_shape* ball = NULL;
    require_ok(urto_shape_create(&def, &ball));

    urto_hit hit;
    require_ok(urto_sweep(ball, (urto_vec2){0, 80}, terrain, NULL, &hit));
    if (!hit.found) return EXIT_FAILURE;
    printf("the ball lands at (%.1f, %.1f)\n", hit.point.x, hit.point.y);
    def.center.y += 80 * hit.fraction;
    require_ok(urto_shape_set(ball, &def));

    urto_move move;
    require_ok(urto_move_and_slide(ball, (urto_vec2){-12, 1}, terrain, NULL, &move));
    printf("it moves by (%.1f, %.1f) and is %s\n", move.offset.x, move.offset.y,
           move.floor.found ? "still on the ground" : "in the air");

    def =
        (urto_shape_def){.kind = URTO_SHAPE_KIND_CIRCLE, .center = move.floor.point, .radius = 12};
    require_ok(urto_shape_set(ball, &def));
    urto_edit edit;
    require_ok(urto_mask_edit(ground, URTO_OPERATION_ERASE, ball, NULL, &edit));
    printf("the crater takes %d pixels\n", (int)edit.changed);

    urto_destroy(ball);
    urto_destroy(terrain);
    urto_destroy(ground);
    return edit.changed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
// NOLINTEND(modernize-use-nullptr)

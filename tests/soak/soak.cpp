// A million frames that create and destroy bodies, masks, tiles and snapshots, while the scene
// drifts from the origin. The heap must not grow.

#include <malloc.h>

#include <cstdio>

#include <urto/urto.hpp>

#include "support/test_masks.hpp"

namespace {

using namespace urto;

std::size_t get_heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

class Game {
  public:
    Game() {
        world_.add(terrain_).value();
        world_.add(map_).value();
        for (BodyId& id : ids_) id = add_body(0);
    }

    std::size_t run_frame(int frame) {
        BodyId& replaced = ids_[random_.next() % ids_.size()];
        world_.remove(replaced);
        replaced = add_body(frame);
        for (const BodyId id : ids_) {
            if (random_.chance(0.3)) world_.set_pose(id, make_random_pose(frame));
        }
        const Circle brush{Vec2{32, 32} + random_.point(32), 4};
        frame % 2 == 0 ? terrain_.stamp(brush) : terrain_.erase(brush);
        map_.set_tile(frame / 8, 0, tile_);
        map_.set_tile(frame / 8 - 20, 0, 0);
        world_.step();
        if (frame % 16 == 0) saved_ = world_.save();
        if (frame % 64 == 0) world_.restore(saved_);
        return world_.begin_events().size();
    }

  private:
    Pose make_random_pose(int frame) {
        return {.position = Vec2{1.0 * frame, 0} + random_.point(40),
                .angle = random_.uniform(0, 7)};
    }

    BodyId add_body(int frame) {
        if (random_.chance(0.3))
            return world_.add(Circle{{}, random_.uniform(1, 9)}, make_random_pose(frame)).value();
        return world_.add(*Mask::filled(random_.integer(1, 20), 9), make_random_pose(frame))
            .value();
    }

    test::Random random_{1};
    World world_;
    WorldSnapshot saved_;
    Mask terrain_ = *Mask::filled(64, 64);
    TileMap map_ = *TileMap::create({8, 8});
    TileId tile_ = *map_.add_tile(*Mask::filled(8, 8));
    std::array<BodyId, 12> ids_;
};

}  // namespace

int main() {
    Game game;
    std::size_t event_count = 0;
    std::size_t early_peak = 0;
    std::size_t late_peak = 0;
    for (int frame = 0; frame < 1'000'000; ++frame) {
        event_count += game.run_frame(frame);
        std::size_t& peak = frame < 100'000 ? early_peak : late_peak;
        if (frame % 1000 == 0) peak = std::max(peak, get_heap_bytes());
    }
    std::printf("%zu events; the heap peaked at %zu bytes in the first tenth and %zu after\n",
                event_count, early_peak, late_peak);
    return event_count > 100'000 && late_peak < early_peak + 32'768 ? 0 : 1;
}

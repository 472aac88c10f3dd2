// Whole frames: moving every body, setting its pose and finding the pairs. Times are for one body.

#include <atomic>
#include <barrier>
#include <ctime>
#include <thread>

#include "support/bench.hpp"
#include "world/flat_grid.hpp"
#include "world/moving_sprites.hpp"

namespace urto::bench {
namespace {

using ImageSet = std::vector<const SpriteImage*>;

/// Enough that each timing includes its proportion of broad phase rebuilds.
constexpr std::size_t timed_frame_count = 12;

Workload repeat_frames(const Workload& frame) {
    return [frame] {
        std::int64_t total = 0;
        for (std::size_t i = 0; i < timed_frame_count; ++i) total += frame();
        return total;
    };
}

/// `MovingSprites` in the naive test's representation.
struct NaiveScene {
    NaiveScene(const ImageSet& images, int count) : motion(images, count), sprites(count) {
        for (const SpriteImage* sprite_image : images) masks.emplace_back(sprite_image->mask);
        move();
    }

    void move() {
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            sprites[i] = {masks[motion.image_indices[i]], motion.advance(i)};
        }
    }

    MovingSprites motion;
    std::vector<NaiveMask> masks;
    std::vector<NaiveSprite> sprites;
};

/// Returns a grid with the cell size that is fastest for this scene.
FlatGrid create_fastest_grid(const NaiveScene& naive) {
    const Vec2 field{naive.motion.side, naive.motion.side};
    int best = 0;
    std::clock_t min_time = 0;
    for (int shift = 5; shift <= 9; ++shift) {
        FlatGrid grid(field, shift);
        grid.find_pairs(naive.sprites);
        const std::clock_t start = std::clock();
        for (std::size_t done = 0; done < 50000; done += naive.sprites.size())
            grid.find_pairs(naive.sprites);
        if (const std::clock_t elapsed = std::clock() - start; best == 0 || elapsed < min_time) {
            best = shift;
            min_time = elapsed;
        }
    }
    return {field, best};
}

Timing compare_with_grid(const std::string& name, const ImageSet& images, int count,
                         double target) {
    if (!matches_filter(name)) return {};
    WorldScene subject(images, count);
    NaiveScene naive(images, count);
    FlatGrid grid = create_fastest_grid(naive);
    const Timing timing = run_comparison({name, count * timed_frame_count,
                                          repeat_frames([&] { return subject.run_frame(); }),
                                          "flat grid, naive test", repeat_frames([&] {
                                              naive.move();
                                              return std::ssize(grid.find_pairs(naive.sprites));
                                          }),
                                          target});
    if (target > 0) {
        report_value(name + ": memory", std::to_string(subject.world.memory_bytes() / count) + " B",
                     "<= 256 B");
    }
    return timing;
}

void time_uniform_scenes(const ImageSet& images) {
    compare_with_grid("world, 1,000 bodies", images, 1000, 6);
    const Timing medium = compare_with_grid("world, 10,000 bodies", images, 10000, 6);
    const Timing large = compare_with_grid("world, 100,000 bodies", images, 100000, 6);
    if (medium.subject > 0 && large.subject > 0) {
        report_value("world, time a body at 100,000 over that at 10,000",
                     std::to_string(large.subject / medium.subject).substr(0, 4) + "x", "<= 1.5x");
    }
    compare_with_grid("world, 100 bodies", images, 100, 0);
    compare_with_grid("world, 10,000 small only", list_sprite_images({Size::small}), 10000, 0);
    compare_with_grid("world, 10,000 medium only", list_sprite_images({Size::medium}), 10000, 0);
}

/// Compares a scene with a uniform one of `count` moving bodies.
void compare_with_uniform_scene(const std::string& name, const ImageSet& images, int count,
                                const std::function<std::int64_t(WorldScene&)>& frame,
                                const std::function<void(WorldScene&)>& prepare = {}) {
    if (!matches_filter(name)) return;
    WorldScene nonuniform(images, count);
    WorldScene uniform(images, count);
    if (prepare) prepare(nonuniform);
    nonuniform.step();
    run_comparison({name, count * timed_frame_count,
                    repeat_frames([&] { return frame(nonuniform); }), "urto, uniform scene",
                    repeat_frames([&] { return uniform.run_frame(); })});
}

/// A frame in which `modify_pose` may alter each pose.
template <class Change>
auto make_frame_function(Change modify_pose) {
    return [modify_pose](WorldScene& scene) {
        for (std::size_t i = 0; i < scene.ids.size(); ++i) {
            Pose pose = scene.motion.advance(i);
            modify_pose(scene, i, pose);
            scene.world.set_pose(scene.ids[i], pose);
        }
        return scene.step();
    };
}

void time_nonuniform_scenes(const ImageSet& images) {
    const ImageSet small = list_sprite_images({Size::small});
    const auto run_default_frame = [](WorldScene& scene) { return scene.run_frame(); };
    const auto configure_bullets = [](WorldScene& scene, bool fast) {
        for (const BodyId id : scene.ids) {
            scene.world.set_options(id, {.filter = {.category = 2, .mask = 1}, .fast = fast});
        }
    };
    const Mask hills = Mask::from_predicate(4096, 4096, [](int x, int y) {
                           return y > 3000 + 5 * std::abs(x % 200 - 100);
                       }).value();
    for (const bool fast : {false, true}) {
        compare_with_uniform_scene(
            std::string("world, 4096 px terrain, 5,000 ") + (fast ? "fast " : "") + "bullets",
            small, 5000, run_default_frame, [&](WorldScene& scene) {
                configure_bullets(scene, fast);
                const double scale = scene.motion.side / hills.width();
                scene.world.add(hills, {.scale = {scale, scale}}).value();
            });
    }
    compare_with_uniform_scene(
        "world, 20,000 bullets in a heap, one player", small, 20000,
        make_frame_function([](WorldScene& scene, std::size_t, Pose& pose) {
            pose.position = pose.position * (200 / scene.motion.side);
        }),
        [&](WorldScene& scene) {
            configure_bullets(scene, false);
            scene.world.add(small[0]->mask, {.position = {100, 100}}).value();
        });
    compare_with_uniform_scene("world, 10,000 in meters, clusters millions apart", images, 10000,
                               make_frame_function([](WorldScene&, std::size_t i, Pose& pose) {
                                   const Vec2 cluster{1.0 * (i & 3U), 1.0 * ((i >> 2U) & 3U)};
                                   pose.position = pose.position / 400 + cluster * 5e6;
                                   pose.scale = pose.scale / 100;
                               }));
    test::Random random(1);
    const auto make_teleport_frame = [&](std::size_t period) {
        return make_frame_function([&random, period](WorldScene& scene, std::size_t i, Pose& pose) {
            if (i % period != 0) return;
            pose.position = {random.uniform(0, scene.motion.side),
                             random.uniform(0, scene.motion.side)};
        });
    };
    compare_with_uniform_scene("world, 10,000 of which 1% jump each frame", images, 10000,
                               make_teleport_frame(100));
    compare_with_uniform_scene("world, 10,000 that all jump each frame", images, 10000,
                               make_teleport_frame(1));
    compare_with_uniform_scene(
        "world, 10,000 of which 1% are replaced each frame", images, 10000, [&](WorldScene& scene) {
            for (int n = 0; n < 100; ++n) {
                const std::size_t i = random.next() % scene.ids.size();
                scene.world.remove(scene.ids[i]);
                scene.ids[i] =
                    scene.world
                        .add(images[scene.motion.image_indices[i]]->mask, scene.motion.poses[i])
                        .value();
            }
            return scene.run_frame();
        });
    for (const std::size_t moving : {0, 1000}) {
        compare_with_uniform_scene("world, 100,000 of which " + std::to_string(moving) + " move",
                                   images, 100000, [moving](WorldScene& scene) {
                                       for (std::size_t i = 0; i < moving; ++i) {
                                           scene.world.set_pose(scene.ids[i],
                                                                scene.motion.advance(i));
                                       }
                                       return scene.step();
                                   });
    }
}

void time_other_calls(const ImageSet& images) {
    compare_with_uniform_scene(
        "world, 10,000, each set and then queried", images, 10000, [](WorldScene& scene) {
            std::int64_t hits = 0;
            for (std::size_t i = 0; i < scene.ids.size(); ++i) {
                const BodyId id = scene.ids[i];
                scene.world.set_pose(id, scene.motion.advance(i));
                hits += overlaps(scene.world.body(id), scene.world.others(id)) ? 1 : 0;
            }
            return hits;
        });
    WorldSnapshot snapshot;
    compare_with_uniform_scene("world, 1,000, a frame and a save", images, 1000,
                               [&](WorldScene& scene) {
                                   snapshot = scene.world.save();
                                   return scene.run_frame();
                               });
    compare_with_uniform_scene(
        "world, 1,000, a restore and a frame", images, 1000,
        [&](WorldScene& scene) {
            scene.world.restore(snapshot);
            return scene.run_frame();
        },
        [&](WorldScene& scene) { snapshot = scene.world.save(); });
}

/// The calling thread and one more.
class TwoThreadPool {
  public:
    TwoThreadPool() = default;
    TwoThreadPool(const TwoThreadPool&) = delete;
    TwoThreadPool& operator=(const TwoThreadPool&) = delete;
    ~TwoThreadPool() {
        job_ = nullptr;
        barrier_.arrive_and_wait();
    }

    void run(int count, const std::function<void(int)>& job) {
        job_ = &job;
        remaining_count_ = count;
        barrier_.arrive_and_wait();
        run_jobs();
    }

  private:
    void run_jobs() {
        for (int i = --remaining_count_; i >= 0; i = --remaining_count_) (*job_)(i);
        barrier_.arrive_and_wait();
    }

    const std::function<void(int)>* job_ = nullptr;
    std::atomic<int> remaining_count_ = 0;
    std::barrier<> barrier_{2};
    std::jthread worker_{[this] {
        for (barrier_.arrive_and_wait(); job_ != nullptr; barrier_.arrive_and_wait()) run_jobs();
    }};
};

void time_two_threads(const ImageSet& images) {
    const std::string name = "world, 100,000 on two threads";
    if (!matches_filter(name)) return;
    WorldScene two_threaded(images, 100000);
    WorldScene single_threaded(images, 100000);
    TwoThreadPool threads;
    const StepOptions options{.jobs = [&](int count, const auto& job) { threads.run(count, job); }};
    run_comparison({name, 100000 * timed_frame_count,
                    repeat_frames([&] { return two_threaded.run_frame(options); }),
                    "urto, one thread", repeat_frames([&] { return single_threaded.run_frame(); }),
                    0, true});
}

const Suite world_suite("world", [] {
    const ImageSet images = list_sprite_images({Size::small, Size::medium});
    time_uniform_scenes(images);
    time_nonuniform_scenes(images);
    time_other_calls(images);
    time_two_threads(images);
});

}  // namespace
}  // namespace urto::bench

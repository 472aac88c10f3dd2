// Replays the recorded scene on every SIMD target, on one thread and on two. It needs only the
// core, so that it also builds for other platforms. See README.md for the format.

#include <hwy/targets.h>

#include <bit>
#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <thread>

#include <urto/urto.hpp>

namespace {

using namespace urto;

class Hash {
  public:
    std::uint32_t value() const { return state_; }

    template <class... Values>
    void add(const Values&... values) {
        (add_value(values), ...);
    }

    /// Hashes `result.has_value()`, then whatever `fields` adds from the value.
    template <class T, class Fields>
    void add_optional(const std::optional<T>& result, Fields fields) {
        add(result.has_value());
        if (result) fields(*result);
    }

  private:
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void add_value(Number number) {
        auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(number));
        if (bits << 1 == 0) bits = 0;
        for (int i = 0; i < 8; ++i) state_ = (state_ ^ ((bits >> (8 * i)) & 0xFF)) * 16777619U;
    }
    void add_value(Vec2 v) { add(v.x, v.y); }
    void add_value(Pixel p) { add(p.x, p.y); }
    void add_value(const Rect& r) { add(r.min, r.max); }
    void add_value(BodyId id) { add(id ? std::int64_t{id.index} : -1); }
    void add_value(const Mask& mask) {
        const Moments sums = moments(mask);
        add(mask.width(), mask.height(), mask.count(), sums.x, sums.y, sums.xy);
    }

    std::uint32_t state_ = 2166136261U;
};

void run_on_two_threads(int count, const std::function<void(int)>& job) {
    std::thread odd([&] {
        for (int i = 1; i < count; i += 2) job(i);
    });
    for (int i = 0; i < count; i += 2) job(i);
    odd.join();
}

class Replayer {
  public:
    explicit Replayer(bool threaded) : threaded_(threaded) {}

    std::uint32_t execute_line(const std::string& line) {
        tokens_ = std::istringstream(line);
        const std::string command = read_token();
        if (!command.starts_with('#') && !execute_definition(command) &&
            !execute_world_command(command) && !execute_query(command) &&
            !execute_analysis(command) && !execute_controller_command(command)) {
            require_ok(Error{ErrorCode::bad_data, "unknown call: " + line});
        }
        return hash_.value();
    }

  private:
    using Object = std::variant<Mask, Sprite, Shape, TileMap, World, CharacterController>;

    static void require_ok(const Status& status) { status.value(); }

    std::string read_token() {
        std::string next;
        tokens_ >> next;
        return next;
    }
    double read_number() { return std::stod(read_token()); }
    int read_int() { return std::stoi(read_token()); }
    Vec2 read_point() { return {read_number(), read_number()}; }
    Pose read_pose() {
        return {read_point(),  read_point(),    read_point(),
                read_number(), read_int() != 0, read_int() != 0};
    }
    Object& read_object() { return objects_.at(read_token()); }
    template <class T>
    T& read_object_as() {
        return std::get<T>(read_object());
    }

    Collider read_collider() {
        const Object& object = read_object();
        if (const auto* sprite = std::get_if<Sprite>(&object)) return *sprite;
        if (const auto* shape = std::get_if<Shape>(&object)) return *shape;
        if (const auto* map = std::get_if<TileMap>(&object)) return *map;
        return std::get<World>(object);
    }

    bool execute_definition(const std::string& command) {
        const auto define_object = [&](const auto& make) {
            const std::string name = read_token();
            objects_.insert_or_assign(name, Object(make()));
            return true;
        };
        if (command == "mask")
            return define_object([&] {
                const int width = read_int();
                return Mask::blank(width, read_int()).value();
            });
        if (command == "circle")
            return define_object([&] { return Shape(Circle{read_point(), read_number()}); });
        if (command == "box")
            return define_object(
                [&] { return Shape(Box{read_point(), read_point(), read_number()}); });
        if (command == "capsule")
            return define_object(
                [&] { return Shape(Capsule{read_point(), read_point(), read_number()}); });
        if (command == "sprite")
            return define_object([&] { return Sprite{read_object_as<Mask>(), read_pose()}; });
        if (command == "matrix")
            return define_object([&] {
                return Sprite{read_object_as<Mask>(),
                              Transform{read_number(), read_number(), read_number(), read_number(),
                                        read_number(), read_number()}};
            });
        if (command == "world") return define_object([] { return World(); });
        if (command == "polygon") {
            return define_object([&] {
                std::vector<Vec2> points;
                while (!tokens_.eof()) points.push_back(read_point());
                return Shape(Polygon::from_points(points).value());
            });
        }
        if (command == "map") {
            return define_object([&] {
                TileMap map = TileMap::create(read_point()).value();
                while (!tokens_.eof()) map.add_tile(read_object_as<Mask>()).value();
                return map;
            });
        }
        if (command == "tile") {
            auto& map = read_object_as<TileMap>();
            const Pixel cell{read_int(), read_int()};
            require_ok(map.set_tile(cell.x, cell.y,
                                    Tile{static_cast<TileId>(read_int()), read_int() != 0,
                                         read_int() != 0, read_int() != 0}));
            return true;
        }
        if (command != "stamp" && command != "erase") return false;
        auto& mask = read_object_as<Mask>();
        const auto edit = [&](const auto& brush) {
            return command == "stamp" ? mask.stamp(brush) : mask.erase(brush);
        };
        const Object& brush = read_object();
        hash_.add((std::holds_alternative<Shape>(brush) ? edit(std::get<Shape>(brush))
                                                        : edit(std::get<Sprite>(brush)))
                      .changed);
        return true;
    }

    bool execute_world_command(const std::string& command) {
        if (command == "add") {
            auto& world = read_object_as<World>();
            const Object& geometry = read_object();
            const Pose body_pose = read_pose();
            const BodyOptions options{.fast = read_int() != 0};
            if (const auto* mask = std::get_if<Mask>(&geometry))
                bodies_.push_back(*world.add(*mask, body_pose, options));
            if (const auto* shape = std::get_if<Shape>(&geometry))
                bodies_.push_back(*world.add(*shape, body_pose, options));
            if (const auto* map = std::get_if<TileMap>(&geometry))
                bodies_.push_back(*world.add(*map, body_pose, options));
        } else if (command == "pose" || command == "remove") {
            auto& world = read_object_as<World>();
            const BodyId id = bodies_.at(read_int());
            require_ok(command == "pose" ? world.set_pose(id, read_pose()) : world.remove(id));
        } else if (command == "step") {
            auto& world = read_object_as<World>();
            world.step({.jobs = threaded_ ? JobSystem(run_on_two_threads) : JobSystem()});
            for (const auto list : {world.pairs(), world.begin_events(), world.end_events()}) {
                hash_.add(list.size());
                for (const BodyPair& pair : list) hash_.add(pair.a, pair.b);
            }
        } else if (command == "save") {
            saved_ = read_object_as<World>().save();
        } else if (command == "restore") {
            read_object_as<World>().restore(saved_);
        } else if (command == "hash") {
            const std::uint64_t value = read_object_as<World>().hash();
            hash_.add(value >> 32, value & 0xFFFFFFFF);
        } else {
            return false;
        }
        return true;
    }

    bool execute_controller_command(const std::string& command) {
        if (command == "one_way") {
            auto& world = read_object_as<World>();
            require_ok(world.set_options(bodies_.at(read_int()), {.one_way = true}));
        } else if (command == "controller") {
            const std::string name = read_token();
            auto& world = read_object_as<World>();
            objects_.insert_or_assign(name, CharacterController(world, bodies_.at(read_int())));
        } else if (command == "drop") {
            read_object_as<CharacterController>().drop_through_platform();
        } else if (command == "walk") {
            auto& controller = read_object_as<CharacterController>();
            const Move move = controller.move_body(read_point()).value();
            const ControllerState& state = controller.state;
            hash_.add(move.offset, move.on_floor, move.on_wall, move.on_ceiling, move.stuck,
                      state.floor_body, state.platform_velocity, state.crushed_by);
        } else {
            return false;
        }
        return true;
    }

    bool execute_query(const std::string& command) {
        // Braced initializers are evaluated in order; function arguments may not be.
        struct Pair {
            Collider a;
            Collider b;
        };
        struct Motion {
            Collider a;
            Vec2 motion;
            Collider b;
        };
        const auto add_hit = [&](const auto& h) {
            hash_.add(h.fraction, h.point, h.normal, h.body, h.cell, h.pixel);
        };
        const auto add_vector = [&](Vec2 v) { hash_.add(v); };
        if (command == "overlaps" || command == "contact" || command == "distance" ||
            command == "push") {
            const auto [a, b] = Pair{read_collider(), read_collider()};
            if (command == "overlaps") hash_.add(overlaps(a, b));
            if (command == "push") hash_.add_optional(push_out(a, b, read_number()), add_vector);
            if (command == "contact")
                hash_.add_optional(contact(a, b), [&](const Contact& c) {
                    hash_.add(c.area, c.bounds, c.centroid, c.normal);
                });
            if (command == "distance")
                hash_.add_optional(distance(a, b, read_number()), [&](const Nearest& n) {
                    hash_.add(n.distance, n.point_a, n.point_b);
                });
        } else if (command == "point" || command == "normal" || command == "ray") {
            const Vec2 from = read_point();
            const Vec2 to = command == "ray" ? read_point() : from;
            if (command == "point") hash_.add(overlaps(from, read_collider()));
            if (command == "normal")
                hash_.add_optional(surface_normal(from, read_collider()), add_vector);
            if (command == "ray") hash_.add_optional(raycast(from, to, read_collider()), add_hit);
        } else if (command == "sweep") {
            const auto [a, motion, b] = Motion{read_collider(), read_point(), read_collider()};
            hash_.add_optional(sweep(a, motion, b), add_hit);
        } else if (command == "move") {
            const auto [a, motion, b] = Motion{read_collider(), read_point(), read_collider()};
            const Move move = move_and_slide(a, motion, b).value();
            hash_.add(move.offset, move.on_floor, move.on_wall, move.on_ceiling);
        } else if (command == "swing") {
            const Mask& mask = read_object_as<Mask>();
            const std::array poses{read_pose(), read_pose()};
            const Collider obstacle = read_collider();
            const RigidMotion motion{read_point(), read_number(), read_point()};
            hash_.add_optional(sweep(mask, poses[0], poses[1], obstacle, motion), add_hit);
        } else {
            return false;
        }
        return true;
    }

    bool execute_analysis(const std::string& command) {
        if (command == "bounds") {
            const Sprite& sprite = read_object_as<Sprite>();
            hash_.add(sprite.bounds(), sprite.tight_bounds(), sprite.bounding_circle().center,
                      sprite.bounding_circle().radius);
        } else if (command == "screen") {
            const Sprite& a = read_object_as<Sprite>();
            const Sprite& b = read_object_as<Sprite>();
            const ScreenGrid grid{.pixel_size = read_number()};
            hash_.add(*shared_pixel_count(a, b, grid));
            hash_.add_optional(*first_shared_pixel(a, b, grid, {.order = ScanOrder::spiral}),
                               [&](Pixel p) { hash_.add(p); });
            hash_.add(rasterize(a, grid)->mask);
        } else if (command == "describe") {
            const Mask& mask = read_object_as<Mask>();
            hash_.add(mask);
            hash_.add_optional(mass_properties(mask), [&](const MassProperties& m) {
                hash_.add(m.area, m.centroid, m.angle, m.inertia);
            });
            const std::vector<Island> components = *islands(mask);
            hash_.add(components.size());
            for (const Island& island : components) hash_.add(island.count);
            const std::vector<Outline> rings = *outlines(mask, {.tolerance = 1});
            hash_.add(rings.size());
            for (const Outline& outline : rings) {
                hash_.add(outline.outer.size());
                for (const Vec2 corner : outline.outer) hash_.add(corner);
            }
        } else if (command == "offsets") {
            const Mask& first = read_object_as<Mask>();
            hash_.add(*overlap_offsets(first, read_object_as<Mask>()));
        } else {
            return false;
        }
        return true;
    }

    bool threaded_;
    std::istringstream tokens_;
    std::map<std::string, Object> objects_;
    std::vector<BodyId> bodies_;
    WorldSnapshot saved_;
    Hash hash_;
};

}  // namespace

int main(int argc, char** argv) {
    const std::string directory = argc > 1 ? argv[1] : ".";
    const bool trace = argc > 2 && std::string(argv[2]) == "--trace";
    std::uint32_t expected = 0;
    std::ifstream(directory + "/scene.hash") >> std::hex >> expected;

    bool all_match = expected != 0;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::GetChosenTarget().Update(target);
        for (const bool threaded : {false, true}) {
            Replayer replayer(threaded);
            std::uint32_t hash = 0;
            std::ifstream scene(directory + "/scene.txt");
            for (std::string line; std::getline(scene >> std::ws, line);) {
                hash = replayer.execute_line(line);
                if (trace) std::printf("%08x %s\n", hash, line.c_str());
            }
            if (trace) return 0;
            std::printf("%08x on %s, %s\n", hash, simd_target(),
                        threaded ? "two threads" : "one thread");
            all_match = all_match && hash == expected;
        }
    }
    if (!all_match) std::printf("expected %08x\n", expected);
    return all_match ? 0 : 1;
}

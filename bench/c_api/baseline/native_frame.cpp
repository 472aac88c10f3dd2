// The native side of the JavaScript world benchmark. It takes a baked file and a file of doubles,
// and prints the SIMD target, the best time for a frame in nanoseconds, and the last count of
// pairs. The doubles are the field size, round count, frames per round, and then `BodyRecord`s.

#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>

#include <urto/urto.hpp>

namespace {

using namespace urto;

struct BodyRecord {
    double frame_index, x, y, origin_x, origin_y, scale, angle, dx, dy, spin;
};

std::vector<std::uint8_t> read_file(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0) {
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        hwy::GetChosenTarget().Update(HWY_AVX2);
    }
    const Atlas atlas = read_baked(read_file(argv[1])).value();
    const std::vector<std::uint8_t> bytes = read_file(argv[2]);
    std::array<double, 3> settings{};
    if (bytes.size() < sizeof settings + sizeof(BodyRecord)) return 2;
    std::vector<BodyRecord> records((bytes.size() - sizeof settings) / sizeof(BodyRecord));
    std::memcpy(settings.data(), bytes.data(), sizeof settings);
    std::memcpy(records.data(), &bytes[sizeof settings], records.size() * sizeof(BodyRecord));
    const auto [side, round_count, frames] = settings;

    World world;
    std::vector<BodyId> ids;
    std::vector<Pose> poses;
    for (const BodyRecord& record : records) {
        poses.push_back({{record.x, record.y},
                         {record.origin_x, record.origin_y},
                         {record.scale, record.scale},
                         record.angle});
        ids.push_back(*world.add(atlas.frames.at(static_cast<std::size_t>(record.frame_index)).mask,
                                 poses.back()));
    }
    std::chrono::duration<double, std::nano> best(1e300);
    for (int round = 0; round < round_count; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (int frame = 0; frame < frames; ++frame) {
            for (std::size_t i = 0; i < records.size(); ++i) {
                BodyRecord& record = records[i];
                Vec2& position = poses[i].position;
                position += {record.dx, record.dy};
                poses[i].angle += record.spin;
                if (position.x < 0 || position.x > side) record.dx = -record.dx;
                if (position.y < 0 || position.y > side) record.dy = -record.dy;
            }
            if (!world.set_poses(ids, poses)) return 1;
            world.step();
        }
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%s %.0f %zu\n", simd_target(), best.count() / frames, world.pairs().size());
}

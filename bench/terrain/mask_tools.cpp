// Compares the mask tools with pygame-ce, which runs in a Python process so that timing rounds can
// alternate. Its times include the Python call and the Python objects that it returns.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include <urto/derive.hpp>
#include <urto/describe.hpp>
#include <urto/mask_image.hpp>

#include "support/bench.hpp"
#include "support/sprites.hpp"
#include "terrain/landscape.hpp"

namespace urto::bench {
namespace {

class PygameProcess {
  public:
    PygameProcess() {
        std::array<int, 2> pipe_fds{};
        if (pipe(pipe_fds.data()) != 0) return;
        const std::string command =
            "PYGAME_HIDE_SUPPORT_PROMPT=1 \"${URTO_BENCH_PYTHON:-python3}\" '" URTO_PYGAME_BASELINE
            "' >/dev/fd/" +
            std::to_string(pipe_fds[1]);
        requests_ = popen(command.c_str(), "w");
        close(pipe_fds[1]);
        responses_ = fdopen(pipe_fds[0], "r");
        version_ = read_response();
    }
    PygameProcess(const PygameProcess&) = delete;
    PygameProcess& operator=(const PygameProcess&) = delete;
    ~PygameProcess() {
        if (requests_ != nullptr) pclose(requests_);
        if (responses_ != nullptr) std::fclose(responses_);
    }

    /// Empty if it did not start.
    const std::string& get_version() const { return version_; }

    void load(const std::vector<SpriteImage>& images) {
        std::fputs("clear\n", requests_);
        for (const SpriteImage& sprite_image : images) {
            std::fprintf(requests_, "add %d %d\n", sprite_image.width, sprite_image.height);
            std::fwrite(sprite_image.rgba.data(), 1, sprite_image.rgba.size(), requests_);
        }
    }

    std::int64_t run(const char* name, int repeat_count) {
        std::fprintf(requests_, "run %s %d\n", name, repeat_count);
        std::fflush(requests_);
        return std::ssize(read_response());
    }

  private:
    std::string read_response() {
        std::string line;
        for (int c = std::fgetc(responses_); c != EOF && c != '\n'; c = std::fgetc(responses_)) {
            line += static_cast<char>(c);
        }
        return line;
    }

    std::FILE* requests_ = nullptr;
    std::FILE* responses_ = nullptr;
    std::string version_;
};

struct Fixture {
    std::vector<std::uint8_t> rgba;
    Mask mask;
    Mask scratch;
    Mask brush;

    int width() const { return mask.width(); }
    int height() const { return mask.height(); }
};

/// Roughly how many pixels pygame processes in a few milliseconds, which makes the request's
/// latency negligible.
enum PixelBudget { by_pixel = 2'000'000, by_word = 100'000'000 };

struct Tool {
    /// The method's name in pygame.
    const char* name;
    PixelBudget pixel_budget;
    double target;
    bool (*run)(Fixture&);
};

constexpr IslandOptions full_size{.masks = IslandMasks::full_size};

constexpr std::array<Tool, 18> tools{{
    {"from_surface", by_pixel, 2,
     [](Fixture& s) { return Mask::from_rgba(s.rgba, s.width(), s.height()).ok(); }},
    {"count", by_word, 2, [](Fixture& s) { return s.mask.count() > 0; }},
    {"centroid", by_pixel, 2, [](Fixture& s) { return centroid(s.mask).has_value(); }},
    {"angle", by_pixel, 0, [](Fixture& s) { return mass_properties(s.mask).has_value(); }},
    {"outline", by_pixel, 2, [](Fixture& s) { return boundary_pixels(s.mask).empty(); }},
    {"connected_components", by_pixel, 2,
     [](Fixture& s) { return islands(s.mask, full_size).ok(); }},
    {"connected_component", by_pixel, 2,
     [](Fixture& s) { return largest_island(s.mask, full_size).has_value(); }},
    {"get_bounding_rects", by_pixel, 2,
     [](Fixture& s) { return islands(s.mask, {.masks = IslandMasks::none}).ok(); }},
    {"convolve", by_pixel, 2, [](Fixture& s) { return overlap_offsets(s.mask, s.brush).ok(); }},
    {"scale", by_pixel, 0,
     [](Fixture& s) { return resize(s.mask, 2 * s.width(), 2 * s.height()).ok(); }},
    {"overlap_area", by_word, 0,
     [](Fixture& s) { return overlap_count(s.mask, s.mask, {3, 2}) > 0; }},
    {"overlap_mask", by_word, 0,
     [](Fixture& s) { return overlap_mask(s.mask, s.mask, {3, 2}).count() > 0; }},
    {"draw+erase", by_word, 0,
     [](Fixture& s) {
         s.scratch.stamp(s.mask, {3, 2});
         return s.scratch.erase(s.mask, {1, 1}).changed > 0;
     }},
    {"invert", by_word, 0, [](Fixture& s) { return s.scratch.invert().changed > 0; }},
    {"fill+clear", by_word, 0,
     [](Fixture& s) {
         s.scratch.fill();
         return s.scratch.clear().changed > 0;
     }},
    {"copy", by_word, 0, [](Fixture& s) { return Mask(s.mask).count() > 0; }},
    {"from_threshold", by_pixel, 0,
     [](Fixture& s) {
         return match_color({s.rgba, s.width(), s.height()}, {9, 9, 9}, {39, 39, 39}).ok();
     }},
    {"to_surface", by_pixel, 0,
     [](Fixture& s) { return paint(s.mask, {s.rgba, s.width(), s.height()}).ok(); }},
}};

void time_tools(PygameProcess& process, const std::string& kind,
                const std::vector<SpriteImage>& set) {
    process.load(set);
    std::vector<Fixture> fixtures;
    std::int64_t pixels = 0;
    for (const SpriteImage& sprite_image : set) {
        const Mask& mask = sprite_image.mask;
        fixtures.push_back({sprite_image.rgba, mask, mask,
                            resize(mask, std::min(mask.width(), 64), std::min(mask.height(), 64),
                                   ResizeSample::top_left)
                                .value()});
        pixels += mask.width() * mask.height() + 2000;
    }
    for (const Tool& tool : tools) {
        const auto repeat_count = static_cast<int>(1 + tool.pixel_budget / pixels);
        const Workload run_urto = [&] {
            std::int64_t sum = 0;
            for (int i = 0; i < repeat_count; ++i) {
                for (Fixture& fixture : fixtures) sum += tool.run(fixture) ? 1 : 0;
            }
            return sum;
        };
        run_comparison({std::string(tool.name) + ", " + kind, fixtures.size() * repeat_count,
                        run_urto, "pygame-ce " + process.get_version() + " in Python",
                        [&] { return process.run(tool.name, repeat_count); }, tool.target, true});
    }
}

void run_mask_tools() {
    PygameProcess process;
    if (process.get_version().empty()) {
        std::fputs("skipping mask-tools: set URTO_BENCH_PYTHON to a Python with pygame-ce\n",
                   stderr);
        return;
    }
    for (const Size size : {Size::small, Size::medium, Size::large}) {
        time_tools(process, get_name(size), get_sprite_images(size));
    }
    time_tools(process, "1024x1024 caves", {make_sprite_image("caves", generate_landscape(1024))});
    test::Random random(1);
    const auto is_solid = [&](int /*x*/, int /*y*/) { return random.chance(0.5); };
    time_tools(process, "256x256 noise",
               {make_sprite_image("noise", Mask::from_predicate(256, 256, is_solid).value())});
}

const Suite mask_tools_suite("mask-tools", run_mask_tools);

}  // namespace
}  // namespace urto::bench

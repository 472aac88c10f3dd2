#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <random>

#include <urto/assets.hpp>

#include "support/bench.hpp"

namespace urto::bench {
namespace {

namespace fs = std::filesystem;

/// Loading may cost 1.5 times as much as decoding the images.
constexpr double load_target = 1 / 1.5;
constexpr double baked_target = 3;

Workload make_load_workload(const std::vector<fs::path>& files) {
    return [files] {
        std::int64_t frames = 0;
        for (const fs::path& file : files) frames += std::ssize(assets::load(file)->atlas.frames);
        return frames;
    };
}

/// Compares loading `atlases` with decoding their images, and the baked files with their sources.
void compare_loading(const std::string& name, const std::vector<fs::path>& atlases,
                     const fs::path& temporary_directory) {
    if (!matches_filter("load " + name) && !matches_filter("baked " + name)) return;
    std::vector<fs::path> images;
    std::vector<fs::path> baked;
    for (const fs::path& atlas : atlases) {
        const assets::Asset asset = assets::load(atlas).value();
        for (const assets::Page& page : asset.pages) images.emplace_back(page.path);
        baked.push_back(temporary_directory / (std::to_string(baked.size()) + ".urto"));
        assets::save_baked(baked.back(), asset.atlas);
    }
    const auto decode_images = [&] {
        std::int64_t width = 0;
        for (const fs::path& image : images) width += assets::load_image(image)->width;
        return width;
    };
    run_comparison(
        {"load " + name, 1, make_load_workload(atlases), "decoding", decode_images, load_target});
    run_comparison({"baked " + name, 1, make_load_workload(baked), "its source",
                    make_load_workload(atlases), baked_target});
}

/// A TexturePacker atlas of shaded, trimmed blobs, a third of them rotated.
fs::path generate_atlas(const fs::path& directory, int frames) {
    constexpr int side = 48;
    const int columns = static_cast<int>(std::ceil(std::sqrt(frames)));
    const int width = columns * side;
    assets::Image page{std::vector<std::uint8_t>(std::size_t{4} * width * width), width, width};
    const fs::path path = directory / (std::to_string(frames) + ".json");
    std::ofstream json(path);
    json << R"({"frames": {)";
    for (int i = 0; i < frames; ++i) {
        const Pixel corner{i % columns * side, i / columns * side};
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const double perturbation = 4 * std::sin(i + x * 0.3) * std::cos(i * 0.7 + y * 0.2);
                const double depth = 19 + perturbation - std::hypot(x - side / 2, y - side / 2);
                const std::size_t offset = 4 * (std::size_t(corner.y + y) * width + corner.x + x);
                for (std::size_t channel = 0; channel < 4 && depth > 0; ++channel) {
                    const double shade = channel < 3 ? 8 * depth + 30.0 * channel : 255 * depth;
                    page.pixels[offset + channel] =
                        static_cast<std::uint8_t>(std::min(shade, 255.0));
                }
            }
        }
        json << (i > 0 ? ",\n" : "") << "\"blob" << i << R"(.png": {"frame": {"x":)" << corner.x
             << R"(,"y":)" << corner.y << R"(,"w":48,"h":48}, "rotated": )"
             << (i % 3 == 0 ? "true" : "false") << R"(, "trimmed": true, )"
             << R"("spriteSourceSize": {"x":7,"y":9,"w":48,"h":48}, )"
             << R"("sourceSize": {"w":64,"h":64}, "pivot": {"x":0.5,"y":0.5}})";
    }
    json << "}}\n";
    assets::save_png(fs::path(path).replace_extension(".png"), page.view());
    return path;
}

/// The exports in the directory `atlases`, a sibling of the `--sprites` directory.
std::vector<fs::path> find_real_atlases() {
    std::vector<fs::path> paths;
    const fs::path directory = get_sprite_directory() / ".." / "atlases";
    if (get_sprite_directory().empty() || !fs::exists(directory)) return paths;
    for (const fs::path& path : fs::recursive_directory_iterator(directory)) {
        if (path.extension() == ".png") continue;
        const auto asset = assets::load(path);
        if (asset && asset->format != assets::Format::image &&
            asset->format != assets::Format::tiled_map &&
            asset->format != assets::Format::tiled_tileset) {
            paths.push_back(path);
        }
    }
    std::ranges::sort(paths);
    return paths;
}

/// Runs the `urto` command, with its standard output discarded.
Workload make_command_workload(std::vector<std::string> argument_strings) {
    argument_strings.insert(argument_strings.begin(), URTO_COMMAND);
    return [argument_strings]() mutable {
        std::vector<char*> arguments(argument_strings.size() + 1);
        std::ranges::transform(argument_strings, arguments.begin(),
                               [](auto& argument) { return argument.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        pid_t child = 0;
        int status = -1;
        if (posix_spawn(&child, URTO_COMMAND, &actions, nullptr, arguments.data(), environ) == 0)
            waitpid(child, &status, 0);
        posix_spawn_file_actions_destroy(&actions);
        if (status != 0) std::abort();
        return std::int64_t{1};
    };
}

/// Compares each command with its fixed cost: process start and loading its input.
void compare_commands(const fs::path& temporary_directory, int frames) {
    const std::string size = ", " + std::to_string(frames) + " frames";
    const std::array names{"CLI, check" + size, "CLI, inspect --json" + size, "CLI, bake" + size};
    if (std::ranges::none_of(names, matches_filter)) return;
    const std::string atlas = generate_atlas(temporary_directory, frames).string();
    const auto compare_command = [&](const std::string& name,
                                     std::vector<std::string> argument_strings, int load_count) {
        const Workload start = make_command_workload({"--version"});
        const Workload load = make_load_workload(std::vector<fs::path>(load_count, atlas));
        run_comparison({name, 1, make_command_workload(std::move(argument_strings)),
                        "starting, and loading in C++", [&] { return start() + load(); }, 0, true});
    };
    compare_command(names[0],
                    {"check", atlas, atlas, "--a-frame", "1", "--b-frame", "2", "--a-angle", "30"},
                    2);
    compare_command(names[1], {"inspect", atlas, "--json"}, 1);
    compare_command(names[2], {"bake", atlas, "-o", (temporary_directory / "out.urto").string()},
                    1);
}

void run_loading() {
    const fs::path temporary_directory =
        fs::temp_directory_path() / ("urto-bench-" + std::to_string(std::random_device{}()));
    fs::create_directories(temporary_directory);

    const std::vector<fs::path> real = find_real_atlases();
    for (const fs::path& atlas : real) {
        const std::string directory = atlas.parent_path().filename().string();
        compare_loading((directory + "/" + atlas.filename().string()).substr(0, 28), {atlas},
                        temporary_directory);
    }
    if (!real.empty()) compare_loading("all real atlases", real, temporary_directory);

    if (matches_filter("load 400 frames") || matches_filter("baked 400 frames") ||
        matches_filter("load 4000 frames") || matches_filter("baked 4000 frames") ||
        matches_filter("4000 frames once")) {
        const fs::path small_atlas = generate_atlas(temporary_directory, 400);
        const fs::path large_atlas = generate_atlas(temporary_directory, 4000);
        compare_loading("400 frames", {small_atlas}, temporary_directory);
        compare_loading("4000 frames", {large_atlas}, temporary_directory);
        run_comparison({"4000 frames once", 1, make_load_workload({large_atlas}), "400, ten times",
                        make_load_workload(std::vector(10, small_atlas))});
    }
    for (const int frames : {4, 4000}) compare_commands(temporary_directory, frames);
    fs::remove_all(temporary_directory);
}

const Suite assets_suite("assets", run_loading);

}  // namespace
}  // namespace urto::bench

#include <iostream>
#include <map>

#include "commands.hpp"
#include "input.hpp"
#include "print.hpp"

namespace urto::cli {
namespace {

/// Merges the frames and clips of several files, which may not share a name.
class MergedAtlas {
  public:
    Atlas atlas;

    void add_atlas(Atlas source, const std::string& file) {
        ++file_count_;
        const auto first_frame = static_cast<int>(atlas.frames.size());
        for (AtlasFrame& frame : source.frames) {
            register_name("frame \"" + frame.name + '"', file);
            atlas.frames.push_back(std::move(frame));
        }
        for (Clip& clip : source.clips) {
            register_name("clip \"" + clip.name + '"', file);
            for (int& frame : clip.frames) frame += first_frame;
            atlas.clips.push_back(std::move(clip));
        }
    }

  private:
    void register_name(const std::string& name, const std::string& file) {
        if (owners_.emplace(name, file_count_).first->second == file_count_) return;
        throw std::runtime_error(sanitize_text(file + ": an earlier file also has a " + name +
                                               "; bake them separately"));
    }

    std::map<std::string, int> owners_;
    int file_count_ = 0;
};

}  // namespace

void run_bake(const Request& request) {
    std::string output = request.output;
    if (output.empty()) {
        if (request.files.size() > 1) throw std::runtime_error("name the output with -o");
        output = std::filesystem::path(request.files[0]).replace_extension(".urto").string();
    }

    MergedAtlas merged;
    std::vector<std::string> notes;
    for (const std::string& file : request.files) {
        assets::Asset asset = load_input(file, request.load, output);
        if (asset.format == assets::Format::tiled_map) {
            throw std::runtime_error(file + ": a .urto file stores masks and clips, not a map's " +
                                     "layers; bake its tileset instead");
        }
        notes.append_range(collect_notes(asset, request.load.mask));
        merged.add_atlas(std::move(asset.atlas), file);
    }
    throw_on_error(assets::save_baked(output, merged.atlas));

    // A device or a pipe has no size.
    std::error_code size_error;
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(output, size_error));
    std::println(std::cout, "{}: {}, {}{}", sanitize_text(output),
                 format_count(std::ssize(merged.atlas.frames), "frame"),
                 format_count(std::ssize(merged.atlas.clips), "clip"),
                 size_error ? "" : ", " + format_count(bytes, "byte"));
    print_notes(notes);
}

}  // namespace urto::cli

#include "input.hpp"

#include <chrono>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "print.hpp"

namespace urto::cli {
namespace {

class ProgressLine {
  public:
    void show_progress(int done, int total) {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_update_time_ || done == total) return;
        next_update_time_ = now + interval;
        const std::string line =
            "loading: " + std::to_string(done) + " of " + format_count(total, "frame");
        width_ = line.size();
        std::cerr << '\r' << line << std::flush;
    }

    void clear() const {
        if (width_ > 0) std::cerr << '\r' << std::string(width_, ' ') << '\r' << std::flush;
    }

  private:
    static constexpr std::chrono::milliseconds interval{100};
    std::chrono::steady_clock::time_point next_update_time_{};
    std::size_t width_ = 0;
};

std::string format_name_list(const std::vector<std::string>& names) {
    constexpr std::size_t max_name_count = 5;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), max_name_count); ++i) {
        text.append(i > 0 ? ", " : "").append(names[i]);
    }
    if (names.size() > max_name_count)
        text += " and " + std::to_string(names.size() - max_name_count) + " more";
    return text;
}

}  // namespace

assets::Asset load_input(const std::string& file, assets::LoadOptions options,
                         const std::string& output) {
    ProgressLine progress;
    constexpr int standard_error = 2;
    if (isatty(standard_error) != 0) {
        options.progress = [&](int done, int total) { progress.show_progress(done, total); };
    }
    bool is_output_read = false;
    options.on_file_read = [&](const std::filesystem::path& path) {
        std::error_code ignored;
        is_output_read |= !output.empty() && std::filesystem::equivalent(output, path, ignored);
    };
    Result<assets::Asset> asset = assets::load(file, options);
    progress.clear();
    if (is_output_read) {
        throw std::runtime_error(sanitize_text(output) +
                                 ": is an input; choose another name for the output");
    }
    if (asset) return *std::move(asset);
    // Only the message of an adjustable limit names a field of `Limits`.
    const bool can_raise_limit = asset.error().code == ErrorCode::too_large &&
                                 asset.error().message.contains("(Limits::") &&
                                 options.limits.file_bytes == assets::Limits{}.file_bytes;
    throw std::runtime_error(
        sanitize_text(asset.error().message) +
        (can_raise_limit ? " (--large raises the limits on bytes, pixels and cells)" : ""));
}

std::vector<std::string> collect_notes(const assets::Asset& asset, const MaskOptions& options) {
    std::vector<std::string> notes = asset.notes;
    std::vector<std::string> empty;
    for (const AtlasFrame& frame : asset.atlas.frames) {
        if (frame.mask.solid_bounds().empty()) empty.push_back(frame.name);
    }
    if (!empty.empty()) {
        notes.push_back("empty, so never colliding: " + format_name_list(empty) +
                        (options.threshold > 0 ? "; a lower --threshold may help" : ""));
    }
    std::vector<std::string> opaque;
    for (const assets::Page& page : asset.pages) {
        if (page.opaque && !options.key) opaque.push_back(page.path);
    }
    if (!opaque.empty()) {
        notes.push_back("no transparency, so solid to the edges: " + format_name_list(opaque) +
                        "; give a background color with --key");
    }
    return notes;
}

}  // namespace urto::cli

#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <urto/assets.hpp>

namespace urto::cli {

inline void throw_on_error(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

/// Loads a file, showing progress on a terminal if it takes long. Throws if `output`, which may be
/// empty, is under any name one of the files that were read.
assets::Asset load_input(const std::string& file, assets::LoadOptions options,
                         const std::string& output);

/// The loader's notes, plus notes on empty frames and on images with no transparency.
std::vector<std::string> collect_notes(const assets::Asset& asset, const MaskOptions& options);

}  // namespace urto::cli

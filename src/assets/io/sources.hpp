#pragma once

#include <map>
#include <string>

#include <urto/assets/load.hpp>

#include "assets/io/document.hpp"
#include "assets/io/files.hpp"

namespace urto::assets::detail {

struct SourceFile {
    std::string path;
    Bytes bytes;
};

/// Resolves referenced files, reads each once, and enforces the limits on their size.
class Sources {
  public:
    static constexpr int max_files = 1 << 16;

    Sources(ErrorState& errors, const ReadFile& read, const Limits& limits);

    /// Counts a file against `Limits::file_bytes`. False if the load has failed.
    bool count_file_bytes(std::size_t size) {
        return file_bytes_.consume(static_cast<std::int64_t>(size));
    }

    // These return null if there is no such file or the load has failed. A missing file is an error
    // only for `read_file` and `find_file`.

    const SourceFile* try_read_file(const std::string& path);
    const SourceFile* read_file(const std::string& path);
    /// Resolves `reference` relative to the file at `referrer`, then tries its file name alone in
    /// that file's directory.
    const SourceFile* try_find_file(const std::string& referrer, std::string_view reference);
    const SourceFile* find_file(const std::string& referrer, std::string_view reference);

    /// Counts the bytes against `Limits::text_bytes`, and converts them to UTF-8.
    std::string read_text(std::span<const std::uint8_t> bytes);
    Budget& get_text_value_budget() { return text_values_; }
    Document read_document(const SourceFile& file);

  private:
    ErrorState& errors_;
    const ReadFile& read_;
    std::map<std::string, Result<SourceFile>> cache_;
    Budget files_{errors_, max_files, "files"};
    Budget file_bytes_;
    Budget text_bytes_;
    Budget text_values_;
};

/// With `/` as the separator, and no `.` or redundant `..`.
std::string normalize_path(const std::string& path);
std::string_view get_file_name(std::string_view path);

}  // namespace urto::assets::detail

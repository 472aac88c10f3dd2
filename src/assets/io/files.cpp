#include "assets/io/files.hpp"

#include <array>
#include <cerrno>
#include <format>
#include <fstream>
#include <random>
#include <system_error>

#include <urto/baked.hpp>

#include "assets/io/text.hpp"

namespace urto::assets::detail {

namespace fs = std::filesystem;

namespace {

Error make_io_error(const char* action, const std::error_code& cause) {
    return {ErrorCode::io, std::string("cannot be ") + action + ": " + cause.message()};
}

std::error_code get_stream_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

Error make_file_type_error(fs::file_status status) {
    return {ErrorCode::io,
            fs::is_directory(status) ? "is a directory, not a file" : "is not a regular file"};
}

std::error_code write_bytes(const fs::path& path, std::span<const std::uint8_t> bytes) {
    errno = 0;
    std::ofstream out(path, std::ios::binary);
    out.write(reinterpret_cast<const char*>(bytes.data()),
              static_cast<std::streamsize>(bytes.size()));
    out.close();
    return out ? std::error_code() : get_stream_error();
}

/// Fails unless the regular file at `path` is empty or has the signature of `format`.
Status check_replaceable(const fs::path& path, OutputFormat format) {
    errno = 0;
    std::ifstream in(path, std::ios::binary);
    std::array<std::uint8_t, 8> header{};
    in.read(reinterpret_cast<char*>(header.data()), std::ssize(header));
    if (!in.is_open() || in.bad())
        return make_io_error("read to check its format", get_stream_error());
    if (in.gcount() == 0) return {};
    // The version's high bytes distinguish a baked file from text that starts with "URTO".
    const bool has_signature = format == OutputFormat::png
                                   ? as_text(header) == "\x89PNG\r\n\x1A\n"
                                   : is_baked(header) && header[6] == 0 && header[7] == 0;
    if (in.gcount() == std::ssize(header) && has_signature) return {};
    return Error{ErrorCode::io,
                 std::format("exists and is not a {} file, so it was not replaced; choose another "
                             "name for the output",
                             format == OutputFormat::png ? "PNG" : "baked .urto")};
}

Status replace_file(const fs::path& path, std::span<const std::uint8_t> bytes,
                    OutputFormat format) {
    std::error_code error;
    const fs::file_status existing = fs::status(path, error);
    if (fs::is_character_file(existing) || fs::is_fifo(existing)) {
        error = write_bytes(path, bytes);
        return error ? Status(make_io_error("written", error)) : Status();
    }
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing)) return make_file_type_error(existing);
        if (Status replaceable = check_replaceable(path, format); !replaceable) return replaceable;
    } else if (fs::is_symlink(path, error)) {
        return Error{ErrorCode::io, "is a broken symbolic link, so it was not replaced"};
    }
    // For a symbolic link, replace its target rather than the link.
    const fs::path target = fs::exists(existing) ? fs::canonical(path, error) : path;
    if (target.empty()) return make_io_error("written", error);
    const fs::path temporary_path =
        target.parent_path() / std::format(".urto-{}.tmp", std::random_device{}());

    error = write_bytes(temporary_path, bytes);
    if (!error && fs::exists(existing))
        fs::permissions(temporary_path, existing.permissions(), error);
    if (!error) fs::rename(temporary_path, target, error);
    if (!error) return {};

    std::error_code ignored;
    fs::remove(temporary_path, ignored);
    return make_io_error("written", error);
}

}  // namespace

#ifdef _WIN32
std::string to_utf8(const fs::path& path) {
    std::u16string units(path.native().begin(), path.native().end());
    replace_unpaired_surrogates(units);
    const std::u8string text = fs::path(units).generic_u8string();
    return {text.begin(), text.end()};
}

fs::path from_utf8(std::string_view text) {
    const std::string sanitized = sanitize_utf8(text);
    return std::u8string(sanitized.begin(), sanitized.end());
}
#else
std::string to_utf8(const fs::path& path) { return path.generic_string(); }

fs::path from_utf8(std::string_view text) { return text; }
#endif

Result<Bytes> read_file(const fs::path& path, std::int64_t max_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return make_io_error("read", error);
    if (!fs::is_regular_file(status)) return make_file_type_error(status);
    const auto size = static_cast<std::int64_t>(fs::file_size(path, error));
    if (error) return make_io_error("read", error);
    if (size > max_bytes) {
        return Error{ErrorCode::too_large,
                     std::format("has {} bytes, which exceeds the limit of {} (Limits::file_bytes)",
                                 size, max_bytes)};
    }

    errno = 0;
    std::ifstream in(path, std::ios::binary);
    Bytes bytes(static_cast<std::size_t>(size));
    if (!in.read(reinterpret_cast<char*>(bytes.data()), size)) {
        return make_io_error("read", get_stream_error());
    }
    return bytes;
}

Status save_file(const fs::path& path, const Result<Bytes>& bytes, OutputFormat format) {
    const Status saved = bytes ? replace_file(path, *bytes, format) : bytes.error();
    if (!saved) return add_context(to_utf8(path), saved.error());
    return {};
}

fs::path DiskReader::resolve_case(const fs::path& path) {
    std::error_code error;
    if (!path.has_relative_path() || fs::exists(path, error)) return path;
    const fs::path directory = resolve_case(path.parent_path());
    const auto [listing, is_new] = listings_.try_emplace(directory);
    if (is_new) {
        for (fs::directory_iterator entry(directory.empty() ? "." : directory, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            const fs::path name = entry->path().filename();
            fs::path& match = listing->second[to_lower_case(to_utf8(name))];
            if (match.empty() || name < match) match = name;
        }
    }
    const auto found = listing->second.find(to_lower_case(to_utf8(path.filename())));
    return directory / (found != listing->second.end() ? found->second : path.filename());
}

Result<Bytes> DiskReader::operator()(const std::string& path) {
    const fs::path disk_path = resolve_case(from_utf8(path));
    Result<Bytes> bytes = read_file(disk_path, max_bytes_);
    if (bytes && on_read_) on_read_(disk_path);
    return bytes;
}

}  // namespace urto::assets::detail

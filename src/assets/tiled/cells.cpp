#include "assets/tiled/cells.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

extern "C" {
#include <b64/cdecode.h>
}

#include <algorithm>
#include <format>

#include "assets/io/files.hpp"
#include "assets/io/text.hpp"

namespace urto::assets::detail {
namespace {

Gid convert_to_gid(ErrorState& errors, double value) {
    // Some tools write a cell with its top flag set as a negative number.
    const bool is_exact = value >= 0 && value <= UINT32_MAX && static_cast<Gid>(value) == value;
    return is_exact ? static_cast<Gid>(value)
                    : static_cast<Gid>(
                          convert_to_integer(errors, value, "a tile", INT32_MIN, UINT32_MAX));
}

void report_excess_cells(ErrorState& errors, std::size_t expected_count) {
    errors.fail(std::format("the data has more than its {} cells", expected_count));
}

std::vector<Gid> parse_csv(ErrorState& errors, std::string_view text, std::size_t expected_count) {
    std::vector<Gid> cells;
    for (text = trim_whitespace(text); !text.empty() && !errors.has_failed();) {
        const std::string_view field = consume_until(text, ',');
        const std::optional<double> value = parse_number(field);
        if (!value) {
            errors.fail("the tile " + quote_text(trim_whitespace(field)) + " is not a number");
        } else if (cells.size() == expected_count) {
            report_excess_cells(errors, expected_count);
        } else {
            cells.push_back(convert_to_gid(errors, *value));
        }
    }
    return cells;
}

bool is_allowed_in_base64(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
           std::string_view("+/= \t\r\n").contains(c);
}

Bytes decode_base64(ErrorState& errors, std::string_view text) {
    // libb64 skips invalid characters without reporting them.
    if (!std::ranges::all_of(text, is_allowed_in_base64)) {
        errors.fail("the data is not valid base64");
        return {};
    }
    // An unpadded last group decodes to at most 2 bytes, and libb64 writes 1 byte past the end.
    Bytes bytes(text.size() / 4 * 3 + 3);
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()),
                                     reinterpret_cast<char*>(bytes.data()), &state));
    return bytes;
}

/// The output buffer has the layer's declared size, which bounds a decompression bomb.
Bytes decompress_cells(ErrorState& errors, const Bytes& compressed, const std::string& compression,
                       std::size_t cell_count) {
    Bytes bytes(cell_count * sizeof(Gid) + 1);
    bool is_complete = false;
    bool has_overflowed = false;
    if (compression == "zstd") {
        const std::size_t size =
            ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size());
        is_complete = ZSTD_isError(size) == 0;
        has_overflowed = ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall;
        if (is_complete) bytes.resize(size);
    } else if (compression == "zlib" || compression == "gzip") {
        z_stream stream{};
        stream.next_in = compressed.data();
        stream.avail_in = static_cast<uInt>(compressed.size());
        stream.next_out = bytes.data();
        stream.avail_out = static_cast<uInt>(bytes.size());
        constexpr int detect_zlib_or_gzip = MAX_WBITS + 32;
        is_complete = inflateInit2(&stream, detect_zlib_or_gzip) == Z_OK &&
                      inflate(&stream, Z_FINISH) == Z_STREAM_END;
        has_overflowed = stream.avail_out == 0;
        bytes.resize(stream.total_out);
        inflateEnd(&stream);
    } else {
        errors.fail("the compression " + quote_text(compression) + " is not supported",
                    ErrorCode::unsupported);
    }
    if (has_overflowed) report_excess_cells(errors, cell_count);
    if (!is_complete) errors.fail("the " + compression + " data is corrupt or truncated");
    return bytes;
}

struct CellFormat {
    std::string encoding;
    std::string compression;
};

std::vector<Gid> decode_cells(const Node& data, const CellFormat& cell_format,
                              std::size_t expected_count) {
    ErrorState& errors = data.get_errors();
    if (cell_format.encoding == "csv" || data.get_kind() == Document::Kind::list) {
        return parse_csv(errors, data.get_text(), expected_count);
    }
    std::vector<Gid> cells;
    if (cell_format.encoding.empty()) {
        for (const Node& tile : data.iterate_items("", "tile")) {
            cells.push_back(read_gid(tile["gid"]));
        }
        return cells;
    }
    if (cell_format.encoding != "base64") {
        errors.fail("the encoding " + quote_text(cell_format.encoding) + " is not supported",
                    ErrorCode::unsupported);
        return {};
    }
    Bytes bytes = decode_base64(errors, data.get_text());
    if (!errors.has_failed() && !cell_format.compression.empty()) {
        bytes = decompress_cells(errors, bytes, cell_format.compression, expected_count);
    }
    if (bytes.size() > expected_count * sizeof(Gid)) report_excess_cells(errors, expected_count);
    if (errors.has_failed()) return {};
    cells.resize(bytes.size() / sizeof(Gid));
    for (const std::uint8_t* source = bytes.data(); Gid& cell : cells) {
        cell = Gid{source[0]} | Gid{source[1]} << 8 | Gid{source[2]} << 16 | Gid{source[3]} << 24;
        source += sizeof(Gid);
    }
    return cells;
}

CellBlock read_block(const Node& block, Pixel corner, const Node& data,
                     const CellFormat& cell_format, Budget& budget) {
    const PixelRect area{corner.x, corner.y, block["width"].read_integer(0, max_coordinate),
                         block["height"].read_integer(0, max_coordinate)};
    // In a tile map's sparse grid, a narrow block uses as much memory as one 16 cells wide.
    if (!budget.consume(std::int64_t{std::max(area.width, 16)} * std::max(area.height, 16))) {
        return {};
    }
    const std::size_t expected_count = static_cast<std::size_t>(area.width) * area.height;
    std::vector<Gid> cells = decode_cells(data, cell_format, expected_count);
    if (cells.size() != expected_count) {
        block.get_errors().fail(std::format("the data has {} cells, but its size requires {}",
                                            cells.size(), expected_count));
    }
    return {area, std::move(cells)};
}

}  // namespace

Gid read_gid(const Node& node) { return convert_to_gid(node.get_errors(), node.read_number(0)); }

std::vector<CellBlock> read_cell_blocks(const Node& layer, bool is_infinite, Budget& cells) {
    const Node container = layer.is_xml() ? layer["data"] : layer;
    const CellFormat cell_format{to_lower_case(container["encoding"].read_name()),
                                 to_lower_case(container["compression"].read_name())};
    std::vector<CellBlock> blocks;
    for (const Node& chunk : container.iterate_items("chunks", "chunk")) {
        const Pixel corner{chunk["x"].read_integer(-max_coordinate, max_coordinate),
                           chunk["y"].read_integer(-max_coordinate, max_coordinate)};
        blocks.push_back(
            read_block(chunk, corner, layer.is_xml() ? chunk : chunk["data"], cell_format, cells));
    }
    // An empty layer of an infinite map has no chunks, and a meaningless size.
    const Node data = layer["data"];
    if (blocks.empty() &&
        (!is_infinite || !trim_whitespace(data.get_text()).empty() || data["tile"])) {
        blocks.push_back(read_block(layer, {}, data, cell_format, cells));
    }
    return blocks;
}

}  // namespace urto::assets::detail

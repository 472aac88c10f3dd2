#include <CLI/CLI.hpp>
#include <cmath>
#include <iostream>
#include <numbers>
#include <sstream>

#include "commands.hpp"
#include "print.hpp"

namespace urto::cli {
namespace {

/// Thrown by the parser of an option's value, with the expected syntax.
struct SyntaxError {
    const char* syntax;
};

std::vector<double> parse_numbers(std::string text, char separator, const char* syntax) {
    std::vector<double> numbers;
    std::istringstream fields(text += separator);
    for (std::string field; std::getline(fields, field, separator);) {
        std::istringstream in(field);
        if (!(in >> numbers.emplace_back()) || !(in >> std::ws).eof()) throw SyntaxError{syntax};
    }
    return numbers;
}

Vec2 parse_point(const std::string& text, const char* syntax) {
    const std::vector<double> numbers = parse_numbers(text, ',', syntax);
    if (numbers.size() != 2) throw SyntaxError{syntax};
    return {numbers[0], numbers[1]};
}

Vec2 parse_scale(const std::string& text) {
    const bool is_uniform = !text.contains(',');
    return parse_point(is_uniform ? text + "," + text : text, "a number, or X,Y");
}

double parse_angle(std::string text) {
    constexpr const char* syntax = "degrees, or radians as in 0.4rad";
    const bool is_radians = text.ends_with("rad");
    if (is_radians || text.ends_with("deg")) text.resize(text.size() - 3);
    const std::vector<double> numbers = parse_numbers(text, ',', syntax);
    if (numbers.size() != 1) throw SyntaxError{syntax};
    return is_radians ? numbers[0] : numbers[0] / 180 * std::numbers::pi;
}

int convert_to_integer(double value, int max, const char* syntax) {
    if (value < 0 || value > max || value != std::floor(value)) throw SyntaxError{syntax};
    return static_cast<int>(value);
}

Color parse_color(const std::string& text) {
    constexpr const char* syntax = "RRGGBB in hexadecimal, or R,G,B from 0 to 255";
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::vector<double> channels;
    if (digits.size() == 6 && digits.find_first_not_of("0123456789abcdefABCDEF") == digits.npos) {
        for (std::size_t offset = 0; offset < 6; offset += 2) {
            channels.push_back(std::stoi(digits.substr(offset, 2), nullptr, 16));
        }
    } else {
        channels = parse_numbers(text, ',', syntax);
    }
    if (channels.size() != 3) throw SyntaxError{syntax};
    const auto convert_to_byte = [&](double value) {
        return std::uint8_t(convert_to_integer(value, 255, syntax));
    };
    return {convert_to_byte(channels[0]), convert_to_byte(channels[1]),
            convert_to_byte(channels[2])};
}

CLI::Option* add_parsed_option(CLI::App& command, const std::string& names, const char* syntax,
                               const char* help,
                               const std::function<void(const std::string&)>& parse) {
    const auto parse_or_report = [=](const std::string& text) {
        try {
            parse(text);
        } catch (const SyntaxError& error) {
            throw CLI::ValidationError(names.substr(0, names.find(',')),
                                       '"' + text + "\" is not " + error.syntax);
        }
    };
    return command.add_option_function<std::string>(names, parse_or_report, help)
        ->type_name(syntax);
}

void add_sprite_options(CLI::App& command, const std::string& letter, SpriteRequest& sprite) {
    const auto add = [&](const char* name, const char* syntax, const char* help,
                         const std::function<void(const std::string&)>& parse) {
        add_parsed_option(command, "--" + letter + "-" + name, syntax, help, parse)
            ->group(letter == "a" ? "Sprite A" : "Sprite B");
    };
    Pose& pose = sprite.pose;
    add("at", "X,Y", "The position of its origin; 0,0 by default",
        [&](const std::string& text) { pose.position = parse_point(text, "X,Y"); });
    add("origin", "X,Y|center", "The center of rotation; its pivot or top-left by default",
        [&](const std::string& text) {
            const bool center = text == "center" || text == "centre";
            sprite.origin = center ? SpriteRequest::Origin::center : SpriteRequest::Origin::pose;
            if (!center) pose.origin = parse_point(text, "X,Y or center");
        });
    add("angle", "DEGREES", "Clockwise; or radians, as in 0.4rad",
        [&](const std::string& text) { pose.angle = parse_angle(text); });
    add("scale", "S|X,Y", "May be non-uniform or negative",
        [&](const std::string& text) { pose.scale = parse_scale(text); });
    add("flip", "x|y|xy", "Mirror it within its frame", [&](const std::string& text) {
        if (text != "x" && text != "y" && text != "xy") throw SyntaxError{"x, y or xy"};
        pose.flip_x = text != "y";
        pose.flip_y = text != "x";
    });
    add("frame", "NAME", "Which frame of an atlas: its name, or its index from 0",
        [&](const std::string& text) { sprite.frame = text; });
}

/// A grid's options may come in any order, so they are collected in `grid`.
void add_load_options(CLI::App& command, assets::LoadOptions& load, assets::Grid& grid) {
    command.option_defaults()->group("Loading");
    const auto add_integer_option = [&](const char* name, int& value, int max, const char* help) {
        return command.add_option(name, value, help)
            ->check(CLI::Range(0, max).description(""))
            ->type_name("N");
    };
    add_integer_option("--threshold", load.mask.threshold, 255,
                       "A pixel is solid if its alpha is above this; 0 by default");
    auto* key =
        add_parsed_option(command, "--key", "RRGGBB|R,G,B", "Pixels of this color are empty",
                          [&](const std::string& text) { load.mask.key = parse_color(text); });
    add_integer_option("--tolerance", load.mask.tolerance, 255,
                       "How far each channel may be from the key")
        ->needs(key);
    auto* grid_option = add_parsed_option(
        command, "--grid", "WxH", "Split a plain image into frames of this size",
        [&](const std::string& text) {
            constexpr const char* syntax = "a size such as 32x32";
            const std::vector<double> sides = parse_numbers(text, 'x', syntax);
            if (sides.size() > 2) throw SyntaxError{syntax};
            grid.width = convert_to_integer(sides.front(), Mask::max_side, syntax);
            grid.height = convert_to_integer(sides.back(), Mask::max_side, syntax);
            load.grid.emplace();
        });
    add_integer_option("--margin", grid.margin, Mask::max_side, "Pixels before the first cell")
        ->needs(grid_option);
    add_integer_option("--spacing", grid.spacing, Mask::max_side, "Pixels between cells")
        ->needs(grid_option);
    add_parsed_option(command, "--image", "FILE",
                      "The atlas's image, in place of the one that it names",
                      [&](const std::string& text) { load.image = text; });
    command.add_flag_callback(
        "--ignore-scale", [&] { load.apply_scale = false; },
        "Make a pixel one unit, whatever scale the atlas states");
    command.add_flag_callback(
        "--large",
        [&] {
            assets::Limits& limits = load.limits;
            for (std::int64_t* limit :
                 {&limits.file_bytes, &limits.image_pixels, &limits.total_pixels,
                  &limits.text_bytes, &limits.text_values, &limits.map_cells}) {
                *limit *= 8;
            }
        },
        "Raise the limits on bytes, pixels and cells eightfold, for files that you trust");
}

int run_command(int argc, char** argv) {
    Request request;
    assets::Grid grid;
    CLI::App app("Exact collision between 2D images.", "urto");
    app.set_version_flag("--version", "urto " URTO_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);

    CLI::App& check_command =
        *app.add_subcommand("check", "Test whether two posed sprites overlap");
    check_command.add_option("A", request.sprites[0].file, "An image, an atlas or a .urto file")
        ->required()
        ->type_name("FILE");
    check_command.add_option("B", request.sprites[1].file, "The second sprite's file")
        ->required()
        ->type_name("FILE");
    CLI::App& inspect_command =
        *app.add_subcommand("inspect", "List a file's frames, clips or layers");
    inspect_command
        .add_option("FILE", request.files, "An image, an atlas, a Tiled map or a .urto file")
        ->required()
        ->expected(1)
        ->type_name("");
    for (CLI::App* command : {&check_command, &inspect_command}) {
        command->add_flag("--json", request.json, "Print JSON");
        command->add_option("--picture", request.picture, "Draw what collides in this PNG")
            ->type_name("FILE");
    }
    add_sprite_options(check_command, "a", request.sprites[0]);
    add_sprite_options(check_command, "b", request.sprites[1]);
    CLI::App& bake_command = *app.add_subcommand("bake", "Write masks and clips to one .urto file");
    bake_command.add_option("FILE", request.files, "Images, atlases or .urto files")
        ->required()
        ->type_name("");
    bake_command
        .add_option("-o,--output", request.output, "By default, FILE with the extension .urto")
        ->type_name("FILE");
    for (CLI::App* command : {&check_command, &inspect_command, &bake_command}) {
        add_load_options(*command, request.load, grid);
    }

    constexpr int usage_error = 2;
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usage_error;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return usage_error;
    }
    if (request.load.grid) request.load.grid = grid;
    request.load.keep_images = !request.picture.empty();
    // Text would corrupt a file that is written to standard output.
    if (is_standard_output(bake_command ? request.output : request.picture)) {
        std::cout.rdbuf(std::cerr.rdbuf());
    }
    if (check_command) run_check(request);
    if (inspect_command) run_inspect(request);
    if (bake_command) run_bake(request);
    // Commands print through std::cout, which records a write failure where stdout would throw.
    if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
    return 0;
}

}  // namespace
}  // namespace urto::cli

int main(int argc, char** argv) {
    try {
        // The analyzer loses track of a std::function that CLI11 copies.
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks)
        return urto::cli::run_command(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "urto: " << error.what() << '\n';
        return 1;
    }
}

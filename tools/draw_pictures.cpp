// Draws the example sprite images and the hit rule's figures. Run it from the project's root.
// Each hit or miss in a figure is computed by the library.

#include <cmath>
#include <fstream>
#include <numbers>
#include <string>
#include <vector>

#include <urto/assets.hpp>
#include <urto/urto.hpp>

namespace {

using namespace urto;

struct Layer {
    std::vector<Vec2> outline;
    Color color;
};

bool save_sprite_image(const std::string& path, int width, int height,
                       const std::vector<Layer>& layers) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * width * height);
    for (const Layer& layer : layers) {
        const Mask mask = Mask::from_polygon(width, height, layer.outline).value();
        const std::array<std::uint8_t, 4> pixel{layer.color.r, layer.color.g, layer.color.b, 255};
        for (int i = 0; i < width * height; ++i) {
            if (mask.at(i % width, i / width)) std::ranges::copy(pixel, rgba.begin() + 4 * i);
        }
    }
    return assets::save_png(path, {rgba, width, height}).ok();
}

std::vector<Vec2> generate_rock_outline(Vec2 center, double radius, double roughness) {
    std::vector<Vec2> outline;
    for (int i = 0; i < 17; ++i) {
        const double perturbation = direction(i * 2.3).x + direction(i * i * 0.9).y;
        outline.push_back(center + direction(i * 2 * std::numbers::pi / 17) * radius *
                                       (1 + roughness * perturbation));
    }
    return outline;
}

bool draw_sprite_images() {
    const std::vector<Layer> ship{
        {{{50, 26}, {14, 0}, {4, 0}, {20, 26}, {20, 38}, {4, 64}, {14, 64}, {50, 38}},
         {52, 101, 196}},
        {{{80, 32}, {56, 23}, {10, 23}, {16, 32}, {10, 41}, {56, 41}}, {190, 208, 235}},
        {{{64, 32}, {54, 28}, {42, 29}, {42, 35}, {54, 36}}, {24, 40, 84}}};
    const std::vector<Layer> rock{{generate_rock_outline({48, 48}, 38, 0.13), {150, 118, 92}},
                                  {generate_rock_outline({36, 40}, 9, 0.05), {112, 86, 66}},
                                  {generate_rock_outline({60, 60}, 6, 0.05), {112, 86, 66}}};
    return save_sprite_image("examples/art/ship.png", 80, 64, ship) &&
           save_sprite_image("examples/art/rock.png", 96, 96, rock);
}

struct Panel {
    std::string caption;
    Sprite a;
    Sprite b;
    bool screen_grid = false;
};

void draw_squares(std::ostream& svg, const Mask& mask, const Sprite& sprite, const char* color) {
    const Transform m = sprite.transform();
    svg << "<g fill='" << color << "' fill-opacity='.55' stroke='" << color
        << "' stroke-width='.03' transform='matrix(" << m.a << ' ' << m.b << ' ' << m.c << ' '
        << m.d << ' ' << m.tx << ' ' << m.ty << ")'>";
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            if (mask.at(x, y))
                svg << "<rect x='" << x << "' y='" << y << "' width='1' height='1'/>";
        }
    }
    svg << "</g>\n";
}

void draw_figure(const std::string& path, const Mask& mask, const std::vector<Panel>& panels) {
    std::ofstream svg(path);
    const std::size_t width = 200 * panels.size();
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width
        << "' height='210' font-family='sans-serif' font-size='13' "
        << "text-anchor='middle'>\n<rect width='100%' height='100%' fill='white'/>\n";
    int left = 0;
    for (const Panel& panel : panels) {
        svg << "<g transform='translate(" << left + 25 << " 10) scale(25)'>\n";
        draw_squares(svg, mask, panel.a, "#3465c4");
        draw_squares(svg, mask, panel.b, "#e08a1e");
        for (int i = 0; panel.screen_grid && i < 36; ++i)
            svg << "<circle r='.06' cx='" << i % 6 << ".5' cy='" << i / 6 << ".5'/>";
        const bool hit = overlaps(panel.a, panel.b);
        svg << "</g>\n<text x='" << left + 100 << "' y='180'>" << panel.caption
            << "</text>\n<text x='" << left + 100 << "' y='198' font-weight='bold' fill='"
            << (hit ? "#c62828'>hit" : "#2e7d32'>miss");
        if (panel.screen_grid) svg << ", " << *shared_pixel_count(panel.a, panel.b) << " on screen";
        svg << "</text>\n";
        left += 200;
    }
    svg << "</svg>\n";
}

}  // namespace

int main() {
    const Mask corner = Mask::from_predicate(3, 3, [](int x, int y) { return x + y >= 2; }).value();
    const auto make_sprite = [&](double x, double y, double angle = 0) {
        return Sprite(corner,
                      Pose{.position = {x + 1.5, y + 1.5}, .origin = {1.5, 1.5}, .angle = angle});
    };
    draw_figure("docs/images/hit-rule.svg", corner,
                {{"Only the boxes meet", make_sprite(2.5, 2.5), make_sprite(0.5, 0.5)},
                 {"A shared edge", make_sprite(0, 1.5), make_sprite(3, 1.5)},
                 {"A sliver of shared area", make_sprite(0.1, 1.5), make_sprite(2.85, 1.5)},
                 {"Rotated, one corner inside", make_sprite(0, 2), make_sprite(3, 1.5, 0.3)}});
    draw_figure("docs/images/screen-rule.svg", corner,
                {{"A center in both", make_sprite(0, 2), make_sprite(2.3, 2), true},
                 {"No center in both", make_sprite(0, 2), make_sprite(2.7, 2), true}});
    return draw_sprite_images() ? 0 : 1;
}

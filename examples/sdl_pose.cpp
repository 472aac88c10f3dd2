// Converts the arguments of an SDL draw call to a pose, and checks it against what SDL draws.

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <array>
#include <cstdio>
#include <numbers>
#include <vector>

#include <urto/urto.hpp>

/// The pose of `SDL_RenderCopyExF(renderer, texture, &from, &to, degrees, center, flip)`, for the
/// mask of the texture's `from` rectangle, which must be inside the texture. SDL 3's
/// `SDL_RenderTextureRotated` has the same pose.
urto::Pose sdl_pose(const SDL_Rect& from, const SDL_FRect& to, double degrees,
                    const SDL_FPoint* center, SDL_RendererFlip flip) {
    const urto::Vec2 scale{static_cast<double>(to.w) / from.w, static_cast<double>(to.h) / from.h};
    const SDL_FPoint pivot = center != nullptr ? *center : SDL_FPoint{to.w / 2, to.h / 2};
    // A zero size must not make the origin infinite, which a world would reject.
    return {.position = {to.x + pivot.x, to.y + pivot.y},
            .origin = {to.w != 0 ? pivot.x / scale.x : 0, to.h != 0 ? pivot.y / scale.y : 0},
            .scale = scale,
            .angle = degrees * std::numbers::pi / 180,
            .flip_x = (flip & SDL_FLIP_HORIZONTAL) != 0,
            .flip_y = (flip & SDL_FLIP_VERTICAL) != 0};
}

int main() {
    constexpr int side = 256;
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    SDL_Window* window = started ? SDL_CreateWindow("urto", 0, 0, side, side, 0) : nullptr;
    SDL_Renderer* renderer = window != nullptr ? SDL_CreateRenderer(window, -1, 0) : nullptr;
    if (renderer == nullptr) {
        std::fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }

    const std::array<urto::Vec2, 4> arrow{{{0, 0}, {48, 10}, {4, 32}, {14, 14}}};
    const urto::Mask mask = urto::Mask::from_polygon(48, 32, arrow).value();
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, mask.width(), mask.height());
    SDL_UpdateTexture(texture, nullptr, urto::to_rgba(mask).data(), 4 * mask.width());

    const SDL_Rect from{0, 0, mask.width(), mask.height()};
    const SDL_FRect to{50, 60, 144, 64};
    const SDL_FPoint center{30, 20};
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_RenderCopyExF(renderer, texture, &from, &to, 35, &center, SDL_FLIP_HORIZONTAL);
    const urto::Sprite sprite(mask, sdl_pose(from, to, 35, &center, SDL_FLIP_HORIZONTAL));

    std::vector<SDL_Color> screen(side * side);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, screen.data(), 4 * side);
    int drawn_count = 0;
    int mismatch_count = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool is_drawn = screen[y * side + x].r > 127;
            drawn_count += is_drawn ? 1 : 0;
            mismatch_count +=
                is_drawn != urto::overlaps(urto::Vec2{x + 0.5, y + 0.5}, sprite) ? 1 : 0;
        }
    }
    std::printf("SDL drew %d pixels, and the sprite differs on %d\n", drawn_count, mismatch_count);
    SDL_Quit();
    // SDL's software renderer is itself slightly inexact along rotated edges.
    return mismatch_count < drawn_count / 10 ? 0 : 1;
}

#include <SDL.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <urto/screen.hpp>

#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto::test {
namespace {

constexpr int screen_side = 400;

class OpenGlRenderer : public testing::Test {
  protected:
    void SetUp() override {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
        ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
        window_ = SDL_CreateWindow("urto", 0, 0, screen_side, screen_side, SDL_WINDOW_OPENGL);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
        SDL_RendererInfo info{};
        ASSERT_EQ(SDL_GetRendererInfo(renderer_, &info), 0) << SDL_GetError();
        ASSERT_STREQ(info.name, "opengl");
    }

    void TearDown() override {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    /// Draws the mask in white on black and reads the screen back.
    std::vector<std::uint32_t> draw(const Mask& mask, const SDL_FRect& to, double degrees,
                                    SDL_FPoint pivot, int flip) {
        std::vector<std::uint32_t> pixels;
        for (int y = 0; y < mask.height(); ++y) {
            for (int x = 0; x < mask.width(); ++x) pixels.push_back(mask.at(x, y) ? ~0U : 0U);
        }
        SDL_Texture* texture =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                              mask.width(), mask.height());
        SDL_UpdateTexture(texture, nullptr, pixels.data(), mask.width() * 4);
        SDL_RenderClear(renderer_);
        SDL_RenderCopyExF(renderer_, texture, nullptr, &to, degrees, &pivot,
                          static_cast<SDL_RendererFlip>(flip));
        pixels.resize(std::size_t{screen_side} * screen_side);
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_ARGB8888, pixels.data(),
                             screen_side * 4);
        SDL_DestroyTexture(texture);
        return pixels;
    }

  private:
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

/// In screen pixels.
double compute_distance_to_pixel_edge(const reference::MaskInstance& instance, const Pose& pose,
                                      Vec2 point) {
    const Vec2 in_grid = instance.to_grid(point);
    return std::min(std::abs(in_grid.x - std::round(in_grid.x)) * pose.scale.x,
                    std::abs(in_grid.y - std::round(in_grid.y)) * pose.scale.y);
}

TEST_F(OpenGlRenderer, MatchesRasterize) {
    Random random(1);
    int drawn_count = 0;
    for (int i = 0; i < 150; ++i) {
        const Mask mask = generate_random_mask(random, 90);
        const auto generate_float = [&](double low, double high) {
            return static_cast<float>(random.uniform(low, high));
        };
        const SDL_FRect to{generate_float(120, 160), generate_float(120, 160),
                           generate_float(0.5, 2) * mask.width(),
                           generate_float(0.5, 2) * mask.height()};
        const SDL_FPoint pivot{generate_float(0, to.w), generate_float(0, to.h)};
        const double degrees = i % 5 == 0 ? 90 * random.integer(0, 3) : random.uniform(-180, 180);
        const int flip = random.integer(0, 3);
        const Vec2 scale{double{to.w} / mask.width(), double{to.h} / mask.height()};
        const Pose pose{{double{to.x} + pivot.x, double{to.y} + pivot.y},
                        {pivot.x / scale.x, pivot.y / scale.y},
                        scale,
                        degrees * std::numbers::pi / 180,
                        (flip & SDL_FLIP_HORIZONTAL) != 0,
                        (flip & SDL_FLIP_VERTICAL) != 0};

        const std::vector<std::uint32_t> screen = draw(mask, to, degrees, pivot, flip);
        const Raster raster = rasterize(Sprite(mask, pose)).value();
        for (int k = 0; k < screen_side * screen_side; ++k) {
            const Pixel p{k % screen_side, k / screen_side};
            const bool is_drawn = (screen[k] & 0xFF) != 0;
            drawn_count += is_drawn ? 1 : 0;
            if (is_drawn == raster.mask.at(p.x - raster.area.x, p.y - raster.area.y)) continue;
            ASSERT_LT(compute_distance_to_pixel_edge({mask, pose}, pose, {p.x + 0.5, p.y + 0.5}),
                      1.0 / 128)
                << "trial " << i << " at " << p;
        }
    }
    EXPECT_GT(drawn_count, 100000);
}

}  // namespace
}  // namespace urto::test

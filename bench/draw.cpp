// Times Troupe's renderer beside SDL's software renderer, on the same sprites in the same run.
#include "base/random.hpp"
#include "base/text.hpp"
#include "present/composer.hpp"
#include "present/renderer.hpp"

#include <SDL.h>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>

namespace {

using namespace troupe;
using namespace troupe::present;

constexpr ScreenSize screen{1280, 720};
constexpr int spriteCount = 50;

/// The least processor time of one call, in milliseconds, over several batches.
double timeOf(const std::function<void()>& work) {
    constexpr int batches = 15;
    constexpr int calls = 6;
    double least = stage::infinitelyFar;
    for (int batch = 0; batch < batches; ++batch) {
        const std::clock_t start = std::clock();
        for (int call = 0; call < calls; ++call) work();
        least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls);
    }
    return least;
}

/// A stand-in with soft edges on a transparent ground, as an artist's sprite would be.
stage::Image spriteImage(int index) {
    const std::string name = cat("Extra ", index);
    const stage::Projection studio(stage::lookingAt({0, 900, 6000}, {0, 900, 0}, 17.5), {96, 192});
    const StandInItem figure{placeStandIn({.name = name, .facing = 30.0 * index}, {}, studio), {}};
    const auto on = [&](Colour ground) {
        return render({studio.screen(), {}, {PanelItem{{0, 0, 96, 192}, ground}, figure}});
    };
    const Canvas onWhite = on(rgb(0xFFFFFF));
    stage::Image image = toImage(on(rgb(0)));
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i].a = 255 - (rgb(onWhite.pixels[i]).g - image.pixels[i].g);
    }
    return image;
}

/// Pillars at several depths, which cross every row, so that no row can skip the depth test.
stage::DepthLayer pillars() {
    stage::DepthLayer layer{screen.width, screen.height, 2000, 14000};
    for (int i = 0; i < screen.width * screen.height; ++i) {
        const int x = i % screen.width;
        layer.levels.push_back(x % 200 < 40 ? x / 200 * 8000 : stage::DepthLayer::open);
    }
    return layer;
}

class SdlPeer {
public:
    SdlPeer(const Canvas& backdrop, const std::vector<stage::Picture>& pictures)
        : surface_(SDL_CreateRGBSurfaceWithFormat(0, screen.width, screen.height, 32, SDL_PIXELFORMAT_RGB888)),
          renderer_(SDL_CreateSoftwareRenderer(surface_)),
          backdrop_(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, 0, screen.width, screen.height)) {
        SDL_UpdateTexture(backdrop_, nullptr, backdrop.pixels.data(), screen.width * 4);
        for (const stage::Picture& picture : pictures) {
            std::vector<Pixel> pixels;
            for (int i = 0; i < picture.width * picture.height; ++i) {
                const Colour colour = picture.at(i % picture.width, i / picture.width);
                pixels.push_back((pixelOf(colour) & 0xFFFFFF) | Pixel{colour.a} << 24);
            }
            SDL_Texture* texture =
                SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, 0, picture.width, picture.height);
            SDL_UpdateTexture(texture, nullptr, pixels.data(), picture.width * 4);
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
            textures_[&picture] = texture;
        }
    }
    SdlPeer(const SdlPeer&) = delete;
    ~SdlPeer() {
        SDL_DestroyRenderer(renderer_);
        SDL_FreeSurface(surface_);
    }

    void draw(const Frame& frame) {
        SDL_RenderCopy(renderer_, backdrop_, nullptr, nullptr);
        for (const Item& item : frame.items) {
            const auto& sprite = std::get<SpriteItem>(item);
            const PixelRect place = PixelRect::around(sprite.placement.rect, -0.5);
            const SDL_Rect rect{place.left, place.top, place.right - place.left, place.bottom - place.top};
            SDL_SetTextureScaleMode(textures_[sprite.picture],
                                    sprite.smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
            SDL_RenderCopy(renderer_, textures_[sprite.picture], nullptr, &rect);
        }
        SDL_RenderFlush(renderer_);
    }

private:
    SDL_Surface* surface_;
    SDL_Renderer* renderer_;
    SDL_Texture* backdrop_;
    std::map<const stage::Picture*, SDL_Texture*> textures_;
};

void compareSprites(bool smooth) {
    const stage::Scenery scenery{.sets = {{}}};
    const stage::Camera camera = stage::lookingAt({0, 2600, 8000}, {0, 700, 0}, 40);
    const Canvas painting = render({screen, {&scenery, {0}, camera}});
    const stage::Image backdrop = toImage(painting);
    const stage::DepthLayer depths = pillars();
    std::vector<stage::Picture> pictures(10);
    for (std::size_t i = 0; i < pictures.size(); ++i)
        pictures[i] = makePicture(spriteImage(static_cast<int>(i)), 48, 190);

    Frame frame{screen, {.camera = camera, .backdrop = &backdrop, .depth = &depths}};
    Random random{1};
    for (int i = 0; i < spriteCount; ++i) {
        const stage::Vector feet{random.fraction() * 8000 - 4000, 0, -4000.0 + i * 130};
        const stage::Picture& picture = pictures[i % pictures.size()];
        if (const auto placement = placePicture(picture, false, feet, 9.5, {camera, screen})) {
            frame.items.emplace_back(SpriteItem{&picture, *placement, smooth});
        }
    }

    SdlPeer peer(painting, pictures);
    Renderer renderer;
    renderer.draw(frame);
    const double sdl = timeOf([&] { peer.draw(frame); });
    const double full = timeOf([&] { renderer.drawAll(frame); });
    const double cut = timeOf([&] {
        renderer.forget();
        renderer.draw(frame);
    });
    int step = 0;
    const double moved = timeOf([&] {
                             for (Item& item : frame.items) {
                                 std::get<SpriteItem>(item).placement.rect.left += step % 2 == 0 ? 3 : -3;
                                 renderer.draw(frame);
                             }
                             ++step;
                         }) /
                         spriteCount;
    std::printf("%-8s %7.2f %7.2f %10.2fx %7.2f %10.1fx %12.2f\n", smooth ? "smooth" : "nearest", sdl, full, sdl / full,
                moved, full / moved, cut);
}

void timeStandIns() {
    const stage::Scenery scenery{.sets = {{}}};
    Moment moment;
    moment.tableau = {.scenery = &scenery, .set = {0}, .camera = stage::lookingAt({0, 1600, 4900}, {0, 1200, 0}, 34)};
    moment.tableau.figures = {{.id = {0}, .name = "Mara", .at = {-650, 0, 0}, .facing = 64},
                              {.id = {1}, .name = "Otto", .at = {650, 0, 0}, .facing = 192}};
    moment.lines = {{"Mara", {0}, {"You're late, Otto."}, Millis{0}, Millis{60'000}}};
    Composer composer;
    Renderer renderer;
    const auto show = [&] { renderer.draw(composer.compose(moment, {screen})); };
    const double still = timeOf(show);
    const double talking = timeOf([&] {
        moment.lines[0].elapsed += Millis{17};
        show();
    });
    const double panning = timeOf([&] {
        moment.tableau.camera.at.x += 1;
        show();
    });
    std::printf("\nTwo stand-ins, laid out and drawn: still %.2f, one talking %.2f, camera moving %.2f\n", still,
                talking, panning);
}

} // namespace

int main() {
    std::printf("Milliseconds for a 1280x720 frame of 50 sprites. Only Troupe tests depth.\n");
    std::printf("%-8s %7s %7s %11s %7s %11s %12s\n", "scaling", "SDL", "full", "SDL / full", "1 moved", "full / 1",
                "camera cut");
    compareSprites(false);
    compareSprites(true);
    timeStandIns();
}

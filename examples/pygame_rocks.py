"""Rocks: steer with the arrow keys and fire with space. D shows the collision outlines.

Each sprite makes its mask once, from its unrotated image, and then calls `rotate_mask`.
"""

import random
from functools import cache
from typing import Any

import pygame
import urto
from urto.pygame import (
    collide_mask,
    from_surface,
    groupcollide,
    rotate_mask,
    spritecollideany,
    to_sprite,
)

SIZE = pygame.Vector2(900, 600)
BACKGROUND_COLOR = (12, 14, 30)


def draw_polygon(size: tuple[int, int], color: str, vertices: list[Any]) -> pygame.Surface:
    base_image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.polygon(base_image, color, vertices)
    return base_image


@cache
def create_rock_image(seed: int) -> pygame.Surface:
    rng = random.Random(seed)
    radii = [rng.uniform(22, 60) for _ in range(13)]
    vertices = [pygame.Vector2(r, 0).rotate(360 * i / 13) + SIZE / 10 for i, r in enumerate(radii)]
    return draw_polygon((180, 120), rng.choice(["tan", "wheat3", "slategray3"]), vertices)


class Body(pygame.sprite.Sprite):
    """Moves and rotates. urto reads its `mask` and `rect`."""

    def __init__(
        self, base_image: pygame.Surface, position: pygame.Vector2, scale: float = 1
    ) -> None:
        super().__init__()
        self.base_image = base_image
        self.base_mask = from_surface(base_image)
        self.angle = 0.0
        self.scale = scale
        self.position = position.copy()
        self.velocity = pygame.Vector2()
        self.spin = 0.0
        self.age = 0.0
        self.update(0)

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.angle += self.spin * seconds
        self.position = (self.position + self.velocity * seconds).elementwise() % SIZE
        scaled_image = pygame.transform.scale_by(self.base_image, self.scale)
        self.image = pygame.transform.rotate(scaled_image, self.angle)
        self.mask = rotate_mask(self.base_mask, self.angle, self.scale)
        self.rect = self.image.get_rect(center=self.position)

    def get_heading(self) -> pygame.Vector2:
        return pygame.Vector2(1, 0).rotate(-self.angle)


class Game:
    def __init__(self) -> None:
        hull = draw_polygon((44, 32), "cyan", [(43, 16), (0, 0), (11, 16), (0, 31)])
        self.ship = Body(hull, SIZE / 2)
        self.rocks: pygame.sprite.Group[Body] = pygame.sprite.Group()
        self.shots: pygame.sprite.Group[Body] = pygame.sprite.Group()
        self.score = 0
        self.over = False

    def add_rock(self, position: pygame.Vector2, scale: float) -> None:
        rock = Body(create_rock_image(random.randrange(20)), position, scale)
        rock.velocity = pygame.Vector2(50 / scale, 0).rotate(random.uniform(0, 360))
        rock.spin = random.uniform(-70, 70)
        self.rocks.add(rock)

    def fire(self) -> None:
        shot = Body(
            draw_polygon((18, 3), "yellow", [(0, 0), (17, 0), (17, 2), (0, 2)]), self.ship.position
        )
        shot.angle = self.ship.angle
        shot.velocity = self.ship.get_heading() * 500
        self.shots.add(shot)

    def update(self, seconds: float, turn: int, thrust: bool) -> None:
        if not self.rocks:
            for angle in range(0, 360, 60):
                self.add_rock(self.ship.position + pygame.Vector2(250, 0).rotate(angle), 1.4)
        self.ship.spin = 220 * turn
        self.ship.velocity += (
            self.ship.get_heading() * 260 * thrust - self.ship.velocity / 2
        ) * seconds
        for body in (self.ship, *self.rocks, *self.shots):
            body.update(seconds)
        self.shots.remove([shot for shot in self.shots if shot.age > 0.9])

        for rock in groupcollide(self.rocks, self.shots, True, True, collide_mask):
            self.score += 1
            for _ in range(2 if rock.scale > 0.6 else 0):
                self.add_rock(rock.position, rock.scale * 0.6)
        self.over = spritecollideany(self.ship, self.rocks, collide_mask) is not None

    def draw(self, screen: pygame.Surface, font: pygame.font.Font, outlines: bool) -> None:
        screen.fill(BACKGROUND_COLOR)
        bodies = pygame.sprite.Group(self.rocks, self.shots, self.ship)
        bodies.draw(screen)
        for body in bodies if outlines else ():
            for line in urto.draw_outline(to_sprite(body)):
                pygame.draw.line(screen, "red", line.points[0], line.points[1])
        text = f"Score {self.score}" + ("   Hit! Press space to play again." if self.over else "")
        screen.blit(font.render(text, True, "white"), (12, 10))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    pygame.display.set_caption("Rocks: arrows, space, D")
    font, clock = pygame.font.Font(None, 30), pygame.time.Clock()
    game, outlines = Game(), False
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            outlines ^= key == pygame.K_d
            if key == pygame.K_SPACE and game.over:
                game = Game()
            elif key == pygame.K_SPACE:
                game.fire()
        pressed = pygame.key.get_pressed()
        seconds = min(clock.tick(60) / 1000, 1 / 30)
        if not game.over:
            game.update(
                seconds, pressed[pygame.K_LEFT] - pressed[pygame.K_RIGHT], pressed[pygame.K_UP]
            )
        game.draw(screen, font, outlines)
        pygame.display.flip()


if __name__ == "__main__":
    main()

"""Differential tests of the sprite functions against pygame's."""

import inspect
import math
import random

import pytest

import pygame
import urto
from support import create_noise_surface
from urto import pygame as urto_pygame

MASK_TESTS = [urto_pygame.collide_mask, pygame.sprite.collide_mask]


class Actor(pygame.sprite.Sprite):
    def __init__(self, name, **attributes):
        super().__init__()
        self.name = name
        for key, value in attributes.items():
            setattr(self, key, value)


def create_actors(seed, count, mask_modules, actor_class=Actor):
    """The same scene for any choice of mask modules."""
    rng = random.Random(seed)
    sizes = [(rng.randrange(1, 90), rng.randrange(1, 50)) for _ in range(6)]
    images = [create_noise_surface(rng, size, rng.choice([0.02, 0.3])) for size in sizes]
    side = 40 + 25 * math.sqrt(count)
    actors = []
    for index in range(count):
        base, angle = rng.choice(images), rng.choice([0, 0, 90, rng.uniform(-360, 360)])
        image = pygame.transform.rotate(base, angle)
        # Neither the size of the rect nor any other attribute moves the mask.
        rect = rng.choice([pygame.Rect, pygame.FRect])(
            rng.uniform(-side, side), rng.uniform(-side, side), *rng.choice([image.size, (9, 9)])
        )
        actor = actor_class(index, image=image, rect=rect, angle=rng.random() * 360, scale=3)
        module = mask_modules[index % len(mask_modules)]
        if rng.random() < 0.9:
            is_lazy = angle and module is urto_pygame
            actor.mask = (
                urto_pygame.rotate_mask(urto_pygame.from_surface(base), angle)
                if is_lazy
                else module.from_surface(image)
            )
        actors.append(actor)
    return actors


def get_names(value):
    if isinstance(value, dict):
        return type(value), [(key.name, get_names(hits)) for key, hits in value.items()]
    if isinstance(value, list):
        return type(value), [actor.name for actor in value]
    return value and value.name


@pytest.mark.parametrize(
    "name", ["collide_mask", "spritecollide", "spritecollideany", "groupcollide"]
)
def test_parameters_and_defaults_match_pygame(name):
    actual, expected = (
        [(p.name, p.default) for p in inspect.signature(getattr(module, name)).parameters.values()]
        for module in (urto_pygame, pygame.sprite)
    )
    assert actual == expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mask_modules", [[urto_pygame], [pygame.mask], [urto_pygame, pygame.mask]])
def test_collide_mask_matches_pygame(seed, mask_modules):
    actors, references = (create_actors(seed, 40, m) for m in (mask_modules, [pygame.mask]))
    expected = [pygame.sprite.collide_mask(a, b) for a in references for b in references]
    assert [urto_pygame.collide_mask(a, b) for a in actors for b in actors] == expected
    assert len(set(expected)) > 30


def test_pygame_collide_mask_accepts_urto_masks():
    actors, references = (
        [actor for actor in create_actors(1, 50, [module]) if hasattr(actor, "mask")]
        for module in (urto_pygame, pygame.mask)
    )
    actual, expected = (
        [pygame.sprite.collide_mask(a, b) for a in scene for b in scene]
        for scene in (actors, references)
    )
    assert actual == expected


def run_group_calls(module, actors, collided, kills, overlapping_groups):
    count = len(actors) // 2
    first = pygame.sprite.Group(actors[:count])
    second = pygame.sprite.Group(actors[count // 2 if overlapping_groups else count :])
    results = [module.spritecollideany(actor, second, *collided) for actor in actors[:8]]
    results += [module.spritecollide(actor, second, kills[1], *collided) for actor in actors[:3]]
    results.append(module.groupcollide(first, second, *kills, *collided))
    return [get_names(result) for result in (*results, first.sprites(), second.sprites())]


@pytest.mark.parametrize("count", [0, 12, 160])
@pytest.mark.parametrize("kills", [(False, False), (True, False), (False, True), (True, True)])
@pytest.mark.parametrize("overlapping_groups", [False, True])
def test_group_functions_match_pygame(count, kills, overlapping_groups):
    def run(module, mask_modules, collided):
        actors = create_actors(count, count, mask_modules)
        return run_group_calls(module, actors, collided, kills, overlapping_groups)

    for collided in [], [None], [pygame.sprite.collide_circle]:
        assert run(urto_pygame, [urto_pygame], collided) == run(
            pygame.sprite, [pygame.mask], collided
        )
    expected = run(pygame.sprite, [pygame.mask], [pygame.sprite.collide_mask])
    for collided in MASK_TESTS:
        assert run(urto_pygame, [urto_pygame], [collided]) == expected
    assert run(urto_pygame, [urto_pygame, pygame.mask], [urto_pygame.collide_mask]) == expected
    assert count < 160 or len(expected[-3][1]) > 10


@pytest.mark.parametrize("kills", [(True, False), (False, True), (True, True)])
def test_side_effects_of_kill_match_pygame(kills):
    def run(module, mask_module):
        killed_names = []

        class Splitter(Actor):
            def kill(self):
                killed_names.append(self.name)
                if self.name < 1000:
                    rect = self.rect.move(15, -10)
                    Splitter(self.name + 1000, image=self.image, rect=rect).add(self.groups())
                    actors[self.name * 7 % len(actors)].rect.x += 20
                super().kill()

        actors = create_actors(5, 100, [mask_module], Splitter)
        return run_group_calls(module, actors, [module.collide_mask], kills, True), killed_names

    expected = run(pygame.sprite, pygame.mask)
    assert run(urto_pygame, urto_pygame) == expected
    assert len(expected[1]) > 10


@pytest.mark.parametrize("container", [list, tuple, iter, pygame.sprite.LayeredUpdates])
@pytest.mark.parametrize("dokill", [False, True])
def test_other_containers_match_pygame(container, dokill):
    def run(module, mask_module):
        actors = create_actors(2, 40, [mask_module])
        first, second = container(actors[:20]), container(actors[20:])
        return get_names(module.groupcollide(first, second, dokill, dokill, module.collide_mask))

    assert run(urto_pygame, urto_pygame) == run(pygame.sprite, pygame.mask)


def test_an_overridden_overlap_is_called():
    class Everywhere(urto_pygame.Mask):
        def overlap(self, other, offset):
            return offset

    a = Actor(0, rect=pygame.FRect(0.5, 0, 1, 1), mask=Everywhere((1, 1)))
    b = Actor(1, rect=pygame.Rect(500, 0, 1, 1), mask=urto_pygame.Mask((1, 1)))
    assert urto_pygame.collide_mask(a, b) == pygame.sprite.collide_mask(a, b) == (499.5, 0)
    assert urto_pygame.spritecollide(a, [b], False, urto_pygame.collide_mask) == [b]


@pytest.mark.parametrize("module", [urto_pygame, pygame.sprite])
def test_invalid_sprites_raise_only_when_reached(module):
    valid = Actor(0, rect=pygame.Rect(0, 0, 1, 1), mask=urto_pygame.Mask((1, 1), True))
    invalid = Actor(1, rect=valid.rect, mask=None, image=pygame.Surface((1, 1)))
    with pytest.raises(AttributeError):
        module.collide_mask(invalid, valid)
    with pytest.raises(TypeError):
        module.spritecollide(valid, [valid, invalid], False, module.collide_mask)
    assert module.spritecollideany(valid, [valid, invalid], module.collide_mask) is valid


@pytest.mark.parametrize("mask_module", [urto_pygame, pygame.mask])
def test_to_sprite_agrees_with_collide_mask(mask_module):
    actors = create_actors(3, 30, [mask_module])
    for actor in actors:
        actor.rect = pygame.Rect(actor.rect)
    sprites = [urto_pygame.to_sprite(actor) for actor in actors]
    assert [urto.overlaps(a, b) for a in sprites for b in sprites] == [
        urto_pygame.collide_mask(a, b) is not None for a in actors for b in actors
    ]

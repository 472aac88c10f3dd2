from support import ROOT, run_python


def test_the_example_game_runs():
    run_python(
        """
        import random, pygame, pygame_rocks
        random.seed(1)
        game = pygame_rocks.Game()
        for frame in range(3000):
            if frame % 10 == 0 and frame < 150:
                game.fire()
            game.update(1 / 30, turn=1, thrust=frame > 150)
            if game.over:
                break
        assert game.score > 0 and game.over

        keys = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in (pygame.K_SPACE, pygame.K_d)]
        events = iter([keys, [], [pygame.event.Event(pygame.QUIT)]])
        pygame.event.get = lambda: next(events)
        pygame_rocks.main()
        """,
        cwd=ROOT / "examples",
    )

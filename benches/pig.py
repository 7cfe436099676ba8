"""Prints how many steps a second OpenSpiel's C++ random rollouts of Pig make."""

import random
import time

import pyspiel

ROLLOUTS = 2_000
SEARCHES = 10


def mean_length(game: pyspiel.Game) -> float:
    """Steps in a random game, the die's included."""
    chooser, games, steps = random.Random(1), 500, 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            # Pig's die is fair, so its outcomes are as likely as one another.
            state.apply_action(chooser.choice(state.legal_actions()))
            steps += 1
    return steps / games


def main() -> None:
    game = pyspiel.load_game("pig")
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    # Two simulations are the fewest that give a move, and each evaluates one position.
    simulations = 2
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1_000, False, 1, False)
    began = time.perf_counter()
    for _ in range(SEARCHES):
        bot.step(game.new_initial_state())
    seconds = time.perf_counter() - began
    print(SEARCHES * simulations * ROLLOUTS * mean_length(game) / seconds)


if __name__ == "__main__":
    main()

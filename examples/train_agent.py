"""Train a small network to copy the medium bot, and then measure it against the easy one.

python train_agent.py [--hands N] [--epochs N] [--matches N] [--seed N]

It needs the library's learning extra, and no framework beyond NumPy.
"""

import argparse
from itertools import permutations

import numpy as np

import spades
from spades import bots, envs

HIDDEN_UNITS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 256, 256, 0.006, 0.1
LAYOUT, MOVES = envs.layout(), envs.moves()
CELLS = np.arange(max(part.stop for part in LAYOUT.values()))
# With this little data, knowing who played each card only helps the network to learn by rote.
INPUTS = np.delete(CELLS, LAYOUT["played_by"])


class Network:
    """A network with one hidden layer, which gives a score to each action."""

    def __init__(self, rng):
        shapes = (len(INPUTS), HIDDEN_UNITS), (HIDDEN_UNITS, len(MOVES))
        self.weights = [
            rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes
        ]
        self.weights += [np.zeros(width, np.float32) for _, width in shapes]

    def forward(self, inputs, masks):
        """Give the hidden layer, and the scores. An illegal action scores minus infinity."""
        first, second, first_bias, second_bias = self.weights
        hidden = np.maximum(inputs @ first + first_bias, 0)
        return hidden, np.where(masks, hidden @ second + second_bias, -np.inf)

    def policy(self, observation, mask):
        """Choose the legal action with the best score, for one observation or a batch of them."""
        return self.forward(observation[..., INPUTS], mask)[1].argmax(axis=-1)

    def gradients(self, inputs, masks, actions):
        """Give the gradient of the cross-entropy loss for each array of weights."""
        hidden, scores = self.forward(inputs, masks)
        errors = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(actions)), actions] -= 1
        errors /= len(actions)
        hidden_errors = (errors @ self.weights[1].T) * (hidden > 0)
        first, second = inputs.T @ hidden_errors, hidden.T @ errors
        return first, second, hidden_errors.sum(axis=0), errors.sum(axis=0)


def watch_medium(hands, seed):
    """Give the observation, mask and action of each choice that medium bots make in self-play."""
    env, teacher, choices, hands_played = envs.env(), bots.make("medium"), [], 0
    env.reset(seed=seed)
    while hands_played < hands:
        while (seat := env.game.turn) is not None:
            seen = env.observe(env.agent_selection)
            action = MOVES.index(teacher(spades.view(env.game, seat)))
            if seen["action_mask"].sum() > 1:
                choices.append((seen["observation"], seen["action_mask"], action))
            env.step(action)
        hands_played += env.game.hand_number
        env.reset()
    return [np.array(column) for column in zip(*choices, strict=True)]


def suit_swaps():
    """Reorder the inputs and the actions for each order of clubs, diamonds and hearts.

    The default rules treat those suits alike, so each choice teaches six lessons.
    """
    for order in permutations(range(3)):
        suits, cells, actions = [*order, 3], CELLS.copy(), np.arange(len(MOVES))
        for name, ranks in ("hand", 13), ("played", 13), ("trick", 13), ("voids", 1):
            cells[LAYOUT[name]] = cells[LAYOUT[name]].reshape(-1, 4, ranks)[:, suits].ravel()
        actions[:52] = actions[:52].reshape(4, 13)[suits].ravel()
        yield cells[INPUTS], actions


def train(observations, masks, actions, epochs, rng):
    """Fit a network to the choices with AdamW, at a learning rate that falls to nothing."""
    network, swaps = Network(rng), list(suit_swaps())
    order = np.concatenate([rng.permutation(len(actions)) for _ in range(epochs)])
    moments = [(np.zeros_like(weights), np.zeros_like(weights)) for weights in network.weights]
    for start in range(0, len(order), BATCH_SIZE):
        batch, rate = order[start : start + BATCH_SIZE], LEARNING_RATE * (1 - start / len(order))
        cells, moves = swaps[rng.integers(len(swaps))]
        gradients = network.gradients(
            observations[batch][:, cells], masks[batch][:, moves], moves.argsort()[actions[batch]]
        )
        for weights, gradient, (mean, square) in zip(
            network.weights, gradients, moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * weights)
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=2000, help="how many hands to learn from")
    parser.add_argument("--epochs", type=int, default=20, help="how often to go through them")
    parser.add_argument("--matches", type=int, default=200, help="how many to play against easy")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    observations, masks, actions = watch_medium(options.hands, options.seed)
    print(f"Watched {len(actions)} choices by the medium bot.")
    network = train(
        observations, masks, actions, options.epochs, np.random.default_rng(options.seed)
    )
    copied = network.policy(observations, masks) == actions
    print(f"The network copies {copied.mean():.0%} of them.")
    agent = envs.as_bot(network.policy)
    result = bots.compare(agent, "easy", matches=options.matches, seed=options.seed)
    print(f"It won {result.wins[0]} of {result.matches} matches against easy.")


if __name__ == "__main__":
    main()

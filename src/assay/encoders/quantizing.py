"""Dense layers in 8-bit integers, without the loss that a few huge activations would cause.

Before rounding, each input is centred, evened out by channel and rotated; the weights take the inverse of
each step, so the product is unchanged. Then each token and each output channel gets a scale of its own.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assay.encoders.graph import Graph, integers
from assay.encoders.layers import Layers
from assay.encoders.weights import Floats, Weights

_LARGEST = 127
_ZERO = np.array(128, dtype=np.uint8)
_RARE_CHANNEL_FLOOR = 0.2  # a channel that was quiet in calibration may not be on other text
# How many channels are mixed together. The wide feed-forward input costs the most to rotate.
_BLOCK, _WIDE_BLOCK = 64, 32


@dataclass(frozen=True)
class Channels:
    """What a dense layer's input usually looks like."""

    mean: Floats
    centre: Floats | None  # taken off before rounding
    spread: Floats  # divided out before rounding


def measure_channels(activations: Floats, *, centred: bool) -> Channels:
    """Summarise tokens by channels. Every token counts alike, since each will have its own scale."""
    mean = activations.mean(axis=0)
    squares = np.square(activations - mean if centred else activations) + np.finfo(np.float32).tiny
    size = np.sqrt((squares / squares.mean(axis=1, keepdims=True)).mean(axis=0))
    # The square root leaves half of the unevenness in the input, and moves half into the weights.
    spread = np.sqrt(size + _RARE_CHANNEL_FLOOR * np.median(size))
    return Channels(mean=mean, centre=mean if centred else None, spread=spread.astype(np.float32))


def rotation(size: int) -> Floats:
    """An orthogonal matrix that spreads any one channel evenly over `size`, a power of two."""
    hadamard = np.ones((1, 1))
    while len(hadamard) < size:
        hadamard = np.block([[hadamard, hadamard], [hadamard, -hadamard]])
    # Without the signs, channels that are all positive would pile up in the first.
    # RandomState is the generator whose sequence NumPy promises to keep.
    signs = np.random.RandomState(0).choice([-1, 1], (size, 1))
    return np.asarray(signs * hadamard / math.sqrt(size), dtype=np.float32)


def round_weights(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers for a matrix of inputs by outputs, and the step of each output.

    AVX2 adds the products of two neighbouring inputs in 16 bits, and saturates. Holding each such pair of
    weights to a sum of 128 rules that out, for half of the bit that 7-bit weights would give up.
    """
    reach = np.maximum(abs(weight).max(axis=0), abs(weight[::2] + weight[1::2]).max(axis=0))
    steps = np.where(reach > 0, reach / _LARGEST, 1).astype(np.float32)
    return np.rint(weight / steps).astype(np.int8), steps


class QuantizedLayers(Layers):
    """Computes in integers those dense layers whose inputs were measured."""

    def __init__(
        self, graph: Graph, weights: Weights, config: dict[str, Any], channels: Mapping[str, Channels]
    ) -> None:
        super().__init__(graph, weights, config)
        self._channels = channels
        self._rounded: dict[str, tuple[str, str]] = {}  # queries, keys and values share one input

    def linear(self, states: str, name: str, scale: float = 1.0) -> str:
        if name not in self._channels:
            return super().linear(states, name, scale)
        add, channels = self.graph.add, self._channels[name]
        weight = self.weights[f"{name}.weight"].T * np.float32(scale)
        bias = self.weights[f"{name}.bias"] * np.float32(scale)
        turn = rotation(math.gcd(len(weight), _WIDE_BLOCK if len(weight) > self.width else _BLOCK))

        evened = weight * channels.spread[:, None]
        whole, steps = round_weights(
            (turn.T @ evened.reshape(-1, len(turn), len(bias))).reshape(weight.shape)
        )
        # The bias makes up for the centre, and for what rounding the weights does to the usual input.
        usual = (channels.mean - (0 if channels.centre is None else channels.centre)) / channels.spread
        bias = bias + channels.mean @ weight - (usual.reshape(-1, len(turn)) @ turn).ravel() @ whole * steps

        if states not in self._rounded:
            self._rounded[states] = self._round_input(states, channels, turn)
        rounded, token_steps = self._rounded[states]
        one = np.ones(1, dtype=np.float32)
        product = add("MatMulIntegerToFloat", rounded, whole, one, steps, _ZERO, domain="com.microsoft")
        return add("Add", add("Mul", product, token_steps), bias.astype(np.float32))

    def _round_input(self, states: str, channels: Channels, turn: Floats) -> tuple[str, str]:
        add = self.graph.add
        if channels.centre is not None:
            states = add("Sub", states, channels.centre)
        blocks = add("Reshape", add("Mul", states, 1 / channels.spread), integers(-1, len(turn)))
        states = add("Reshape", add("MatMul", blocks, turn), integers(-1, len(channels.spread)))
        reach = add("ReduceMax", add("Abs", states), integers(1))
        steps = add("Mul", reach, np.array(1 / _LARGEST, dtype=np.float32))
        zeros = add("Expand", _ZERO, add("Shape", states, end=1))
        return add("QuantizeLinear", states, add("Reshape", steps, integers(-1)), zeros, axis=0), steps

"""Calls for programs/paths.cu, and their paths worked out with NumPy from the docs."""

from dataclasses import dataclass, replace

import mpmath
import numpy as np
from library.draws import PATHS, draws, try_draws
from library.reference_streams import normal

PARAMETERS = {
    "brownian": (1, 0.5, 2),
    "gbm": (100, 0.05, 0.3),
    "ou": (2, 1.5, 1, 0.5),
    "cir": (0.09, 1.5, 0.04, 0.3),
    "heston": (1, 0.05, 0.09, 1.5, 0.04, 0.3, -0.7),
    "ring": (),
    "three": (),
    "fgn": (0.7,),
    "fbm": (0.2,),
    "fou": (0.8, 2, 1.5, 1, 0.5),
    "fthree": (0.6,),
    "sheet": (0.3, 0.8, 11, 0.5),
}
EULER, FRACTIONAL = list(PARAMETERS)[:7], list(PARAMETERS)[7:]


@dataclass(frozen=True)
class Ask:
    name: str
    real: str = "float32"
    steps: int = 5
    paths: int = 3
    horizon: float = 1
    given: tuple = ()
    backend: str = ""  # on the host, the number of threads
    budget: int = 2**30
    seed: int = 7

    but = replace

    @property
    def parameters(self):
        return self.given or PARAMETERS[self.name]

    def line(self, where):
        backend = self.backend or ("cuda" if where in ("sim", "gpu") else 0)
        words = (self.real, self.name, self.seed, self.steps, self.paths, backend, self.budget)
        return " ".join(map(str, (*words, self.horizon, *self.parameters)))


def sampled(where, asks):
    return draws(where, *(ask.line(where) for ask in asks), programs=PATHS)


def attempted(where, asks):
    return try_draws(where, *(ask.line(where) for ask in asks), programs=PATHS)


def autocovariance(hurst, k):
    with mpmath.workdps(60):
        power, k = 2 * mpmath.mpf(hurst), mpmath.mpf(int(k))
        return float(((k + 1) ** power - 2 * abs(k) ** power + abs(k - 1) ** power) / 2)


def _normals(ask, path, purpose, count):
    return normal(path, purpose, int(ask.real[-2:]), range(count))[0].astype(float)


def _weights(hurst, steps, horizon):
    half = max(8, 1 << (steps - 1).bit_length())
    lags = [autocovariance(hurst, k) for k in range(half + 1)]
    eigenvalues = np.fft.fft(lags + lags[-2:0:-1]).real
    return np.sqrt(eigenvalues / (2 * half)) * (horizon / steps) ** hurst


def _spectral(ask, weights, paths):
    pairs = (paths + 1) // 2
    z = _normals(ask, ask.seed, "spectrum", 2 * pairs * weights.size).view(complex)
    both = np.fft.fft2(z.reshape(pairs, *weights.shape) * weights)
    return np.stack([both.real, both.imag], 1).reshape(-1, *weights.shape)[:paths]


def _model(name, p):
    """The start, the drift and the diffusion matrix, and what is stored."""
    if name == "heston":
        mix = p[5] * np.array([p[6], np.sqrt(1 - p[6] ** 2)])
        return (
            [p[0], p[2]],
            lambda _, x: [p[1] * x[0], p[3] * (p[4] - max(x[1], 0))],
            lambda x: np.sqrt(max(x[1], 0)) * np.array([[x[0], 0], mix]),
            lambda x: [x[0], max(x[1], 0)],
        )
    if name == "cir":
        return (
            p[:1],
            lambda _, x: p[1] * (p[2] - x.clip(0)),
            lambda x: [p[3] * np.sqrt(x.clip(0))],
            lambda x: x.clip(0),
        )
    return {
        "brownian": (p[:1], lambda *_: [p[1]], lambda _: [[p[2]]], list),
        "gbm": (p[:1], lambda _, x: p[1] * x, lambda x: [p[2] * x], list),
        "ou": (p[:1], lambda _, x: p[1] * (p[2] - x), lambda _: [[p[3]]], list),
        "three": ([1], lambda _, x: -x, lambda x: [[1, x[0], 3]], list),
        "ring": (
            [1, 2, 3, 4],
            lambda t, x: [*x[1:], t - x[0]],
            lambda x: np.diag([1, 2, x[0], 0.5]),
            list,
        ),
    }[name]


def reference(ask):
    p, n, dt = ask.parameters, ask.steps, ask.horizon / ask.steps
    if ask.name == "sheet":
        weights = np.outer(_weights(p[0], n, ask.horizon), _weights(*p[1:]))
        sums = _spectral(ask, weights, ask.paths)[:, :n, : p[2]].cumsum(1).cumsum(2)
        return np.pad(sums, [(0, 0), (1, 0), (1, 0)]).ravel()

    def fgn(paths):
        return _spectral(ask, _weights(p[0], n, ask.horizon)[None], paths)[:, 0, :n]

    if ask.name == "fgn":
        return fgn(ask.paths).ravel()
    if ask.name == "fbm":
        return np.pad(fgn(ask.paths).cumsum(1), [(0, 0), (1, 0)]).ravel()

    fractional = ask.name in FRACTIONAL
    start, drift, diffusion, stored = _model(ask.name[fractional:], p[fractional:])
    noises, values = len(diffusion(np.array(start, float))[0]), []
    for path in range(ask.paths):
        if fractional:
            increments = fgn((path + 1) * noises)[-noises:].T
        else:
            z = _normals(ask, f"{ask.seed}/{path}", "brownian", n * noises)
            increments = z.reshape(n, noises) * np.sqrt(dt)
        states = [x := np.array(start, float)]
        for k, dw in enumerate(increments):
            states.append(x := x + np.array(drift(k * dt, x)) * dt + np.dot(diffusion(x), dw))
        values += np.array([stored(state) for state in states]).T.ravel().tolist()
    return np.array(values)

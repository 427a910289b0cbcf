"""Random fills and sampling on the GPU, beside cudaMemset, cuRAND and PyTorch."""

from pathlib import Path

from bench.measure import run_python, verdict
from bench.on_gpu import gpu, run_cuda
from warpbook._build.program import Program

HERE = Path(__file__).parent


def _distributions(torch: dict[str, float]) -> None:
    rates = run_cuda(Program((HERE / "distributions.cu",)))
    peers = {"cudaMemset": rates.pop("cudaMemset")}
    peers |= {name: rates.pop(name) for name in list(rates) if name.startswith("cuRAND")}
    print("; ".join(f"{name} {rate:,.0f}" for name, rate in peers.items()))
    targets = {"uniform float32": ("cudaMemset", 0.97), "normal float32": ("cuRAND normal", 1.2)}
    print(f"\n{'GB/s, for 1 GiB':28}{'ours':>6}{'PyTorch':>9}{'ratio':>7}")
    for name, rate in rates.items():
        peer, least = targets.get(name, ("PyTorch", 1))
        ratio = rate / peers.get(peer, torch[name])
        print(
            f"{name:28}{rate:6,.0f}{torch[name]:9,.0f}{rate / torch[name]:7.2f}  "
            f"{ratio:.2f} of {peer}; {verdict(ratio >= least, str(least))}"
        )


def _sampling(torch: dict[str, float]) -> None:
    print(f"\n{'ms, for 2^26 int64':40}{'ours':>7}{'PyTorch':>9}{'ratio':>7}")
    for name, time in run_cuda(Program((HERE / "sampling.cu",))).items():
        peer, least = torch[name.partition(",")[0]], 5 if name == "permutation" else 3
        met = verdict(peer >= least * time, str(least))
        print(f"{name:40}{time:7.3f}{peer:9.3f}{peer / time:7.1f}  {met}")


def main() -> None:
    print(gpu().description)
    torch = run_python("bench.draws.with_torch")
    _distributions(torch)
    _sampling(torch)

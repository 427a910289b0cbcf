"""Random uses of streams and events, against a plain model: each operation's set of ancestors."""

import random
from collections import Counter, defaultdict

import pytest
from support import simulate

STREAMS, EVENTS, WORDS = 24, 6, 4
PROGRAM = """#include <cstdio>
__global__ void store(int* word) { *word = 1; }
int main(int, char** arguments) {
    cudaStream_t streams[STREAMS] = {};
    cudaEvent_t events[EVENTS];
    int* words;
    cudaMallocManaged(&words, WORDS * sizeof(int));
    for (int i = 1; i < STREAMS; ++i) cudaStreamCreateWithFlags(&streams[i], i % 2);
    for (cudaEvent_t& event : events) cudaEventCreate(&event);
    FILE* script = fopen(arguments[1], "r");
    char step;
    for (int s, x; fscanf(script, " %c %d %d", &step, &s, &x) == 3;) {
        if (step == 'k') store<<<1, 1, 0, streams[s]>>>(words + x);
        if (step == 'r') cudaEventRecord(events[x], streams[s]);
        if (step == 'w') cudaStreamWaitEvent(streams[s], events[x]);
        if (step == 'e') cudaEventSynchronize(events[x]);
        if (step == 's') cudaStreamSynchronize(streams[s]);
        if (step == 'd') cudaDeviceSynchronize();
        if (step == 'h') words[x] = 0;
    }
}
"""
KERNEL_LINE, HOST_LINE = 2, 19


def random_script(streams, rng):
    for step in rng.choices("krweshd", [30, 20, 30, 3, 4, 10, 0.3], k=3000):
        yield step, rng.choice(streams), rng.randrange(WORDS if step in "kh" else EVENTS)


def races_in(script):
    """A set of operations is an integer, with a bit each. Odd streams are non-blocking."""
    queued, recorded, writer, host = defaultdict(int), defaultdict(int), defaultdict(int), 0
    races = Counter()
    for number, (step, stream, x) in enumerate(script):
        before = queued[stream] | host | (queued[0] if stream % 2 == 0 else 0)
        for blocking in range(0, STREAMS if stream == 0 else 0, 2):
            before |= queued[blocking]
        if step in "kr":
            queued[stream] = before | 1 << number
        if step == "k":
            races[KERNEL_LINE] += bool(writer[x] & ~before)
            writer[x] = 1 << number
        elif step == "h":
            races[HOST_LINE] += bool(writer[x] & ~host)
        elif step == "r":
            recorded[x] = queued[stream]
        elif step == "w":
            queued[stream] |= recorded[x]
        else:
            stream_work = before if stream == 0 else queued[stream]
            host |= {"e": recorded[x], "s": stream_work, "d": (1 << number) - 1}[step]
    return races


@pytest.mark.parametrize("streams", [4, STREAMS])
def test_races_are_those_of_the_model(source, streams):
    script = list(random_script(range(streams), random.Random(streams)))
    steps = source("".join(f"{step} {stream} {x}\n" for step, stream, x in script), "script")
    sizes = (f"-DSTREAMS={STREAMS}", f"-DEVENTS={EVENTS}", f"-DWORDS={WORDS}")
    report = simulate(source(PROGRAM), *sizes, "--", steps).report

    expected = races_in(script)
    assert 100 < expected[KERNEL_LINE] < sum(step == "k" for step, _, _ in script) - 100
    assert {finding["line"]: finding["count"] for finding in report["findings"]} == expected

"""Races a network in PyTorch, as the peer of `npm run bench -- speed`.

Usage: race.py RACE_FILE DEVICE THREADS
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

from csgat import Csgat
from fmlg import Fmlg
from tmllgcn import Tmllgcn

Batch = list[dict[str, list[int]]]
NETWORKS = {"fmlg": Fmlg, "csgat": Csgat, "tmllgcn": Tmllgcn}


def peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(race_file: str, device: str, threads: str) -> None:
    torch.set_num_threads(int(threads))
    torch.set_flush_denormal(True)
    with open(race_file, encoding="utf-8") as file:
        race = json.load(file)
    settings, batches, warm_up = race["settings"], race["batches"], race["warmUp"]
    weights = {name: torch.tensor(array["values"], dtype=torch.float32).view(array["shape"]) for name, array in race.pop("weights").items()}
    model = NETWORKS[race["kind"]](weights, settings).to(device)

    def logits_of(batch: Batch) -> Tensor:
        lengths = [len(article["ids"]) for article in batch]
        steps = max(lengths)
        ids = [article["ids"] + [0] * (steps - len(article["ids"])) for article in batch]
        return model(torch.tensor(ids, device=device), torch.tensor(lengths, device=device))

    def articles_a_second(warm: list[Batch], work: Callable[[list[Batch]], None]) -> float:
        work(warm)
        began = time.perf_counter()
        work(batches[warm_up:])
        return sum(map(len, batches[warm_up:])) / (time.perf_counter() - began)

    def tag(size: int, some: list[Batch]) -> None:
        articles = sorted((article for batch in some for article in batch), key=lambda article: len(article["ids"]))
        for start in range(0, len(articles), size):
            logits_of(articles[start : start + size]).cpu()

    with torch.inference_mode():
        model.eval()
        # cuDNN rounds its operands to TF32 by default. It may when timed, but not when the networks are compared.
        with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            logits = logits_of(batches[0]).flatten().tolist()
        tagging = max(articles_a_second(batches, partial(tag, size)) for size in race["taggingSizes"])

    dense = [parameter for parameter in model.parameters() if parameter is not model.embedding.weight]
    optimisers = [
        torch.optim.Adam(dense, settings["learningRate"], fused=True),
        torch.optim.SparseAdam(model.embedding.parameters(), settings["learningRate"] * settings["vectorRate"]),
    ]

    def train(some: list[Batch]) -> None:
        total = torch.zeros((), device=device)
        for batch in some:
            truth = torch.tensor([article["cells"] for article in batch], dtype=torch.float32, device=device)
            loss = model.loss(logits_of(batch), truth)
            model.zero_grad()
            loss.backward()
            for optimiser in optimisers:
                optimiser.step()
            total += loss.detach()
        total.item()

    model.train()
    training = articles_a_second(batches[:warm_up], train)

    hardware = torch.cuda.get_device_name() if device == "cuda" else f"{device}, {threads} threads"
    result = {"training": training, "tagging": tagging, "peakMegabytes": peak_megabytes(), "logits": logits}
    print(json.dumps({"device": f"PyTorch {torch.__version__}, {hardware}", **result}))


if __name__ == "__main__":
    main(*sys.argv[1:])

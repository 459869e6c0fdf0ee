"""FMLG in PyTorch, as the peer of `npm run bench -- speed`.

Usage: fmlg.py RACE_FILE DEVICE THREADS
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

Batch = list[dict[str, list[int]]]


def load_cell(cell: nn.Module, suffix: str, from_input: Tensor, from_state: Tensor, bias: Tensor) -> None:
    """Tagwire keeps one bias for r and for u, where PyTorch has two that add up."""
    state_bias = torch.cat([torch.zeros_like(bias[:2]), bias[3:]])
    parts = {"weight_ih": from_input.T, "weight_hh": from_state.T, "bias_ih": bias[:3], "bias_hh": state_bias}
    for name, value in parts.items():
        parameter = getattr(cell, name + suffix)
        parameter.data.copy_(value.reshape(parameter.shape))


class Fmlg(nn.Module):
    def __init__(self, w: dict[str, Tensor], settings: dict[str, Any]) -> None:
        super().__init__()
        self.settings = settings
        self.embedding = nn.Embedding.from_pretrained(w["embedding"], freeze=False, sparse=True)
        # Two one-way GRUs on padded batches train faster than one two-way GRU on packed sequences.
        self.readers = nn.ModuleList(nn.GRU(settings["vectorSize"], settings["gruWidth"], batch_first=True) for _ in range(2))
        for direction, reader in enumerate(self.readers):
            load_cell(reader, "_l0", w["gruInput"][direction], w["gruState"][direction], w["gruBias"][direction])
        self.cell = nn.GRUCell(settings["graphWidth"], settings["graphWidth"])
        load_cell(self.cell, "", w["graphInput"], w["graphState"], w["graphBias"])
        self.register_buffer("mixing", w["mixing"])
        names = ["queries", "narrowing", "outputGraph", "outputOwn", "outputBias"]
        self.w = nn.ParameterDict({name: nn.Parameter(w[name]) for name in names if name in w})

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        steps = torch.arange(ids.shape[1], device=ids.device)
        present = steps < lengths[:, None]
        mirror = torch.where(present, lengths[:, None] - 1 - steps, steps)[:, :, None]

        def reverse(sequences: Tensor) -> Tensor:
            return sequences.gather(1, mirror.expand_as(sequences))

        x = F.dropout(self.embedding(ids), self.settings["dropout"], self.training)
        states = torch.cat([self.readers[0](x)[0], reverse(self.readers[1](reverse(x))[0])], dim=2)
        scores = (states @ self.w["queries"].T).transpose(1, 2).masked_fill(~present[:, None], -1e9)
        own = F.dropout(scores.softmax(dim=2), self.settings["dropout"], self.training) @ states

        nodes = own @ self.w["narrowing"] if "narrowing" in self.w else own
        for _ in range(self.settings["graphSteps"]):
            messages = torch.bmm(self.mixing.expand(len(nodes), -1, -1), nodes)
            nodes = self.cell(messages.flatten(0, 1), nodes.flatten(0, 1)).view_as(nodes)
        return (nodes * self.w["outputGraph"]).sum(2) + (own * self.w["outputOwn"]).sum(2) + self.w["outputBias"]

    def loss(self, logits: Tensor, truth: Tensor) -> Tensor:
        shifted = (logits.sigmoid() - self.settings["lossMargin"]).clamp(min=0)
        negative = -(shifted ** self.settings["lossFocus"]) * torch.log1p(-shifted)
        return (truth * F.softplus(-logits) + (1 - truth) * negative).sum() / len(logits)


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
    model = Fmlg(weights, settings).to(device)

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

    def tag(some: list[Batch]) -> None:
        articles = sorted((article for batch in some for article in batch), key=lambda article: len(article["ids"]))
        for start in range(0, len(articles), settings["batchSize"]):
            logits_of(articles[start : start + settings["batchSize"]]).cpu()

    with torch.inference_mode():
        model.eval()
        logits = logits_of(batches[0]).flatten().tolist()
        tagging = articles_a_second(batches, tag)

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

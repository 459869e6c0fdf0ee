from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from network import Network, load_cell, present_in, read_both_ways


class Fmlg(Network):
    def __init__(self, w: dict[str, Tensor], settings: dict[str, Any]) -> None:
        super().__init__(w, settings, ("gruInput", "gruState", "gruBias", "graphInput", "graphState", "graphBias"))
        self.readers = nn.ModuleList(nn.GRU(settings["vectorSize"], settings["gruWidth"], batch_first=True) for _ in range(2))
        for direction, reader in enumerate(self.readers):
            load_cell(reader, "_l0", w["gruInput"][direction], w["gruState"][direction], w["gruBias"][direction])
        self.cell = nn.GRUCell(settings["graphWidth"], settings["graphWidth"])
        load_cell(self.cell, "", w["graphInput"], w["graphState"], w["graphBias"])

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        states = read_both_ways(self.readers, self.drop(self.embedding(ids)), lengths)
        scores = (states @ self.w["queries"].T).transpose(1, 2).masked_fill(~present_in(ids, lengths)[:, None], -1e9)
        own = self.drop(scores.softmax(dim=2)) @ states

        nodes = own @ self.w["narrowing"] if "narrowing" in self.w else own
        for _ in range(self.settings["graphSteps"]):
            messages = torch.bmm(self.mixing.expand(len(nodes), -1, -1), nodes)
            nodes = self.cell(messages.flatten(0, 1), nodes.flatten(0, 1)).view_as(nodes)
        return (nodes * self.w["outputGraph"]).sum(2) + (own * self.w["outputOwn"]).sum(2) + self.w["outputBias"]

    def loss(self, logits: Tensor, truth: Tensor) -> Tensor:
        shifted = (logits.sigmoid() - self.settings["lossMargin"]).clamp(min=0)
        negative = -(shifted ** self.settings["lossFocus"]) * torch.log1p(-shifted)
        return (truth * F.softplus(-logits) + (1 - truth) * negative).sum() / len(logits)

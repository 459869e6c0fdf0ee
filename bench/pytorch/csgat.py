from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from network import Network, load_cell, present_in, read_both_ways


class Csgat(Network):
    def __init__(self, w: dict[str, Tensor], settings: dict[str, Any]) -> None:
        super().__init__(w, settings, ("lstmInput", "lstmState", "lstmBias"))
        self.readers = nn.ModuleList(nn.LSTM(settings["vectorSize"], settings["lstmWidth"], batch_first=True) for _ in range(2))
        for direction, reader in enumerate(self.readers):
            load_cell(reader, "_l0", w["lstmInput"][direction], w["lstmState"][direction], w["lstmBias"][direction])

    def label_features(self) -> Tensor:
        nodes, layers = self.w["labelVectors"], []
        for layer in range(self.settings["gatLayers"]):
            projected = nodes @ self.w[f"gat{layer}"]
            own, other = (projected @ self.w[f"gatAttention{layer}"]).T
            nodes = ((F.leaky_relu(own[:, None] + other, 0.2) + self.mixing.log()).softmax(dim=1) @ projected).relu()
            layers.append(nodes)
        return torch.cat(layers, dim=1) @ self.w["labelProjection"]

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        w, present = self.w, present_in(ids, lengths)
        off_padding = torch.where(present, 0.0, -1e9)[:, None]
        states = read_both_ways(self.readers, self.drop(self.embedding(ids)), lengths) * present[:, :, None]

        maps = torch.cat([self.convolve(states.transpose(1, 2), window) for window in (3, 4, 5)], dim=1)
        local = (maps + off_padding).max(dim=2).values.relu() @ w["local"]
        keys = states + F.scaled_dot_product_attention(states @ w["selfQueries"], states @ w["selfKeys"], states, off_padding)
        from_text = torch.cat([w["hidden"], w["textGate"]], dim=1)
        pooled = ((keys @ w["queries"].T).transpose(1, 2) + off_padding).softmax(dim=2) @ (keys @ from_text)
        text, text_gate = (pooled + (local @ from_text)[:, None]).split([self.settings["hiddenWidth"], 1], dim=2)

        labels = self.labels()
        matches = states @ labels.T
        token_weights = (matches.transpose(1, 2) + off_padding).softmax(dim=2).mean(dim=1, keepdim=True)
        gamma = (token_weights @ matches.softmax(dim=2)).transpose(1, 2)
        theta = text_gate.sigmoid() / (text_gate.sigmoid() + (gamma * (labels @ w["labelGate"])).sigmoid())
        fused = theta * text + (1 - theta) * gamma * (labels @ w["hidden"])
        return ((fused + w["hiddenBias"]).relu() * w["output"]).sum(2) + w["outputBias"]

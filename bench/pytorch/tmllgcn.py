import torch
from torch import Tensor
from torch.nn import functional as F

from network import Network, present_in


def log_relu(x: Tensor) -> Tensor:
    return x.relu().log1p()


class Tmllgcn(Network):
    def label_features(self) -> Tensor:
        w, own = self.w, self.settings["ownShare"]
        mixing = (1 - own) * self.mixing + own * torch.eye(len(self.mixing), device=self.mixing.device)
        nodes = mixing @ (w["labelVectors"] @ w["gcn0"])
        for layer in range(1, self.settings["gcnLayers"]):
            nodes = mixing @ (F.leaky_relu(nodes, 0.2) @ w[f"gcn{layer}"])
        return nodes

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        w, present = self.w, present_in(ids, lengths)[:, None]
        x = self.drop(self.embedding(ids)).transpose(1, 2) * present
        pooled = []
        for window in range(1, 6):
            c = log_relu(self.convolve(x, window)) * present
            for gate, taps in enumerate(w[f"gateTaps{window}"].split([1, 3, 5])):
                maps = c.shape[1]
                a = F.conv1d(c, taps.expand(maps, 1, -1), w[f"gateBias{window}"][gate].expand(maps), padding=gate, groups=maps)
                pooled.append((c * log_relu(a)).max(dim=2).values)
        normed = F.layer_norm(torch.cat(pooled, dim=1), w["pooledScale"].shape, w["pooledScale"], w["pooledShift"])
        text = self.drop(normed) @ w["projection"] + w["projectionBias"]
        return text @ self.labels().T + w["outputBias"]

    def loss(self, logits: Tensor, truth: Tensor) -> Tensor:
        implied = self.mixing / self.mixing.diagonal()[:, None]
        return super().loss(logits, (truth[:, :, None] * implied).amax(dim=1))

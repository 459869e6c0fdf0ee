"""What the peers share: Tagwire's weights under their own names."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class Network(nn.Module):
    def __init__(self, w: dict[str, Tensor], settings: dict[str, Any], loaded_elsewhere: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.settings = settings
        self.kept_labels: Tensor | None = None
        self.embedding = nn.Embedding.from_pretrained(w["embedding"], freeze=False, sparse=True)
        self.register_buffer("mixing", w["mixing"])
        own = [name for name in w if name not in ("embedding", "mixing", *loaded_elsewhere)]
        # Tagwire keeps a filter as [window, from, to].
        self.w = nn.ParameterDict({name: nn.Parameter(w[name].permute(2, 1, 0).contiguous() if name.startswith("filters") else w[name]) for name in own})

    def label_features(self) -> Tensor:
        raise NotImplementedError

    def labels(self) -> Tensor:
        """What no article changes is worked out once for tagging, as in Tagwire."""
        if self.training or self.kept_labels is None:
            self.kept_labels = self.label_features()
        return self.kept_labels

    def drop(self, x: Tensor) -> Tensor:
        return F.dropout(x, self.settings["dropout"], self.training)

    def convolve(self, x: Tensor, window: int) -> Tensor:
        """x is [articles, width, steps], and zero on padding."""
        maps = F.conv1d(x, self.w[f"filters{window}"], self.w[f"filterBias{window}"], padding=window // 2)
        return maps[:, :, 1 - window % 2 :]

    def loss(self, logits: Tensor, truth: Tensor) -> Tensor:
        return F.binary_cross_entropy_with_logits(logits, truth, reduction="sum") / len(logits)


def present_in(ids: Tensor, lengths: Tensor) -> Tensor:
    return torch.arange(ids.shape[1], device=ids.device) < lengths[:, None]


def read_both_ways(readers: nn.ModuleList, x: Tensor, lengths: Tensor) -> Tensor:
    """Two one-way readers on padded batches train faster than a two-way one on packed sequences."""
    steps = torch.arange(x.shape[1], device=x.device)
    mirror = torch.where(steps < lengths[:, None], lengths[:, None] - 1 - steps, steps)[:, :, None]

    def reverse(sequences: Tensor) -> Tensor:
        return sequences.gather(1, mirror.expand_as(sequences))

    return torch.cat([readers[0](x)[0], reverse(readers[1](reverse(x))[0])], dim=2)


def load_cell(cell: nn.Module, suffix: str, from_input: Tensor, from_state: Tensor, bias: Tensor) -> None:
    """Tagwire keeps one bias where PyTorch has two that add up. A GRU's fourth is on the state's side of n."""
    is_gru = from_state.shape[1] == 3 * from_state.shape[0]
    biases = (bias[:3], torch.cat([torch.zeros_like(bias[:2]), bias[3:]])) if is_gru else (bias, torch.zeros_like(bias))
    parts = {"weight_ih": from_input.T, "weight_hh": from_state.T, "bias_ih": biases[0], "bias_hh": biases[1]}
    for name, value in parts.items():
        parameter = getattr(cell, name + suffix)
        parameter.data.copy_(value.reshape(parameter.shape))

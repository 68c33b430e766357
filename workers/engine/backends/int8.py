"""Runs a model's linear layers in 8-bit integers on an x86 CPU, through oneDNN or FBGEMM.

A language model's activations have a few huge channels, which one scale for a row cannot hold. So inputs and
weights are both turned by a Hadamard matrix first, as in QuaRot (Ashkboos et al., 2024). That spreads those
channels out, and leaves the product as it was.
"""

import math
import warnings
import weakref
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from scipy.linalg import hadamard
from torch import Tensor, nn

from workers.engine.backends.devices import encoder_precision

_BLOCK = 128  # channels that are mixed with each other
_ZERO = 128
# Without VNNI, the instruction that multiplies bytes overflows on a full-range input.
_HAS_VNNI = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))
_INPUT_RANGE, _WEIGHT_RANGE = 127, 127 if _HAS_VNNI else 63


def _quantize(model: Any, folder: Path) -> None:
    """Replaces the linear layers of a model that was loaded from `folder`."""
    files = {name: path for path in folder.glob("*.safetensors") for name in safe_open(path, "pt").keys()}  # noqa: SIM118
    names = defaultdict(list)
    for name, parameter in model.named_parameters(remove_duplicate=False):
        names[id(parameter)].append(name)
    for name in [name for name, module in model.named_modules() if type(module) is nn.Linear]:
        layer = model.get_submodule(name)
        key = next((one for one in names[id(layer.weight)] if one in files), "")  # a tied weight has several
        # Mapped apart from the model, or the pages read would stay in memory beside the new weights.
        weight = safe_open(files[key], "pt").get_tensor(key) if key else layer.weight.detach()
        model.set_submodule(name, Int8Linear(weight, layer.bias))


@cache
def _rotation(size: int, dtype: torch.dtype) -> Tensor:
    return torch.tensor(hadamard(size), dtype=dtype)


def _quantized(rows: Tensor, most: int) -> tuple[Tensor, Tensor]:
    """The turned rows, scaled to at most `most`, and each row's scale."""
    size = math.gcd(rows.shape[1], _BLOCK)
    turned = (rows.reshape(-1, size) @ _rotation(size, rows.dtype)).view(rows.shape).float()
    scales = turned.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(most)
    return turned.div_(scales), scales


class _OneDnnProduct:
    def __init__(self, rows: Tensor, scales: Tensor) -> None:
        packed = torch.ops.onednn.qlinear_prepack(rows, [1, rows.shape[1]])
        self._weights = packed, scales, torch.zeros(len(rows), dtype=torch.long)

    @staticmethod
    def prepare(inputs: Tensor) -> Tensor:
        return inputs.add_(_ZERO + 0.5).to(torch.uint8)

    def __call__(self, inputs: Tensor, dtype: torch.dtype) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            inputs, 1.0, _ZERO, *self._weights, None, 1.0, 0, dtype, "none", [], ""
        )


class _FbgemmProduct:
    """For a processor without VNNI, on which oneDNN takes five times as long over a few rows."""

    def __init__(self, rows: Tensor, scales: Tensor) -> None:
        zeros = torch.zeros(len(rows), dtype=torch.long)
        with warnings.catch_warnings(
            action="ignore", category=UserWarning
        ):  # deprecated, but torch is pinned
            weight = torch._make_per_channel_quantized_tensor(rows, scales.double(), zeros, 0)
        self._packed = torch.ops.quantized.linear_prepack(weight, None)

    @staticmethod
    def prepare(inputs: Tensor) -> Tensor:
        return inputs  # the operator rounds them

    def __call__(self, inputs: Tensor, dtype: torch.dtype) -> Tensor:
        multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32
        return multiply(inputs, 1.0, _ZERO, self._packed).to(dtype)


class Int8Linear(nn.Module):
    weight = None  # T5 looks for one
    _last: tuple[weakref.ref[Tensor], Tensor, Tensor] | None = None  # neighbouring layers share an input

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        exact = (_quantized(rows.to(encoder_precision("cpu")), _WEIGHT_RANGE) for rows in weight.split(128))
        parts = [(rows.round_().to(torch.int8), scales) for rows, scales in exact]
        rows, scales = map(torch.cat, zip(*parts, strict=True))
        kind = _OneDnnProduct if _HAS_VNNI else _FbgemmProduct
        self._product = kind(rows, scales[:, 0] / math.gcd(rows.shape[1], _BLOCK))
        self._bias = bias

    def forward(self, inputs: Tensor) -> Tensor:
        if not ((last := Int8Linear._last) and last[0]() is inputs):
            rows, scales = _quantized(inputs.flatten(0, -2), _INPUT_RANGE)
            last = weakref.ref(inputs), self._product.prepare(rows), scales.to(inputs.dtype)
            Int8Linear._last = last
        outputs = self._product(last[1], inputs.dtype).mul_(last[2]).view(*inputs.shape[:-1], -1)
        return outputs if self._bias is None else outputs + self._bias.to(outputs.dtype)


def load(kind: Any, folder: Path, device: str, **options: Any) -> Any:
    """In 8 bits on an x86 CPU. On a GPU, in its own precision, since many models overflow float16."""
    model = kind.from_pretrained(
        folder, dtype="auto", local_files_only=True, trust_remote_code=False, **options
    )
    if device == "cpu" and not (
        torch.cpu.get_capabilities().get("avx2") and torch.backends.mkldnn.is_available()
    ):
        model.to(torch.float32 if model.dtype == torch.float16 else model.dtype)  # few CPUs have float16
    elif device == "cpu":
        _quantize(model, folder)
        precision, words = encoder_precision(device), model.get_input_embeddings().weight
        for parameter in (one for one in model.parameters() if one is not words):
            parameter.data = parameter.data.to(precision)
        # Left in its file, the table of words takes memory only for those that are used.
        for table in (one for one in model.modules() if getattr(one, "weight", None) is words):
            table.register_forward_hook(lambda _, __, output: output.to(precision))
    return model.to(device).eval()

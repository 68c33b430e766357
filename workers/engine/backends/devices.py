"""Where models run, and in what precision."""

import os

import torch

from summaries.core.errors import ModelError


def resolve_device(wanted: str) -> str:
    if wanted == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, index = wanted.partition(":")
    if wanted == "cpu" or (
        kind == "cuda" and (index or "0").isdecimal() and int(index or 0) < torch.cuda.device_count()
    ):
        return wanted
    raise ModelError(
        f"The device {wanted!r} is not available. Use auto, cpu or cuda:N "
        f"({torch.cuda.device_count()} CUDA devices found)."
    )


def encoder_precision(device: str) -> torch.dtype:
    """Half precision where the hardware has it. Emulated on other CPUs, it is far slower than float32."""
    if device != "cpu":
        return torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

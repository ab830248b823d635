"""What the processor does well."""

import os
import platform

import torch


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_native_bf16(device: torch.device) -> bool:
    """Whether bf16 is faster than fp32 here. Where it is emulated, it is several times slower."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    if device.type != "cpu" or not torch.backends.mkldnn.is_available():
        return False
    has_instructions = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return bool(has_instructions and has_instructions())


def describe_hardware(device: torch.device) -> str:
    """The line that goes beside a measured figure."""
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    if device.type != "cpu":
        return device.type
    abilities: dict = getattr(torch.cpu, "get_capabilities", dict)()
    name = abilities.get("cpu_name") or platform.processor() or platform.machine()
    bf16 = "native bf16" if has_native_bf16(device) else "no native bf16"
    return f"{name}, {os.cpu_count()} cores, {torch.backends.cpu.get_cpu_capability()}, {bf16}"

"""Where the models run: in this process, or on Ray's workers."""

from ..errors import InputError, option
from .fingerprints import fingerprint
from .local import Engine
from .ray_data import RayEngine

__all__ = ["Engine", "RayEngine", "fingerprint", "make_engine"]


def make_engine(engine: str | Engine, ray_address: str | None = None, workers: int | None = None) -> Engine:
    if isinstance(engine, Engine):
        return engine
    if engine == "ray":
        return RayEngine(ray_address, workers)
    if engine != "local":
        raise InputError(f"There is no engine {engine!r}: choose local or ray.")
    if ray_address is not None or workers is not None:
        raise InputError(f"{option('ray_address')} and {option('workers')} are for Ray: add {option('engine', 'ray')}.")
    return Engine()

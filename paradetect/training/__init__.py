"""The recipes that train the models, each a function with a `paradetect train` command of the same settings.

>>> import tempfile
>>> import paradetect
>>> same = [(f"Room {n} is free.", f"Room {n} is free now.", "yes") for n in range(10)]
>>> different = [(f"Room {n} is free.", "Lunch is at noon.", "no") for n in range(10)]
>>> with tempfile.TemporaryDirectory() as folder:
...     record = paradetect.training.train_ensemble(folder, data=same + different, gru=None, siamese=None)
>>> record["settings"]["data"]
['20 pairs in memory']
"""

import lazy_loader

# The names are listed in __init__.pyi and imported on first use, so that `paradetect train --help` needs no torch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Built folders and kept results. Importing this needs neither torch nor transformers."""

from .folders import cache_root, cached_folder, content_key, weights_key

__all__ = ["cache_root", "cached_folder", "content_key", "weights_key"]

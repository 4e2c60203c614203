"""Reading prose: HML becomes norms, terms and questions. The reader proposes, and people decide."""

import lazy_loader

# The reader loads late, for showing a stored draft needs only `coverage`.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

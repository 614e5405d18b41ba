"""Check _config.yml before the last build is cleared, and with no traceback."""

import sys
from pathlib import Path

from sphinx.errors import ConfigError

from .settings import read_settings

try:
    read_settings(Path.cwd())
except ConfigError as error:
    sys.exit(str(error))

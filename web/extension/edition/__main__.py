"""Report every slip at once, before the last build is cleared, and with no traceback."""

import sys
from pathlib import Path

from .slips import slips_in

if slips := slips_in(Path.cwd()):
    sys.exit("\n\n".join([*slips, "The site was not built. Mend the above, and build again."]))

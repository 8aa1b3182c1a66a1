"""The ``tilebase`` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would hear Ctrl-C only after the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["tilebase", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""The `bfs01` command, which is the Rust program run inside this process."""

import signal
import sys

from bfs01 import _core


def main() -> int:
    """Run the command on `sys.argv` and return its exit status."""
    # Python's handler only sets a flag, which the program would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run_command(["bfs01", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

"""The `hanoi` command."""

import signal
import sys

from hanoi._native import run_command


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would only note a Ctrl-C, and nothing would look at the note.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv[0], sys.argv[1:])


if __name__ == "__main__":
    import shutil
    import sysconfig

    # `compare --command` starts the command again, and this file is no program.
    sys.argv[0] = shutil.which("hanoi", path=sysconfig.get_path("scripts")) or "hanoi"
    sys.exit(main())

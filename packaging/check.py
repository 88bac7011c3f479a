"""Tries what build.py made, as a user would, and saves screenshots in build/check/.

bundle   freezes the app for this system and runs its self-test, without making an installer
linux    the .deb and the tar.gz, in a clean Debian (needs root)
windows  the Setup program, in a fresh Wine on Linux (needs root)
"""

import argparse
import sys

from checks import bundle, linux, windows
from installers.product import BUILD
from installers.tools import emptied, reporting_failure

CHECKS = {"bundle": bundle.check, "linux": linux.check, "windows": windows.check}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=CHECKS)
    what = parser.parse_args().what
    pictures = emptied(BUILD / "check" / what)
    CHECKS[what](pictures)
    print(f"All passed. The screenshots are in {pictures}")


if __name__ == "__main__":
    sys.exit(reporting_failure(main))

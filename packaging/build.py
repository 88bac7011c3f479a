"""Builds one system's installers into dist/."""

import argparse
import sys

from installers import linux, macos, windows
from installers.tools import megabytes, reporting_failure

SYSTEMS = {"linux": linux.build, "windows": windows.build, "macos": macos.build}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    for path in SYSTEMS[parser.parse_args().system]():
        print(f"Built {path} ({megabytes(path):.1f} MB)")


if __name__ == "__main__":
    sys.exit(reporting_failure(main))

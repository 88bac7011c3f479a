import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "packaging"))  # as when one of its commands is run

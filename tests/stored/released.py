import json
from pathlib import Path

RELEASED = Path(__file__).parent / "0d40b87"
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))

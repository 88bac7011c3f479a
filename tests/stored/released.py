import json
from pathlib import Path

RELEASED = Path(__file__).parent / "0d40b87"
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
KILLED, KILLED_CODE = RELEASED.with_name("0d40b87-killed"), "002T-4KHR"

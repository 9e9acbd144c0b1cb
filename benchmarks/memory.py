"""The peak memory of `natlog predict` on 100,000 and on 1,000,000 pairs of short phrases, each with a new word.

python benchmarks/memory.py [SIZE...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def word(number: int) -> str:
    return "".join(SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(4))


def peak_megabytes(size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "pairs.csv")
        with source.open("w") as file:
            file.write("premise,hypothesis\n")
            file.writelines(f"a {word(2 * n)},a {word(2 * n + 1)}\n" for n in range(size))
        run = subprocess.Popen([sys.executable, "-m", "natlog", "predict", source, "-o", Path(folder, "out.csv")])
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit("natlog predict failed.")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["100_000", "1_000_000"]):
        print(f"{size:,} pairs: {peak_megabytes(size):.0f} MB", flush=True)

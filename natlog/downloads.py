"""Downloads, with a progress bar and a check of what arrived."""

import hashlib
import os
from pathlib import Path

from natlog.errors import ResourceError

_TIMEOUT = 30  # seconds of silence
_BLOCK = 1 << 16


def is_offline() -> bool:
    """Whether NATLOG_OFFLINE forbids the network."""
    return os.environ.get("NATLOG_OFFLINE", "").lower() not in ("", "0", "false", "no")


def download(url: str, target: Path, *, sha256: str | None = None) -> None:
    """Saves `url` as `target`. A `ResourceError` gives the cause as a clause, for the caller to add the fix."""
    from http.client import HTTPException
    from urllib.error import URLError
    from urllib.request import urlopen

    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    if is_offline():
        raise ResourceError("NATLOG_OFFLINE is set")
    digest = hashlib.sha256()
    console = Console(stderr=True)
    columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with urlopen(url, timeout=_TIMEOUT) as response, target.open("wb") as file, progress:
            size = response.length
            task = progress.add_task("", total=size)
            while block := response.read(_BLOCK):
                file.write(block)
                digest.update(block)
                progress.advance(task, len(block))
    except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
        raise ResourceError(f"downloading {url} failed ({getattr(error, 'reason', error)})") from error
    if size is not None and target.stat().st_size != size:
        raise ResourceError(f"the download of {url} broke off")
    if sha256 and digest.hexdigest() != sha256:
        raise ResourceError(f"the file at {url} does not have the expected SHA-256")

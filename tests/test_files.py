import errno

import pytest

from natlog.errors import InputError
from natlog.files import atomic_path, write_text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(OSError, match=r"out\.txt"), atomic_path(path) as scratch:
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.txt", "old")]


def test_mode_and_link_are_kept(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_never_replaced(tmp_path, link):
    source = tmp_path / "in.txt"
    source.write_text("mine")
    getattr(tmp_path / "out.txt", link)(source)
    with pytest.raises(InputError, match="also an input"):
        write_text(tmp_path / "out.txt", "new", inputs=[source])
    assert source.read_text() == "mine"


def test_missing_folder(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        write_text(tmp_path / "nowhere" / "out.txt", "")

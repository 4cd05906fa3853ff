"""Several files are replaced together, or not at all."""

import pytest

from c4lib.support.files import write_together


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.is_file()}


def test_all_are_replaced(tmp_path):
    (tmp_path / "sheet").write_text("old")
    write_together({tmp_path / "sheet": "new", tmp_path / "key": b"new key"})
    assert contents(tmp_path) == {"sheet": "new", "key": "new key"}


@pytest.mark.parametrize("last", ["folder", "nowhere/key"])
def test_none_is_replaced_if_the_last_fails(last, tmp_path):
    (tmp_path / "sheet").write_text("old")
    (tmp_path / "folder").mkdir()
    with pytest.raises(ValueError, match=f"cannot save .*{last[-3:]}"):
        write_together({tmp_path / name: "new" for name in ("sheet", "extra", last)})
    assert contents(tmp_path) == {"sheet": "old"}

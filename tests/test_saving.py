from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from betalib import NoAnswer
from lessonkit.own_data.saving import save, save_together


def test_a_clash_is_numbered(tmp_path):
    paths = [save(content, "report.txt", tmp_path / "new") for content in ["θ", b"two", "three"]]
    assert [path.name for path in paths] == ["report.txt", "report-2.txt", "report-3.txt"]
    assert [path.read_text("utf-8") for path in paths] == ["θ", "two", "three"]


def test_saves_at_the_same_moment_are_all_kept(tmp_path):
    texts = [str(i) for i in range(20)]
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda text: save(text, "a.txt", tmp_path), texts))
    assert [path.read_text() for path in paths] == texts


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "a.txt").symlink_to(tmp_path / "elsewhere")
    assert save("x", "a.txt", tmp_path).name == "a-2.txt"
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("../../up.png", "up.png"),
        ("/top/a.png", "top-a.png"),
        ("C:\\top\\a.png", "C-top-a.png"),
        ("..", "result"),
        (".png", "result.png"),
        ("<b>$x$\0?.svg", "b-x.svg"),
        ("Zu\u0308rich team.png", "Zürich-team.png"),
        ("nul.txt", "_nul.txt"),
        ("東" * 300 + ".png", "東" * 50 + ".png"),
    ],
)
def test_any_name_stays_in_the_folder(tmp_path, name, expected):
    assert save(b"x", name, tmp_path) == tmp_path / expected
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"x"]


def test_failures_leave_nothing_behind(tmp_path):
    file = save("kept", "a.txt", tmp_path)
    with pytest.raises(NoAnswer, match="Cannot save"):
        save("x", "b.txt", folder=file)
    with pytest.raises(TypeError):
        save(3, "b.txt", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_files_that_belong_together_share_a_name(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    paths = save_together({".png": b"picture", ".txt": b"text"}, "a", tmp_path)
    assert [path.name for path in paths] == ["a-2.png", "a-2.txt"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-2.png", "a-2.txt", "a.txt"]


def test_a_full_disk_leaves_none_of_them(tmp_path):
    full = patch("os.fsync", side_effect=[None, OSError(28, "No space left on device")])
    with full, pytest.raises(NoAnswer, match="No space left"):
        save_together({".png": b"picture", ".txt": b"text"}, "a", tmp_path)
    assert list(tmp_path.iterdir()) == []

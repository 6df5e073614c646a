"""A learner's records on disk."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from lessonkit.progress import Records


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"7", b"\xff\xfe", b"{}", b'{"version": 2}'])
def test_a_damaged_record_costs_only_itself(tmp_path, damage):
    records = Records(tmp_path)
    records.write("a", {"taken": 1})
    records.write("b", {"taken": 2})
    (records.folder / "a.json").write_bytes(damage)
    assert (records.read("a"), records.read("b")) == ({}, {"taken": 2})


def test_two_writers_lose_nothing_and_a_name_stays_in_the_folder(tmp_path):
    names = [f"../{number}" for number in range(40)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: Records(tmp_path).write(name, {"name": name}), names))
    assert Records(tmp_path).names() == set(names)
    saved = (tmp_path / ".betalib" / "progress" / "..%2F7.json").read_text()
    assert json.loads(saved) == {"version": 1, "name": "../7"}


def test_a_disk_that_cannot_be_written_warns_and_stops_nothing(tmp_path):
    (tmp_path / ".betalib").touch()
    records = Records(tmp_path)
    with pytest.warns(UserWarning, match="could not be saved"):
        records.write("a", {"taken": 1})
    assert records.read("a") == {"taken": 1}

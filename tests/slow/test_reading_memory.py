"""The reader's peak memory, as Linux reports it."""

import subprocess
import sys


def test_a_wide_file_of_49_mb_is_read_within_400_mib(tmp_path):
    header, row = ",".join(f"c{i}" for i in range(100)), ",".join(["no", *["12"] * 99])
    (tmp_path / "wide.csv").write_text(f"{header}\n" + f"{row}\n" * 163_000)
    program = """if True:
        from betalib import read_outcomes
        peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
        idle = peak()
        print(read_outcomes("wide.csv", "c0")["all"].failures, (peak() - idle) // 1024)
    """
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    failures, mib = map(int, output.split())
    assert failures == 163_000 and mib < 400

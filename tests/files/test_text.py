"""Lines, encodings and atomic writes."""

import gzip
import multiprocessing
import os
import stat

import pytest

from paradetect.errors import InputError
from paradetect.files import atomic_write, limits, open_table, read_lines, source

WESTERN = ["Le café ferme à six heures.", "It’s “5 €” – naïve", "CAFÉ’S", "le marché\xa0»", "Größe"]


def lines_of(tmp_path, data, name="text.txt"):
    path = tmp_path / name
    path.write_bytes(data)
    return list(read_lines(path))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(tmp_path, encoding, end, pack):
    assert lines_of(tmp_path, pack(end.join(WESTERN).encode(encoding))) == WESTERN


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("mac_roman", "L’été dernier, la société a fermé à Genève. C’était très tôt."),
        ("cp1250", "Zażółć gęślą jaźń, powiedział człowiek, który był głodny."),
        ("cp1251", "Магазин закрывается в шесть часов вечера, а открывается рано утром."),
        ("cp932", "その店は六時に閉まります。明日の朝また来てください。"),
        ("cp1252", "¿Cuándo abrió el niño la 3ª puerta? Não sei, à área de 10 m²."),
    ],
)
def test_legacy_encodings(tmp_path, encoding, line):
    assert lines_of(tmp_path, f"{line}\n".encode(encoding) * 3) == [line] * 3


def test_only_cr_and_lf_end_a_line_and_blank_lines_stay(tmp_path):
    line = "a\u2028b\u2029c\x85d\x0ce\x0bf\x1cg "
    assert lines_of(tmp_path, f"{line}\n\nlast\n".encode()) == [line, "", "last"]
    assert lines_of(tmp_path, b"") == []


@pytest.mark.parametrize("size", [16, 17, 18, 19])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_block_boundaries_do_not_show(tmp_path, monkeypatch, size, encoding):
    monkeypatch.setattr(source, "BLOCK_BYTES", size)
    lines = ["é€😀" * count for count in range(12)]
    assert lines_of(tmp_path, "\r\n".join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("word", ["café", "naïve", "£5", "it’s", "à la carte", "après-ski", "È vero", "Søren", "½"])
def test_one_accent_in_a_short_windows_file(tmp_path, word):
    lines = ["text,text_pair", f"We said {word} today.,They said it too."]
    assert lines_of(tmp_path, "\r\n".join(lines).encode("cp1252")) == lines


@pytest.mark.parametrize(
    ("encoding", "line"),
    [("utf-8", "déjà vu"), ("cp1252", "We had déjà vu."), ("cp1251", "Магазин закрывается в шесть часов вечера.")],
)
def test_only_the_last_line_may_show_the_encoding(tmp_path, encoding, line):
    assert lines_of(tmp_path, b"plain\n" * 60_000 + line.encode(encoding))[-1] == line


@pytest.mark.parametrize(("encoding", "count"), [("mac_roman", 1), ("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_any_guess_but_unicode_is_announced(tmp_path, encoding, count):
    path = tmp_path / "a.csv"
    path.write_bytes("text,text_pair\nThe café shuts at six.,Müller said that it’s closed.\n".encode(encoding))
    with open_table(path) as table:
        assert sum("a guess. If letters look wrong, give encoding=" in notice for notice in table.notices) == count


def test_a_named_encoding_is_obeyed_or_refused(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("Iğdır".encode("cp1254"))
    assert list(read_lines(path, "windows-1254")) == ["Iğdır"]
    with pytest.raises(InputError, match="UTF-8, or in another encoding"):
        list(read_lines(path, "utf-8"))
    with pytest.raises(InputError, match="'turkish' is no encoding"):
        list(read_lines(path, "turkish"))
    path.write_bytes("Iğdır".encode("utf-8-sig"))
    assert list(read_lines(path, "utf-8")) == ["Iğdır"]


def test_a_log_with_colour_codes_is_text(tmp_path):
    line = "\x1b[31mERROR\x1b[0m The disk is full."
    assert lines_of(tmp_path, f"{line}\n".encode() * 3) == [line] * 3


def test_lines_have_no_total_limit_but_a_line_has(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10)
    monkeypatch.setattr(limits, "MAX_LINE_CHARACTERS", 100)
    assert len(lines_of(tmp_path, gzip.compress(b"word\n" * 1000))) == 1000
    with pytest.raises(InputError, match="more than 100 characters"):
        lines_of(tmp_path, b"x" * 101)


def test_atomic_write_makes_folders_and_ordinary_permissions(tmp_path):
    target, ordinary = tmp_path / "new" / "figure.png", tmp_path / "ordinary"
    ordinary.touch()
    with atomic_write(target) as temporary:
        assert (temporary.parent, temporary.suffix) == (target.parent, ".png")
        temporary.write_text("done")
        assert not target.exists()
    assert target.read_text() == "done"
    assert target.stat().st_mode == ordinary.stat().st_mode
    assert os.listdir(target.parent) == ["figure.png"]


def test_atomic_write_keeps_the_old_file_on_failure(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(target) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert target.read_text() == "old"
    assert os.listdir(tmp_path) == ["out.txt"]


def test_atomic_write_goes_through_a_link_and_keeps_permissions(tmp_path):
    target, link = tmp_path / "private.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    with atomic_write(link) as temporary:
        temporary.write_text("new")
    assert link.is_symlink() and target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_atomic_write_refuses_a_folder(tmp_path):
    with pytest.raises(InputError, match="it is a folder"), atomic_write(tmp_path):
        pass


def test_a_save_removes_what_a_killed_one_left_and_spares_a_running_one(tmp_path):
    def die():
        with atomic_write(tmp_path / "killed.txt"):
            os._exit(9)

    child = multiprocessing.get_context("fork").Process(target=die)
    child.start()
    child.join()
    assert list(tmp_path.glob(".partial-*"))
    with atomic_write(tmp_path / "slow.txt") as slow:
        slow.write_text("slow")
        with atomic_write(tmp_path / "quick.txt"):
            pass
    assert sorted(os.listdir(tmp_path)) == ["quick.txt", "slow.txt"]
    assert (tmp_path / "slow.txt").read_text() == "slow"


def test_a_colon_after_a_drive_separates_nothing():
    assert source.partition_at_colon("D:/data/pairs:train") == ("D:/data/pairs", ":", "train")
    assert source.partition_at_colon("pairs") == ("pairs", "", "")

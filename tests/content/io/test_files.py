import codecs
import os

import pytest

from game.content.errors import ContentError
from game.content.io.files import MAX_FILE_BYTES, decode, parse_toml, read_text, read_toml, write_atomically
from game.content.library import load_library

TEXT = 'name = "Zoë’s"\nsize = 3\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_every_usual_encoding_and_line_end_gives_the_same_text(tmp_path, mark, encoding, ending):
    path = tmp_path / "a.toml"
    path.write_bytes(mark + TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == TEXT
    assert read_toml(path) == {"name": "Zoë’s", "size": 3}


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Тяжёлый карабин разведчика", "cp1251"),
        ("Ciężki karabin zwiadowcy łączności", "cp1250"),
        ("Βαρύ τουφέκι εφόδου", "cp1253"),
        ("Fusil d’élite léger", "cp1252"),
        ("侦察兵的突击步枪", "gbk"),
        ("偵察兵的突擊步槍", "cp950"),
        ("偵察兵の突撃ライフル", "cp932"),
    ],
)
def test_a_spreadsheet_in_a_code_page_is_refused_with_its_line_and_left_alone(tmp_path, title, encoding):
    data = f"name;title;like\r\nscout-gun;{title};auto-rifle\r\n".encode(encoding)
    (path := tmp_path / "weapons.csv").write_bytes(data)
    with pytest.raises(ContentError, match=r"weapons\.csv: line 2: .*save it as UTF-8"):
        load_library([tmp_path])
    assert path.read_bytes() == data
    path.write_bytes(data.decode(encoding).encode("utf-8-sig"))
    assert load_library([tmp_path]).catalogue.weapons["scout-gun"].title == title


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_broken_unicode_is_refused_with_its_line(encoding, ending):
    data = f"a{ending}\u010a{ending}\udc00b{ending}".encode(encoding, "surrogatepass")
    with pytest.raises(ContentError, match="f: line 3: "):
        decode(data, "f")


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(OSError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("lines_before", [0, 50_000])
@pytest.mark.parametrize("sign", ["é", "ñ", "×", "°", "£", "–", "’", "ëß", "Я", "中", "🙂"])
def test_utf_8_with_one_or_two_signs_is_read_as_such_however_late_they_come(sign, lines_before):
    text = "# a remark\n" * lines_before + f'name = "{sign}"\n'
    assert decode(text.encode(), "f") == text


def test_the_end_of_file_mark_of_dos_is_dropped():
    assert decode(b"a = 1\r\n\x1a", "f") == "a = 1\n"


def test_a_file_over_the_limit_is_refused(tmp_path):
    with open(tmp_path / "big", "wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ContentError, match="over the limit of 16 MB"):
        read_text(tmp_path / "big")


@pytest.mark.parametrize(("name", "cause"), [("", "a folder"), ("absent", "no such file"), ("a\0b", "file name")])
def test_what_is_not_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(ContentError, match=cause):
        read_text(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ContentError, match="pipe"):
        read_text(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a plain file"):
        write_atomically(tmp_path / "pipe", b"")


@pytest.mark.parametrize(("data", "cause"), [(b"PK\x03\x04\x9c", "workbook"), (b"\x89PNG\0\0\0\0", "not text")])
def test_binary_files_are_named_as_such(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(ContentError, match=cause):
        read_text(tmp_path / "a")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = Yard", "needs quotes"),
        ("name = “Yard”", "straight quotes"),
        ("heavy = True", "small letters"),
        ("a = 2", "given twice"),
        ("name\u00a0= 1", "no-break"),
        ("grid = '''", "end of the file"),
    ],
)
def test_a_syntax_fault_names_its_line_and_the_cure(line, cause):
    with pytest.raises(ContentError, match=f"f: line 2.*{cause}"):
        parse_toml(f"a = 1\n{line}\n", "f")


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000 + "]" * 5000, "a = " + "[" * 40 + "]" * 40, "a" + ".a" * 100_000 + " = 1"],
    ids=["lists past the stack", "lists", "dotted key"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(ContentError, match="nested"):
        parse_toml(text, "f")


def test_a_key_of_too_many_parts_is_refused_by_line():
    with pytest.raises(ContentError, match=r"f: line 3: .*nested"):
        parse_toml("a = '''\n'''\nb" + ' . "b"' * 32 + " = 1", "f")
    assert parse_toml("b" + ".b" * 31 + " = 1", "f")


def test_each_part_of_a_dotted_key_counts_as_a_value():
    with pytest.raises(ContentError, match="far more than fits"):
        parse_toml("".join(f"k{number}.a.b.c.d.e.f = 1\n" for number in range(40_000)), "f")


@pytest.mark.parametrize(
    "line", ["a = 1 # {}", 'a = "\\"{}"', "a = '{}'", 'a = """\n""{}"""""', "a = '''\n'{}''''", 'b."{}" = 1']
)
def test_dots_in_text_and_comments_are_no_key_parts_and_hide_none(line):
    text = line.format("x.y" * 100) + "\n"
    assert parse_toml(text, "f")
    with pytest.raises(ContentError, match=r"line \d: .*nested"):
        parse_toml(text + "c" + ".c" * 40 + " = 1", "f")


def test_a_number_of_thousands_of_digits_is_refused():
    with pytest.raises(ContentError, match="too many digits"):
        parse_toml("a = " + "9" * 5000, "f")


def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new" / "save"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_a_draft_left_by_a_killed_game_is_swept_up_but_a_fresh_one_is_not(tmp_path):
    stale, fresh = tmp_path / ".enfilade-draft-a", tmp_path / ".enfilade-draft-b"
    stale.mkdir()
    fresh.mkdir()
    os.utime(stale, (0, 0))
    write_atomically(tmp_path / "save.json", b"{}")
    assert sorted(path.name for path in tmp_path.iterdir()) == [fresh.name, "save.json"]


def test_a_written_file_has_the_permissions_of_any_new_file(tmp_path):
    (tmp_path / "plain").write_bytes(b"")
    write_atomically(tmp_path / "save", b"")
    assert (tmp_path / "save").stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks an open file")
def test_a_file_that_another_program_holds_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    write_atomically(path := tmp_path / "save", b"old")
    with open(path, "rb") as holder:
        monkeypatch.setattr("time.sleep", lambda _: holder.close())
        write_atomically(path, b"new")
        assert holder.closed
    assert path.read_bytes() == b"new"


def test_a_file_that_is_never_let_go_is_given_up_within_a_second(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    write_atomically(path := tmp_path / "save", b"old")
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    monkeypatch.setattr(os, "replace", held)
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert 0.5 < sum(waits) <= 1
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]

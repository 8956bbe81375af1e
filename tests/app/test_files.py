import pytest

from stayguard import StayguardError
from stayguard_app.files import read_json, read_text


@pytest.fixture
def saved(tmp_path):
    def save(raw):
        (tmp_path / "file").write_bytes(raw)
        return str(tmp_path / "file")

    return save


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(saved, encoding):
    path = saved("Città\r\n“20 €”\rfine".encode(encoding))
    assert read_text(path, "it") == "Città\n“20 €”\nfine"
    assert read_text(path, "it", keep_line_ends=True) == "Città\r\n“20 €”\rfine"


def test_windows_text_pasted_into_utf_8(saved):
    assert read_text(saved("è già ".encode() + "5 €".encode("cp1252")), "it") == "è già 5 €"


@pytest.mark.parametrize(
    "raw", [b"PK\x03\x04word", b"%PDF-1.7", b"{\\rtf1 a}", b"some text\0", b"\xff\xfea", b"\x81"]
)
def test_other_files_are_refused(saved, raw):
    with pytest.raises(StayguardError, match="save it as text"):
        read_text(saved(raw), "it")


@pytest.mark.parametrize(
    ("path", "shown"),
    [("My House.md", True), (".", True), ("./lost", True), ("box.7305", False), ("48/21", False)],
)
def test_only_what_is_plainly_a_path_is_repeated(path, shown):
    with pytest.raises(StayguardError) as caught:
        read_text(path, "it")
    assert (f"from {path}:" in caught.value.message) == shown


@pytest.mark.parametrize("raw", [b'{" Key": 1}', b'\n```json\r\n{"key": 1}\r\n```\r\n'])
def test_json_as_people_and_models_write_it(saved, raw):
    assert read_json(saved(raw), "it") == {"key": 1}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b'{\n"a": x}', "line 2, column 6"),
        (b'{"a": 1, "A": 2}', "one key twice"),
        (b"[" * 100_000, "nests too deeply"),
        (b"9" * 5000, "overlong number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_json(saved, raw, cause):
    with pytest.raises(StayguardError, match=cause):
        read_json(saved(raw), "it")

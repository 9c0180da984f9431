import pytest
from pydantic import BaseModel

from newsloom.errors import InputError
from newsloom.files import read_yaml, replacing


class Settings(BaseModel):
    name: str
    size: int = 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.yaml", "name: 港口\r\nsize: 3"), ("a.json", '{"name":"港口","size":3}')]
)
def test_a_file_is_read_as_windows_saves_it(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(f"{text}\r\n".encode(encoding))
    assert read_yaml(tmp_path / name, Settings) == Settings(name="港口", size=3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: [", "not valid YAML"),
        ("name: a\nname: b", "'name' is given twice"),
        ("name: a\nsize: big", "size: "),
        ("name: 2024-13-45", "month must be"),
        ("name: Zürich", "save it as UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "a.yaml").write_text(text, encoding="cp1252")
    with pytest.raises(InputError, match=f"(?s)a.yaml.*{cause}"):
        read_yaml(tmp_path / "a.yaml", Settings)


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "out").touch(0o600)
    with replacing(tmp_path / "out") as scratch:
        scratch.write_text("new")
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    def write(name, fail=False):
        with replacing(tmp_path / "stage") as folder:
            folder.mkdir()
            (folder / name).touch()
            if fail:
                raise RuntimeError

    write("first")
    with pytest.raises(RuntimeError):
        write("second", fail=True)
    assert [path.name for path in tmp_path.rglob("*")] == ["stage", "first"]
    write("third")
    assert [path.name for path in tmp_path.rglob("*")] == ["stage", "third"]

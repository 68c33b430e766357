import io
import zipfile

from workers.readers import read_file


def archive(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", compression) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return saved.getvalue()


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    return read_file(tmp_path / name, name)

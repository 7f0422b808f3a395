import io
from zipfile import ZIP_DEFLATED, ZipFile

ARMS = 'kind = "gear"\n[weapons.club-rifle]\nlike = "auto-rifle"\nrate = 1\ncolumn.damage = 56\n'
CREW = 'kind = "squad"\nname = "Club Crew"\n[[units]]\nname = "Ann"\ngear = ["Club rifle", "skeinsuit"]\n'
HEIST = """name = "Club Heist"
grid = '''
1.........2
1....=....2
'''
[[sides]]
squad = "club-crew"
[[sides]]
squad = { units = [{ name = "Guard", gear = ["auto-rifle"] }] }
"""
FILES = {"arms.toml": ARMS, "crew.toml": CREW, "heist.toml": HEIST}


def zip_bytes(files, method=ZIP_DEFLATED):
    with ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def write_zip(path, files=FILES):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zip_bytes(files))
    return path


def write_folder(folder, files=FILES):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
